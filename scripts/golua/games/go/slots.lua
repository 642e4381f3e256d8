-- How Go fills the optional slots of a game, which scripts/types/slots.lua describes.
local errors = require "golua.internal.errors"
local go = require "golua.games.go"
local picture = require "golua.games.go.picture"
local sgf = require "golua.games.go.sgf"

require "golua.games.go.life"

---@class golua.GoSlots: golua.GameSlots
local slots = {
  opponent = "puct:model=expert,resign=0.02",
  model = "expert",
  judge = "novice",
  rival = "champion",
  variant = require "golua.games.go.variant",
  training_opponent = "novice:seed=1",
  search_defaults = { c = 0, rave = 3000 },
  intersections = true,
  informed_playouts = true,
  local_neurons = true,
  standard_gtp = true,
  cells = go.points,
  line_of = go.line_of,
  describe = go.describe,
  restore = go.restore,
  draw = picture.draw,
  count = require "golua.games.go.count",
  reasons = require "golua.games.go.reasons",
}

slots.levels = {
  "expert:temperature=4",
  "expert:temperature=2.7",
  "expert:temperature=1.85",
  "expert:temperature=1.15",
  "expert:temperature=0.2",
  "puct:model=expert,resign=0.02,visits=40",
  slots.opponent,
}

slots.ladder = {
  { "random", "random" },
  { "champion:temperature=100" },
  { "champion:temperature=32" },
  { "novice", "novice" },
  { "champion:temperature=12" },
  { "champion:temperature=7" },
  { "champion:temperature=4" },
  { "champion", "champion" },
}

---experiments/expert.lua depends on those of these that it does not set. Games of Go are seldom won by one move, and
---they go on long after they are decided.
slots.self_play = {
  model = "resnet:blocks=4,channels=32",
  simulations = 16,
  considered = 6,
  doubt = 0.25,
  proofs = false,
  look_ahead = false,
  opening = 4,
  epsilon = 0,
  decided = 0.8,
  replay = 100000,
  replay_share = 0.1,
  reuse = 3,
  value_weight = 3,
  averaging = 0.99,
  ownership_weight = 2,
  rival_games = 100,
  monitors = "judge",
}

slots.instructions = [[
Take turns to place stones. A chain with no empty point beside it is captured, and whoever holds
more of the board at the end wins. Two passes in a row end the game.

  E5           play there           hint         ask for a good move, and why
  pass         play nothing         score        see who is ahead, and where
  undo         take back your move  save [FILE]  write the game as SGF
  resign       give up              stop         save and leave

`golua play --help` shows how to choose a level, your colour, a handicap or the board's size.
]]

---@param pos golua.Position
---@param details table<string, string>
---@return string
function slots.to_sgf(pos, details)
  return sgf.format(sgf.record(pos, details))
end

---Superko makes the whole history part of a state, so a solver uses simple ko in its place.
---@param pos golua.Position
---@return table?
function slots.solver_rules(pos)
  local rules = pos:rules()
  if rules.scoring ~= "area" then
    errors.misuse "solve needs scoring=area: prisoners give a game by territory endlessly many states"
  elseif rules.ko ~= "simple" then
    return { ko = "simple" }
  end
end

---The same position without one stone, or with them all. Of its history it has only the last two moves.
---@param pos golua.Position
---@param point? string
---@return golua.Position
function slots.without_stone(pos, point)
  local changed, moves, colours = pos:copy(), pos:history(2)
  changed:undo(#moves)
  changed:set(point or "A1", not point and changed:at "A1" or nil)
  for i, move in ipairs(moves) do
    if move ~= point then
      changed:replay(move, colours[i])
    end
  end
  changed:set_turn(pos:to_play())
  return changed
end

---@param pos golua.Position
---@return string[]
function slots.stars(pos)
  local size, points = pos:size(), {}
  local count = math.min(go.max_handicap(size), size < 15 and 5 or 9)
  for i, chain in ipairs(go.start({ size = size, handicap = count }):chains()) do
    points[i] = chain.stones[1]
  end
  return points
end

---A game is taken to have about as many moves as the board has points.
---@param pos golua.Position
---@return number
function slots.moves_to_come(pos)
  return math.max(12, (pos:size() ^ 2 - pos:move_count()) / 2)
end

return slots
