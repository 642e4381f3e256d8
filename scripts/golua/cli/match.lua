-- `golua match A B`.
local new_command = require "golua.cli.contest"

return new_command("match", { usage = "A B", about = "play two agents against each other", operands = { 0, 2 } })
