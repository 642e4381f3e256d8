-- `golua move AGENT [FILE.sgf]`: one decision, such as the one that forfeited a game.
local agents = require "golua.agents"
local charset = require "golua.games.go.sgf.charset"
local decision = require "golua.play.decision"
local errors = require "golua.internal.errors"
local flags = require "golua.cli.flags"
local game = require "golua.games"
local match = require "golua.play.match"
local messages = require "golua.cli.messages"
local options = require "golua.internal.options"
local sgf = require "golua.games.go.sgf"
local text = require "golua.internal.text"

local FLAGS = options.declare {
  after = { type = "integer", min = 0, help = "so many of the file's moves; by default all" },
  charset = charset.option,
  moves = flags.moves,
  opening = { type = "integer", min = 0, help = "of those, the ones that no agent played; by default all" },
  number = { default = 1, type = "integer", min = 1, max = 1000000000, help = "of the game in its match" },
  colour = { type = "string", choices = { "black", "white" }, help = "its side; by default the one to play" },
}
for _, name in ipairs { "game", "seed", "epsilon", "move_time", "instruction_limit", "memory_limit" } do
  FLAGS[name] = match.options[name]
end

---@param chosen table
---@param agent golua.Agent
---@param path? string
---@return golua.Position
local function first_position(chosen, agent, path)
  if not path then
    if chosen.after then
      errors.misuse "--after counts the moves of an SGF file, and there is none"
    end
    return game.new(chosen.game or agents.default_game { agent })
  elseif chosen.game then
    errors.misuse "an SGF file has its own game, so leave out --game"
  end
  local pos, record = sgf.position(path, chosen.after, { charset = chosen.charset })
  if record.warning then
    messages.warn(text.printable(record.warning))
  end
  if chosen.colour and not chosen.moves then
    pos:set_turn(chosen.colour)
  end
  return pos
end

---@type golua.Command
return {
  usage = "AGENT [FILE.sgf]",
  about = "ask for one move, or replay a forfeit",
  operands = { 1, 2 },
  flags = FLAGS,
  run = function(chosen, operands)
    local agent = agents.new(operands[1])
    local pos = flags.play_moves(first_position(chosen, agent, operands[2]), chosen.moves)
    local start, moves = pos:copy(), pos:history()
    local opening = math.min(chosen.opening or #moves, #moves)
    start:undo(#moves - opening)
    if start:over() then
      errors.misuse "the game is over, so there is no move to choose"
    end
    local wanted = { start = start, moves = table.move(moves, opening + 1, #moves, 1, {}) }
    local move = decision.replay(agent, options.merge({ colour = pos:to_play() }, chosen, wanted))
    if not move or (chosen.colour or pos:to_play()) ~= pos:to_play() then
      messages.show(("%s\n%s has no move to make, and did not fail.\n"):format(pos, agent.name))
    else
      messages.show(("%s\n%s chooses %s.\n"):format(pos, agent.name, move))
    end
  end,
}
