-- Memory for local neurons. They have no connection to a point, so a move's gain goes to the connections from the
-- inputs that it had, with the sign that raises its logit.
local core = require "golua.internal.core"
local file_inputs = require "golua.models.blueprint.inputs"

local local_neurons = {}

---Later moves would gain less than a ten-thousandth of what the first does.
local_neurons.REMEMBERED = 10

---What a population's neurons see of a move. Those that see its result see it from the side that is then to play.
---@param population golua.Population
---@param pos golua.Position
---@param move string
---@return number[] inputs
---@return integer? sign by which their sum counts for the move, if not 1
local function inputs_of(population, pos, move)
  local sees = population:shape().sees
  if sees == "file" then
    return file_inputs.of(core.inputs_file(population), pos)[move] or {}
  elseif sees == "result" then
    local after = pos:copy()
    after:play(move)
    return after:inputs(), after:to_play() == pos:to_play() and 1 or -1
  end
  return move ~= "pass" and core.local_inputs(sees, pos, assert(core.move_number(pos, move))) or {}
end

---@param pos golua.Position
---@param move string
---@param population golua.Population
---@return table<integer, integer> signs by label, for the inputs that were on
function local_neurons.connections(pos, move, population)
  local signs, inputs, sign = {}, inputs_of(population, pos, move)
  for i, input in ipairs(inputs) do
    if input ~= 0 then
      signs[i - 1] = (sign or 1) * (input > 0 and 1 or -1)
    end
  end
  return signs
end

---@param population golua.Population
---@param neurons integer[]
---@param gains table<integer, number> by label
function local_neurons.reinforce(population, neurons, gains)
  local shape = population:shape()
  for _, neuron in ipairs(neurons) do
    local output, labels, weights = shape.linear and 1 or 0, population:neuron(neuron)
    for k = 1, shape.linear and 0 or #labels do
      output = output + (labels[k] == shape.inputs and weights[k] or 0)
    end
    local sign = output > 0 and 1 or output < 0 and -1 or 0
    for k = 1, #labels do
      weights[k] = weights[k] + sign * (gains[labels[k]] or 0)
    end
    population:set_neuron(neuron, labels, weights)
  end
end

return local_neurons
