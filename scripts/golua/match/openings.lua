-- Random openings, so that two players who always do the same thing still get different games.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local solve = require "golua.solve"

local TRIES_PER_LENGTH, LENGTHS = 20, 4

---@param start golua.Position
---@param length integer
---@param rng golua.Rng
---@return golua.Position
local function wander(start, length, rng)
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

---A test of whether an opening leaves the result as it was. Random moves often decide a game that is
---small enough to solve in a moment, and then even a perfect player would lose.
---@param start golua.Position
---@return fun(pos: golua.Position): boolean
local function fairness(start)
  local kind, winners = core.game_kind(start), {}
  local function winner_of(pos)
    winners[pos:hash()] = winners[pos:hash()] or solve.run(pos, { memory = 1 }).winner
    return winners[pos:hash()]
  end
  local tiny = kind and kind ~= "go" and errors.try(winner_of, start)
  return function(pos)
    return not tiny or winner_of(pos) == winner_of(start)
  end
end

---A series of positions `length` random moves from `start`. When new ones grow scarce it goes two
---moves deeper, a few times over, before it repeats one.
---@param start golua.Position
---@param length integer
---@param rng golua.Rng
---@return fun(): golua.Position
return function(start, length, rng)
  local seen, longest = {}, length > 0 and length + 2 * LENGTHS or 0
  local is_fair = length > 0 and fairness(start)
  return function()
    local pos
    for try = 1, math.huge do
      pos = wander(start, length, rng)
      while is_fair and not is_fair(pos) do
        pos:undo()
      end
      if not seen[pos:hash()] or (length == longest and (try >= TRIES_PER_LENGTH or length == 0)) then
        break
      elseif try % TRIES_PER_LENGTH == 0 then
        length = length + 2
      end
    end
    seen[pos:hash()] = true
    return pos
  end
end
