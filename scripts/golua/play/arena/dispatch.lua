-- Running a job of the arena's wherever its Lua code can run: on every core and rank if possible, or else here.
local base = require "golua.agents.base"
local chunks = require "golua.internal.chunks"
local cluster = require "golua.play.arena.cluster"
local core = require "golua.internal.core"
local counter = require "golua.play.arena.counter"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local serial = require "golua.internal.serial"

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
---@param guest golua.Agent
---@return boolean
local function can_travel(guest)
  return guest.record ~= nil and not needs_host[guest] and errors.try(serial.encode, guest.record, "", nil, "message")
end

---@param description golua.Job
---@param guests golua.Agent[]
---@return boolean
local function needs_lua(description, guests)
  for _, start in ipairs(description.starts) do
    if not core.game_kind(start) then
      return true
    end
  end
  return #guests > 0
end

---A guest that is isolated only if possible is not, if the batch needs this state: that may be meant to see what the
---agents do. Guests are tried together if they may be, unless that would start an outside engine again for each batch.
---@param description golua.Job|table
---@param guests golua.Agent[]
local function settle_isolation(description, guests)
  local any, alone, engines, here = false, false, false, description.games_stay
  for i, guest in ipairs(guests) do
    any, here = any or guest.isolated ~= nil, here or description.guests[i] ~= false
    alone, engines = alone or guest.isolated == "alone", engines or (guest.record or {}).kind == "engine"
  end
  for i, guest in ipairs(guests) do
    description.answerable = description.answerable or guest.answerable
    description.isolated[i] = guest.isolated ~= nil and not (here and guest.isolated == "if possible")
  end
  description.together, description.patient = any and not (alone or engines or here), not alone
end

---Runs the job, with some of its guests in this state and the rest on the workers.
---@param description golua.Job
---@param guests golua.Agent[]
---@param stays fun(guest: golua.Agent): boolean
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
local function play(description, guests, stays)
  local records = {}
  description.guests, description.isolated, description.records = {}, {}, ""
  description.instruction_limit, description.memory_limit = core.limits()
  for i, guest in ipairs(guests) do
    if stays(guest) or not can_travel(guest) then
      description.guests[i], records[i] = guest, false
    else
      description.guests[i], records[i] = false, guest.record
    end
  end
  settle_isolation(description, guests)
  if needs_lua(description, guests) then
    local host = { globals = names_in(_G), modules = names_in(package.loaded, package.preload) }
    local message = { records = records, path = package.path, cpath = package.cpath, host = host }
    message.script_folder = chunks.script_folder()
    description.records = serial.encode(message, "the batch", nil, "message")
  end
  return cluster.play(description)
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
---@param guests golua.Agent[]
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
local function play_where_possible(description, guests)
  local ok, result, kind = play(description, guests, function()
    return false
  end)
  if not wanted_host(ok, result, kind) then
    return ok, result, kind
  end
  ok, result, kind = play(description, guests, base.has_users_code)
  if not wanted_host(ok, result, kind) then
    for _, guest in ipairs(guests) do
      needs_host[guest] = base.has_users_code(guest)
    end
    return ok, result, kind
  end
  description.games_stay = true
  return play(description, guests, function()
    return true
  end)
end

---@param description golua.Job|table
---@param guests? golua.Agent[] the agents that the core cannot play by itself
---@return any result
return function(description, guests)
  -- An agent's own games are left out, since they would be counted only when it plays in this state.
  local ok, result, kind = counter.uncounted(play_where_possible, description, guests or {})
  if not ok then
    errors.raise(assert(kind), result)
  elseif description.job == "play" then
    counter.add(result)
    core.charge_agent(INSTRUCTIONS_PER_MOVE * (#result + result:totals().moves))
  end
  return result
end
