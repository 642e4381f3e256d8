-- Opening an agent: its genome or its population, and the same agent with another genome.
local Kind = require "golua.models.kind"
local base = require "golua.agents.base"
local blueprints = require "golua.models.blueprint"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local games = require "golua.games"
local options = require "golua.internal.options"
local record = require "golua.agents.record"
local script_model = require "golua.agents.script_model"
local spec = require "golua.internal.spec"
local weights = require "golua.games.weights"

local genomes = {}

---@class golua.Agent
local Agent = core.methods["golua.Agent"]

---The weights of a search that has been given one for each feature. Those that it has by name are in its game's order.
---@param agent golua.Agent
---@return number[]?
local function weights_of_search(agent)
  local given = agent.savable and agent.record.kind == "search" and agent.options.weights
  local listed = given and weights.parse(given)
  if listed and listed[1] then
    return listed
  end
  return given and agent.game and not games.file_in(agent.game) and weights.resolve(given, games.new(agent.game)) or nil
end

---A copy of the agent's genes.
---@return golua.Member?
---@return string? reason that it has none
function Agent:genome()
  errors.expect(base.is_agent(self), "self", "an agent", self)
  if self.model and self.model.has_genes then
    return self.model:genome(self.record)
  elseif self.model then
    return nil, ("%s is a blueprint, which has a population and no genome"):format(self.name)
  end
  local listed = weights_of_search(self)
  if listed then
    return core.reals(listed)
  end
  return nil, ("%s has no genome: it is not a model, or a search with a list of weights"):format(self.name)
end

---A population with a copy of the agent's neurons, and the agent as its one blueprint.
---@return golua.Population?
---@return string? reason that it has none
function Agent:population()
  errors.expect(base.is_agent(self), "self", "an agent", self)
  local own = self.record --[[@as golua.BlueprintRecord]]
  if not (self.model and own.kind == "blueprint") then
    return nil, ("%s has no population, since it is not a blueprint"):format(self.name)
  end
  local population = blueprints.decode(own.population --[[@as string]], own.neurons)
  core.population_details(population, { game = self.game, spare_eyes = own.spare_eyes })
  return population
end

---The same agent, with all its options, but with other genes.
---@param genome golua.Member
---@return golua.Agent
function Agent:with_genome(genome)
  local own, reason = self:genome()
  if not own then
    return errors.misuse("%s", reason)
  end
  local kind, changed = self.model, options.merge(self.record)
  changed.game, changed.colour, changed.generation = self.game, nil, nil
  local genes = getmetatable(own) == "golua.Genome" and #own or own:shape().inputs + 1
  local wanted = (kind or Kind).wants(genome, genes, changed.shape)
  errors.expect(not wanted, "genome", wanted or "", genome)
  if kind then
    return record.build(kind:with_genome(changed, genome))
  end
  changed.options = options.merge(changed.options, { weights = weights.format(genome:list()) })
  return record.build(changed)
end

---The spec that gives golua.model an agent's design, with every option of its shape; nil if it has no genes.
---@param agent golua.Agent
---@return string?
function genomes.model_of(agent)
  if not (agent.model and agent.model.has_genes) then
    return nil
  elseif agent.record.kind == script_model.KIND then
    local own = agent.record --[[@as golua.ScriptModelRecord]]
    return spec.format(own.attached and own.attached.code.chunkname:sub(2) or own.script, own.options)
  end
  local shape, chosen = (agent.record --[[@as golua.ModelRecord]]).shape or agent.model:core_shape(agent.record), {}
  for name in pairs(agent.model.shape) do
    chosen[name] = shape[name]
  end
  return spec.format(agent.model.name, chosen)
end

return genomes
