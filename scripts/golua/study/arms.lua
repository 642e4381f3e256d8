-- The arms of a study: which settings each has, and where its runs go.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local arms = {}

---@class golua.Arm
---@field name string
---@field folder string within the study's
---@field settings table<string, string>

---@alias golua.Variable { name: string, values: string[] }

---Commas separate values, except within parentheses.
---@param given string such as "fitness=cfs,mine.lua"
---@param fields table<string, golua.Option>
---@return golua.Variable
function arms.read_variable(given, fields)
  local name, list = given:match "^%s*%-*([%w_-]+)%s*=(.*)$"
  if not name then
    errors.misuse("--vary takes SETTING=A,B, not %s", errors.show(given))
  end
  name = name:gsub("-", "_")
  local _ = fields[name] or errors.unknown("setting", name, repeatable.keys(fields))
  if name == "seed" or name == "threads" then
    errors.misuse(
      "%s cannot be varied: %s",
      name,
      name == "seed" and "every arm has the same seeds" or "it changes no result"
    )
  end
  local values, seen = {}, {}
  local masked = list:gsub("%b()", function(nested)
    return (nested:gsub(",", "\0"))
  end)
  for value in (masked .. ","):gmatch "([^,]*)," do
    value = text.trim(value:gsub("\0", ",")):gsub("^%((.*)%)$", "%1")
    if value == "" or seen[value] then
      errors.misuse("--vary %s has an empty value, or one twice", errors.show(given))
    end
    values[#values + 1], seen[value] = value, true
  end
  return { name = name, values = values }
end

---A name that is safe as a folder's. If anything had to change, a checksum keeps it apart from others.
---@param name string
---@return string
local function folder_for(name)
  local safe = name:gsub("[^%w_.,=+-]", "_"):sub(1, 100)
  return safe == name and name or safe .. "-" .. core.checksum(name):sub(1, 8)
end

---@param name string
---@param settings table<string, string>
---@return golua.Arm
local function new_arm(name, settings)
  return { name = name, folder = folder_for(name), settings = settings }
end

---Every combination of the values. The first arm, which the others are compared with, has the first of each.
---@param variables golua.Variable[]
---@return golua.Arm[]
function arms.grid(variables)
  local list = { new_arm("baseline", {}) }
  for i, variable in ipairs(variables) do
    local longer = {}
    for _, arm in ipairs(list) do
      for _, value in ipairs(variable.values) do
        local name = ("%s%s=%s"):format(i > 1 and arm.name .. "," or "", variable.name, value)
        longer[#longer + 1] = new_arm(name, options.merge(arm.settings, { [variable.name] = value }))
      end
    end
    list = longer
  end
  return list
end

---That first arm, and one for each other value by itself.
---@param variables golua.Variable[]
---@return golua.Arm[]
function arms.each(variables)
  local baseline = {}
  for _, variable in ipairs(variables) do
    baseline[variable.name] = variable.values[1]
  end
  local list = { new_arm("baseline", baseline) }
  for _, variable in ipairs(variables) do
    for k = 2, #variable.values do
      local value = variable.values[k]
      list[#list + 1] = new_arm(variable.name .. "=" .. value, options.merge(baseline, { [variable.name] = value }))
    end
  end
  return list
end

return arms
