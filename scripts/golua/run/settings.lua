-- An experiment's settings: what each may be given as, and what it then means.
--
-- A setting is *given* as a value, or as text from a flag. Where a function is wanted, and for any
-- number that is not `fixed`, it may be a function, a shipped name, or a file that returns a function.
local agent = require "golua.agents"
local builders = require "golua.run.schedule.builders"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local limits = require "golua.internal.limits"
local migrate = require "golua.migrate"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local schedule = require "golua.run.schedule"
local script_model = require "golua.agents.script_model"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"

local settings = {}

---The settings that every experiment has.
settings.common = options.declare {
  seed = { type = "integer", fixed = true, help = "fixes every result; by default a new one, which is recorded" },
  generations = { default = 100, type = "integer", min = 0, fixed = true, help = "run up to this generation" },
  threads = options.merge(limits.threads_option, { fixed = true }),
  instruction_limit = {
    default = source.INSTRUCTION_LIMIT,
    type = "integer",
    min = 1,
    fixed = true,
    help = "stop any one call of your own functions or agents after this many Lua instructions",
  },
}

---These settings change no result, so they may differ when a run is resumed.
settings.free = { generations = true, threads = true, instruction_limit = true }

---The limits of time and memory are given like settings, but they are not stored, and the experiment never sees them.
settings.limits = options.declare {
  minutes = {
    type = "number",
    min = 0,
    max = 1000000,
    placeholder = " N",
    help = "stop after the generation in which this time runs out; it lifts the default count of generations",
  },
  memory_limit = limits.memory_option.memory_limit,
}

---Removes those limits from what a caller has given, and returns them.
---@param given table<string, any>
---@return number? seconds
---@return integer? megabytes
function settings.take_limits(given)
  local taken = {}
  for name, field in repeatable.pairs(settings.limits) do
    if given[name] ~= nil then
      taken[name], given[name] = options.read(name, field, given[name]), nil
    end
  end
  return taken.minutes and 60 * taken.minutes, taken.memory_limit
end

local RESERVED = { out = true, resume = true, help = true, minutes = true, memory_limit = true }

---Expands an experiment's declarations, and adds the common settings. Of those, an experiment may change
---only the defaults.
---@param declared? table<string, any>
---@return table<string, golua.Option>
function settings.declare(declared)
  local fields = options.declare(declared)
  for name in pairs(fields) do
    if RESERVED[name] then
      errors.misuse("a setting cannot be called '%s', as every run has that flag; call it own_%s", name, name)
    elseif not name:find "^[%a_][%w_]*$" then
      errors.misuse("a setting cannot be called '%s'", name)
    end
  end
  for name, common in pairs(settings.common) do
    local own = fields[name] or {}
    fields[name] = options.merge(common, { default = own.default, default_by = own.default_by })
  end
  return fields
end

---A setting, ready for use.
---@class golua.Setting
---@field given any as it is recorded in run.json
---@field value any a function, if it is scheduled
---@field scheduled? boolean
---@field trusted? boolean the function is golua's own
---@field code? golua.Source the user's file that it names
---@field hash? string of the files that it names, if they are not a single `code`
---@field opaque? boolean what was given cannot be stored, so resuming needs it again

---The name of a shipped function, or any other value as it is.
---@param field golua.Option
---@param value any
---@return any
function settings.by_name(field, value)
  for name, candidate in pairs(field.shipped or schedule) do
    if candidate == value then
      return name
    end
  end
  return value
end

---The setting for a function, a shipped function's name or a Lua file; nil for any other value.
---@param name string
---@param field golua.Option
---@param given any
---@return golua.Setting?
local function find_function(name, field, given)
  local shipped = options.merge(schedule, migrate.schedules(name, builders))
  if field.type == "function" then
    shipped = field.shipped or {}
  end
  given = settings.by_name(field, given)
  if type(given) == "function" then
    return { given = "(a function)", value = given, opaque = true }
  elseif type(given) == "string" and shipped[given:lower()] then
    return { given = given:lower(), value = shipped[given:lower()], trusted = true }
  elseif type(given) == "string" and files.has_extension(given, "lua") then
    local code = source.read(given)
    local value = source.run(code)
    if type(value) ~= "function" then
      errors.fail("%s, given for %s, must return a function, not %s", given, name, errors.show(value))
    end
    return { given = given, value = value, code = code }
  end
end

