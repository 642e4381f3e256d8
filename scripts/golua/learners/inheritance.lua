-- Starting a learner from a saved agent: the setting `from`, and the genome that it gives.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"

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
  local weights = (agent.record --[[@as golua.ModelRecord]]).weights
  if type(weights) == "string" then
    return core.unpack_weights(agent.model.name, weights)
  end
  return core.reals(weights --[[@as number[] ]])
end

---The genome that a run starts from: the agent's, if it is given one, and otherwise the problem's own.
---@param problem golua.Problem
---@param own golua.Genome a new one of the problem's
---@param ctx golua.Context
---@return golua.Genome
function inheritance.first_genome(problem, own, ctx)
  local agent = ctx.settings.from
  if agent == nil then
    return own
  elseif not (problem.inherit or base.is_agent(agent)) then
    errors.misuse("from is the agent that a run starts from, not %s; rename your own setting", errors.show(agent))
  end
  local genome = (problem.inherit or inheritance.genes_of)(agent, ctx)
  if getmetatable(genome) ~= "golua.Genome" then
    errors.fail("inherit must return what golua.reals or golua.bits does, not %s", errors.show(genome))
  elseif #genome ~= #own or genome:kind() ~= own:kind() then
    errors.misuse("from: %s gives a %s, but this run needs a %s", agent.name, genome, own)
  end
  return genome:copy()
end

return inheritance
