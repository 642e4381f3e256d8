-- The names of a model's inputs, and what a neuron responds to.
local boards = require "golua.play.page.board"
local core = require "golua.internal.core"
local go_names = require "golua.games.go.input_names"

local responses = {}

local STRONGEST = 3

---@param sees string as for local neurons; anything but Go's own sights is the game's inputs, or a file's
---@param count integer
---@param pos? golua.Position
---@return string[]
function responses.input_names(sees, count, pos)
  if sees == "features" or sees == "rings" then
    return go_names[sees]()
  end
  local board, names = sees ~= "file" and pos and boards.of(pos), {}
  local points = board and count < 2 * #board.points and count >= #board.points and board.points or {}
  for i = 1, count do
    names[i] = points[i] and "the point " .. points[i] or "input " .. i
  end
  return names
end

---The inputs that most raise, and most lower, what a neuron adds to a move's score. One that sees the board has many
---outputs, so for that it is its own activation.
---@param population golua.Population
---@param neuron integer
---@param pos golua.Position of its game
---@return string raising
---@return string lowering
function responses.of_neuron(population, neuron, pos)
  local shape, labels, weights = population:shape(), population:neuron(neuron)
  local names, totals, output = responses.input_names(shape.sees, shape.inputs, pos), {}, 0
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