---The file that a given value names, if it does.
---@param field golua.Option
---@param given any
---@return string?
function settings.file_in(field, given)
  if type(given) ~= "string" or field.type == "string" or field.type == "any" then
    return nil
  elseif field.type == "agent" then
    return agent.file_in(given)
  elseif field.type == "game" then
    return game.file_in(given)
  elseif field.type == "model" then
    local name, _, extension = spec.parse(given)
    return extension == "lua" and name or nil
  elseif files.has_extension(given, "lua") then
    return given
  end
  return nil
end

---The same value with its file at another path.
---@param field golua.Option
---@param given string
---@param path string
---@return string
function settings.with_file(field, given, path)
  local _, last = given:find(settings.file_in(field, given) or given, 1, true)
  return path .. given:sub(last + 1)
end

---Where a default names a file by a relative path, prefers the file of that name beside the script.
---@param experiment golua.Experiment
---@param script golua.Source
function settings.anchor_files(experiment, script)
  if not script.path then
    return
  end
  for _, field in pairs(experiment.settings) do
    local path = settings.file_in(field, field.default)
    if path and not path:find "^/" then
      local beside = files.folder_of(script.path) .. "/" .. path
      if core.file_kind(beside) then
        field.default = settings.with_file(field, field.default, beside)
      end
    end
  end
end

---Whether preparing this value would run a user's file or a command.
---@param field golua.Option
---@param given any
---@return boolean
function settings.names_code(field, given)
  if field.names_code then
    return field.names_code(given)
  end
  return settings.file_in(field, given) ~= nil or (field.type == "agent" and agent.names_code(tostring(given)))
end

---@param field golua.Option
---@param given golua.AgentLike
---@return golua.Setting
local function prepare_agent(field, given)
  local value = agent.new(given)
  if type(given) ~= "string" then
    return { given = value.name, value = value, opaque = true }
  end
  -- A checkpoint can verify one file by its hash. It cannot verify a command, or a file among the options.
  local path = settings.file_in(field, given)
  local opaque = agent.nests_code(given) or (not path and agent.names_code(given))
  return { given = given, value = value, code = path and source.read(path), opaque = opaque }
end

---A model's value is its spec, for golua.model. An agent file is read now, so that the run's stored agents can play.
---@param name string
---@param field golua.Option of a game or a model
---@param given any
---@return golua.Setting
local function prepare_spec(name, field, given)
  errors.expect(type(given) == "string", name, ("a %s's spec"):format(field.type), given)
  local path = settings.file_in(field, given)
  if field.type == "game" then
    return { given = given, value = game.new(given), code = path and source.read(path) }
  end
  return { given = given, value = given, code = path and script_model.read(path).attached.code }
end

---Checks a given value, and loads whatever it names.
---@param name string
---@param field golua.Option
---@param given any
---@return golua.Setting
function settings.prepare(name, field, given)
  if given == nil or given == options.NOTHING then
    return {}
  elseif field.type == "agent" then
    return prepare_agent(field, given)
  elseif field.prepare then
    return field.prepare(given)
  elseif field.type == "game" or field.type == "model" then
    return prepare_spec(name, field, given)
  elseif field.type == "function" then
    local names = repeatable.keys(field.shipped or {})
    names[#names + 1] = "FILE.lua"
    return find_function(name, field, given) or errors.unknown(name, given, names)
  end
  local numeric = field.type == "number" or field.type == "integer"
  if numeric and not field.fixed then
    local setting = find_function(name, field, given)
    if setting then
      setting.scheduled = true
      return setting
    end
  elseif numeric and type(given) == "function" then
    errors.misuse("%s is fixed for the whole run, so it cannot follow a schedule", name)
  end
  local value = options.read(name, field, given)
  return { given = value, value = value }
end

---Copies declarations, with new defaults for some.
---@param fields table<string, golua.Option>
---@param defaults? table<string, any> the user's defaults
---@param own? table<string, any> the experiment's defaults, which the user's override
---@return table<string, golua.Option>
function settings.with_defaults(fields, defaults, own)
  errors.expect(defaults == nil or type(defaults) == "table", "settings", "a table", defaults)
  fields, defaults = settings.declare(fields), options.merge(own, defaults)
  options.refuse_unknown("setting", fields, defaults)
  for name, value in pairs(defaults) do
    local field = fields[name]
    field.default, field.default_by = value, nil
    field.help = field.help and field.help:gsub(" %(default: .*%)$", "")
  end
  return fields
end

return settings
