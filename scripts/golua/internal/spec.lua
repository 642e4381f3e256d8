-- Specs, the strings that name a game or an agent: NAME or FILE, then :key=value,...
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local trim = require("golua.internal.text").trim

local spec = {}

local EXTENSIONS = { lua = true, agent = true, wpc = true, player = true }

---Splits a spec into its name and its options. A file's name may have colons of its own, so a file's
---options begin after its extension.
---@param text string
---@return string name
---@return string? rest
---@return string? extension
local function split(text)
  local name, rest = text:match "^%s*([%a_][%w_]*)%s*:(.*)$"
  if name and rest:find "^%s*[%w_]+%s*=" then
    return name:lower(), rest
  end
  for extension, after in (text .. ":"):gmatch "%.(%a+)%s*():" do
    extension = extension:lower()
    if EXTENSIONS[extension] then
      return trim(text:sub(1, after - 1)), text:sub(after + 1), extension
    end
  end
  return (name or trim(text)):lower(), rest
end

---Parses key=value,... A value in parentheses may hold commas, as a nested spec does.
---@param text string the whole spec, for messages
---@param list string
---@return table<string, string>
local function parse_options(text, list)
  local given, at = {}, 1
  while list:find("%S", at) do
    local key, start = list:match("^%s*([%w_-]+)%s*=%s*()", at)
    if not key then
      errors.misuse("in %s: expected key=value at %s", errors.show(text), errors.show(list:sub(at)))
    end
    local value, after = list:match("^(%b())%s*()", start)
    if value then
      value = value:sub(2, -2)
    else
      value, after = list:match("^([^,()]*)()", start)
    end
    if after <= #list and list:sub(after, after) ~= "," then
      errors.misuse("in %s: the parentheses round the value of %s do not match", errors.show(text), key)
    end
    key = key:gsub("-", "_")
    if given[key] then
      errors.misuse("in %s: %s is given twice", errors.show(text), key)
    end
    given[key], at = trim(value), after + 1
  end
  return given
end

---@param text string
---@param overrides? table options that win over the spec's
---@return string name a path, or a name in lower case
---@return table<string, any> given
---@return string? extension in lower case, for a file
function spec.parse(text, overrides)
  errors.expect(overrides == nil or type(overrides) == "table", "options", "a table", overrides)
  local name, rest, extension = split(text)
  return name, options.merge(parse_options(text, rest or ""), overrides), extension
end

---@param name string
---@param given table<string, any>
---@return string
function spec.format(name, given)
  local parts = {}
  for key, value in repeatable.pairs(given) do
    local text
    if type(value) == "table" and not getmetatable(value) then
      text = "{...}"
    elseif type(value) == "function" then
      text = "function"
    else
      text = tostring(value)
    end
    parts[#parts + 1] = (text:find "[,()]" and "%s=(%s)" or "%s=%s"):format(key, text)
  end
  return #parts == 0 and name or name .. ":" .. table.concat(parts, ",")
end

return spec
