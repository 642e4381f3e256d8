-- Named values with defaults and ranges: the options of specs, and the settings of experiments.
local errors = require "golua.internal.errors"
local repeatable = require "golua.internal.repeatable"

local options = {}

---@class golua.Option
---@field default? any
---@field default_with? table<string, any> for a setting: maps another setting's name to the default when that is given
---@field default_by? fun(setting: fun(name: string): any): any computes the default from other settings
---@field prepare? fun(given: any): golua.Setting for a setting that is read in a way of its own
---@field names_code? fun(given: any): boolean whether the given value would run a user's file
---@field many? boolean its flag may be repeated, and gives a list
---@field greedy? boolean its flag also takes the arguments that follow, as from a shell's *.sgf
---@field movable? boolean a setting that names data, which the experiment itself checks on resuming
---@field names_output? boolean it names a file to write, so `golua monitor` never takes it from a stored run
---@field changes_columns? string for a monitor's setting: how the columns whose meaning it changes begin
---@field alias? string another name for its flag, unless a field has that name
---@field help? string
---@field type? "integer"|"number"|"boolean"|"string"|"function"|"agent"|"game"|"model"|"inputs"|"any"
---@field min? number
---@field max? number
---@field choices? string[] for a string
---@field shipped? table<string, function> for a function: the built-in functions that a name selects
---@field placeholder? string how --help shows its value
---@field bare? string what its flag means when no list of numbers follows
---@field fixed? boolean for a numeric setting: no schedule may drive it

---Given for a setting, this leaves it without a value, whatever its default.
options.NOTHING = "\0nothing"

local PLAIN_TYPES = { number = true, boolean = true, string = true, ["function"] = true }

---Expands declarations in which a bare value stands for its default.
---@param declared? table<string, any>
---@return table<string, golua.Option>
function options.declare(declared)
  errors.expect(declared == nil or type(declared) == "table", "options", "a table", declared)
  local fields = {}
  for name, value in pairs(declared or {}) do
    errors.expect(type(name) == "string", "options", "keyed by name", name)
    local field = { default = value }
    if type(value) == "table" and (value.help or value.type or value.default ~= nil) then
      field = options.merge(value)
    end
    local kind = type(field.default)
    if not field.type then
      field.type = PLAIN_TYPES[kind] and kind or "any"
    end
    fields[name] = field
  end
  return fields
end

---Declares a share or a chance, which is from 0 to 1.
---@param default number
---@param help string
---@return golua.Option
function options.share(default, help)
  return { default = default, min = 0, max = 1, help = help }
end

local BOOLEANS = {
  ["true"] = true,
  yes = true,
  on = true,
  ["1"] = true,
  ["false"] = false,
  no = false,
  off = false,
  ["0"] = false,
}

---Reads a boolean, or a word such as "yes" or "off". Anything else gives nil.
---@param value any
---@return boolean?
function options.truth(value)
  if type(value) == "boolean" then
    return value
  elseif type(value) == "string" then
    return BOOLEANS[value:lower()]
  end
end

---For each type, a function that returns the value as that type, or nil if the field does not accept it.
---@type table<string, fun(value: any, field: golua.Option): any>
local readers = { boolean = options.truth }

function readers.number(value, field)
  local number = type(value) == "string" and tonumber(value) or value
  if errors.is_finite(number) and number >= (field.min or number) and number <= (field.max or number) then
    return number
  end
  return nil
end

function readers.integer(value, field)
  local number = readers.number(value, field)
  return number and math.tointeger(number)
end

function readers.string(value, field)
  if type(value) ~= "string" then
    return nil
  elseif not field.choices then
    return value
  end
  for _, choice in ipairs(field.choices) do
    if choice:lower() == value:lower() then
      return choice
    end
  end
  return nil
end

---What a field accepts, in words.
---@param field golua.Option
---@return string
function options.wanted(field)
  if field.choices then
    return "one of " .. table.concat(field.choices, ", ")
  end
  local kinds = { integer = "a whole number", boolean = "true or false", agent = "an agent", game = "a game" }
  local kind = kinds[field.type] or ("a " .. field.type)
  if field.min and field.max then
    return ("%s from %s to %s"):format(kind, field.min, field.max)
  elseif field.min then
    return ("%s of at least %s"):format(kind, field.min)
  elseif field.max then
    return ("%s of at most %s"):format(kind, field.max)
  end
  return kind
end

---Checks a value, which may be text from a spec or a flag, and gives it the field's type.
---@param label string how to name the field in an error
---@param field golua.Option
---@param value any
---@return any
function options.read(label, field, value)
  local reader = readers[field.type]
  if not reader or field.many then
    return value
  end
  local result = reader(value, field)
  if result == nil then
    errors.misuse("%s must be %s, not %s", label, options.wanted(field), errors.show(value))
  end
  return result
end

---Refuses any name in `given` that is not a field.
---@param what string such as "option of go"
---@param fields table<string, any>
---@param given table
function options.refuse_unknown(what, fields, given)
  for _, name in ipairs(repeatable.keys(given)) do
    if fields[name] == nil then
      errors.unknown(what, name, repeatable.keys(fields))
    end
  end
end

---A field's default, which may depend on the values given for other fields.
---@param name string
---@param fields table<string, golua.Option>
---@param given table
---@return any
function options.default_of(name, fields, given)
  local field = fields[name]
  if not field.default_by then
    return field.default
  end
  return field.default_by(function(other)
    if given[other] == nil then
      return options.default_of(other, fields, given)
    end
    return given[other]
  end)
end

---Every field's value: the given one, checked, or else the default.
---@param owner string
---@param fields table<string, golua.Option>
---@param given? table
---@return table<string, any>
function options.resolve(owner, fields, given)
  errors.expect(given == nil or type(given) == "table", "options", "a table", given)
  given = given or {}
  options.refuse_unknown(owner .. " option", fields, given)
  local values = {}
  for name, field in repeatable.pairs(fields) do
    values[name] = options.default_of(name, fields, given)
    if given[name] ~= nil then
      values[name] = options.read(("%s: %s"):format(owner, name), field, given[name])
    end
  end
  return values
end

---A new table with the entries of all the arguments. A later table overrides an earlier one.
---@param ... table?
---@return table
function options.merge(...)
  local merged = {}
  for i = 1, select("#", ...) do
    for key, value in next, select(i, ...) or {} do
      merged[key] = value
    end
  end
  return merged
end

---Checks a definition that a user wrote as a table: each part must be known and have the right type, and
---the required parts must be there.
---@param what string
---@param given table
---@param kinds table<string, type|"any"> the type of each part
---@param required table<string, any>
function options.check_parts(what, given, kinds, required)
  options.refuse_unknown("part of " .. what, kinds, given)
  for name, kind in repeatable.pairs(kinds) do
    local value = given[name]
    local fits = kind == "any" or type(value) == kind or (value == nil and not required[name])
    errors.expect(fits, name, "a " .. kind, value)
  end
end

return options
