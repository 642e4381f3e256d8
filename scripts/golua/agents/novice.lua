-- A beginner of about 30 kyu, with no look-ahead: it follows the first rule below that offers a move.
--
-- It is a program of the same kind as Bill Newman's Wally, the usual opponent in the literature on
-- evolving Go players. But it is not Wally, and scores against the two are not the same thing.
local new_rng = require("golua.internal.core").rng
local opponent = require("golua.games").opponent
local shapes = require "golua.agents.novice_shapes"

local novice = {
  about = "a pattern-following beginner, about 30 kyu",
  plays = "go",
  options = { seed = { type = "integer", help = "break ties the same way in every game" } },
}

---What the rules see of a position.
---@class golua.NoviceView
---@field pos golua.Position
---@field me golua.Colour
---@field them golua.Colour
---@field liberties? table<string, integer> for each legal move, its chain's liberties afterwards

---A rule calls `offer` with each move that it suggests, and a merit that is at least 0 and less than 1.
---@alias golua.NoviceRule fun(view: golua.NoviceView, offer: fun(move: string, merit: number))

---@param count integer
---@return number merit that grows with the count
local function more_is_better(count)
  return count / (count + 1)
end

---The liberties of a move's chain. The query covers the whole board, so it is made only when first needed.
---@param view golua.NoviceView
---@param move string
---@return integer 0 for an illegal move
local function liberties_after(view, move)
  view.liberties = view.liberties or view.pos:liberties_after()
  return view.liberties[move] or 0
end

---Captures an opposing chain, preferring the largest.
---@type golua.NoviceRule
local function capture(view, offer)
  for _, chain in ipairs(view.pos:chains(view.them, 1)) do
    if view.pos:captures()[chain.liberties[1]] then
      offer(chain.liberties[1], more_is_better(#chain.stones))
    end
  end
end

---Extends out of atari, if that gives two liberties, or three on the edge.
---@type golua.NoviceRule
local function escape(view, offer)
  for _, chain in ipairs(view.pos:chains(view.me, 1)) do
    local move = chain.liberties[1]
    if move then
      local needed = #view.pos:neighbours(move) < 4 and 3 or 2
      if liberties_after(view, move) >= needed then
        offer(move, more_is_better(#chain.stones))
      end
    end
  end
end

---@param pos golua.Position
---@param move string
---@param last? string
---@return boolean
local function adjoins(pos, move, last)
  if not last or last == "pass" then
    return false
  end
  local x, y = pos:coordinates(move)
  local last_x, last_y = pos:coordinates(last)
  return math.abs(x - last_x) <= 1 and math.abs(y - last_y) <= 1
end

---Plays one of these shapes, preferring a point next to the last move.
---@param patterns golua.Patterns
---@return golua.NoviceRule
local function play_shape(patterns)
  return function(view, offer)
    local moves = view.pos:match(patterns, view.me, 2)
    if #moves == 0 then
      return
    end
    local last = view.pos:history(1)[1]
    for _, move in ipairs(moves) do
      offer(move, adjoins(view.pos, move, last) and 0.5 or 0)
    end
  end
end

---Takes a liberty from an opposing chain, preferring the stone that keeps most liberties of its own.
---@param most integer? the most liberties that the opposing chain may have
---@param own_liberties integer the fewest that the new stone's chain may have
---@return golua.NoviceRule
local function take_liberty(most, own_liberties)
  return function(view, offer)
    for _, chain in ipairs(view.pos:chains(view.them, most)) do
      for _, move in ipairs(chain.liberties) do
        local liberties = liberties_after(view, move)
        if liberties >= own_liberties then
          offer(move, more_is_better(liberties))
        end
      end
    end
  end
end

local RULES = {
  capture,
  play_shape(shapes.urgent),
  escape,
  play_shape(shapes.ordinary),
  take_liberty(2, 2),
  play_shape(shapes.minor),
  take_liberty(nil, 3),
}

---@param pos golua.Position
---@return golua.NoviceView
local function view_of(pos)
  local me = pos:to_play()
  return { pos = pos, me = me, them = opponent(me) }
end

---@param pos golua.Position
---@param rng golua.Rng
---@return string
function novice:move(pos, rng)
  local view, best, best_merit = view_of(pos), {}, -1.0
  local function offer(move, merit)
    if merit > best_merit then
      best, best_merit = { move }, merit
    elseif merit == best_merit then
      best[#best + 1] = move
    end
  end
  for _, rule in ipairs(RULES) do
    rule(view, offer)
    if best[1] then
      local seed = self.options.seed --[[@as integer?]]
      if seed then
        rng = new_rng(seed, pos:hash())
      end
      return rng:choice(best)
    end
  end
  return "pass"
end

---A move's value is 7 for the first rule down to 1 for the last, plus its merit.
---@param pos golua.Position
---@return table<string, number>
function novice.rank(_, pos)
  local view, values = view_of(pos), { pass = 0 }
  for i, rule in ipairs(RULES) do
    rule(view, function(move, merit)
      values[move] = math.max(values[move] or 0, #RULES + 1 - i + merit)
    end)
  end
  return values
end

return novice
