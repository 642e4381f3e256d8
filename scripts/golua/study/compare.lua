-- Comparing a study's arms. Each run gives one value for each metric, since the generations of a run
-- are not independent, and arms are paired by seed.
local csv = require "golua.internal.csv"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local statistics = require "golua.statistics"
local text = require "golua.internal.text"
local windows = require "golua.report.window"

local compare = {}

---@alias golua.Values table<string, number>[][] by arm, then by seed's place, then by metric

---Each column's mean in the window, less its mean in `since`; and for each pair of black_X and white_X,
---their mean as X.
---@param run golua.History
---@param window? golua.Window by default the last tenth, or a column's last value if it has none there
---@param since? golua.Window
---@return table<string, number>
function compare.values_of(run, window, since)
  local values, both = {}, {}
  local tenth = { first = run.generations - (run.generations - 1) // 10, last = run.generations }
  for name, column in pairs(run.columns) do
    local value, before = windows.mean(column, window or tenth), since and windows.mean(column, since)
    value = value or not window and column[table.remove(repeatable.keys(column))] or nil
    values[name] = value and (before or not since) and value - (before or 0) or nil
  end
  for name, value in pairs(values) do
    local metric = name:match "^black_(.+)"
    both[metric or 1] = metric and values["white_" .. metric] and (value + values["white_" .. metric]) / 2
  end
  return options.merge(both, values)
end

---@param values golua.Values
---@return string[]
function compare.metrics_in(values)
  local found = {}
  for _, runs in ipairs(values) do
    found = options.merge(found, table.unpack(runs))
  end
  return repeatable.keys(found)
end

---Those asked for; or else the measures of strength, if there are any; or else all. Those are
---taken from the metrics that every arm has.
---@param values golua.Values
---@param wanted string[]
---@return string[]
function compare.choose(values, wanted)
  local metrics, known, strength, rest = compare.metrics_in(values), {}, {}, {}
  for _, runs in ipairs(values) do
    for _, name in ipairs(compare.metrics_in { runs }) do
      known[name] = (known[name] or 0) + 1
    end
  end
  for _, name in ipairs(wanted) do
    local _ = known[name] or errors.unknown("metric, in those generations,", name, metrics)
  end
  for _, name in ipairs(metrics) do
    local sided = known[name:match "^black_(.+)" or name:match "^white_(.+)" or ""] == #values
    local telling = name:find "_score$" or name:find "_wins$" or name:find "_accuracy$" or name == "generalization"
    local list = telling and strength or rest
    list[#list + 1] = known[name] == #values and not sided and name ~= "games" and name ~= "moves" and name or nil
  end
  return wanted[1] and wanted or strength[1] and strength or rest
end

---@class golua.Comparison: golua.Estimate
---@field metric string
---@field arm string
---@field difference? golua.Estimate from the first arm, over the seeds that both have a value for

---@param metric string
---@param arms golua.Arm[]
---@param values golua.Values
---@return golua.Comparison[]
function compare.arms(metric, arms, values)
  local rows = {}
  for number, arm in ipairs(arms) do
    local own, paired, first = {}, {}, {}
    for place, run in ipairs(values[number]) do
      own[#own + 1] = run[metric]
      if number > 1 and run[metric] and values[1][place][metric] then
        paired[#paired + 1], first[#first + 1] = run[metric], values[1][place][metric]
      end
    end
    local difference = paired[1] and statistics.paired(paired, first)
    rows[#rows + 1] = own[1]
      and options.merge(statistics.estimate(own), { metric = metric, arm = arm.name, difference = difference })
  end
  return rows
end

---@param value string
---@return string
local function cell(value)
  return tonumber(value) and value or csv.text(text.printable(value))
end

---A row for each run: its arm, the varied settings, its seed, and every metric.
---@param arms golua.Arm[]
---@param seeds integer[]
---@param values golua.Values
---@return string
function compare.as_csv(arms, seeds, values)
  local settings, metrics, heading = repeatable.keys(arms[1].settings), compare.metrics_in(values), { "arm", "seed" }
  local taken = { arm = true, seed = true }
  for _, name in ipairs(metrics) do
    taken[name] = true
  end
  for _, name in ipairs(settings) do
    heading[#heading + 1] = taken[name] and name .. "_setting" or name
  end
  for _, name in ipairs(metrics) do
    heading[#heading + 1] = csv.text(name)
  end
  local lines = { csv.join(heading) }
  for number, arm in ipairs(arms) do
    for place, seed in ipairs(seeds) do
      local cells, run = { cell(arm.name), tostring(seed) }, values[number][place]
      for _, name in ipairs(settings) do
        cells[#cells + 1] = cell(arm.settings[name])
      end
      for _, name in ipairs(metrics) do
        cells[#cells + 1] = run[name] and text.number(run[name], 10) or ""
      end
      lines[#lines + 1] = csv.join(cells)
    end
  end
  return table.concat(lines)
end

return compare
