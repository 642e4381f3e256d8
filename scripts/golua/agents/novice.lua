-- A beginner of about 30 kyu, with no look-ahead: it follows the first rule below that offers a move.
--
-- It is a program of the same kind as Bill Newman's Wally, the usual opponent in the literature on
-- evolving Go players. But it is not Wally, and scores against the two are not the same thing.
local golua = require "golua"
local shapes = require "golua.agents.novice_shapes"

local novice = {
  about = "a pattern-following beginner, about 30 kyu",
  plays = "go",
  options = { seed = { type = "integer", help = "break ties the same way in every game" } },
}

---What the rules see. Each calls `offer` with its moves and their merit, from 0 up to but not 1.
---@class golua.NoviceView
---@field pos golua.Position
---@field me golua.Colour
---@field them golua.Colour
---@field liberties? table<string, integer> for each legal move, its chain's liberties afterwards

---@alias golua.NoviceRule fun(view: golua.NoviceView, offer: fun(move: string, merit: number))

---@param count integer
---@return number merit that grows with the count
local function more_is_better(count)
  return count / (count + 1)
end

---The board is asked once a move at most, and often not at all.
---@param view golua.NoviceView
---@param move string
---@return integer 0 for an illegal move
local function liberties_after(view, move)
  view.liberties = view.liberties or view.pos:liberties_after()
  return view.liberties[move] or 0
end

---@type golua.NoviceRule
local function capture(view, offer)
  for _, chain in ipairs(view.pos:chains(view.them, 1)) do
    if view.pos:captures()[chain.liberties[1]] then
      offer(chain.liberties[1], more_is_better(#chain.stones))
    end
  end
end

---@type golua.NoviceRule
local function escape(view, offer)
  for _, chain in ipairs(view.pos:chains(view.me, 1)) do
    local move = chain.liberties[1]
    if move and liberties_after(view, move) >= (#view.pos:neighbours(move) < 4 and 3 or 2) then
      offer(move, more_is_better(#chain.stones))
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

---@param patterns golua.Patterns
---@return golua.NoviceRule
local function play_shape(patterns)
  return function(view, offer)
    local moves = view.pos:match(patterns, view.me, 2)
    local last = moves[1] and view.pos:history(1)[1]
    for _, move in ipairs(moves) do
      offer(move, adjoins(view.pos, move, last) and 0.5 or 0)
    end
  end
end

---Takes a liberty from an opposing chain that has at most `most`, with the safest stone.
---@param most integer?
---@param own_liberties integer
---@return golua.NoviceRule
local function press(most, own_liberties)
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
  press(2, 2),
  play_shape(shapes.minor),
  press(nil, 3),
}

---@param pos golua.Position
---@return golua.NoviceView
local function view_of(pos)
  local me = pos:to_play()
  return { pos = pos, me = me, them = golua.opponent(me) }
end

---@param pos golua.Position
---@param rng golua.Rng
---@return string
function novice:move(pos, rng)
  local view, best, top = view_of(pos), {}, -1.0
  local function offer(move, merit)
    if merit > top then
      best, top = { move }, merit
    elseif merit == top then
      best[#best + 1] = move
    end
  end
  for _, rule in ipairs(RULES) do
    rule(view, offer)
    if best[1] then
      local seed = self.options.seed --[[@as integer?]]
      return (seed and golua.rng(seed, pos:hash()) or rng):choice(best)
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
