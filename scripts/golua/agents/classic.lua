-- The strategy of GNU Go 1.1 (Li, Iba and Webber 1989), on any size of board: four advisers put
-- values on moves, and the highest is played. The values and shapes are golua's own.
local book = require "golua.agents.classic_book"
local line_of = require("golua.games.go").line_of
local opponent = require("golua.games").opponent

local classic = { about = "the strategy of GNU Go 1.1: attack, defence, openings and shapes", plays = "go" }

---@alias golua.ClassicOffer fun(move: string?, value: number)
---An adviser calls `offer` with moves and their values. `after` has each legal move's liberties.
---@alias golua.ClassicAdviser fun(pos: golua.Position, after: table<string, integer>, offer: golua.ClassicOffer)

-- The base value of each kind of move. ATTACK and DEFENCE go by the chain's liberties.
local CAPTURE, LADDER, ATTACK, DEFENCE = 100, 75, { [2] = 50, [3] = 26 }, { 80, 32, 12 }
local CORNER, CORNER_REPLY, SIDE = 42, 36, 34

local RANDOM_TRIES = 400

---Takes a liberty from an opposing chain that has one to three.
---@type golua.ClassicAdviser
local function attack(pos, after, offer)
  local caught = pos:ladders()
  for _, chain in ipairs(pos:chains(opponent(pos:to_play()), 3)) do
    for _, move in ipairs(chain.liberties) do
      local own = after[move] or 0
      if #chain.liberties == 1 and own > 0 then
        offer(move, CAPTURE + #chain.stones)
      elseif own >= 2 then
        local base = caught[move] and LADDER or ATTACK[#chain.liberties]
        offer(move, base + #chain.stones + math.min(own, 4))
      end
    end
  end
end

---Extends an own chain that has one to three liberties. The value rises with the liberties gained.
---@type golua.ClassicAdviser
local function defend(pos, after, offer)
  local _, saved = pos:ladders()
  for _, chain in ipairs(pos:chains(pos:to_play(), 3)) do
    local now = #chain.liberties
    for _, move in ipairs(chain.liberties) do
      local gain = (after[move] or 0) - now
      if gain > 0 and (now > 1 or saved[move]) then
        offer(move, DEFENCE[now] + 4 * math.min(gain, 3) + #chain.stones)
      end
    end
  end
end

---@param pos golua.Position
---@param at fun(x: integer, y: integer): string?
---@param area integer[] the first and last x, and the last y; y starts at the edge
---@return integer
local function stones_in(pos, at, area)
  local count = 0
  for x = area[1], area[2] do
    for y = 1, area[3] do
      if pos:at(at(x, y) --[[@as string]]) then
        count = count + 1
      end
    end
  end
  return count
end

---Offers the replies in `node`, if the corner holds just the sequence that leads to them.
---@param pos golua.Position
---@param at fun(x: integer, y: integer): string?
---@param node table
---@param stones integer the stones in the corner that the sequence has not yet matched
---@param last? golua.Colour who played `node`; nil at the root
---@param offer golua.ClassicOffer
local function follow_book(pos, at, node, stones, last, offer)
  local first_reply = last and 3 or 1 -- Below the root, a node begins with its own x and y.
  for i = first_reply, #node do
    local move = at(node[i][1], node[i][2])
    local stone = move and pos:at(move)
    if stones == 0 and last ~= pos:to_play() then
      offer(move, last and CORNER_REPLY or CORNER)
    elseif stones > 0 and stone and stone ~= last then
      follow_book(pos, at, node[i], stones - 1, stone, offer)
    end
  end
end

---Early in the game, offers the book's sequences in each corner, and the middle of each empty side.
---@type golua.ClassicAdviser
local function open(pos, _, offer)
  local size = pos:size()
  if size < 7 or pos:move_count() >= 3 * size then
    return
  end
  local reach, middle = math.min(7, size // 2), (size + 1) // 2
  for symmetry = 0, 7 do
    local function at(x, y)
      if symmetry & 4 ~= 0 then
        x, y = y, x
      end
      return pos:point(symmetry & 1 == 0 and x or size + 1 - x, symmetry & 2 == 0 and y or size + 1 - y)
    end
    follow_book(pos, at, book.corner, stones_in(pos, at, { 1, reach, reach }), nil, offer)
    if stones_in(pos, at, { middle - size // 6, middle + size // 6, math.min(5, reach) }) == 0 then
      offer(at(middle, 3), SIDE)
    end
  end
end

local LINE_BONUS = { -12, -6, 4, 4 }

---Offers the book's local shapes, adjusted for the line that the move is on.
---@type golua.ClassicAdviser
local function shape(pos, _, offer)
  local moves, which = pos:match(book.shapes, nil, 2)
  for i, move in ipairs(moves) do
    offer(move, book.shape_values[which[i]] + (LINE_BONUS[line_of(pos, move)] or 0))
  end
end

---@param pos golua.Position
---@return table<string, number> values
---@return string[] best the moves with the highest value, in the order in which they were offered
local function evaluate(pos)
  local after, values, order = pos:liberties_after(), {}, {}
  for _, adviser in ipairs { attack, defend, open, shape } do
    adviser(pos, after, function(move, value)
      if move and after[move] then
        if not values[move] then
          order[#order + 1] = move
        end
        values[move] = math.max(values[move] or value, value)
      end
    end)
  end
  local best = {}
  for _, move in ipairs(order) do
    if not best[1] or values[move] > values[best[1]] then
      best = { move }
    elseif values[move] == values[best[1]] then
      best[#best + 1] = move
    end
  end
  return values, best
end

---@param pos golua.Position
---@return table<string, number>
function classic.rank(_, pos)
  return (evaluate(pos))
end

---If no adviser offers a move, it plays at random: mostly on the third to sixth lines, and never into its
---own eye or into atari.
---@param pos golua.Position
---@param rng golua.Rng
---@return string
function classic.move(_, pos, rng)
  local _, best = evaluate(pos)
  if best[1] then
    return rng:choice(best)
  end
  local moves, after, eyes = pos:moves(), pos:liberties_after(), pos:eyes()
  for _ = 1, RANDOM_TRIES do
    local move = rng:choice(moves)
    if (after[move] or 0) >= 2 and not eyes[move] then
      local line = line_of(pos, move)
      if (line >= 3 and line <= 6) or rng:int(1, 3) == 1 then
        return move
      end
    end
  end
  return "pass"
end

return classic
