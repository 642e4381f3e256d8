-- An experiment's settings: what each may be given as, and what it then means.
--
-- A setting is *given* as a value, or as text from a flag. Where a function is wanted, and for any
-- number that is not `fixed`, it may be a function, a shipped name, or a file that returns a function.
local agent = require "golua.agent"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.game"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local schedule = require "golua.schedule"
local source = require "golua.internal.source"

local settings = {}

---What every experiment has.
settings.common = options.declare {
  seed = { type = "integer", fixed = true, help = "fixes every result; by default a new one, which is recorded" },
  generations = { default = 100, type = "integer", min = 0, fixed = true, help = "run up to this generation" },
  threads = { type = "integer", min = 1, max = 1024, fixed = true, help = "by default, one for each core" },
  instruction_limit = {
    default = source.INSTRUCTION_LIMIT,
    type = "integer",
    min = 1,
    fixed = true,
    help = "stop any one call of your own functions or agents after this many Lua instructions",
  },
}

---Those that change no result, and so may differ when a run is resumed.
settings.free = { generations = true, threads = true, instruction_limit = true }

local RESERVED = { out = true, resume = true, help = true }

---@param declared? table<string, any>
---@return table<string, golua.Option>
function settings.declare(declared)
  local fields = options.declare(declared)
  for name in pairs(fields) do
    if RESERVED[name] or not name:find "^[%a_][%w_]*$" then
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
---@field code? golua.Source the user's file behind it
---@field hash? string of the files behind it, if they are not one `code`
---@field opaque? boolean what was given cannot be stored, so resuming needs it again

---@param name string
---@param path string
---@return golua.Setting
local function load_function(name, path)
  local code = source.read(path)
  math.randomseed(0)
  local value = source.call(source.compile(code))
  if type(value) ~= "function" then
    errors.fail("%s, given for %s, must return a function, not %s", path, name, errors.show(value))
  end
  return { given = path, value = value, code = code }
end

---A shipped function's name, or any other value as it is.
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

---@param name string
---@param field golua.Option
---@param given any
---@return golua.Setting?
local function find_function(name, field, given)
  local shipped = field.type == "function" and (field.shipped or {}) or schedule
  given = settings.by_name(field, given)
  if type(given) == "function" then
    return { given = "(a function)", value = given, opaque = true }
  elseif type(given) == "string" and shipped[given:lower()] then
    return { given = given:lower(), value = shipped[given:lower()], trusted = true }
  elseif type(given) == "string" and files.has_extension(given, "lua") then
    return load_function(name, given)
  end
end

---The file that a given value names, if it does.
---@param field golua.Option
---@param given any
---@return string?
function settings.file_in(field, given)
  if type(given) ~= "string" or field.type == "string" or field.type == "any" then
    return nil
  elseif field.type == "agent" or field.type == "game" then
    return (field.type == "agent" and agent or game).file_in(given)
  end
  return files.has_extension(given, "lua") and given or nil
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

---A file that the script names as a default is looked for beside the script first.
---@param experiment golua.Experiment
---@param script golua.Source
function settings.anchor_files(experiment, script)
  for _, field in pairs(script.path and experiment.settings or {}) do
    local path = settings.file_in(field, field.default)
    local beside = path and not path:find "^/" and files.folder_of(script.path) .. "/" .. path
    if beside and core.file_kind(beside) then
      field.default = settings.with_file(field, field.default, beside)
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

---@param name string
---@param field golua.Option
---@param given any
---@return golua.Setting
function settings.prepare(name, field, given)
  if given == nil then
    return {}
  elseif field.type == "agent" then
    local value, by_spec = agent.new(given), type(given) == "string"
    local path = settings.file_in(field, given)
    local opaque = not by_spec or agent.nests_code(given) or (not path and agent.names_code(given))
    given = by_spec and given or value.name
    return { given = given, value = value, code = path and source.read(path), opaque = opaque }
  elseif field.prepare then
    return field.prepare(given)
  elseif field.type == "game" then
    errors.expect(type(given) == "string", name, "a game's spec", given)
    local path = game.file_in(given)
    return { given = given, value = game.new(given), code = path and source.read(path) }
  elseif field.type == "function" then
    local names = repeatable.keys(field.shipped or {})
    names[#names + 1] = "FILE.lua"
    return find_function(name, field, given) or errors.unknown(name, given, names)
  end
  local numeric = field.type == "number" or field.type == "integer"
  if numeric and field.fixed and type(given) == "function" then
    errors.misuse("%s is fixed for the whole run, so it cannot follow a schedule", name)
  end
  local scheduled = numeric and not field.fixed and find_function(name, field, given)
  if scheduled then
    scheduled.scheduled = true
    return scheduled
  end
  local value = options.read(name, field, given)
  return { given = value, value = value }
end

---Copies declarations, with new defaults for some.
---@param fields table<string, golua.Option>
---@param defaults? table<string, any> a user's
---@param own? table<string, any> the experiment's, which those override
---@return table<string, golua.Option>
function settings.with_defaults(fields, defaults, own)
  errors.expect(defaults == nil or type(defaults) == "table", "settings", "a table", defaults)
  fields, defaults = settings.declare(fields), options.merge(own, defaults)
  options.refuse_unknown("setting", fields, defaults)
  for name, value in pairs(defaults) do
    fields[name].default, fields[name].default_by = value, nil
  end
  return fields
end

return settings
