-- Making populations. Their methods are the core's.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local memory = require "golua.internal.memory"
local options = require "golua.internal.options"

local population = {}

---The spec of the game that each population was made for, which its agents inherit. The core knows only the shape.
---@type table<golua.Population, string?>
population.games = setmetatable({}, { __mode = "k" })

---What users choose about a population: the fields of its shape that do not come from the game, and the spread.
population.shape = options.declare {
  spread = { default = 0.1, min = 0, max = 64, help = "standard deviation of the first neurons' weights" },
  encoding = {
    default = "global",
    choices = { "global", "local" },
    help = "whether a neuron sees the whole board, or each point's surroundings in turn",
  },
}
for name, field in pairs(core.population_shape) do
  if field.default then
    population.shape[name] = field
  end
end

local FIELDS = options.merge(population.shape, options.declare { game = { type = "any", default = game.default } })

---How many inputs and outputs a network has in a game. Raises if networks cannot play it.
---@param pos golua.Position
---@param encoding? "global"|"local"
---@return { inputs: integer, outputs: integer }
function population.sizes_for(pos, encoding)
  if encoding ~= "local" then
    return core.adapt("blueprint", {}, pos)
  elseif not game.kind_of(pos).local_neurons then
    errors.misuse("the local encoding is for Go, and not for %s", pos:game())
  end
  return { inputs = core.local_input_count, outputs = 1 }
end

---Why networks cannot play a game, if they cannot.
---@param pos golua.Position
---@param encoding? "global"|"local"
---@return string?
function population.problem_with(pos, encoding)
  local able, problem = errors.try(population.sizes_for, pos, encoding)
  if not able then
    return problem
  end
end

---A population of random neurons and blueprints.
---@param given table `game`, and any of the fields of population.shape
---@param rng golua.Rng
---@return golua.Population
function population.new(given, rng)
  local shape = options.resolve("population", FIELDS, given)
  errors.expect(getmetatable(rng) == "golua.Rng", "rng", "a stream from golua.rng", rng)
  local pos = game.position(shape.game)
  shape = options.merge(shape, population.sizes_for(pos, shape.encoding))
  local needs = { links = 1.0 * shape.neurons * shape.links, bytes = 4.0 * shape.blueprints * shape.max_size }
  memory.expect(needs, "neurons, links or blueprints")
  local result = core.population(shape)
  for neuron = 1, shape.neurons do
    result:renew_neuron(neuron, shape.spread, rng)
  end
  for blueprint = 1, shape.blueprints do
    result:renew_blueprint(blueprint, rng)
  end
  population.games[result] = game.label(pos)
  return result
end

return population
