-- Openings, at random or from a book, so that two players who always do the same thing still get different games.
local errors = require "golua.internal.errors"
local game = require "golua.games"
local solve = require "golua.play.solve"

local TRIES_PER_LENGTH, MOST_EXTENSIONS = 20, 4

---A position up to `length` random moves from `start`. None of the moves passes or ends the game.
---@param start golua.Position
---@param length integer
---@param rng golua.Rng
---@return golua.Position
local function play_randomly(start, length, rng)
  local pos = start:copy()
  for _ = 1, length do
    local moves = pos:moves()
    if moves[#moves] == "pass" then
      moves[#moves] = nil
    end
    if #moves == 0 then
      break
    end
    pos:play(rng:choice(moves))
    if pos:over() then
      pos:undo()
    end
  end
  return pos
end

---A test of whether an opening leaves the result of perfect play unchanged. Random moves often decide a
---game that is small enough to solve in a moment, and then even a perfect player would lose. There is no
---test for a larger game, nor for one that is written in Lua or whose states depend on their history.
---@param start golua.Position
---@return (fun(pos: golua.Position): boolean)?
local function fairness_test(start)
  local kind, winners = game.kind_of(start), {}
  local function winner_of(pos)
    winners[pos:hash()] = winners[pos:hash()] or solve.run(pos, { memory = 1 }).winner
    return winners[pos:hash()]
  end
  if kind.in_lua or kind.solver_rules or not errors.try(winner_of, start) then
    return nil
  end
  return function(pos)
    return winner_of(pos) == winner_of(start)
  end
end

---A series of positions, each `length` random moves from `start`. When new positions grow scarce, the
---openings become two moves longer, up to MOST_EXTENSIONS times. Only after that is an opening repeated.
---@param start golua.Position
---@param length integer
---@param rng golua.Rng
---@return fun(): golua.Position
local function random_openings(start, length, rng)
  local seen, longest, is_fair = {}, 0, nil
  if length > 0 then
    longest, is_fair = length + 2 * MOST_EXTENSIONS, fairness_test(start)
  end
  return function()
    local pos
    for try = 1, math.huge do
      pos = play_randomly(start, length, rng)
      while is_fair and not is_fair(pos) do
        pos:undo()
      end
      local may_repeat = length == 0 or (length == longest and try >= TRIES_PER_LENGTH)
      if may_repeat or not seen[pos:hash()] then
        break
      elseif try % TRIES_PER_LENGTH == 0 then
        length = length + 2
      end
    end
    seen[pos:hash()] = true
    return pos
  end
end

---A series of openings. With a book they are its lines in turn, each followed by `length` random moves.
---@param start golua.Position
---@param length integer
---@param rng golua.Rng
---@param book? golua.Book
---@return fun(): golua.Position
return function(start, length, rng, book)
  if not book then
    return random_openings(start, length, rng)
  end
  book:check(start)
  local number = 0
  return function()
    number = number + 1
    return play_randomly(book:opening(start, number), length, rng)
  end
end
