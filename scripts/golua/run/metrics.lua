-- A run's tables of metrics, with a row for each generation. Neither is ever all in memory.
--
-- The run keeps its rows itself, in NAME.rows, which has a new heading wherever a column was added. NAME.csv is a copy
-- for the user. It is written again whenever it differs, but one that the user has edited is kept under another name.
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"

local metrics = {}

---The NAME of each phase's table.
metrics.NAMES = { pretrain = "pretrain", evolve = "metrics" }

---What a checkpoint keeps of a table.
---@class golua.MetricsState
---@field columns string[]
---@field rows integer
---@field checksum string of those rows

---@return golua.MetricsState
function metrics.new()
  return { columns = { "generation", "games", "moves" }, rows = 0, checksum = "" }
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

---@class golua.MetricsTable
---@field private stem string the path of both files, without their extensions
---@field private state golua.MetricsState
---@field private warn fun(message: string)
---@field private size? integer of the CSV file, as golua left it
local Table = {}
Table.__index = Table

---Whether all that the CSV file has is among the run's own lines. After a crash it may lack the last of them.
---@private
---@return boolean
function Table:is_unedited()
  local next_line, _, _, file = csv.lines(self.stem .. ".csv")
  local _ <close>, heading = file, next_line()
  local known = heading == nil or heading == table.concat(metrics.new().columns, ",")
  for own in csv.lines(self.stem .. ".rows") do
    if own:find "^generation," then
      known = known or own == heading
    elseif own ~= (next_line() or own) then
      return false
    end
  end
  return known and next_line() == nil
end

---Writes the rows that the state counts, under one heading. Raises at the end if they are damaged.
---@private
---@param write fun(line: string)
function Table:write_rows(write)
  local own, count, checksum = self.stem .. ".rows", 0, ""
  write(csv.heading(self.state.columns))
  for line in csv.lines(own) do
    if count < self.state.rows and not line:find "^generation," then
      count, checksum = count + 1, csv.chain(checksum, line)
      local _, commas = line:gsub(",", ",")
      write(line .. (","):rep(#self.state.columns - 1 - commas) .. "\n")
    end
  end
  if checksum ~= self.state.checksum then
    errors.fail("%s is damaged or missing; restore it, or copy an unedited %s.csv to it", own, self.stem)
  end
end

---Saves a copy of the CSV file, under a name that no file has.
---@private
function Table:keep_edits()
  local path, copy, tries = self.stem .. ".csv", self.stem .. "-edited.csv", 1
  while not files.check("write", core.create_file(copy, files.read(path))) do
    tries = tries + 1
    copy = ("%s-edited-%d.csv"):format(self.stem, tries)
  end
  files.sync(copy)
  self.warn(("%s differs from the run's own rows, so it is kept as %s and written again"):format(path, copy))
end

---Replaces the CSV file, after saving any edits.
---@private
function Table:publish()
  files.write_gradually(self.stem .. ".csv", function(write)
    self:write_rows(write)
    if not self:is_unedited() then
      self:keep_edits()
    end
  end)
  self.size = select(2, core.file_kind(self.stem .. ".csv"))
end

---Drops the rows that were written after the checkpoint. The CSV file goes first, so that it never has a row that the
---run lacks.
function Table:trim()
  self:publish()
  if core.file_kind(self.stem .. ".rows") then
    files.write_gradually(self.stem .. ".rows", function(write)
      self:write_rows(write)
    end)
  end
end

---Adds a row. A name not seen before becomes a new column, and NaN or infinity an empty cell.
---@param row table<string, number>
function Table:append(row)
  local state, path, known, heading = self.state, self.stem .. ".csv", {}, ""
  for _, name in ipairs(state.columns) do
    known[name] = true
  end
  for name in repeatable.pairs(row) do
    if not known[name] then
      table.insert(state.columns, name)
      heading = csv.heading(state.columns)
    end
  end
  local line = csv.numbers(state.columns, row)
  files.append(self.stem .. ".rows", heading .. line)
  state.rows, state.checksum = state.rows + 1, csv.chain(state.checksum, line)
  local exists, size = core.file_kind(path)
  if heading == "" and exists and size == self.size then
    files.append(path, line)
    self.size = size + #line
  else
    self:publish()
  end
end

---@param stem string such as "runs/mine/metrics"
---@param state golua.MetricsState which it keeps up to date
---@param warn fun(message: string)
---@return golua.MetricsTable
function metrics.open(stem, state, warn)
  return setmetatable({ stem = stem, state = state, warn = warn }, Table)
end

return metrics
