-- Making populations. Their methods are the core's.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local footprint = require "golua.internal.footprint"
local game = require "golua.game"
local machine = require "golua.internal.machine"
local options = require "golua.internal.options"

local population = {}

---The sizes of Zela (2013, chapter 5).
population.shape = options.declare {
  neurons = { default = 2000, type = "integer", min = 1, max = 10000000, help = "neurons on each side" },
  links = { default = 50, type = "integer", min = 1, max = 1000, help = "connections in a neuron" },
  blueprints = { default = 100, type = "integer", min = 1, max = 1000000, help = "blueprints on each side" },
  min_size = { default = 24, type = "integer", min = 1, max = 1024, help = "fewest neurons in a blueprint" },
  max_size = { default = 100, type = "integer", min = 1, max = 1024, help = "most neurons in a blueprint" },
  spread = { default = 0.1, min = 0, max = 64, help = "standard deviation of the first neurons' weights" },
}

local FIELDS = options.merge(population.shape, options.declare { game = { type = "any", default = "go" } })

local MOST_OUTPUTS = 1024

---Why networks cannot play a game, if they cannot.
---@param pos golua.Position
---@return string?
function population.problem_with(pos)
  local facts = core.game_facts(pos)
  if facts.inputs == 0 then
    return ("networks cannot play %s, which has no function inputs"):format(pos:game())
  elseif facts.outputs > MOST_OUTPUTS then
    return ("%s has %d moves in all, and a network at most %d outputs"):format(pos:spec(), facts.outputs, MOST_OUTPUTS)
  end
end

---A population of random neurons and blueprints.
---@param given table `game`, and any of the sizes above
---@param rng golua.Rng
---@return golua.Population
function population.new(given, rng)
  local shape = options.resolve("population", FIELDS, given)
  errors.expect(getmetatable(rng) == "golua.Rng", "rng", "a stream from golua.rng", rng)
  if shape.min_size > shape.max_size then
    errors.misuse("min_size (%d) must not be above max_size (%d)", shape.min_size, shape.max_size)
  end
  local pos = game.position(shape.game)
  local facts, problem = core.game_facts(pos), population.problem_with(pos)
  problem = problem or machine.lacks(footprint.population(shape), "neurons, links or blueprints")
  if problem then
    errors.misuse("%s", problem)
  end
  shape.inputs, shape.outputs = facts.inputs, facts.outputs
  local result = core.population(shape)
  for neuron = 1, shape.neurons do
    result:renew_neuron(neuron, shape.spread, rng)
  end
  for blueprint = 1, shape.blueprints do
    result:renew_blueprint(blueprint, rng)
  end
  return result
end

return population
