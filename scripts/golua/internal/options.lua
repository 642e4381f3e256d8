-- Named values with defaults and ranges: the options of specs, and the settings of experiments.
local errors = require "golua.internal.errors"
local repeatable = require "golua.internal.repeatable"

local options = {}

---@class golua.Option
---@field default? any
---@field default_with? table<string, any> for a setting: its default when another is given, by that one's name
---@field default_by? fun(setting: fun(name: string): any): any its default, from what others are given as
---@field prepare? fun(given: any): golua.Setting for a setting that is read in a way of its own
---@field names_code? fun(given: any): boolean whether that would run a user's file
---@field many? boolean its flag may be repeated, and gives a list
---@field greedy? boolean and takes the words that follow it too, as a shell's *.sgf gives them
---@field movable? boolean a setting that names data, which the experiment itself checks on resuming
---@field help? string
---@field type? "integer"|"number"|"boolean"|"string"|"function"|"agent"|"game"|"any" by default, the default's
---@field min? number
---@field max? number
---@field choices? string[] for a string
---@field shipped? table<string, function> for a function: those that a name selects
---@field placeholder? string how --help shows its value
---@field bare? string what its flag means when no list of numbers follows
---@field fixed? boolean for a numeric setting: no schedule may drive it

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
      field = {}
      for key, detail in pairs(value) do
        field[key] = detail
      end
    end
    local kind = type(field.default)
    field.type = field.type or PLAIN_TYPES[kind] and kind or "any"
    fields[name] = field
  end
  return fields
end

local TRUTH = { ["true"] = true, yes = true, on = true, ["1"] = true }
local FALSEHOOD = { ["false"] = true, no = true, off = true, ["0"] = true }

---A boolean, or the one that a word such as "yes" or "off" means.
---@param value any
---@return boolean?
function options.truth(value)
  if type(value) == "boolean" then
    return value
  elseif type(value) == "string" and (TRUTH[value:lower()] or FALSEHOOD[value:lower()]) then
    return TRUTH[value:lower()] or false
  end
end

---@type table<string, fun(value: any, field: golua.Option): any>
local readers = { boolean = options.truth }

function readers.number(value, field)
  local number = type(value) == "string" and tonumber(value) or value
  local ok = errors.is_finite(number)
  return ok and number >= (field.min or number) and number <= (field.max or number) and number or nil
end

function readers.integer(value, field)
  local number = readers.number(value, field)
  return number and math.tointeger(number)
end

function readers.string(value, field)
  if type(value) ~= "string" then
    return nil
  end
  for _, choice in ipairs(field.choices or {}) do
    if choice:lower() == value:lower() then
      return choice
    end
  end
  return not field.choices and value or nil
end

---What a field accepts, in words.
---@param field golua.Option
---@return string
function options.wanted(field)
  if field.choices then
    return "one of " .. table.concat(field.choices, ", ")
  end
  local kinds = { integer = "a whole number", boolean = "true or false", agent = "an agent", game = "a game" }
  local range = field.min and field.max and (" from %s to %s"):format(field.min, field.max)
    or field.min and (" of at least %s"):format(field.min)
    or field.max and (" of at most %s"):format(field.max)
  return (kinds[field.type] or ("a " .. field.type)) .. (range or "")
end

---Checks a value, which may be text from a spec or a flag, and gives it the field's type.
---@param label string how to name the field in an error
---@param field golua.Option
---@param value any
---@return any
function options.read(label, field, value)
  local reader = readers[field.type]
  if not reader then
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

---A new table with the entries of each in turn.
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

---Checks a user's table of functions and the like.
---@param what string
---@param given table
---@param kinds table<string, type> of its parts
---@param required table<string, true>
function options.check_parts(what, given, kinds, required)
  options.refuse_unknown("part of " .. what, kinds, given)
  for name, kind in repeatable.pairs(kinds) do
    local value = given[name]
    errors.expect(type(value) == kind or (value == nil and not required[name]), name, "a " .. kind, value)
  end
end

return options
