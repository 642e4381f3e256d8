-- A model of any kind, as an agent.
local base = require "golua.agents.base"
local blueprints = require "golua.models.blueprint"
local core = require "golua.internal.core"
local ending = require "golua.agents.ending"
local errors = require "golua.internal.errors"
local models = require "golua.models"
local options = require "golua.internal.options"

local model = {}

---@class golua.ModelAgent: golua.Agent
---@field model golua.ModelKind
---@field evaluator? fun(): golua.Evaluator of a model in C, which is compiled when it is first wanted

---Lets an agent play as the one member of a family.
---@param agent golua.ModelAgent
---@param family golua.Family
local function play_in_core(agent, family)
  local compiled
  agent.players = models.players(agent.record, family)

  function agent.evaluator()
    compiled = compiled or family:evaluator(1)
    return compiled
  end

  function agent.check(pos)
    local problem = family:misfit(pos)
    if problem then
      errors.misuse("%s: %s", agent.name, problem)
    end
  end

  function agent.new_player()
    local evaluator = agent.evaluator()
    local player = {
      move = function(_, pos, rng)
        return evaluator:move(pos, rng)
      end,
      rank = function(_, pos)
        return evaluator:rank(pos)
      end,
    }
    if agent.model.has_ownership then
      ending.equip(player, evaluator)
    end
    return player
  end
end

---@param record golua.AgentRecord
---@return golua.ModelAgent
function model.build(record)
  local opened = models.kinds[record.kind]:open(record)
  local kind = opened.kind or models.kinds[record.kind]
  local agent = base.new {
    name = opened.name or kind.name,
    record = opened.record,
    savable = true,
    model = kind,
    fields = opened.fields or kind.options,
    options = opened.options,
    trusted = not opened.has_users_code,
    new_player = opened.new_player,
  } --[[@as golua.ModelAgent]]
  if kind.in_lua then
    function agent.check(pos)
      if kind.plays then
        base.only(agent.name, kind.plays)(pos)
      end
      agent.new_player() -- This raises if a user's code is missing, or does not suit the weights.
    end
  else
    play_in_core(agent, opened.family)
  end
  return base.with_origin(agent, record) --[[@as golua.ModelAgent]]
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
  errors.expect(details == nil or type(details) == "table", "details", "a table", details)
  local record = options.resolve("network", BLUEPRINT_DETAILS, options.merge(core.population_details(self), details))
  record.kind, record.population, record.neurons = "blueprint", blueprints.encode(single)
  return model.build(record)
end

return model
