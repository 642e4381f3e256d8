-- Reads the weights that a user gives for the features of a game's evaluation.
local errors = require "golua.internal.errors"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local weights = {}

local FORMS = "'equal', numbers such as (3,1,2), or named numbers such as (points=1)"

---Weights as the text that a spec would have. They may be given as a list, a table by name, or text.
---@param given any
---@return string
function weights.format(given)
  if type(given) ~= "table" then
    return type(given) == "number" and text.number(given) or tostring(given)
  end
  local parts = {}
  for name, value in repeatable.pairs(given) do
    local number = type(value) == "number" and text.number(value) or errors.show(value)
    parts[#parts + 1] = name == #parts + 1 and number or ("%s=%s"):format(name, number)
  end
  return table.concat(parts, ",")
end

---@param given any
---@return table<string|integer, number>? nil for equal weights
function weights.parse(given)
  local written, parsed, count = weights.format(given), {}, 0
  if written:lower() == "equal" then
    return nil
  end
  for part in (written .. ","):gmatch "([^,]*)," do
    local name, digits = part:match "^%s*([^=%s]+)%s*=(.*)$"
    local number = tonumber(digits or part)
    count = count + 1
    local mixes_forms = count > 1 and (name ~= nil) == (parsed[1] ~= nil)
    if not errors.is_finite(number) or mixes_forms then
      errors.misuse("weights must be %s, not %s", FORMS, errors.show(written))
    end
    parsed[name or count] = number
  end
  return parsed
end

---One weight for each of the game's features. When weights are given by name, any that is left out is 0.
---@param given any
---@param pos golua.Position
---@return number[]
function weights.resolve(given, pos)
  local parsed, list, names, known = weights.parse(given), {}, {}, {}
  for i, feature in ipairs(pos:features()) do
    names[i], known[feature.name] = feature.name, true
    if parsed then
      list[i] = parsed[i] or parsed[feature.name] or 0
    else
      list[i] = 1
    end
  end
  if parsed and parsed[1] and #parsed ~= #names then
    errors.misuse(
      "%s needs %s (%s), not %d",
      pos:game(),
      text.count(#names, "weight"),
      table.concat(names, ", "),
      #parsed
    )
  end
  if parsed and not parsed[1] then
    for name in repeatable.pairs(parsed) do
      if not known[name] then
        errors.unknown(pos:game() .. " feature", name, names)
      end
    end
  end
  return list
end

return weights
