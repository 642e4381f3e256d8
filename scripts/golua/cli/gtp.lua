-- `golua gtp AGENT`.
local agents = require "golua.agent"
local core = require "golua.internal.core"
local game = require "golua.game"
local new_server = require "golua.gtp.server"
local options = require "golua.internal.options"

---@type golua.Command
return {
  usage = "[AGENT]",
  about = "serve an agent over GTP, to Sabaki or GoGui say",
  words = { 0, 1 },
  flags = options.declare {
    game = { type = "string", placeholder = " GAME", help = "such as go:scoring=territory or kolibrat" },
    seed = { type = "integer", help = "fixes the agent's choices; by default a new one" },
  },
  run = function(chosen, words)
    -- Standard output belongs to the protocol, so whatever an agent prints goes to standard error.
    local out = io.stdout
    io.output(io.stderr)
    rawset(io, "stdout", io.stderr)
    rawset(_G, "print", function(...)
      for i = 1, select("#", ...) do
        io.stderr:write(i > 1 and "\t" or "", tostring((select(i, ...))))
      end
      io.stderr:write "\n"
    end)

    local agent = words[1] and agents.new(words[1])
    local start = game.new(chosen.game or agents.default_game { agent })
    local answer = new_server(agent, start, chosen.seed or core.entropy())
    for line in io.stdin:lines() do
      local reply, last = answer(line)
      if reply and not (out:write(reply) and out:flush()) or last then
        break
      end
    end
  end,
}
