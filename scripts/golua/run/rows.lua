-- Reads a run's table of metrics back, and holds it to what the checkpoint knows of it. A spreadsheet or git may have
-- saved the file, so line ends, quotes, the order of columns and the spelling of numbers may differ. No value may.
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local text = require "golua.internal.text"

local rows = {}

---The checksum of a table after one more row. Empty cells are left out, so that a new column changes nothing.
---@param checksum string of the rows before
---@param cells string[] in the order of the checkpoint's columns
---@return string
function rows.add_to_checksum(checksum, cells)
  local parts = { checksum }
  for i, cell in ipairs(cells) do
    if cell ~= "" then
      parts[#parts + 1] = string.pack("<I4d", i, tonumber(cell) + 0.0)
    end
  end
  return core.checksum(table.concat(parts))
end

---The name that a user gives a changed table, to have the run go on from it.
---@param path string
---@return string
function rows.accepted_path(path)
  return (path:gsub("%.csv$", "-accepted.csv"))
end

---A table that is being read.
---@class golua.RowReader
---@field path string
---@field file file*
---@field line integer the number of the last line read
---@field ended boolean whether the last row read had a line end
---@field headings string[]
---@field position table<string, integer> of each heading
local Reader = {}
Reader.__index = Reader

---The next row that is not blank. A crash of the machine may leave NUL bytes at the end of a file.
---@return string[]?
function Reader:next()
  for line in self.file:lines "L" do
    local contents = files.clean(line):gsub("[\n\0]", "")
    self.line = self.line + 1
    if contents:find "[^%s,]" then
      self.ended = line:find "[\r\n]$" ~= nil
      return csv.split(contents)
    end
  end
end

---@return any never
function Reader:refuse_row()
  return errors.fail("%s has a row of your own at line %d, which resuming would drop; move it", self.path, self.line)
end

---@param generation integer
function Reader:refuse_cells(generation)
  errors.fail("%s has cells of your own in generation %d, which resuming would drop; move them", self.path, generation)
end

---@param format string what is wrong
---@param ... any
---@return any never
function Reader:refuse_damage(format, ...)
  local remedy = "put it right, or restore the file from a copy or from another run with the same settings and seed"
  return errors.fail("%s is damaged: %s; %s", self.path, format:format(...), remedy)
end

---@param change string
function Reader:refuse_values(change)
  local remedy = "Put it right, or restore the file from a copy or from another run with the same settings and seed."
  local other = ("To go on with the values as they are, rename it %s."):format(rows.accepted_path(self.path))
  errors.fail("%s is not as the run left it: %s.\n%s\n%s", self.path, change, remedy, other)
end

---The cells of a generation that the checkpoint counts, as golua spells them.
---@param generation integer
---@param columns string[]
---@return string[]
function Reader:counted_row(generation, columns)
  local row, cells = self:next(), {}
  local found = row and tonumber(row[self.position.generation] or "")
  if row and not found then
    return self:refuse_row()
  elseif not row or found ~= generation or #row < #self.headings then
    return self:refuse_damage("the row of generation %d is missing, cut short or out of place", generation)
  end
  for i, name in ipairs(columns) do
    local column, cell = self.position[csv.text(name)], ""
    if column then
      cell, row[column] = text.trim(row[column]), ""
    end
    local value = tonumber(cell)
    if cell == "" or cell == "-0" then -- Lua would read "-0" as an integer, which has no sign.
      cells[i] = cell
    elseif errors.is_finite(value) then
      cells[i] = text.number(value --[[@as number]], 10)
    else
      self:refuse_damage("generation %d has %s for %s, which is no number", generation, errors.show(cell), name)
    end
  end
  -- The cells that remain are in columns that the checkpoint does not know. A column that golua added
  -- after the checkpoint is empty in these rows, so any text there is the user's.
  if table.concat(row):find "%S" then
    self:refuse_cells(generation)
  end
  return cells
end

---Whether a row is one that golua could have written for this generation, or the start of one.
---@param row string[]
---@param generation integer
---@return boolean
function Reader:is_own_row(row, generation)
  if not self.ended and #row == 1 then
    return tostring(generation):sub(1, #row[1]) == row[1]
  elseif self.ended and #row < #self.headings then
    return false
  end
  for i, cell in ipairs(row) do
    local is_cut = not self.ended and i == #row and cell:find "^%-?[%d.]*e?[+-]?$"
    if cell:find "%S" and not (i <= #self.headings and (tonumber(cell) or is_cut)) then
      return false
    end
  end
  return tonumber(row[self.position.generation] or "") == generation
end

---Raises unless the rest of the file is what a run wrote after its last checkpoint.
---@param generation integer the last one that the checkpoint counts
function Reader:check_rest(generation)
  for row in self.next, self do
    generation = generation + 1
    if not self:is_own_row(row, generation) then
      self:refuse_row()
    end
  end
end

---How the last value in some column differs from the one that the checkpoint has, if any does.
---@param columns string[]
---@param last table<string, { cell: string, generation: integer }>
---@param latest table<string, number>
---@return string?
local function changed_value(columns, last, latest)
  for _, name in ipairs(columns) do
    local wanted = errors.is_finite(latest[name]) and text.number(latest[name], 10)
    local found = last[name]
    if wanted and not found then
      return ("%s has no values, and its last should be %s"):format(name, wanted)
    elseif wanted and tonumber(wanted) ~= tonumber(found.cell) then
      local message = "the last value of %s should be %s, and is %s in generation %d"
      return message:format(name, wanted, found.cell, found.generation)
    end
  end
end

---What a table is held to.
---@class golua.ExpectedRows
---@field state golua.MetricsState
---@field required integer how many of its columns the file must have
---@field latest? table<string, number> each column's last value, if that is known
---@field accepted? boolean the user has asked for the values to be taken as they are

---@param expected golua.ExpectedRows
function Reader:read_headings(expected)
  self.headings = self:next() or {}
  for i, heading in ipairs(self.headings) do
    self.position[heading] = i
  end
  if expected.state.rows == 0 and #self.headings == 0 then
    return
  end
  for i = 1, expected.required do
    local heading = csv.text(expected.state.columns[i])
    if not self.position[heading] then
      self:refuse_damage("it has no column '%s' (columns are separated by commas)", heading)
    end
  end
end

---Visits the rows that the checkpoint counts. Raises if they have changed, or if the file holds anything of the user's.
---@param path string
---@param expected golua.ExpectedRows
---@param visit fun(cells: string[])
---@return string checksum
function rows.read(path, expected, visit)
  local file <close> = files.open(path)
  local reader = setmetatable({ path = path, file = file, line = 0, position = {} }, Reader)
  local state, checksum, last = expected.state, "", {}
  reader:read_headings(expected)
  for generation = 1, state.rows do
    local cells = reader:counted_row(generation, state.columns)
    checksum = rows.add_to_checksum(checksum, cells)
    for i, name in ipairs(state.columns) do
      if cells[i] ~= "" then
        last[name] = { cell = cells[i], generation = generation }
      end
    end
    visit(cells)
  end
  local may_be_cut = state.rows > 0 and not reader.ended
  reader:check_rest(state.rows)
  if expected.accepted or checksum == state.checksum then
    return checksum
  end

  -- A run that began without a checksum can be held only to its last values, or else to its last line end.
  local change = expected.latest and changed_value(state.columns, last, expected.latest)
  if change then
    reader:refuse_values(change)
  elseif state.checksum then
    reader:refuse_values "a value has been edited, rounded or cut short"
  elseif may_be_cut and not expected.latest then
    reader:refuse_values "its last row has no line end, and so may be cut short"
  end
  return checksum
end

return rows
