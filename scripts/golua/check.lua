-- One conformance check for every game: random games, in which each promise of the game interface is
-- tried at every move.
local arena = require "golua.arena"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.game"
local options = require "golua.internal.options"
local population = require "golua.population"

local check = {}

check.options = options.declare {
  games = { default = 100, type = "integer", min = 1, max = 1000000, help = "random games to play" },
  seed = { default = 1, type = "integer", help = "fixes them" },
  depth = { default = 0, type = "integer", min = 0, max = 100, help = "count the sequences of up to so many moves" },
}

local MOST_MOVES = 1000000

---@class golua.CheckResult
---@field game string
---@field games integer
---@field positions integer
---@field wins { black: integer, white: integer, draws: integer }
---@field cut_short integer games that reached max_moves
---@field mean_moves number
---@field mean_branching number
---@field sequences integer[] by length

---@param holds any
---@param promise string
local function demand(holds, promise)
  local _ = holds or errors.fail("%s", promise)
end

---All that can be seen of a position, apart from its history.
---@param pos golua.Position
---@return string
local function appearance(pos)
  local parts = { pos:hash(), pos:to_play(), tostring(pos:winner()), tostring(pos), table.concat(pos:moves(), " ") }
  for _, feature in ipairs(pos:over() and {} or pos:features()) do
    parts[#parts + 1] = feature.amount
  end
  return table.concat(parts, "\n") .. ("\n%s %s"):format(pos:score())
end

---@param pos golua.Position
---@param known table<string, true> moves that have been legal somewhere
local function check_moves(pos, known)
  local moves, listed, before = pos:moves(), {}, appearance(pos)
  demand(pos:over() == (#moves == 0), "a game must have moves until it is over, and none after")
  demand(pos:over() or not pos:winner(), "an unfinished game must have no winner")
  for _, move in ipairs(moves) do
    demand(not listed[move], ("the move %s must not be listed twice"):format(move))
    listed[move], known[move] = true, true
    demand(pos:play(move:lower()), ("the listed move %s must be accepted"):format(move))
    demand(pos:history(1)[1] == move, ("the move %s must keep its name"):format(move))
    local hash = pos:hash()
    demand(pos:undo() and pos:play(move) and pos:hash() == hash, move .. " must lead to the same state every time")
    pos:undo()
  end
  for move in pairs(known) do
    demand(listed[move] or not pos:play(move), ("the unlisted move %s must be refused"):format(move))
  end
  for _, move in ipairs(pos:candidates()) do
    demand(listed[move], ("the candidate %s must be legal"):format(move))
  end
  demand(appearance(pos) == before, "a position must be the same after moves are refused or taken back")
end

---@param pos golua.Position played on
---@param rng golua.Rng
---@param known table<string, true>
---@param result golua.CheckResult
local function check_game(pos, rng, known, result)
  local start, seen = pos:copy(), {}
  while true do
    check_moves(pos, known)
    seen[#seen + 1], result.positions = appearance(pos), result.positions + 1
    if pos:over() then
      break
    end
    result.mean_branching = result.mean_branching + #pos:moves()
    local copy = pos:copy()
    pos:play(rng:choice(pos:candidates()))
    demand(appearance(copy) == seen[#seen], "a copy must not change with its original")
  end
  for i, move in ipairs((pos:history(#seen - 1))) do
    demand(start:play(move) and appearance(start) == seen[i + 1], "the same moves must give the same position")
  end
  for i = #seen - 1, 1, -1 do
    demand(start:undo() and appearance(start) == seen[i], "undo must bring back each earlier position")
  end
end

---Games in other states, on other cores, must replay here. Networks play some if they can.
---@param start golua.Position
---@param seed integer
local function check_workers(start, seed)
  local sides = { "random" }
  if not population.problem_with(start) then
    sides[2] = population.new({ game = start, neurons = 50, blueprints = 3 }, core.rng(seed))
  end
  local games = arena { game = start, black = sides, white = sides, seed = seed, threads = 2 }
  for k = 1, #games do
    local played, pos = games:get(k), start:copy()
    for _, move in ipairs(played.moves) do
      demand(pos:play(move), "a game played on another core must replay here")
    end
    demand(pos:over() and pos:winner() == played.winner, "a game played on another core must end the same way here")
  end
end

---@param pos golua.Position
---@param counts integer[]
---@param ply integer
local function count_sequences(pos, counts, ply)
  local moves = pos:moves()
  counts[ply] = counts[ply] + #moves
  for _, move in ipairs(counts[ply + 1] and moves or {}) do
    pos:play(move)
    count_sequences(pos, counts, ply + 1)
    pos:undo()
  end
end

---Raises at the first broken promise, with the moves that led to it.
---@param subject string|golua.Position
---@param given? { games?: integer, seed?: integer, depth?: integer }
---@return golua.CheckResult
function check.run(subject, given)
  local chosen, start, known = options.resolve("check", check.options, given), game.position(subject), {}
  local result = { game = start:spec(), games = chosen.games, positions = 0, cut_short = 0, mean_branching = 0 }
  if start:over() then
    errors.fail("%s fails the check: it is over before it begins", result.game)
  end
  result.wins, result.sequences = { black = 0, white = 0, draws = 0 }, {}
  for number = 1, chosen.games do
    local pos = start:copy()
    local sound, problem = errors.try(check_game, pos, core.rng(chosen.seed, number), known, result)
    if not sound then
      local moves = pos:move_count() > 0 and "after " .. table.concat(pos:history(), " ") or "at the start"
      errors.fail("%s fails the check, %s: %s", result.game, moves, problem)
    end
    result.wins[pos:winner() or "draws"] = result.wins[pos:winner() or "draws"] + 1
    local at_limit = pos:move_count() == pos:rules().max_moves and pos:move_count() < MOST_MOVES
    if at_limit and not game.with_rules(pos, { max_moves = MOST_MOVES }):over() then
      result.cut_short = result.cut_short + 1
    end
  end
  local sound, problem = errors.try(check_workers, start, chosen.seed)
  local _ = sound or errors.fail("%s fails the check: %s", result.game, problem)

  local moves = result.positions - result.games
  result.mean_moves, result.mean_branching = moves / result.games, result.mean_branching / math.max(1, moves)
  for ply = 1, chosen.depth do
    result.sequences[ply] = 0
  end
  if chosen.depth > 0 then
    count_sequences(start:copy(), result.sequences, 1)
  end
  return result
end

return check
