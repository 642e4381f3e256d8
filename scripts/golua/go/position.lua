-- Go's options, and the methods of its positions that are written in Lua.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"

local go = { name = "go", about = "Go, on boards from 2x2 to 25x25", rules = core.go_rules }

go.options = options.declare {
  size = { default = 9, type = "integer", min = 2, max = 25, help = "points along a side" },
  komi = { default = 7.5, min = -1000, max = 1000, help = "points given to White" },
  ko = { default = "positional", choices = { "positional", "situational", "simple" }, help = "the ko rule" },
  scoring = { default = "area", choices = { "area", "territory" }, help = "how points are counted" },
  suicide = { default = false, help = "allow suicide of two stones or more" },
  handicap = { default = 0, type = "integer", min = 0, max = 9, help = "black stones on the star points" },
  max_moves = { type = "integer", min = 1, max = 1000000, help = "end the game here; by default 10 for each point" },
}

---@param rules golua.GoRules
---@return integer
function go.default_max_moves(rules)
  return math.max(200, 10 * rules.size * rules.size)
end

---@class golua.GoRules
---@field size integer
---@field komi number
---@field ko "positional"|"situational"|"simple"
---@field scoring "area"|"territory"
---@field suicide boolean
---@field handicap integer
---@field max_moves integer

---@param rules golua.GoRules
---@return golua.Position
function go.new(rules)
  local max_moves = rules.max_moves or go.default_max_moves(rules)
  local pos, problem =
    core.go(rules.size, rules.komi, rules.ko, rules.scoring, rules.suicide, rules.handicap, max_moves)
  if not pos then
    errors.misuse("go: %s", problem)
  end
  return pos --[[@as golua.Position]]
end

---How many stones have fixed places on a board.
---@param size integer
---@return integer
function go.max_handicap(size)
  for _, stones in ipairs { 9, 4 } do
    if core.go(size, 0, "simple", "area", false, stones, 1) then
      return stones
    end
  end
  return 0
end

---A position and its history, as plain data.
---@param pos golua.Position
---@return table
function go.describe(pos)
  local start, stones = pos:beginning(), {}
  for _, point in ipairs(start:points()) do
    stones[point] = start:at(point)
  end
  local moves, colours = pos:history()
  local turns = { first = start:to_play(), now = pos:to_play() }
  -- Only set_turn lets play go on after two passes.
  turns.resumed = not pos:over() and moves[#moves] == "pass" and moves[#moves - 1] == "pass" or nil
  return { rules = pos:rules(), stones = stones, moves = moves, colours = colours, turns = turns }
end

---@param description table from go.describe
---@return golua.Position
function go.restore(description)
  local pos = go.new(options.resolve("go", go.options, description.rules))
  for _, point in ipairs(pos:points()) do
    pos:set(point, description.stones[point])
  end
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

---The same game under other rules, on the same size.
---@param pos golua.Position
---@param changes table
---@return golua.Position
function go.with_rules(pos, changes)
  local description = go.describe(pos)
  description.rules = options.merge(description.rules, changes)
  return go.restore(description)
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

return go
