-- `golua gtp AGENT`.
local agents = require "golua.agents"
local app = require "golua.internal.app"
local charset = require "golua.games.go.sgf.charset"
local core = require "golua.internal.core"
local game = require "golua.games"
local new_server = require "golua.gtp.server"
local new_session = require "golua.gtp.session"
local options = require "golua.internal.options"

---@param text string
---@return boolean delivered
local function write(text)
  return io.stdout:write(text) ~= nil and io.stdout:flush() ~= nil
end

---@type golua.Command
return {
  usage = "[AGENT]",
  about = "serve an agent over GTP, to Sabaki or GoGui say",
  operands = { 0, 1 },
  flags = options.declare {
    game = { type = "string", placeholder = " GAME", help = "such as go:scoring=territory or kolibrat" },
    seed = { type = "integer", help = "fixes the agent's choices; by default a new one" },
    charset = charset.option,
    name = { type = "string", help = "its answer to `name`, for a board that expects a certain engine" },
    version = { type = "string", help = "its answer to `version`" },
  },
  run = function(chosen, operands)
    local agent = operands[1] and agents.new(operands[1])
    local start = game.new(chosen.game or agents.default_game { agent })
    local channel = { write = write, input_ready = app.input_ready }
    local session = new_session(agent, start, chosen.seed or core.entropy())
    session.charset, session.name, session.version = chosen.charset, chosen.name, chosen.version
    local answer = new_server(session, channel)
    io.stdin:setvbuf "no" -- a command that waited in a buffer could not end an analysis
    for line in io.stdin:lines() do
      local reply, last = answer(line)
      if reply and (not write(reply) or last) then
        break
      end
    end
  end,
}
