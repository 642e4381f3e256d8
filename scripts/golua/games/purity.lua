-- The short check that a user's game passes before its first use: that its rules depend on the state alone. Searches
-- take moves back and remember where they lead, so any other game would give wrong results without a sign.
--
-- Most rules change nothing outside the state, and a few random games show that. The rest may only be keeping a cache,
-- so they play many games twice, with other work between the moves.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local imprint = require "golua.internal.imprint"

---The moves to try of rules that have changed nothing outside the state so far, and of those that have.
local MOVES_IF_PURE, MOST_MOVES, MOST_GAMES = 100, 10000, 2000

---Slow rules get a shorter check.
local MOST_SECONDS = 1

---Calls into the rules. Only chance is refused here: any other error is left to whoever meets it, with its position.
---@param f function
---@param ... any
---@return any result nil after an error
local function attempt(f, ...)
  local draws = core.refused_draws()
  local ok, result, kind = errors.try(f, ...)
  if not ok and core.refused_draws() ~= draws then
    errors.raise(kind, result)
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

---@param start golua.Position
---@param rules golua.GameScript the copy that this state calls
---@return string? moves that do not always lead to the same
local function find_fault(start, rules)
  local before, rng = imprint.take { rules }, core.rng "purity"
  local first, moves, most, deadline = nil, 0, MOVES_IF_PURE, core.wall_seconds() + MOST_SECONDS
  for _ = 1, MOST_GAMES do
    local played = random_game(start, rng, most - moves)
    local fault = first_difference(start, played, rng)
    first, moves = first or played, moves + #played.moves
    if most == MOVES_IF_PURE and not before:is_intact() then
      most = MOST_MOVES
    end
    if fault or played.failed or moves >= most or core.wall_seconds() > deadline then
      return fault or first_difference(start, first, rng)
    end
  end
  return first_difference(start, assert(first), rng)
end

---@param name string
---@param start golua.Position
---@param rules golua.GameScript
return function(name, start, rules)
  local fault = find_fault(start, rules)
  if fault then
    local problem = "%s: the rules keep state outside the state: '%s' does not always lead to the same state"
    errors.fail(problem .. "; put whatever changes in the state, not in an upvalue, a global or self", name, fault)
  end
end
