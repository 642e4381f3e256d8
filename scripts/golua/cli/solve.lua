-- `golua solve GAME`.
local flags = require "golua.cli.flags"
local game = require "golua.games"
local json = require "golua.internal.json"
local messages = require "golua.cli.messages"
local options = require "golua.internal.options"
local solve = require "golua.play.solve"
local text = require "golua.internal.text"

local WINNERS = {
  black = "Black, the first player",
  white = "White, the second player",
  none = "nobody, with best play",
}

---@param endless table<golua.Colour, boolean>
---@return string?
local function who_can_force(endless)
  if endless.black and endless.white then
    return "either side"
  elseif endless.black then
    return "Black"
  elseif endless.white then
    return "White"
  end
end

---@param solution golua.Solution
---@return string
local function describe(solution)
  local who, length = who_can_force(solution.endless), text.count(#solution.line, "move")
  return text.columns {
    { "game", solution.game },
    { "winner", WINNERS[solution.winner] },
    { "states", text.thousands(solution.states) },
    { "endless", who and who .. " can keep the game from ever ending" or "neither side can force an endless game" },
    { "best line", solution.finished and length or length .. ", after which a position has come round again" },
  } .. text.wrap(table.concat(solution.line, " "), "  ") .. "\n"
end

---@type golua.Command
return {
  usage = "GAME",
  about = "find who wins a small game with best play",
  operands = { 1, 1 },
  flags = options.merge(solve.options, flags.json, { moves = flags.moves }),
  run = function(chosen, operands)
    local solution = solve.run(flags.play_moves(game.new(operands[1]), chosen.moves), { memory = chosen.memory })
    messages.show(chosen.json and json.encode(solution) .. "\n" or describe(solution))
  end,
}
