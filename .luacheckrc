std = "lua54"
max_line_length = 120
self = false

files["tests"] = { std = "+busted" }
-- Declarations for editors have parameters and no bodies.
files["scripts/types"] = { unused = false, unused_args = false }
