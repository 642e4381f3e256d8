-- A run's metrics: a CSV file with a row for each generation. The file is never all in memory.
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"
local rows = require "golua.run.rows"
local text = require "golua.internal.text"

local metrics = {}

---The file for each phase of a run.
metrics.FILES = { pretrain = "pretrain.csv", evolve = "metrics.csv" }

---What a checkpoint keeps of such a file.
---@class golua.MetricsState
---@field columns string[]
---@field rows integer
---@field checksum? string of the values; a run that an earlier golua began has none

---@return golua.MetricsState
function metrics.new()
  return { columns = { "generation", "games", "moves" }, rows = 0, checksum = "" }
end

---@param columns string[]
---@return string[]
local function headings(columns)
  local cells = {}
  for i, name in ipairs(columns) do
    cells[i] = csv.text(name)
  end
  return cells
end

---Makes the file hold exactly the rows and columns of the checkpoint.
---@param path string
---@param from string the file that has those rows
---@param expected golua.ExpectedRows
---@return string checksum
local function rewrite(path, from, expected)
  local checksum = ""
  files.write_gradually(path, function(write)
    write(csv.join(headings(expected.state.columns)))
    if expected.state.rows > 0 or core.file_kind(from) then
      checksum = rows.read(from, expected, function(cells)
        write(csv.join(cells))
      end)
    end
  end)
  return checksum
end

---Drops the rows that were written after the checkpoint. A file that has been changed in any other way is refused,
---unless the user has renamed it as accepted.
---@param path string
---@param state golua.MetricsState
---@param latest? table<string, number> each column's last value, if that is known
function metrics.trim(path, state, latest)
  local expected, accepted = { state = state, required = #state.columns, latest = latest }, rows.accepted_path(path)
  if not core.file_kind(path) and core.file_kind(accepted) then
    expected.accepted = true
    state.checksum = rewrite(path, accepted, expected)
  else
    rewrite(path, path, expected)
  end
end

---Raises unless `row` is a table of named numbers.
---@param row any
function metrics.check(row)
  if type(row) ~= "table" then
    errors.fail("metrics must be a table of named numbers, not %s", errors.show(row))
  end
  for name, value in repeatable.pairs(row) do
    if type(name) ~= "string" or name == "" or name:find "%c" then
      errors.fail("a metric needs a name on one line, not %s", errors.show(name))
    elseif type(value) ~= "number" then
      errors.fail("the metric '%s' must be a number, not %s", name, errors.show(value))
    end
  end
end

---Adds a row. A name not seen before becomes a new column, and NaN or infinity an empty cell.
---@param path string
---@param state golua.MetricsState
---@param row table<string, number>
function metrics.append(path, state, row)
  local known, before = {}, #state.columns
  for _, name in ipairs(state.columns) do
    known[name] = true
  end
  for _, name in ipairs(repeatable.keys(row)) do
    if not known[name] then
      state.columns[#state.columns + 1] = name
    end
  end
  if #state.columns > before or state.rows == 0 then
    rewrite(path, path, { state = state, required = before })
  end
  local cells = {}
  for i, name in ipairs(state.columns) do
    cells[i] = errors.is_finite(row[name]) and text.number(row[name], 10) or ""
  end
  files.append(path, csv.join(cells))
  state.rows = state.rows + 1
  if state.checksum then
    state.checksum = rows.add_to_checksum(state.checksum, cells)
  end
end

return metrics
