-- The arms of a study. An arm is an experiment with one combination of the varied settings, and a folder for its runs.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local arms = {}

---@class golua.StudiedExperiment
---@field name string
---@field fields table<string, golua.Option> its settings and limits
---@field script golua.Source
---@field load fun(): golua.Experiment runs the script again, so that no run sees another's upvalues

---@class golua.Arm
---@field experiment golua.StudiedExperiment
---@field name string
---@field folder string within the study's
---@field settings table<string, string> the varied ones
---@field given table<string, any> those, and the ones that the study gives to every arm

---One combination of the varied settings.
---@alias golua.Variant { name: string, settings: table<string, string> }

---@alias golua.Variable { name: string, values: string[] }

---Reads the argument of --vary. Commas separate values, except within parentheses.
---@param given string such as "fitness=cfs,mine.lua"
---@param fields table<string, golua.Option>
---@return golua.Variable
function arms.read_variable(given, fields)
  local name, list = given:match "^%s*%-*([%w_-]+)%s*=(.*)$"
  if not name then
    errors.misuse("--vary takes SETTING=A,B, not %s", errors.show(given))
  end
  name = name:gsub("-", "_")
  if not fields[name] then
    errors.unknown("setting", name, repeatable.keys(fields))
  elseif name == "seed" then
    errors.misuse "seed cannot be varied: every arm has the same seeds"
  elseif name == "threads" then
    errors.misuse "threads cannot be varied: it changes no result"
  end
  local values, seen = {}, {}
  -- Commas within parentheses become NUL bytes while the list is split.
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

---A safe folder name for an arm. If the arm's name had to be altered, a checksum keeps the result unique.
---@param name string
---@return string
local function folder_for(name)
  local safe = name:gsub("[^%w_.,=+-]", "_"):sub(1, 100)
  if safe == name then
    return name
  end
  return safe .. "-" .. core.checksum(name):sub(1, 8)
end

---Every combination of the values. The first is the baseline, which the others are compared
---with, and it has the first value of each variable.
---@param variables golua.Variable[]
---@return golua.Variant[]
function arms.grid(variables)
  local list = { { name = "baseline", settings = {} } }
  for i, variable in ipairs(variables) do
    local longer = {}
    for _, arm in ipairs(list) do
      for _, value in ipairs(variable.values) do
        local name = variable.name .. "=" .. value
        if i > 1 then
          name = arm.name .. "," .. name
        end
        longer[#longer + 1] = { name = name, settings = options.merge(arm.settings, { [variable.name] = value }) }
      end
    end
    list = longer
  end
  return list
end

---The baseline, and for each other value a variant that differs from the baseline in that value alone.
---@param variables golua.Variable[]
---@return golua.Variant[]
function arms.each(variables)
  local baseline = {}
  for _, variable in ipairs(variables) do
    baseline[variable.name] = variable.values[1]
  end
  local list = { { name = "baseline", settings = baseline } }
  for _, variable in ipairs(variables) do
    for k = 2, #variable.values do
      local settings = options.merge(baseline, { [variable.name] = variable.values[k] })
      list[#list + 1] = { name = variable.name .. "=" .. variable.values[k], settings = settings }
    end
  end
  return list
end

---The arms of each experiment in turn. An experiment takes no part in a variable that it has no setting for.
---@param experiments golua.StudiedExperiment[]
---@param variables golua.Variable[]
---@param combine fun(variables: golua.Variable[]): golua.Variant[] arms.grid or arms.each
---@param common table<string, any> the settings of every arm that has them
---@return golua.Arm[]
function arms.across(experiments, variables, combine, common)
  local list, seen = {}, {}
  for _, experiment in ipairs(experiments) do
    if seen[experiment.name:lower()] then
      errors.misuse("two of the experiments are called %s, and their arms would be too; rename one", experiment.name)
    end
    seen[experiment.name:lower()] = true
    local own, given = {}, {}
    for _, variable in ipairs(variables) do
      if experiment.fields[variable.name] then
        own[#own + 1] = variable
      end
    end
    for name in pairs(experiment.fields) do
      given[name] = common[name]
    end
    for _, arm in ipairs(combine(own)) do
      ---@cast arm golua.Arm
      if #experiments > 1 then
        arm.name = experiment.name .. (arm.name == "baseline" and "" or "," .. arm.name)
      end
      arm.experiment, arm.folder, arm.given = experiment, folder_for(arm.name), options.merge(given, arm.settings)
      list[#list + 1] = arm
    end
  end
  return list
end

return arms
