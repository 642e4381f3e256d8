-- Before format 3 a run's only rows were those of its CSV files, which a spreadsheet may have saved since.
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

---How the rows differ from those that the checkpoint counts, if they do. Format 2 has a checksum of their values.
---Format 1 has none, and can be held only to each column's last value, or else to the file's last line end.
---@param path string
---@param rows table<string, number>[]
---@param state { columns: string[], checksum?: string }
---@param latest table<string, number>|false each column's last value, if that is known
---@return string?
local function change_in(path, rows, state, latest)
  local checksum, last = "", {}
  for _, row in ipairs(rows) do
    for i, name in ipairs(state.columns) do
      if row[name] then -- Adding 0.0 makes it a float, and drops the sign of a zero.
        checksum, last[name] = checksum .. string.pack("<I4d", i, row[name] + 0.0), row[name]
      end
    end
    checksum = core.checksum(checksum)
  end
  if checksum == state.checksum then
    return nil
  end
  for name, value in repeatable.pairs(latest or {}) do
    if errors.is_finite(value) and tonumber(text.number(value, 10)) ~= last[name] then
      return ("the last value of %s should be %s, and is %s"):format(name, text.number(value, 10), last[name])
    end
  end
  if state.checksum then
    return "a value has been edited, rounded or cut short"
  elseif not latest and files.read_text(path):sub(-1):find "[^\n\0]" then
    return "its last row has no line end, and so may be cut short"
  end
end

---The lines that a run wrote after its checkpoint, before it was killed, under the heading that they have. They join
---the run's own rows, so that they are not taken for the user's edits.
---@param path string
---@param count integer the rows that the checkpoint counts
---@return string
local function later_lines(path, count)
  local lines, generation = {}, 0
  for line in csv.lines(path) do
    local is_row = line:find "^[%d.,e+-]+$" and (line .. ","):find("^" .. generation .. ",")
    if generation == 0 and line:find "^generation," or generation > count and is_row then
      lines[#lines + 1] = line .. "\n"
    end
    generation = generation + 1
  end
  return lines[2] and table.concat(lines) or ""
end

---Makes NAME.rows from NAME.csv. A table that has been changed is refused, unless the user has renamed it as accepted.
---@param stem string
---@param state golua.MetricsState
---@param latest table<string, number>|false
return function(stem, state, latest)
  local path, accepted, columns, rows = stem .. ".csv", stem .. "-accepted.csv", {}, {}
  local later = later_lines(path, state.rows)
  if state.rows == 0 and later == "" then
    state.checksum = ""
    return
  end
  local source = core.file_kind(path) and path or accepted
  local remedy = "Put it right, or restore the file from a copy or from another run with the same settings and seed."
  if state.rows > 0 then
    csv.read_table(source, columns)
  end
  local lines, checksum = { csv.heading(state.columns) }, ""
  for generation = 1, state.rows do
    if not (columns.games or {})[generation] then
      errors.fail("%s is damaged: the row of generation %d is missing or cut short.\n%s", path, generation, remedy)
    end
    rows[generation] = { generation = generation }
    for name, column in pairs(columns) do
      rows[generation][name] = column[generation]
    end
    lines[#lines + 1] = csv.numbers(state.columns, rows[generation])
    checksum = csv.chain(checksum, lines[#lines])
  end
  local change = source == path and rows[1] and change_in(path, rows, state, latest)
  if change then
    local other = ("To go on with the values as they are, rename it %s."):format(accepted)
    errors.fail("%s is not as the run left it: %s.\n%s\n%s", path, change, remedy, other)
  end
  files.write(stem .. ".rows", table.concat(lines) .. later)
  state.checksum = checksum
end
