-- The names of a model's inputs, and what a neuron responds to.
local boards = require "golua.play.page.board"
local core = require "golua.internal.core"
local go_names = require "golua.games.go.input_names"

local responses = {}

local STRONGEST = 3

---How many moves of a random game must agree that a game's first inputs are its points.
local TRIED_MOVES = 12

---The points that a game's first inputs stand for; none if it has other inputs, or turns its board for one side.
---@param start golua.Position
---@return string[]
local function points_of_inputs(start)
  local board, pos, rng = boards.of(start), start:beginning(), core.rng(0)
  for _ = 1, board and TRIED_MOVES or 0 do
    local inputs = pos:inputs()
    for i, point in ipairs(assert(board).points) do
      if (inputs[i] ~= 0) ~= (pos:at(point) ~= nil) then
        return {}
      end
    end
    if pos:over() then
      break
    end
    pos:play(rng:choice(pos:candidates()))
  end
  return board and board.points or {}
end

---@param sees string as for local neurons; anything but Go's own sights is the game's inputs, or a file's
---@param count integer
---@param pos? golua.Position
---@return string[]
function responses.input_names(sees, count, pos)
  if sees == "features" or sees == "rings" then
    return go_names[sees]()
  end
  local points, names = sees ~= "file" and pos and points_of_inputs(pos) or {}, {}
  for i = 1, count do
    names[i] = points[i] and "the point " .. points[i] or "input " .. i
  end
  return names
end

---The inputs that most raise, and most lower, what a neuron adds to a move's score. One that sees the board has many
---outputs, so for that it is its own activation.
---@param population golua.Population
---@param neuron integer
---@param names string[] of its inputs
---@return string raising
---@return string lowering
function responses.of_neuron(population, neuron, names)
  local shape, labels, weights = population:shape(), population:neuron(neuron)
  local totals, output = {}, 0
  for i = 1, shape.inputs do
    totals[i] = 0
  end
  for k, label in ipairs(labels) do
    if label < shape.inputs then
      totals[label + 1] = totals[label + 1] + weights[k]
    else
      output = output + weights[k]
    end
  end
  local order, ends = core.ranking(totals), { {}, {} }
  for k = 1, math.min(STRONGEST, #order) do
    local high, low = order[k], order[#order + 1 - k]
    ends[1][k], ends[2][k] = totals[high] > 0 and names[high] or nil, totals[low] < 0 and names[low] or nil
  end
  local turned = shape.sees ~= "board" and not shape.linear and output < 0 and 1 or 0
  return table.concat(ends[1 + turned], "; "), table.concat(ends[2 - turned], "; ")
end

return responses
