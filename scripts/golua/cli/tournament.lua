-- `golua tournament A B C...`.
local new_command = require "golua.cli.contest"

return new_command("tournament", {
  usage = "A B C...",
  about = "play every two agents, or all in a folder, and rate them",
  operands = { 0, math.huge },
})
