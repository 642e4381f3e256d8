-- Making populations. Their methods are the core's.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local inputs = require "golua.models.blueprint.inputs"
local memory = require "golua.internal.memory"
local options = require "golua.internal.options"

local population = {}

local SECOND_LAYER = 8

---What users choose about a population: the fields of its shape that do not come from the game, and its kind of neuron.
population.shape = options.declare {
  spread = { default = 0.1, min = 0, max = 64, help = "standard deviation of the first neurons' weights" },
  encoding = {
    type = "string",
    choices = { "global", "local" },
    help = "whether a neuron sees the whole board, or each move in turn; local if inputs are given",
    default_by = function(setting)
      return setting "inputs" and "local" or "global"
    end,
  },
  inputs = inputs.setting,
  activation = {
    type = "string",
    choices = { "sigmoid", "linear" },
    help = "of local neurons; by default linear, but sigmoid for one layer that sees rings",
    default_by = function(setting)
      local rings = inputs.shipped(setting "inputs" or "rings") == "rings"
      local global = tostring(setting "encoding"):lower() == "global"
      return (global or (rings and tonumber(setting "layers") == 1)) and "sigmoid" or "linear"
    end,
  },
  layers = { default = 1, type = "integer", min = 1, max = 2, help = "2 adds rectified neurons above linear ones" },
}
for name, field in pairs(core.population_shape) do
  if field.default then
    population.shape[name] = field
  end
end

local FIELDS = options.merge(population.shape, options.declare { game = { type = "any", default = game.default } })

---What a population's bytes do not say.
---@class golua.NeuronKind
---@field sees "board"|"rings"|"features"|"result"|"file"
---@field linear? boolean
---@field file? golua.InputsFile
---@field go_features? integer the version that its weights are for
---@field ancestry? string the origins of its neurons and blueprints, encoded

---The kind of neuron that some settings ask for in a game, with its inputs and outputs. Raises if there is none.
---@param pos golua.Position
---@param chosen table with the fields of population.shape
---@return golua.NeuronKind|{ inputs: integer, outputs: integer }
function population.kind_for(pos, chosen)
  local linear, layers = chosen.encoding == "local" and chosen.activation == "linear", chosen.layers or 1
  if layers > 1 and not linear then
    errors.misuse "a second layer needs local neurons with the linear activation"
  elseif chosen.encoding ~= "local" then
    return options.merge(core.adapt("blueprint", {}, pos), { sees = "board", linear = false })
  end
  local kind = { sees = inputs.shipped(chosen.inputs or "rings"), linear = linear }
  kind.outputs = 1 + (layers - 1) * SECOND_LAYER
  if not kind.sees then
    kind.sees, kind.file = "file", inputs.read(chosen.inputs)
    kind.inputs = inputs.count(kind.file, pos)
  elseif game.kind_of(pos).local_neurons then
    kind.inputs = core.local_input_counts[kind.sees]
  elseif kind.sees == "rings" then
    errors.misuse("rings are for Go; in %s, the inputs of local neurons may be features or a file", pos:game())
  else
    kind.sees, kind.inputs = "result", core.game_info(pos).inputs
    if kind.inputs == 0 then
      errors.misuse("%s has no function inputs; give it one, or give a file as the setting inputs", pos:game())
    end
  end
  return kind
end

---A population of random neurons and blueprints.
---@param given table `game`, and any of the fields of population.shape
---@param rng golua.Rng
---@return golua.Population
function population.new(given, rng)
  local shape = options.resolve("population", FIELDS, given)
  errors.expect(getmetatable(rng) == "golua.Rng", "rng", "a stream from golua.rng", rng)
  local pos = game.position(shape.game)
  shape = options.merge(shape, population.kind_for(pos, shape))
  local needs = { links = 1.0 * shape.neurons * shape.links, bytes = 4.0 * shape.blueprints * shape.max_size }
  memory.expect(needs, "neurons, links or blueprints")
  local result = core.population(shape)
  for neuron = 1, shape.neurons do
    result:renew_neuron(neuron, shape.spread, rng)
  end
  for blueprint = 1, shape.blueprints do
    result:renew_blueprint(blueprint, rng)
  end
  core.begin_ancestry(result, 1, 0, "initial")
  core.population_details(result, { game = game.label(pos) })
  return result
end

return population
