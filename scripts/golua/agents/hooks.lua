-- The steps of a search that a user has replaced. Each is given as a function, as a file that returns one, or (an
-- evaluation, a policy or a prior) as an agent. The model of `puct` is a step too, and is always an agent.
local base = require "golua.agents.base"
local errors = require "golua.internal.errors"
local genes = require "golua.agents.genes"
local options = require "golua.internal.options"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"

local hooks = {}

---A step has one of these fields. The first two are plain data, which lets the search go to other cores.
---@class golua.Step
---@field code? golua.Source
---@field record? golua.AgentRecord
---@field call? function
---@field agent? golua.Agent one that has no record

local STEPS = { "model", "evaluate", "policy", "prior", "select", "update", "value", "best" }

---For each step that any agent may take, the method of its player that does so.
local METHODS = { policy = "move", prior = "rank", evaluate = "evaluate" }

---The values of a step that the search itself understands.
local KEYWORDS = { policy = { light = true, informed = true }, prior = { none = true } }

---@param agent golua.Agent
---@param method string
---@return boolean
local function has_method(agent, method)
  return type(source.call(agent.new_player)[method]) == "function"
end

---Whether an agent is a user's own Lua code, and not a model in C or one of golua's agents.
---@param agent golua.Agent
---@return boolean
local function is_in_lua(agent)
  return not agent.trusted and not (agent.model and agent.model.name == "advised")
end

---@param label string
---@param step string
---@param agent golua.Agent
local function check_agent(label, step, agent)
  if step == "evaluate" and is_in_lua(agent) then
    if not has_method(agent, "evaluate") then
      errors.misuse("%s: %s gives positions no value; give it a method evaluate(self, pos)", label, agent.name)
    end
  elseif step == "evaluate" then
    if not (agent.model and agent.model.has_value) then
      local wanted = "a function, or a FILE.lua that returns one, or a model with a value, such as linear"
      errors.misuse("%s must be %s; %s gives positions no value", label, wanted, agent.name)
    end
  elseif not has_method(agent, METHODS[step]) then
    local remedy = is_in_lua(agent) and "; give it a method rank(self, pos), or use it as the policy" or ""
    errors.misuse("%s: %s does not rank moves%s", label, agent.name, remedy)
  end
end

---@param label string
---@param agent golua.Agent
---@return golua.Step
local function read_model(label, agent)
  if is_in_lua(agent) then
    if not (has_method(agent, "evaluate") or has_method(agent, "rank")) then
      local remedy = "give it a method evaluate(self, pos) or rank(self, pos), or use it as the policy of mcts"
      errors.misuse("%s: %s neither values positions nor ranks moves; %s", label, agent.name, remedy)
    end
  elseif not agent.model then
    errors.misuse("%s must be a model, such as champion or a run's best.agent; %s is not one", label, agent.name)
  elseif agent.model.in_lua then
    errors.misuse("%s cannot be %s, whose inputs come from Lua; mcts takes it as a prior", label, agent.name)
  end
  return agent.record and { record = agent.record } or { agent = agent }
end

---@param label string
---@param step string
---@param value any
---@param new_agent fun(value: any): golua.Agent
---@return golua.Step
local function read(label, step, value, new_agent)
  if step == "model" then
    return read_model(label, new_agent(value))
  elseif type(value) == "function" then
    return { call = value }
  end
  local path, given, extension = spec.parse(type(value) == "string" and value or "")
  if extension == "lua" and not next(given) then
    local code = source.read(path)
    local returned = source.run(code)
    if type(returned) == "function" then
      return { code = code }
    elseif not (METHODS[step] and type(returned) == "table") then
      errors.fail("%s: %s must return a function, not %s", label, path, errors.show(returned))
    end
  end
  if not METHODS[step] or (step == "evaluate" and type(value) ~= "string" and not base.is_agent(value)) then
    errors.misuse("%s must be a function, or a FILE.lua that returns one, not %s", label, errors.show(value))
  end
  local agent = new_agent(value)
  check_agent(label, step, agent)
  return agent.record and { record = agent.record } or { agent = agent }
end

---Splits a search's options into plain values and steps.
---@param name string
---@param given table<string, any>
---@param new_agent? fun(value: any): golua.Agent without it, no option may be a step
---@return table<string, any> plain
---@return table<string, golua.Step>
function hooks.separate(name, given, new_agent)
  local plain, steps = options.merge(given), {}
  for _, step in ipairs(STEPS) do
    local value, label = given[step], name .. ": " .. step
    if type(value) == "string" and KEYWORDS[step] and KEYWORDS[step][value:lower()] then
      plain[step] = value:lower()
    elseif value ~= nil and new_agent then
      plain[step], steps[step] = nil, read(label, step, value, new_agent)
    elseif value ~= nil then
      errors.fail("%s names code", label)
    end
  end
  return plain, steps
end

---@param step string
---@param player golua.Player
---@return function hook for one game
local function hook_from_player(step, player)
  if step == "policy" then
    return function(pos, rng)
      return player:move(pos, rng) or nil
    end
  elseif step == "evaluate" then
    return function(pos)
      return player:evaluate(pos)
    end
  end
  return function(pos, rng)
    return player.rank(player, pos, rng) or {} ---@diagnostic disable-line: redundant-parameter
  end
end

---A model in Lua, as `puct` asks it. One that has only a value gets equal priors, as a model in C does.
---@param player golua.Player
---@return { evaluate?: function, prior?: function }
local function model_from_player(player)
  local model = {}
  if type(player.evaluate) == "function" then
    model.evaluate = hook_from_player("evaluate", player)
  end
  if type(player.rank) == "function" and player.rank ~= genes.rank_by_value then
    model.prior = hook_from_player("prior", player)
  end
  return model
end

---A search's steps, ready to be used.
---@class golua.Hooks
---@field agents golua.Agent[] all those among the steps
---@field model? golua.ModelAgent that of `puct`
---@field policy_model? golua.ModelAgent a prior that has logits, which the core asks without going through Lua
---@field value_model? golua.ModelAgent likewise, an evaluation
---@field new? fun(): table<string, any> makes the other steps afresh for one game; nil if there are none

---@param steps table<string, golua.Step>
---@param build fun(record: golua.AgentRecord): golua.Agent
---@return golua.Hooks
function hooks.prepare(steps, build)
  local prepared, makers = { agents = {} }, {}
  for _, name in ipairs(STEPS) do
    local step = steps[name] or {}
    local agent = step.record and build(step.record) or step.agent
    prepared.agents[#prepared.agents + 1] = agent
    if step.code then
      makers[name] = source.compile(step.code)
    elseif step.call then
      makers[name] = function()
        return step.call
      end
    elseif agent and name == "model" then
      prepared.model = agent
      if not agent.evaluator then
        function makers.model()
          return model_from_player(agent.new_player())
        end
      end
    elseif agent and name == "evaluate" and agent.evaluator then
      prepared.value_model = agent
    elseif agent and name == "prior" and agent.model and agent.model.has_logits then
      prepared.policy_model = agent
    elseif agent then
      makers[name] = function()
        return hook_from_player(name, agent.new_player())
      end
    end
  end
  if next(makers) then
    function prepared.new()
      local made = {}
      for _, name in ipairs(STEPS) do
        made[name] = makers[name] and makers[name]()
      end
      return made
    end
  end
  return prepared
end

return hooks
