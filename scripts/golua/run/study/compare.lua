-- Comparing a study's arms. Each run gives one value for each metric, since the generations of a run
-- are not independent, and arms are paired by seed.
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
---The default window is the last tenth of the run, or the generation in which its `stop` ended it.
---A column that has no value there gives its last one.
---Each pair of columns black_X and white_X also gives their mean, as X. The curve of strength is a column, elo.
---@param run golua.History
---@param window? golua.Window
---@param since? golua.Window
---@return table<string, number>
---@return table<string, integer> earlier the generation of each column whose last value was taken
function compare.values_of(run, window, since)
  local values, last_tenth = {}, { first = run.generations - (run.generations - 1) // 10, last = run.generations }
  if run.stopped then
    last_tenth.first = run.generations
  end
  local elo, earlier = {}, {}
  for _, stage in ipairs(run.strength and run.strength.stages or {}) do
    elo[stage.last] = stage.elo
  end
  for name, column in pairs(options.merge({ elo = next(elo) and elo }, run.columns)) do
    local value, before = mean_in(column, window or last_tenth), 0 ---@type number?, number?
    if since then
      before = mean_in(column, since)
    end
    if not (value or window) then
      earlier[name] = table.remove(repeatable.keys(column))
      value = column[earlier[name]]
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
  return options.merge(both_colours, values), earlier
end

---@class golua.Comparison: golua.Estimate
---@field metric string
---@field arm string
---@field difference? golua.Estimate from the first arm, over the seeds that both have a value for

---A row for each arm that has the metric.
---@param metric string
---@param arms { name: string }[]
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
