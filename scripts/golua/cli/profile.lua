-- `golua profile AGENT`.
local agents = require "golua.agents"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local match = require "golua.play.match"
local messages = require "golua.cli.messages"
local options = require "golua.internal.options"
local profile = require "golua.play.profile"
local text = require "golua.internal.text"

local WIDEST_CODE = 60

---@param line golua.ProfiledLine
---@return string what is written there, if the file can be read
local function code_at(line)
  local readable, code = errors.try(files.read_text, line.source:sub(2))
  local number = 0
  for written in (readable and code or ""):gmatch "[^\n]*" do
    number = number + 1
    if number == line.line then
      written = text.printable(text.trim(written))
      return written:sub(1, (utf8.len(written) and utf8.offset(written, WIDEST_CODE + 1) or 0) - 1)
    end
  end
  return ""
end

---@type golua.Command
return {
  usage = "AGENT",
  about = "show where a Lua agent's time goes, by line",
  operands = { 1, 1 },
  flags = options.declare {
    game = match.options.game,
    seed = match.options.seed,
    games = { default = 4, type = "integer", min = 1, max = 1000000, help = "how many to play" },
    against = { default = "random", placeholder = " AGENT", help = "its opponent" },
    lines = { default = 15, type = "integer", min = 1, help = "how many to show" },
  },
  run = function(chosen, operands)
    local agent = agents.new(operands[1])
    if agent.model or agent.record.kind == "search" or agent.record.kind == "engine" then
      errors.misuse("%s does not choose its moves in Lua, so it has no lines to profile", agent.name)
    end
    local start = game.new(chosen.game or agents.default_game { agent })
    local found = profile(agent, agents.new(chosen.against), start, chosen)
    local rows = { { "share", "ms a move", "line", "" } }
    for i = 1, math.min(chosen.lines, #found.lines) do
      local line = found.lines[i]
      local share = ("%4.1f%%"):format(100 * line.seconds / found.seconds)
      local time = ("%.3f"):format(1000 * line.seconds / found.moves)
      rows[i + 1] = { share, time, ("%s:%d"):format(line.file, line.line), code_at(line) }
    end
    local moves, games = text.count(found.moves, "move"), text.count(chosen.games, "game")
    local total = "%s took %.3f s for %s, in %s of %s.\n"
    messages.show(total:format(agent.name, found.seconds, moves, games, start:spec()))
    io.write((text.columns(rows):gsub(" +\n", "\n")))
  end,
}
