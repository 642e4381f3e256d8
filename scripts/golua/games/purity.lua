-- The short check that a user's game passes before its first use: that its rules depend on the state alone. Searches
-- take moves back and remember where they lead, so any other game would give wrong results without a sign.
--
-- Random games are played again by a second copy of the rules, with other work between the moves and another time on
-- the clock. Most rules change nothing outside the state, and a few games do. The rest may only be keeping a cache, so
-- they play many more.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local imprint = require "golua.internal.imprint"
local standard = require "golua.internal.standard"

---A trial has at least so many games and moves if nothing outside the state changes, and the most if something does.
local LEAST_GAMES, LEAST_MOVES, MOST_GAMES, MOST_MOVES = 2, 100, 2000, 10000

---Slow rules get a shorter check.
local MOST_SECONDS = 1

---Calls into the rules. Only chance is refused here: any other error is left to whoever meets it, with its position.
---@param f function
---@param ... any
---@return any result nil after an error
local function attempt(f, ...)
  local draws = core.refused_draws()
  local ok, result, kind = errors.try(f, ...)
  if core.refused_draws() ~= draws then
    errors.raise(ok and "game" or kind, ok and "the game's rules draw random numbers, inside a pcall" or result)
  end
  return ok and result or nil
end

---All that the rules say of a position.
---@param pos golua.Position
---@return string
local function view(pos)
  local black, white = pos:score()
  local parts = { pos:hash(), pos:to_play(), pos:winner() or "", black, white, table.concat(pos:moves(), " ") }
  if not pos:over() then
    parts[#parts + 1] = attempt(core.evaluate, pos)
    parts[#parts + 1] = core.game_info(pos).inputs > 0 and table.concat(attempt(pos.inputs, pos) or {}, " ") or nil
  end
  return table.concat(parts, "\n")
end

---@param start golua.Position
---@param rng golua.Rng
---@param most integer
---@return { moves: string[], views: string[], failed?: true }
local function random_game(start, rng, most)
  local pos, moves, views = start:copy(), {}, {}
  while not pos:over() and #moves < most do
    local move = rng:choice(pos:moves())
    if not attempt(pos.play, pos, move) then
      return { moves = moves, views = views, failed = true }
    end
    moves[#moves + 1], views[#moves + 1] = move, view(pos)
  end
  return { moves = moves, views = views }
end

---Plays a game again, as a search would: with other moves tried and taken back before each.
---@param start golua.Position
---@param played { moves: string[], views: string[], failed?: true }
---@param rng golua.Rng
---@return string? moves those that led to something else this time
local function first_difference(start, played, rng)
  local pos = start:copy()
  for number, move in ipairs(played.moves) do
    for _ = 1, played.failed and 0 or rng:int(0, 2) do
      if attempt(pos.play, pos, rng:choice(pos:moves())) then
        pos:undo()
      end
    end
    if not attempt(pos.play, pos, move) or view(pos) ~= played.views[number] then
      return table.concat(played.moves, " ", 1, number)
    end
  end
end

---@param starts golua.Position[] of the rules themselves and of their second copy
---@param rules golua.GameScript
---@param begin fun(): golua.Position
---@return string? moves that do not always lead to the same
local function find_fault(starts, rules, begin)
  local before, rng, deadline = imprint.take { rules }, core.rng "purity", core.wall_seconds() + MOST_SECONDS
  local first, moves, pure = nil, 0, true
  for games = 1, MOST_GAMES do
    local played = random_game(starts[1], rng, MOST_MOVES - moves)
    first, moves, pure = first or played, moves + #played.moves, pure and before:is_intact()
    local fault = first_difference(starts[2], played, rng) or (not pure and first_difference(starts[1], played, rng))
    local enough = moves >= MOST_MOVES or (pure and games >= LEAST_GAMES and moves >= LEAST_MOVES)
    if fault then
      return fault
    elseif enough or played.failed or core.wall_seconds() > deadline then
      break
    end
  end
  for _ = 1, 3 do
    if view(begin()) ~= view(starts[1]) or view(starts[2]) ~= view(starts[1]) then
      return "none"
    end
  end
  return first_difference(starts[1], assert(first), rng)
end

---@param name string
---@param start golua.Position
---@param rules golua.GameScript the copy that this state calls for that position
---@param begin fun(second?: true): golua.Position starts the game again, with those rules or with a new copy
return function(name, start, rules, begin)
  local _ <close> = standard.race_clock()
  local fault = find_fault({ start, begin(true) }, rules, begin)
  if fault then
    local problem = "%s: the rules keep state outside the state, or read the clock; put all that changes in the state, "
      .. "not in upvalues or self.\nThese moves do not always lead to the same state: %s"
    errors.fail(problem, name, fault)
  end
end
