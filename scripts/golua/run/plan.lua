-- A plan is all of a run's settings, ready for use. They come from the experiment's defaults, from the
-- caller and, on resuming, from the checkpoint.
local agent = require "golua.agents"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local machine = require "golua.internal.machine"
local options = require "golua.internal.options"
local published = require "golua.models.published"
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

---Chooses every setting, and has the experiment check those that are not scheduled.
---@param experiment golua.Experiment
---@param choose fun(name: string, field: golua.Option): golua.Setting
---@return golua.Plan
local function build(experiment, choose)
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
---@param fields table<string, golua.Option>
---@param given table<string, any>
---@return any
local function default_value(name, fields, given)
  local value
  for other, default in repeatable.pairs(fields[name].default_with or {}) do
    local other_field = fields[other] or {}
    if (given[other] or other_field.default) ~= nil then
      value = default
    end
  end
  if value == nil then
    value = options.default_of(name, fields, given)
  end
  if value ~= nil then
    return value
  elseif name == "seed" then
    return core.entropy() >> 33
  elseif name == "threads" then
    return machine.threads()
  end
  return nil
end

---@param name string
---@param fields table<string, golua.Option>
---@param given table<string, any>
---@return golua.Setting
local function given_or_default(name, fields, given)
  local value = given[name]
  if value == nil then
    value = default_value(name, fields, given)
  end
  return settings.prepare(name, fields[name], value)
end

---The plan of a new run.
---@param experiment golua.Experiment
---@param given table<string, any>
---@return golua.Plan
function plan.new(experiment, given)
  options.refuse_unknown("setting", experiment.settings, given)
  return build(experiment, function(name)
    return given_or_default(name, experiment.settings, given)
  end)
end

---A plan as a checkpoint keeps it.
---@param chosen golua.Plan
---@return table<string, golua.StoredSetting>
function plan.record(chosen)
  local record = {}
  for name, setting in pairs(chosen) do
    local code = setting.code or {}
    if not setting.unrecorded then
      record[name] =
        { given = setting.given, path = code.path, hash = code.hash or setting.hash, opaque = setting.opaque }
    end
  end
  return record
end

---Whether two given values are equal. Tables are compared by their contents.
---@param a any
---@param b any
---@return boolean
function plan.same(a, b)
  return a == b or (type(a) == "table" and serial.encode(a, "a setting") == serial.encode(b, "a setting"))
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

---Whether a setting names the same user's file as the stored one, with the same options. A file counts
---as the same after it has been moved or edited, but not after both.
---@param field golua.Option
---@param setting golua.Setting
---@param stored golua.StoredSetting
---@return boolean
local function is_same_file(field, setting, stored)
  local code = setting.code
  if not code or not stored.hash then
    return false
  elseif code.hash ~= stored.hash and code.path ~= stored.path then
    return false
  end
  return settings.with_file(field, setting.given, "") == settings.with_file(field, stored.given, "")
end

---Refuses a setting that is given again with another value. Its files may have been edited.
---@param name string
---@param field golua.Option
---@param setting golua.Setting
---@param stored golua.StoredSetting
local function check_unchanged(name, field, setting, stored)
  if not (is_same_file(field, setting, stored) or plan.same(setting.given, stored.given)) then
    errors.misuse(
      "%s is %s in this run, and cannot become %s: only generations, threads and instruction_limit may change",
      name,
      errors.show(stored.given),
      errors.show(setting.given)
    )
  end
end

---The plan of a run that is being resumed. Only the settings in `settings.free` may change.
---@param experiment golua.Experiment
---@param given table<string, any>
---@param record table<string, golua.StoredSetting>
---@param folder string
---@return golua.Plan
function plan.resume(experiment, given, record, folder)
  options.refuse_unknown("setting", experiment.settings, given)
  for name in repeatable.pairs(record) do
    if not experiment.settings[name] then
      errors.fail("%s is a run of another experiment: this one has no setting '%s'", folder, name)
    end
  end
  local _ <close> = published.as_stored()
  return build(experiment, function(name, field)
    local stored = record[name]
    if not stored and field.formerly ~= nil then
      stored = { given = field.formerly }
    end
    if not stored and field.newer then
      local default = given_or_default(name, experiment.settings, {})
      if given[name] ~= nil then
        check_unchanged(name, field, settings.prepare(name, field, given[name]), { given = default.given })
      end
      return options.merge(default, { unrecorded = true })
    elseif not stored or name == "threads" or (settings.free[name] and given[name] ~= nil) then
      return given_or_default(name, experiment.settings, given)
    end
    local setting
    if given[name] == nil then
      setting = restore(name, field, stored, folder)
    else
      setting = settings.prepare(name, field, given[name])
    end
    if field.movable and stored.given then
      -- The setting names data that may have moved. The experiment itself checks that it is the same.
      return options.merge(setting, { hash = stored.hash })
    elseif given[name] ~= nil then
      check_unchanged(name, field, setting, stored)
    end
    return setting
  end)
end

return plan
