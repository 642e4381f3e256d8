-- Starting a learner from a saved agent: the setting `from`, and the genome that it gives.
local errors = require "golua.internal.errors"
local repeatable = require "golua.internal.repeatable"

local inheritance = {}

---@type golua.Option
inheritance.setting = { type = "agent", help = "a saved model, whose genes the run starts from" }

---A model's genes, as reals.
---@param agent golua.Agent
---@return golua.Genome
function inheritance.genes_of(agent)
  if not (agent.model and agent.model.has_genes) then
    errors.misuse("from must be a model that has genes, such as a run's best.agent; %s has none", agent.name)
  end
  local genome = agent:genome()
  if getmetatable(genome) ~= "golua.Genome" then
    errors.misuse("from: %s is a network whose links evolve, so only NEAT can go on from it", agent.name)
  end
  return genome --[[@as golua.Genome]]
end

---The same, for a run that needs one kind of model with one shape. Models of different shapes may have as many genes,
---so the shapes are compared.
---@param agent golua.Agent
---@param design { kind: golua.ModelKind, shape: table } the run's
---@param remedy string
---@return golua.Genome
function inheritance.genes_for(agent, design, remedy)
  local genes, kind = inheritance.genes_of(agent), design.kind
  if agent.record.kind ~= kind.name then
    errors.misuse("from: the model of %s is %s, and not %s; %s", agent.name, agent.model.name, kind.name, remedy)
  end
  local saved = (agent.record --[[@as golua.ModelRecord]]).shape or agent.record -- A panel's is in its record itself.
  local theirs = kind:core_shape(saved)
  for name, value in repeatable.pairs(kind:core_shape(design.shape)) do
    if theirs[name] ~= value then
      local shown = type(saved[name]) == "string" and saved[name] or theirs[name]
      errors.misuse("from: %s has %s=%s, unlike this run; %s", agent.name, name, shown, remedy)
    end
  end
  return genes
end

return inheritance
