-- Settles a run's settings, from the experiment's defaults, the caller and, on resuming, the record.
local agent = require "golua.agent"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local machine = require "golua.internal.machine"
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
---@field path? string
---@field hash? string
---@field opaque? boolean

---@param experiment golua.Experiment
---@param choose fun(name: string, field: golua.Option): golua.Setting
---@return golua.Plan
local function settle(experiment, choose)
  local result, constants = {}, {}
  for name, field in repeatable.pairs(experiment.settings) do
    result[name] = choose(name, field)
    if not result[name].scheduled then
      constants[name] = result[name].value
    end
  end
  local problem = experiment.check and experiment.check(constants)
  if problem then
    errors.misuse("%s", problem)
  end
  return result
end

---@param name string
---@param field golua.Option
---@param given table<string, any>
---@param fields table<string, golua.Option>
---@return golua.Setting
local function given_or_default(name, field, given, fields)
  local value = given[name]
  for other, default in repeatable.pairs(value == nil and field.default_with or {}) do
    value = (given[other] or (fields[other] or {}).default) ~= nil and default or value
  end
  if value == nil then
    value = options.default_of(name, fields, given)
  end
  if value == nil then
    value = name == "seed" and core.entropy() >> 33 or name == "threads" and machine.threads() or nil
  end
  return settings.prepare(name, field, value)
end

---@param experiment golua.Experiment
---@param given table<string, any>
---@return golua.Plan
function plan.new(experiment, given)
  options.refuse_unknown("setting", experiment.settings, given)
  return settle(experiment, function(name, field)
    return given_or_default(name, field, given, experiment.settings)
  end)
end

---@param chosen golua.Plan
---@return table<string, golua.StoredSetting>
function plan.record(chosen)
  local record = {}
  for name, setting in pairs(chosen) do
    local code = setting.code or {}
    record[name] =
      { given = setting.given, path = code.path, hash = code.hash or setting.hash, opaque = setting.opaque }
  end
  return record
end

---@param a any
---@param b any
---@return boolean
function plan.same(a, b)
  return a == b or (type(a) == "table" and serial.encode(a, "a setting") == serial.encode(b, "a setting"))
end

---A stored path is only data. It is run unasked only if it is still the very text that the run
---used, and did not arrive inside the run's folder.
---@param name string
---@param field golua.Option
---@param stored golua.StoredSetting
---@param folder string
---@return golua.Setting
local function reload_file(name, field, stored, folder)
  local found, code = errors.try(source.read, stored.path)
  local inside = found and code.path:find(core.absolute_path(folder) .. "/", 1, true) == 1
  if not found or inside or code.hash ~= stored.hash then
    local why = not found and "is no longer there" or inside and "is in the run's own folder" or "has changed"
    errors.misuse("this run's %s, %s, %s; to go on with it, give %s again", name, stored.path, why, name)
  end
  local setting = settings.prepare(name, field, settings.with_file(field, stored.given, stored.path))
  setting.given = stored.given
  return setting
end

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
  local default = settings.prepare(name, field, field.default)
  if not default.opaque or default.given ~= stored.given then
    errors.misuse("this run's %s was %s, which a run cannot store; give %s again", name, stored.given, name)
  end
  return default
end

---@param experiment golua.Experiment
---@param given table<string, any>
---@param record table<string, golua.StoredSetting>
---@param folder string
---@param warn fun(message: string)
---@return golua.Plan
function plan.resume(experiment, given, record, folder, warn)
  options.refuse_unknown("setting", experiment.settings, given)
  for name in repeatable.pairs(record) do
    if not experiment.settings[name] then
      errors.fail("%s is a run of another experiment: this one has no setting '%s'", folder, name)
    end
  end
  return settle(experiment, function(name, field)
    local stored = record[name]
    if not stored or name == "threads" or (settings.free[name] and given[name] ~= nil) then
      return given_or_default(name, field, given, experiment.settings)
    end
    local setting = given[name] == nil and restore(name, field, stored, folder)
      or settings.prepare(name, field, given[name])
    if field.movable and stored.given then
      return options.merge(setting, { hash = stored.hash })
    elseif given[name] == nil then
      return setting
    end
    -- A file is still the same one after it has been moved or edited, but not after both.
    local code = setting.code
    local kept = code and stored.hash and (code.hash == stored.hash or code.path == stored.path)
    kept = kept and settings.with_file(field, setting.given, "") == settings.with_file(field, stored.given, "")
    if (code and kept) or (setting.hash and plan.same(setting.given, stored.given)) then
      if (code or setting).hash ~= stored.hash then
        warn(("%s has changed since this run last used it"):format(setting.given))
      end
    elseif not plan.same(setting.given, stored.given) then
      errors.misuse(
        "%s is %s in this run, and cannot become %s: only generations, threads and instruction_limit may change",
        name,
        errors.show(stored.given),
        errors.show(setting.given)
      )
    end
    return setting
  end)
end

return plan
