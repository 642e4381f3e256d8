-- Running a job of the arena's wherever its Lua code can run: on every core and rank if possible, or else here.
local base = require "golua.agents.base"
local chunks = require "golua.internal.chunks"
local cluster = require "golua.play.arena.cluster"
local core = require "golua.internal.core"
local counter = require "golua.play.arena.counter"
local errors = require "golua.internal.errors"
local limits = require "golua.internal.limits"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local output = require "golua.internal.output"
local serial = require "golua.internal.serial"
local source = require "golua.internal.source"

local dispatch = {}

---Arenas that are not in use. There is more than one only if an agent plays games of its own. They are kept by
---process, because an isolated agent's fork has none of their threads.
---@type table<integer, golua.Arena[]>
local idle_in = {}

---Runs a job in this process: all of it, or the share that its dealer gives.
---@param description golua.Job
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
function dispatch.here(description)
  local idle = idle_in[core.process_id()] or {}
  idle_in[core.process_id()] = idle
  local arena = table.remove(idle) or core.arena()
  description.threads = limits.within_limit(description.threads)
  local ok, result, kind = errors.catch(arena[description.job], arena, description)
  idle[#idle + 1] = arena
  for _, bytes in ipairs(ok and arena:loaded() or {}) do
    manifest.add(manifest.unpack(bytes))
  end
  return ok, result, kind
end

---What an agent is charged for each move of the games that it has the arena play.
local INSTRUCTIONS_PER_MOVE = 200

---Agents that were found to use something that only this state has, and so play here.
local needs_host = setmetatable({}, { __mode = "k" })

---@param ... table
---@return table<string, true>
local function names_in(...)
  local names = {}
  for name in next, options.merge(...) do
    if type(name) == "string" then
      names[name] = true
    end
  end
  return names
end

---Options that were given from Lua may hold functions, which cannot be serialised.
---@param agent golua.Agent
---@return boolean
local function can_travel(agent)
  return agent.record ~= nil and not needs_host[agent] and errors.try(serial.encode, agent.record, "", nil, "message")
end

---@param description golua.Job
---@param agents golua.Agent[]
---@return boolean
local function needs_lua(description, agents)
  for _, start in ipairs(description.starts) do
    if not core.game_kind(start) then
      return true
    end
  end
  return #agents > 0
end

---An agent that is isolated only if possible is not, if the batch needs this state: that may be meant to see what the
---agents do. Agents are tried together if they may be, unless that would start an outside engine again for each batch.
---@param description golua.Job|table
---@param agents golua.Agent[]
local function settle_isolation(description, agents)
  local any, alone, engines, here = false, false, false, description.games_stay
  for i, agent in ipairs(agents) do
    any, here = any or agent.isolated ~= nil, here or description.local_agents[i] ~= false
    alone, engines = alone or agent.isolated == "alone", engines or (agent.record or {}).kind == "engine"
  end
  for i, agent in ipairs(agents) do
    description.answerable = description.answerable or agent.answerable
    description.isolated[i] = agent.isolated ~= nil and not (here and agent.isolated == "if possible")
  end
  description.together, description.patient = any and not (alone or engines or here), not alone
end

---Runs the job, with some of its agents in this state and the rest on the workers.
---@param description golua.Job
---@param agents golua.Agent[]
---@param users_stay? boolean the agents that have users' code stay here
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
local function play(description, agents, users_stay)
  local records = {}
  description.local_agents, description.isolated, description.records = {}, {}, ""
  description.instruction_limit, description.memory_limit = core.limits()
  for i, agent in ipairs(agents) do
    if description.games_stay or (users_stay and base.has_users_code(agent)) or not can_travel(agent) then
      description.local_agents[i], records[i] = agent, false
    else
      description.local_agents[i], records[i] = false, agent.record
    end
  end
  settle_isolation(description, agents)
  if needs_lua(description, agents) then
    local host = { globals = names_in(_G), modules = names_in(package.loaded, package.preload) }
    local message = { records = records, path = package.path, cpath = package.cpath, host = host }
    message.script_folder, message.silent = chunks.script_folder(), output.is_diverted()
    description.records = serial.encode(message, "the batch", nil, "message")
  end
  if cluster.is_joined then
    return cluster.play(description, dispatch.here)
  end
  return dispatch.here(description)
end

---@param ok boolean
---@param result any
---@param kind? golua.ErrorKind
---@return boolean
local function wanted_host(ok, result, kind)
  if not ok then
    return kind == "needs_host"
  end
  return getmetatable(result) == "golua.Games" and core.has_forfeit(result, "needs_host")
end

---Users' code runs on the workers if it can. If it turns out to want this state, the job is run again with
---the users' agents here, and if that is not enough, with the game here too.
---@param description golua.Job
---@param agents golua.Agent[]
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
local function play_where_possible(description, agents)
  description.games_stay = source.confined ~= nil -- A sandbox confines only its own state.
  local ok, result, kind = play(description, agents)
  if not wanted_host(ok, result, kind) then
    return ok, result, kind
  end
  ok, result, kind = play(description, agents, true)
  if not wanted_host(ok, result, kind) then
    for _, agent in ipairs(agents) do
      needs_host[agent] = base.has_users_code(agent)
    end
    return ok, result, kind
  end
  description.games_stay = true
  return play(description, agents)
end

---@param description golua.Job|table
---@param agents? golua.Agent[] the agents that the core cannot play by itself
---@return any result
function dispatch.run(description, agents)
  -- An agent's own games are left out, since they would be counted only when it plays in this state.
  local ok, result, kind = counter.uncounted(play_where_possible, description, agents or {})
  if not ok then
    errors.raise(assert(kind), result)
  elseif description.job == "play" then
    counter.add(result)
    core.charge_agent(INSTRUCTIONS_PER_MOVE * (#result + result:totals().moves))
  end
  return result
end

return dispatch
