-- Comparing a study's arms. Each run gives one value for each metric, since the generations of a run
-- are not independent, and arms are paired by seed.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local statistics = require "golua.internal.statistics"

local compare = {}

---@alias golua.Values table<string, number>[][] indexed by arm, then by the seed's index, then by metric

---A column's mean in a window, if it has any values there.
---@param column table<integer, number>
---@param window golua.Window
---@return number?
local function mean_in(column, window)
  local sum, count = 0.0, 0
  for generation, value in repeatable.pairs(column) do
    if generation >= window.first and generation <= window.last then
      sum, count = sum + value, count + 1
    end
  end
  return count > 0 and sum / count or nil
end

---One value for each of a run's columns: its mean in `window`, minus its mean in `since` if that is given.
---The default window is the last tenth of the run, and a column that has no value there gives its last one.
---Each pair of columns black_X and white_X also gives their mean, as X.
---@param run golua.History
---@param window? golua.Window
---@param since? golua.Window
---@return table<string, number>
function compare.values_of(run, window, since)
  local values, last_tenth = {}, { first = run.generations - (run.generations - 1) // 10, last = run.generations }
  for name, column in pairs(run.columns) do
    local value, before = mean_in(column, window or last_tenth), 0 ---@type number?, number?
    if since then
      before = mean_in(column, since)
    end
    if not (value or window) then
      value = column[table.remove(repeatable.keys(column))]
    end
    if value and before then
      values[name] = value - before
    end
  end
  local both_colours = {}
  for name, black in pairs(values) do
    local metric = name:match "^black_(.+)"
    local white = metric and values["white_" .. metric]
    if white then
      both_colours[metric] = (black + white) / 2
    end
  end
  return options.merge(both_colours, values)
end

---@param name string
---@return boolean
local function measures_strength(name)
  if name == "generalization" or name == "rival_rate" then
    return true
  end
  return (name:find "_score$" or name:find "_wins$" or name:find "_accuracy$") ~= nil
end

---The metrics to show: those in `wanted`, if there are any. Otherwise they are chosen from the metrics that
---every arm has: the measures of playing strength if there are any, and else all of them.
---@param values golua.Values
---@param wanted string[]
---@return string[]
function compare.choose(values, wanted)
  local arms_with = {}
  for _, runs in ipairs(values) do
    for name in pairs(options.merge(table.unpack(runs))) do
      arms_with[name] = (arms_with[name] or 0) + 1
    end
  end
  local metrics = repeatable.keys(arms_with)
  for _, name in ipairs(wanted) do
    if not arms_with[name] then
      errors.unknown("metric, in those generations,", name, metrics)
    end
  end
  if #wanted > 0 then
    return wanted
  end
  local strength, others = {}, {}
  for _, name in ipairs(metrics) do
    -- One colour's metric is left out when the mean of both colours can be shown instead.
    local combined = name:match "^black_(.+)" or name:match "^white_(.+)"
    local redundant = combined and arms_with[combined] == #values
    if arms_with[name] == #values and not redundant and name ~= "games" and name ~= "moves" then
      table.insert(measures_strength(name) and strength or others, name)
    end
  end
  return #strength > 0 and strength or others
end

---@class golua.Comparison: golua.Estimate
---@field metric string
---@field arm string
---@field difference? golua.Estimate from the first arm, over the seeds that both have a value for

---A row for each arm that has the metric.
---@param metric string
---@param arms golua.Arm[]
---@param values golua.Values
---@return golua.Comparison[]
function compare.arms(metric, arms, values)
  local rows = {}
  for number, arm in ipairs(arms) do
    local own, paired, baseline = {}, {}, {}
    for seed_index, run in ipairs(values[number]) do
      local value, baseline_value = run[metric], values[1][seed_index][metric]
      if value then
        own[#own + 1] = value
        if number > 1 and baseline_value then
          paired[#paired + 1], baseline[#baseline + 1] = value, baseline_value
        end
      end
    end
    if #own > 0 then
      local row = options.merge(statistics.estimate(own), { metric = metric, arm = arm.name })
      if #paired > 0 then
        row.difference = statistics.paired(paired, baseline)
      end
      rows[#rows + 1] = row
    end
  end
  return rows
end

return compare
