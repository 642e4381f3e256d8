-- Go's positions: making them, describing them as data, and their methods that are written in Lua.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"

local go = { max_handicap = core.max_handicap }

---@type table<string, golua.Option>
local OPTIONS
for _, description in ipairs(core.games) do
  if description.name == "go" then
    OPTIONS = description.options
  end
end

---@class golua.GoRules
---@field size integer
---@field komi number
---@field ko "positional"|"situational"|"simple"
---@field scoring "area"|"territory"
---@field suicide boolean
---@field handicap integer
---@field compensation integer
---@field max_moves integer

---An empty board, with the defaults for any rules that are not given. Raises if the rules are not valid.
---@param rules? table
---@return golua.Position
function go.start(rules)
  return core.start_game("go", options.resolve("go", OPTIONS, rules))
end

---A position and its history, as plain data.
---@param pos golua.Position
---@return table
function go.describe(pos)
  local start, stones = pos:beginning(), {}
  for _, chain in ipairs(start:chains()) do
    for _, point in ipairs(chain.stones) do
      stones[point] = chain.colour
    end
  end
  local moves, colours = pos:history()
  local turns = { first = start:to_play(), now = pos:to_play() }
  -- Only set_turn lets play go on after two passes.
  if not pos:over() and moves[#moves] == "pass" and moves[#moves - 1] == "pass" then
    turns.resumed = true
  end
  local description = { game = "go", rules = pos:rules(), stones = stones, moves = moves, colours = colours }
  description.turns = turns
  local black, white = start:prisoners()
  if black + white > 0 then
    description.prisoners = { black, white }
  end
  return description
end

---@param description table from go.describe
---@return golua.Position
function go.restore(description)
  local pos = go.start(description.rules)
  for _, chain in ipairs(pos:chains()) do -- The handicap's stones need not be where the rules put them.
    for _, point in ipairs(chain.stones) do
      pos:set(point)
    end
  end
  for point, colour in repeatable.pairs(description.stones) do
    pos:set(point, colour)
  end
  core.set_prisoners(pos, table.unpack(description.prisoners or { 0, 0 }))
  pos:set_turn(description.turns.first)
  for i, move in ipairs(description.moves) do
    if description.turns.resumed then
      pos:set_turn(pos:to_play())
    end
    assert(pos:replay(move, description.colours[i]))
  end
  if pos:to_play() ~= description.turns.now or description.turns.resumed then
    pos:set_turn(description.turns.now)
  end
  return pos
end

---The line that a move is played on, counting the board's edge as 1; nil for a pass.
---@param pos golua.Position
---@param move string
---@return integer?
function go.line_of(pos, move)
  if move == "pass" then
    return nil
  end
  local size, x, y = pos:size(), pos:coordinates(move)
  return math.min(x, y, size + 1 - x, size + 1 - y)
end

---@class golua.Position
local Position = core.methods["golua.Position"]

---Every point of the board, from A1 along the rows.
---@return string[]
function Position:points()
  local points, size = {}, Position.size(self)
  for y = 1, size do
    for x = 1, size do
      points[#points + 1] = self:point(x, y)
    end
  end
  return points
end

go.points = Position.points

---The same game on a board that is turned or mirrored.
---@param turn integer from 0 to 7: the sum of 1 to swap left and right, 2 top and bottom, and then 4 rows and columns
---@return golua.Position
---@return table<string, string> images where each move goes
function Position:transform(turn)
  local points = Position.points(self)
  local whole = type(turn) == "number" and math.tointeger(turn)
  errors.expect(whole and whole >= 0 and whole <= 7, "n", "a symmetry from 0 to 7", turn)
  local cells, images = core.game_symmetries(self)[turn], { pass = "pass" }
  for cell, point in ipairs(points) do
    images[point] = points[cells and cells[cell] or cell]
  end
  local description, stones = go.describe(self), {}
  for point, colour in pairs(description.stones) do
    stones[images[point]] = colour
  end
  for i, move in ipairs(description.moves) do
    description.moves[i] = images[move]
  end
  description.stones = stones
  return go.restore(description), images
end

return go
