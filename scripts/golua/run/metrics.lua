-- A table of numbers with a row for each generation, kept as CSV and never all in memory.
local csv = require "golua.internal.csv"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local metrics = {}

---The part that a checkpoint keeps.
---@class golua.MetricsState
---@field columns string[]
---@field rows integer

---@return golua.MetricsState
function metrics.new()
  return { columns = { "generation", "games", "moves" }, rows = 0 }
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

---Reads rows as a spreadsheet may have saved them again: with a byte-order mark, CRLF or blank lines.
---@param file file*
---@return fun(): string[]?
local function row_reader(file)
  return function()
    for line in file:lines() do
      line = files.clean(line):gsub("\n", "")
      if line:find "[^%s,]" then
        return csv.split(line)
      end
    end
  end
end

---Copies the first `state.rows` rows, laid out under `state.columns`.
---@param path string
---@param state golua.MetricsState
---@param required integer how many of those columns the file must have already
---@param write fun(line: string)
local function copy_rows(path, state, required, write)
  local file <close> = files.open(path)
  local read_row, place, wanted = row_reader(file), {}, headings(state.columns)
  local found = read_row() or {}
  for i, heading in ipairs(found) do
    place[heading] = i
  end
  for i = 1, required do
    if not place[wanted[i]] then
      errors.fail("%s is damaged: it has no column '%s' (columns are separated by commas)", path, wanted[i])
    end
  end
  for generation = 1, state.rows do
    local row, cells = read_row() or {}, {}
    if tonumber(row[place.generation] or "") ~= generation or #row < #found then
      errors.fail("%s is damaged: the row of generation %d is missing, cut short or out of place", path, generation)
    end
    for i, heading in ipairs(wanted) do
      cells[i], row[place[heading] or 0] = row[place[heading]] or "", ""
    end
    -- A column that came after the checkpoint is empty in these rows; anything else is the user's.
    if table.concat(row) ~= "" then
      errors.fail("%s has cells of your own in generation %d, which resuming would drop; move them", path, generation)
    end
    write(csv.join(cells))
  end
end

---Makes the file hold exactly the rows and columns of `state`.
---@param path string
---@param state golua.MetricsState
---@param required? integer how many of the columns are not new; by default, all
function metrics.rewrite(path, state, required)
  files.write_gradually(path, function(write)
    write(csv.join(headings(state.columns)))
    if state.rows > 0 then
      copy_rows(path, state, required or #state.columns, write)
    end
  end)
end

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
    state.columns[#state.columns + 1] = not known[name] and name or nil
  end
  if #state.columns > before or state.rows == 0 then
    metrics.rewrite(path, state, before)
  end
  local cells = {}
  for i, name in ipairs(state.columns) do
    cells[i] = errors.is_finite(row[name]) and text.number(row[name], 10) or ""
  end
  files.append(path, csv.join(cells))
  state.rows = state.rows + 1
end

return metrics
