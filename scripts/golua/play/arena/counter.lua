-- A running count of the games and moves that this state has had the arena play, from which a run's metrics are taken.
local errors = require "golua.internal.errors"

local counter = {}

local games, moves = 0, 0

---@return integer games
---@return integer moves
function counter.read()
  return games, moves
end

---@param batch golua.Games
function counter.add(batch)
  counter.add_counts(#batch, batch:totals().moves)
end

---Counts what a clone has played.
---@param more_games integer
---@param more_moves integer
function counter.add_counts(more_games, more_moves)
  games, moves = games + more_games, moves + more_moves
end

---Takes back the end of a batch. A caller that stops early does this, because how far it overshot depends on the clock.
---@param batch golua.Games
---@param used integer how many of its games stay counted
function counter.keep_only(batch, used)
  for number = used + 1, #batch do
    games, moves = games - 1, moves - #batch:get(number).moves
  end
end

---Calls a function, and counts none of the games that it plays.
---@param f function
---@param ... any
---@return any ...
function counter.uncounted(f, ...)
  local games_before, moves_before = games, moves
  local _ <close> = errors.finally(function()
    games, moves = games_before, moves_before
  end)
  return f(...)
end

return counter
