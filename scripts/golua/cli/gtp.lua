-- `golua gtp AGENT`.
local agents = require "golua.agents"
local core = require "golua.internal.core"
local game = require "golua.games"
local new_server = require "golua.gtp.server"
local options = require "golua.internal.options"

---@type golua.Command
return {
  usage = "[AGENT]",
  about = "serve an agent over GTP, to Sabaki or GoGui say",
  operands = { 0, 1 },
  flags = options.declare {
    game = { type = "string", placeholder = " GAME", help = "such as go:scoring=territory or kolibrat" },
    seed = { type = "integer", help = "fixes the agent's choices; by default a new one" },
  },
  run = function(chosen, operands)
    local agent = operands[1] and agents.new(operands[1])
    local start = game.new(chosen.game or agents.default_game { agent })
    local answer = new_server(agent, start, chosen.seed or core.entropy())
    for line in io.stdin:lines() do
      local reply, last = answer(line)
      if reply then
        local delivered = io.stdout:write(reply) and io.stdout:flush()
        if last or not delivered then
          break
        end
      end
    end
  end,
}
