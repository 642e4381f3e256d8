-- What is special about blueprints: their parameters are a population, and not a genome.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local inputs = require "golua.models.blueprint.inputs"
local options = require "golua.internal.options"

---An agent's record holds one blueprint with its own copy of its neurons, encoded. A record of many players holds
---the population itself.
---@class golua.BlueprintRecord: golua.AgentRecord
---@field population string|golua.Population
---@field neurons? golua.NeuronKind of one that is encoded
---@field spare_eyes? boolean
---@field attached? golua.Source the file of its inputs

---@class golua.BlueprintKind: golua.ModelKind
local Blueprint = {}

---Where what a network predicts is not just a score for each move.
local HEADS = {
  features = { has_logits = true },
  result = { has_scores = false, has_value = true },
  file = { in_lua = true },
}

local INPUTS = { inputs = { type = "string", placeholder = "FILE", help = "the Lua file of its inputs" } }

---A population as it is stored.
---@param object golua.Population
---@return string bytes
---@return golua.NeuronKind
function Blueprint.encode(object)
  local shape = object:shape()
  local kind = { sees = shape.sees, linear = shape.linear, file = core.inputs_file(object) }
  kind.go_features = shape.sees == "features" and core.models.shared.go_features or nil
  local bytes, ancestry = core.encode_population(object)
  return bytes, options.merge(kind, { ancestry = ancestry })
end

---Raises if either argument is damaged.
---@param bytes string
---@param kind any
---@return golua.Population
function Blueprint.decode(bytes, kind)
  local file, version = type(kind) == "table" and kind.file, core.models.shared.go_features
  local names_file = type(file) == "table" and type(file.name) == "string" and type(file.hash) == "string"
  if type(kind) ~= "table" or (kind.sees == "file") ~= names_file then
    errors.fail "its kind of neuron is unreadable"
  elseif kind.sees == "features" and kind.go_features ~= version then
    errors.fail("its weights are for version %s of Go's features, and this golua has %d", kind.go_features, version)
  end
  return core.decode_population(bytes, kind, kind.ancestry)
end

---@param record golua.AgentRecord
---@param changes table
---@return golua.AgentRecord
function Blueprint:with_options(record, changes)
  local changed = options.merge(record, changes)
  if changes.inputs then
    local file, code = inputs.read(changes.inputs)
    changed.inputs, changed.attached, changed.neurons = nil, code, options.merge(changed.neurons, { file = file })
  end
  return changed
end

---@param record golua.AgentRecord
---@param rng golua.Rng
---@return golua.AgentRecord
function Blueprint:scramble(record, rng)
  ---@cast record golua.BlueprintRecord
  local population = Blueprint.decode(record.population --[[@as string]], record.neurons)
  for neuron = 1, population:shape().neurons do
    local labels, weights = population:neuron(neuron)
    population:set_neuron(neuron, labels, self.scramble_signs(weights, rng))
  end
  return options.merge(record, { population = (core.encode_population(population)) })
end

---Makes an open network one that plays in Lua, with its user's file.
---@param opened golua.OpenModel
---@param file golua.InputsFile
---@param count integer its inputs
local function use_file(opened, file, count)
  local record, evaluator = opened.record --[[@as golua.BlueprintRecord]], nil
  record.attached = record.attached or inputs.code_of(file)
  opened.has_users_code, opened.fields = true, INPUTS
  function opened.new_player()
    record.attached = record.attached or inputs.code_of(file)
    if not record.attached then
      local message = "this network's inputs come from %s; to run that file, give the agent the option inputs=%s"
      errors.misuse(message, file.name, file.name)
    end
    evaluator = evaluator or opened.family:evaluator(1)
    return inputs.new_player(file.name, record.attached, evaluator, count)
  end
end

---@param record golua.AgentRecord
---@return golua.OpenModel
function Blueprint:open(record)
  ---@cast record golua.BlueprintRecord
  local chosen = options.resolve("network", self.options, { spare_eyes = record.spare_eyes })
  local population = record.population
  if type(population) == "string" then
    population = core.extract_blueprint(Blueprint.decode(population, record.neurons), 1)
  end
  local shape = population:shape()
  local opened = {
    record = options.merge(record, chosen),
    kind = HEADS[shape.sees] and options.merge(self, HEADS[shape.sees]),
    family = core.blueprint_family(population, chosen.spare_eyes),
    options = chosen,
    name = "network",
  }
  if shape.sees == "file" then
    use_file(opened, core.inputs_file(population), shape.inputs)
  end
  if record.generation then
    opened.name = ("%s of generation %d"):format(record.colour or "champion", record.generation)
  end
  return opened
end

return Blueprint
