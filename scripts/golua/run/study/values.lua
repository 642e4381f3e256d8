-- A study's values.csv: a row for each of its runs, from whichever command.
local compare = require "golua.run.study.compare"
local csv = require "golua.internal.csv"
local history = require "golua.run.report.history"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

---@class golua.ValuesRow
---@field arm string
---@field seed integer
---@field settings table<string, any>
---@field values table<string, number> none for a run that is unfinished, or too short for the window

---@param value any
---@return string
local function cell(value)
  value = type(value) == "number" and text.number(value) or tostring(value == nil and "" or value)
  return tonumber(value) and value or csv.text(text.printable(value))
end

---@param study golua.Study
---@return golua.ValuesRow[]
local function rows_of(study)
  local rows = {}
  for _, group in ipairs(history.arms_of(study.folder)) do
    local arm = study.arm_in[group.folder]
    for i, folder in ipairs(group.folders) do
      local run = history.read(folder)
      local unstored = { minutes = group.name:match "minutes=([^,]*)" }
      local settings = options.merge(unstored, run.settings, arm and arm.settings)
      local row = { arm = group.name, seed = group.seeds[i], settings = settings, values = {} }
      if run.finished and run.generations >= study.needed then
        row.values = compare.values_of(run, study.window, study.since)
      end
      rows[#rows + 1] = row
    end
  end
  return rows
end

---Each row has its arm, its seed, the varied settings, and every metric.
---@param study golua.Study
---@return string
return function(study)
  local rows, varied, settings, measured = rows_of(study), options.merge(study.varied), {}, {}
  for _, row in ipairs(rows) do
    measured = options.merge(measured, row.values)
    varied.generations = varied.generations or row.settings.generations ~= rows[1].settings.generations
    for name, is_varied in next, varied do
      if is_varied and row.settings[name] ~= nil then
        settings[name] = true
      end
    end
  end
  local heading, metrics = { "arm", "seed" }, repeatable.keys(measured)
  for name in repeatable.pairs(settings) do
    heading[#heading + 1] = (measured[name] or name == "arm") and name .. "_setting" or name
  end
  local lines = { csv.heading(table.move(metrics, 1, #metrics, #heading + 1, heading)) }
  for _, row in ipairs(rows) do
    local cells = { cell(row.arm), tostring(row.seed) }
    for name in repeatable.pairs(settings) do
      cells[#cells + 1] = cell(row.settings[name])
    end
    for _, name in ipairs(metrics) do
      cells[#cells + 1] = row.values[name] and text.number(row.values[name], 10) or ""
    end
    lines[#lines + 1] = csv.join(cells)
  end
  return table.concat(lines)
end
