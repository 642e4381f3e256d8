-- The conformance check for any game. It plays random games, and tests every requirement of the game
-- interface at every move.
local arena = require "golua.play.arena"
local check_board = require "golua.play.check_board"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local options = require "golua.internal.options"
local population = require "golua.models.blueprint.population"

local check = {}

check.options = options.declare {
  games = { default = 100, type = "integer", min = 1, max = 1000000, help = "random games to play" },
  seed = { default = 1, type = "integer", help = "fixes them" },
  depth = { default = 0, type = "integer", min = 0, max = 100, help = "count the sequences of up to so many moves" },
}

local MOST_MOVES, DEPTH_IN_CORE = 1000000, 4

---@class golua.CheckResult
---@field game string
---@field games integer
---@field positions integer
---@field wins { black: integer, white: integer, draws: integer }
---@field cut_short integer games that reached max_moves
---@field mean_moves number
---@field mean_branching number
---@field sequences integer[] the number of move sequences of each length (perft)

---@param holds any
---@param requirement string
local function verify(holds, requirement)
  if not holds then
    errors.fail("%s", requirement)
  end
end

---All that can be seen of a position, apart from its history.
---@param pos golua.Position
---@return string
local function snapshot(pos)
  local parts = { pos:hash(), pos:to_play(), tostring(pos:winner()), tostring(pos), table.concat(pos:moves(), " ") }
  if not pos:over() then
    for _, feature in ipairs(pos:features()) do
      parts[#parts + 1] = feature.amount
    end
    if core.game_info(pos).inputs > 0 then
      parts[#parts + 1] = table.concat(pos:inputs(), " ")
    end
  end
  return table.concat(parts, "\n") .. ("\n%s %s"):format(pos:score())
end

---@param pos golua.Position
---@param known table<string, true> moves that have been legal somewhere
local function check_moves(pos, known)
  local moves, listed, before = pos:moves(), {}, snapshot(pos)
  verify(pos:over() == (#moves == 0), "a game must have moves until it is over, and none after")
  verify(pos:over() or not pos:winner(), "an unfinished game must have no winner")
  for _, move in ipairs(moves) do
    verify(not listed[move], ("the move %s must not be listed twice"):format(move))
    listed[move], known[move] = true, true
    verify(pos:play(move:lower()), ("the listed move %s must be accepted"):format(move))
    verify(pos:history(1)[1] == move, ("the move %s must keep its name"):format(move))
    local hash = pos:hash()
    verify(pos:undo() and pos:play(move) and pos:hash() == hash, move .. " must lead to the same state every time")
    pos:undo()
  end
  for move in pairs(known) do
    verify(listed[move] or not pos:play(move), ("the unlisted move %s must be refused"):format(move))
  end
  for _, move in ipairs(pos:candidates()) do
    verify(listed[move], ("the candidate %s must be legal"):format(move))
  end
  verify(snapshot(pos) == before, "a position must be the same after moves are refused or taken back")
end

---@param pos golua.Position which is played to the end, or to the move that fails
---@param rng golua.Rng
---@param known table<string, true>
---@param result golua.CheckResult
local function check_game(pos, rng, known, result)
  local start, snapshots = pos:copy(), {}
  local twin = check_board.twin_of(pos, rng:branch "twin")
  while true do
    check_moves(pos, known)
    check_board.distinct_moves(pos)
    snapshots[#snapshots + 1], result.positions = snapshot(pos), result.positions + 1
    if pos:over() then
      break
    end
    result.mean_branching = result.mean_branching + #pos:moves()
    local copy = pos:copy()
    pos:play(rng:choice(pos:candidates()))
    if twin then
      check_board.follow(twin, copy, pos)
    end
    verify(snapshot(copy) == snapshots[#snapshots], "a copy must not change with its original")
  end
  for i, move in ipairs((pos:history(#snapshots - 1))) do
    verify(start:play(move) and snapshot(start) == snapshots[i + 1], "the same moves must give the same position")
  end
  for i = #snapshots - 1, 1, -1 do
    verify(start:undo() and snapshot(start) == snapshots[i], "undo must bring back each earlier position")
  end
end

---Games that workers play, in Lua states of their own, must replay in this state. Networks play some of
---those games, if the game has inputs for them.
---@param start golua.Position
---@param seed integer
local function check_workers(start, seed)
  local sides = { "random" }
  if errors.try(population.kind_for, start, {}) then
    sides[2] = population.new({ game = start, neurons = 50, blueprints = 3 }, core.rng(seed))
  end
  local games = arena { game = start, black = sides, white = sides, seed = seed, threads = 2 }
  for k = 1, #games do
    local played, pos = games:get(k), start:copy()
    for _, move in ipairs(played.moves) do
      verify(pos:play(move), "a game played on another core must replay here")
    end
    verify(pos:over() and pos:winner() == played.winner, "a game played on another core must end the same way here")
  end
end

---@param pos golua.Position
---@param depth integer
---@return integer[] counts of the sequences of each length
local function count_sequences(pos, depth)
  if depth <= DEPTH_IN_CORE then
    return core.count_sequences(pos, depth)
  end
  local moves = pos:moves()
  local counts = { #moves }
  for ply = 2, depth do
    counts[ply] = 0
  end
  for _, move in ipairs(moves) do
    pos:play(move)
    for ply, count in ipairs(count_sequences(pos, depth - 1)) do
      counts[ply + 1] = counts[ply + 1] + count
    end
    pos:undo()
  end
  return counts
end

---Raises at the first requirement that the game breaks, and gives the moves that led there.
---@param spec string|golua.Position
---@param given? { games?: integer, seed?: integer, depth?: integer }
---@return golua.CheckResult
function check.run(spec, given)
  local chosen = options.resolve("check", check.options, errors.unless_record(given))
  local start, known = game.position(spec), {}
  local result = { game = start:spec(), games = chosen.games, positions = 0, cut_short = 0, mean_branching = 0 }
  if start:over() then
    errors.fail("%s fails the check: it is over before it begins", result.game)
  end
  result.wins = { black = 0, white = 0, draws = 0 }
  for number = 1, chosen.games do
    local pos = start:copy()
    local ok, problem, kind = errors.try(check_game, pos, core.rng(chosen.seed, number), known, result)
    if not ok then
      local moves = pos:move_count() > 0 and "after " .. table.concat(pos:history(), " ") or "at the start"
      errors.explain(kind, "%s fails the check, %s: %s", result.game, moves, problem)
    end
    local outcome = pos:winner() or "draws"
    result.wins[outcome] = result.wins[outcome] + 1
    local at_limit = pos:move_count() == pos:rules().max_moves and pos:move_count() < MOST_MOVES
    if at_limit and not game.with_rules(pos, { max_moves = MOST_MOVES }):over() then
      result.cut_short = result.cut_short + 1
    end
  end
  local ok, problem, kind = errors.try(check_workers, start, chosen.seed)
  if not ok then
    errors.explain(kind, "%s fails the check: %s", result.game, problem)
  end

  local moves = result.positions - result.games
  result.mean_moves, result.mean_branching = moves / result.games, result.mean_branching / math.max(1, moves)
  result.sequences = count_sequences(start:copy(), chosen.depth)
  return result
end

return check
