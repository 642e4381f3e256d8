-- A plan is all of a run's settings, ready for use. They come from the experiment's defaults, from the
-- caller and, on resuming, from the checkpoint.
local agent = require "golua.agents"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local limits = require "golua.internal.limits"
local migrate = require "golua.migrate"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local serial = require "golua.internal.serial"
local settings = require "golua.run.settings"
local source = require "golua.internal.source"

local plan = {}

---@alias golua.Plan table<string, golua.Setting>

---What a checkpoint keeps of one setting.
---@class golua.StoredSetting
---@field given any
---@field path? string of the user's file that it names
---@field hash? string of the files that it names
---@field opaque? boolean what was given could not be stored

---The values of the settings that follow no schedule.
---@param chosen golua.Plan
---@return table<string, any>
function plan.constants(chosen)
  local constants = {}
  for name, setting in pairs(chosen) do
    if not setting.scheduled then
      constants[name] = setting.value
    end
  end
  return constants
end

---Chooses every setting, and has the experiment check those that are not scheduled.
---@param experiment golua.Experiment
---@param choose fun(name: string, field: golua.Option): golua.Setting
---@return golua.Plan
local function build(experiment, choose)
  local result = {}
  for name, field in repeatable.pairs(experiment.settings) do
    result[name] = choose(name, field)
  end
  local problem = experiment.check and experiment.check(plan.constants(result))
  if problem then
    errors.misuse("%s", problem)
  end
  return result
end

---@param name string
---@param fields table<string, golua.Option>
---@param given table<string, any>
---@return any
local function given_or_default(name, fields, given)
  if given[name] ~= nil then
    return given[name]
  end
  for other, default in repeatable.pairs(fields[name].default_with or {}) do
    if (given[other] or (fields[other] or {}).default) ~= nil then
      return default
    end
  end
  local value = options.default_of(name, fields, given)
  if value == nil and name == "seed" then
    return core.entropy() >> 33
  elseif value == nil and name == "threads" then
    return limits.threads()
  end
  return value
end

---The plan of a new run.
---@param experiment golua.Experiment
---@param given table<string, any>
---@return golua.Plan
function plan.new(experiment, given)
  options.refuse_unknown("setting", experiment.settings, given)
  return build(experiment, function(name, field)
    return settings.prepare(name, field, given_or_default(name, experiment.settings, given))
  end)
end

---@param setting golua.Setting
---@return golua.StoredSetting
local function as_stored(setting)
  local code = setting.code or {}
  return { given = setting.given, path = code.path, hash = code.hash or setting.hash, opaque = setting.opaque }
end

---A plan as a checkpoint keeps it.
---@param chosen golua.Plan
---@return table<string, golua.StoredSetting>
function plan.record(chosen)
  local record = {}
  for name, setting in pairs(chosen) do
    record[name] = as_stored(setting)
  end
  return record
end

---Whether two settings were given alike. Tables are compared by their contents.
---@param field golua.Option
---@param a golua.StoredSetting
---@param b golua.StoredSetting
---@param moved? boolean if both name files, it does not matter where those are
---@return boolean
function plan.alike(field, a, b, moved)
  if moved and a.hash and b.hash then
    return settings.with_file(field, tostring(a.given), "") == settings.with_file(field, tostring(b.given), "")
  elseif type(a.given) == "table" then
    return serial.encode(a.given, "a setting") == serial.encode(b.given, "a setting")
  end
  return a.given == b.given
end

---Loads the user's file that a checkpoint names. A run's folder may have come from anyone, so the file
---is run only if it is unchanged and lies outside that folder. Otherwise the user must give it again.
---@param name string
---@param field golua.Option
---@param stored golua.StoredSetting
---@param folder string
---@return golua.Setting
local function reload_file(name, field, stored, folder)
  local found, code = errors.try(source.read, stored.path)
  local why
  if not found then
    why = "is no longer there"
  elseif code.path:find(core.absolute_path(folder) .. "/", 1, true) == 1 then
    why = "is in the run's own folder"
  elseif code.hash ~= stored.hash then
    why = "has changed"
  end
  if why then
    errors.misuse("this run's %s, %s, %s; to go on with it, give %s again", name, stored.path, why, name)
  end
  local setting = settings.prepare(name, field, settings.with_file(field, stored.given, stored.path))
  setting.given = stored.given
  return setting
end

---Rebuilds a stored setting that the caller has not given again.
---@param name string
---@param field golua.Option
---@param stored golua.StoredSetting
---@param folder string
---@return golua.Setting
local function restore(name, field, stored, folder)
  if stored.path and not (field.type == "agent" and agent.nests_code(tostring(stored.given))) then
    return reload_file(name, field, stored, folder)
  elseif not stored.opaque and not settings.names_code(field, stored.given) then
    return settings.prepare(name, field, stored.given)
  end
  -- The value cannot be rebuilt from the checkpoint, but it may be the script's own default.
  local default = settings.prepare(name, field, field.default)
  if not default.opaque or default.given ~= stored.given then
    errors.misuse("this run's %s was %s, which a run cannot store; give %s again", name, stored.given, name)
  end
  return default
end

---Refuses a setting that is given again with another value. A file counts as the same after it has been moved or
---edited, but not after both.
---@param name string
---@param field golua.Option
---@param now golua.StoredSetting
---@param stored golua.StoredSetting
local function check_unchanged(name, field, now, stored)
  local same_file = now.path ~= nil and (now.path == stored.path or now.hash == stored.hash)
  if not plan.alike(field, now, stored, same_file) then
    local problem = ("%s is %s in this run"):format(name, errors.show(stored.given))
    local free = "only generations, threads and instruction_limit may change"
    errors.misuse("%s, and cannot become %s: %s", problem, errors.show(now.given), free)
  end
end

---The plan of a run that is being resumed. Only the settings in `settings.free` may change.
---@param experiment golua.Experiment
---@param given table<string, any>
---@param checkpoint golua.Checkpoint
---@param folder string
---@return golua.Plan
function plan.resume(experiment, given, checkpoint, folder)
  options.refuse_unknown("setting", experiment.settings, given)
  given = migrate.settings(checkpoint, experiment.settings, given)
  for name in repeatable.pairs(checkpoint.settings) do
    if not experiment.settings[name] then
      errors.fail("%s is a run of another experiment: this one has no setting '%s'", folder, name)
    end
  end
  return build(experiment, function(name, field)
    local stored = checkpoint.settings[name]
    if not stored or name == "threads" or (settings.free[name] and given[name] ~= nil) then
      return settings.prepare(name, field, given_or_default(name, experiment.settings, given))
    end
    local setting
    if given[name] == nil then
      setting = restore(name, field, stored, folder)
    else
      setting = settings.prepare(name, field, given[name])
    end
    if field.movable and stored.given then
      -- The setting names data that may have moved. The experiment itself checks that it is the same.
      setting.hash = stored.hash
    elseif given[name] ~= nil then
      check_unchanged(name, field, as_stored(setting), stored)
    end
    return setting
  end)
end

return plan
