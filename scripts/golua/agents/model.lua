-- A model of any kind, as an agent.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local ending = require "golua.agents.ending"
local errors = require "golua.internal.errors"
local models = require "golua.models"
local options = require "golua.internal.options"
local population = require "golua.models.blueprint.population"

local model = {}

---@class golua.ModelAgent: golua.Agent
---@field model golua.ModelKind
---@field evaluator fun(): golua.Evaluator compiled when it is first wanted

---@param record golua.AgentRecord
---@return golua.ModelAgent
function model.build(record)
  local kind = models.kinds[record.kind]
  local opened, compiled = kind:open(record), nil
  local agent = {
    name = opened.name or kind.name,
    record = opened.record,
    savable = true,
    model = kind,
    fields = kind.options,
    options = opened.options,
    trusted = not opened.has_users_code,
  }
  if not kind.given_inputs then
    agent.players = models.players(opened.record, opened.family)
  end

  function agent.evaluator()
    compiled = compiled or opened.family:evaluator(1)
    return compiled
  end

  function agent.check(pos)
    local problem = opened.family:misfit(pos)
    if problem then
      errors.misuse("%s: %s", agent.name, problem)
    elseif opened.new_inputs then
      opened.new_inputs()
    end
  end

  function agent.new_player()
    local evaluator, work_out = agent.evaluator(), opened.new_inputs and opened.new_inputs()

    -- A position that the model does not fit gets no inputs, and the evaluator then refuses it with the reason.
    local function inputs(pos)
      if work_out and not opened.family:misfit(pos) then
        return work_out(pos)
      end
    end

    local player = {
      move = function(_, pos, rng)
        return evaluator:move(pos, inputs(pos), rng)
      end,
      rank = function(_, pos)
        return evaluator:rank(pos, inputs(pos))
      end,
    }
    if kind.has_ownership then
      ending.equip(player, evaluator)
    end
    return player
  end

  return base.with_origin(base.new(agent), record) --[[@as golua.ModelAgent]]
end

local BLUEPRINT_DETAILS = options.merge(base.origin, models.kinds.blueprint.options)

---@class golua.Population
local Population = core.methods["golua.Population"]

---A blueprint as an agent. It has its own copy of the neurons, so later breeding leaves it alone.
---@param blueprint integer
---@param details? { game?: string, colour?: golua.Colour, generation?: integer, spare_eyes?: boolean }
---@return golua.ModelAgent
function Population:agent(blueprint, details)
  local single = core.extract_blueprint(self, blueprint)
  local record = options.resolve("network", BLUEPRINT_DETAILS, details)
  record.kind, record.population = "blueprint", core.encode_population(single)
  record.game = record.game or population.games[self]
  return model.build(record)
end

return model
