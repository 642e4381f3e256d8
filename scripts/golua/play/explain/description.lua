-- An agent as plain data, for `golua export AGENT --json`. doc/formats.md lists the fields.
local errors = require "golua.internal.errors"
local games = require "golua.games"
local json = require "golua.internal.json"
local model_of = require("golua.agents.genome").model_of
local options = require "golua.internal.options"
local responses = require "golua.play.explain.responses"

---@param population golua.Population with one blueprint
---@return table
local function of_population(population)
  local neurons = {}
  for n = 1, population:shape().neurons do
    local labels, weights = population:neuron(n)
    neurons[n] = { labels = labels, weights = weights, origin = population:origin(n) }
  end
  local origin = population:blueprint_origin(1)
  return { shape = population:shape(), neurons = neurons, blueprint = population:blueprint(1), origin = origin }
end

---@param agent golua.Agent
---@return table
return function(agent)
  if not agent.savable then
    errors.misuse("%s has no weights to export: only a model or a saved search has", agent.name)
  end
  local record = agent.record ---@type any
  local genome, population = agent:genome(), agent:population()
  local found = { kind = record.kind, model = model_of(agent), shape = json.object(record.shape) }
  found.options = json.object(agent.options or record.options)
  found.search, found.game, found.colour, found.generation = record.name, agent.game, agent.colour, agent.generation
  if population then
    found = options.merge(found, of_population(population))
  elseif getmetatable(genome) == "golua.Genome" then
    found.genes = assert(genome):list()
  elseif genome then
    found.network = { inputs = genome:shape().inputs, outputs = 1, links = genome:links() }
  end
  local shape = found.shape or {}
  local sees = shape.sees or (shape.features == true and "features")
  if sees or record.kind == "neat" or record.kind == "linear" or record.kind == "mlp" then
    local pos = agent.game and not games.file_in(agent.game) and games.new(agent.game) or nil
    found.inputs = responses.input_names(sees or "result", shape.inputs, pos)
  end
  return found
end
