-- Runs busted inside golua: `golua tests/run.lua [SPEC...] [BUSTED FLAGS]`, from the project's root.
package.path = "./?.lua;" .. package.path
if not arg[1] or arg[1]:find "^%-" then
  table.insert(arg, 1, "tests/lua")
  table.insert(arg, 2, "tests/cli")
end
require "busted.runner" { standalone = false }
