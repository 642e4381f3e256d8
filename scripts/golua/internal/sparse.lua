-- Rows of a matrix of games that hold only the games that were played. Under indexing, `#`, `pairs`, `ipairs` and the
-- table library, such a row is a list with false in its other columns.
local errors = require "golua.internal.errors"
local ranking = require("golua.internal.core").ranking

local sparse = { CLASS = "golua.Row" }

---@alias golua.Row (number|false)[]

---Both colours' columns in the largest population, and one more.
local MOST_COLUMNS = 2000001

---@type table<integer, table> the metatable for each length
local classes = setmetatable({}, { __mode = "v" })

---@type table<golua.Row, integer[]>
local known_columns = setmetatable({}, { __mode = "k" })

---@type integer[][] the same for the rows that hold one game, of which there may be very many
local only_column = {}

---A row becomes a plain list when a cell is added to it, since its length may then change.
---@param row golua.Row
---@param key any
---@param value any
local function add_cell(row, key, value)
  for j = 1, #row do
    rawset(row, j, row[j])
  end
  debug.setmetatable(row, nil)
  row[key] = value
end

---@param length integer
---@return table
local function class_for(length)
  local known = classes[length]
  if known then
    return known
  end
  local blank = {}
  for j = 1, length do
    blank[j] = false
  end
  local function count()
    return length
  end
  local class = { __index = blank, __newindex = add_cell, __len = count, __pairs = ipairs, __metatable = sparse.CLASS }
  classes[length] = class
  return class
end

---Makes a table of cells by column into a row.
---@param cells table<integer, number|false>
---@param length integer
---@return golua.Row
function sparse.row(cells, length)
  return setmetatable(cells, class_for(length))
end

---The same for each table in a list.
---@param list table<integer, number|false>[]
---@param length integer
function sparse.rows(list, length)
  local class = class_for(length)
  for i = 1, #list do
    setmetatable(list[i], class)
  end
end

---The columns that a sparse row holds, in order. The list must not be changed.
---@param row golua.Row
---@return integer[]
function sparse.columns(row)
  local first = next(row)
  if first and next(row, first) == nil then
    only_column[first] = only_column[first] or { first }
    return only_column[first]
  elseif not known_columns[row] then
    local held, columns = {}, {}
    for j in next, row do
      held[#held + 1] = j
    end
    for place, k in ipairs(ranking(held)) do
      columns[#held + 1 - place] = held[k]
    end
    known_columns[row] = columns
  end
  return known_columns[row]
end

---Some rows, sparse or plain, end to end.
---@param rows golua.Row[]
---@return golua.Row
function sparse.join(rows)
  local cells, length, plain = {}, 0, true
  for _, row in ipairs(rows) do
    if getmetatable(row) == sparse.CLASS then
      plain = false
      for j, cell in next, row do
        cells[length + j] = cell
      end
    else
      table.move(row, 1, #row, length + 1, cells)
    end
    length = length + #row
  end
  return plain and cells or sparse.row(cells, length)
end

---@type golua.Codec
sparse.codec = {
  encode = function(row)
    local cells = {}
    for j, cell in next, row do
      cells[j] = cell
    end
    return { length = #row, cells = cells }
  end,
  decode = function(stored)
    local length, cells = stored.length, {}
    errors.expect(math.type(length) == "integer" and length >= 0 and length <= MOST_COLUMNS, "row", "shorter", length)
    for j, cell in next, stored.cells do
      errors.expect(math.type(j) == "integer" and j >= 1 and j <= length, "column", "within its row", j)
      cells[j] = cell
    end
    return sparse.row(cells, length)
  end,
}

return sparse
