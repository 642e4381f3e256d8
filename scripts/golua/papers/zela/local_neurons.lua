-- Memory for local neurons. They have no connection to a point, so a move's gain goes to the connections from what
-- surrounded it, with the sign that raises the neuron's output.
local core = require "golua.internal.core"

local local_neurons = {}

---The labels of the inputs that were on for a move.
---@param pos golua.Position
---@param move string
---@return integer[]
function local_neurons.connections(pos, move)
  local labels, number = {}, assert(core.move_number(pos, move))
  for input, count in ipairs(move ~= "pass" and core.local_inputs(pos, number) or {}) do
    if count > 0 then
      labels[#labels + 1] = input - 1
    end
  end
  return labels
end

---@param population golua.Population
---@param neurons integer[]
---@param gains table<integer, number> by label
function local_neurons.reinforce(population, neurons, gains)
  for _, neuron in ipairs(neurons) do
    local output, labels, weights = 0, population:neuron(neuron)
    for k, label in ipairs(labels) do
      output = output + (label == core.local_input_count and weights[k] or 0)
    end
    local sign = output > 0 and 1 or output < 0 and -1 or 0
    for k, label in ipairs(labels) do
      weights[k] = weights[k] + sign * (gains[label] or 0)
    end
    population:set_neuron(neuron, labels, weights)
  end
end

return local_neurons
