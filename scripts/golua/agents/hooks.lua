-- The steps of a search that a user has replaced. Each is given as a function, as a file that returns
-- one, or (a policy or a prior) as an agent.
local base = require "golua.agents.base"
local errors = require "golua.internal.errors"
local network = require "golua.agents.network"
local options = require "golua.internal.options"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"

local hooks = {}

---One of these. Those that are plain data let the search go to other cores.
---@class golua.HookRecipe
---@field call? function
---@field code? golua.Source
---@field agent? golua.Agent
---@field recipe? table an agent's

local STEPS = { "evaluate", "policy", "prior", "select", "update", "value", "best" }

---The method that stands for each step that an agent may take.
local METHODS = { policy = "move", prior = "rank" }

---What the search itself understands.
local WORDS = { policy = { light = true, informed = true }, prior = { none = true } }

---@param label string
---@param step string
---@param value any
---@param new_agent fun(value: any): golua.Agent
---@return golua.HookRecipe
local function read(label, step, value, new_agent)
  if type(value) == "function" then
    return { call = value }
  end
  local path, given, extension = spec.parse(type(value) == "string" and value or "")
  local code = extension == "lua" and not next(given) and source.read(path)
  local returned = code and source.call(source.compile(code))
  if type(returned) == "function" then
    return { code = code or nil }
  elseif code and not (METHODS[step] and type(returned) == "table") then
    errors.fail("%s: %s must return a function, not %s", label, path, errors.show(returned))
  elseif not METHODS[step] then
    errors.misuse("%s must be a function, or a FILE.lua that returns one, not %s", label, errors.show(value))
  end
  local agent = new_agent(value)
  if not source.call(agent.new_player)[METHODS[step]] then
    errors.misuse("%s: %s does not rank moves", label, agent.name)
  end
  local recipe = agent.population and network.recipe(agent) or agent.recipe
  return { recipe = recipe, agent = not recipe and agent or nil }
end

---Splits a search's options into plain values and hooks.
---@param name string
---@param given table<string, any>
---@param new_agent? fun(value: any): golua.Agent
---@return table<string, any> plain
---@return table<string, golua.HookRecipe>
function hooks.separate(name, given, new_agent)
  local plain, recipes = options.merge(given), {}
  for _, step in ipairs(STEPS) do
    local value, label = given[step], name .. ": " .. step
    if type(value) == "string" and (WORDS[step] or {})[value:lower()] then
      plain[step] = value:lower()
    elseif value ~= nil then
      plain[step], recipes[step] = nil, read(label, step, value, new_agent or errors.fail("%s names code", label))
    end
  end
  return plain, recipes
end

---@param recipe golua.HookRecipe
---@return golua.Agent?
local function agent_of(recipe)
  return recipe.agent or recipe.recipe and base.rebuild(recipe.recipe)
end

---Raises if an agent among them cannot play this game.
---@param recipes table<string, golua.HookRecipe>
---@param pos golua.Position
function hooks.check(recipes, pos)
  for _, step in ipairs(STEPS) do
    local agent = recipes[step] and agent_of(recipes[step])
    if agent and agent.check then
      agent.check(pos)
    end
  end
end

---@param step string
---@param recipe golua.HookRecipe
---@param agent? golua.Agent
---@return fun(): function
local function maker(step, recipe, agent)
  if recipe.code then
    return source.compile(recipe.code)
  end
  return function()
    local player = agent and agent.new_player() or {}
    return recipe.call or function(pos, rng)
      return player[METHODS[step]](player, pos, rng) or step == "prior" and {} or nil
    end
  end
end

---@param recipes table<string, golua.HookRecipe>
---@return (fun(): table<string, function>)? make makes the hooks afresh for one game; nil if there are none
---@return golua.SharedNetwork? guide a prior with shared weights, which the search asks by itself
function hooks.prepare(recipes)
  local makers, guide = {}, nil
  for step, recipe in pairs(recipes) do
    local agent = agent_of(recipe)
    if step == "prior" and agent and agent.compiled then
      guide = agent.compiled
    else
      makers[step] = maker(step, recipe, agent)
    end
  end
  return next(makers) and function()
    local made = {}
    for _, step in ipairs(STEPS) do
      made[step] = makers[step] and makers[step]()
    end
    return made
  end or nil, guide
end

return hooks
