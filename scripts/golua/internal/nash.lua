-- The Nash equilibrium of a game in which what one side wins the other loses, by the simplex method.
local errors = require "golua.internal.errors"

local TINY = 1e-11

---@param matrix any
---@return number least
---@return number most
local function range_of(matrix)
  local wanted = "a list of equally long lists of finite numbers"
  errors.expect(errors.is_list(matrix) and errors.is_list(matrix[1]) and matrix[1][1], "matrix", wanted, matrix)
  local least, most = math.huge, -math.huge
  for i, row in ipairs(matrix) do
    errors.expect(errors.is_list(row) and #row == #matrix[1], ("matrix[%d]"):format(i), "as long as the first", row)
    for j, cell in ipairs(row) do
      errors.expect(errors.is_finite(cell), ("matrix[%d][%d]"):format(i, j), "a finite number", cell)
      least, most = math.min(least, cell), math.max(most, cell)
    end
  end
  return least + 0.0, most + 0.0
end

---Exchanges the variable of a row with that of a column.
---@param tableau number[][]
---@param row integer
---@param column integer
local function pivot(tableau, row, column)
  local own, cell = tableau[row], tableau[row][column]
  own[column] = 1
  for j = 1, #own do
    own[j] = own[j] / cell
  end
  for _, other in ipairs(tableau) do
    local factor = other[column]
    if other ~= own and factor ~= 0 then
      other[column] = 0
      for j = 1, #own do
        other[j] = other[j] - factor * own[j]
      end
    end
  end
end

---The next pivot, by the rule of Bland (1977), which cannot cycle; nothing at the optimum.
---@param tableau number[][]
---@param of_row integer[] each row's variable
---@param of_column integer[]
---@return integer? row
---@return integer? column
local function next_pivot(tableau, of_row, of_column)
  local row, column, least = nil, nil, math.huge
  for j, variable in ipairs(of_column) do
    if tableau[#tableau][j] < -TINY and (not column or variable < of_column[column]) then
      column = j
    end
  end
  for i = 1, column and #of_row or 0 do
    local cell = tableau[i][column]
    local ratio = cell > TINY and tableau[i][#of_column + 1] / cell
    if ratio and (ratio < least - TINY or (ratio <= least + TINY and of_row[i] < of_row[row])) then
      row, least = i, ratio
    end
  end
  return row, column
end

---@param matrix number[][] what each row wins against each column
---@return number[] rows the mixture of them that wins the most against any column
---@return number[] columns likewise
---@return number value what the one wins against the other
return function(matrix)
  local least, most = range_of(matrix)
  local half_span, height, width = math.max(most / 2 - least / 2, 1e-300), #matrix, #matrix[1]
  -- With payoffs from 1 to 2, the columns' weights have the greatest sum at which no row wins more than 1.
  local tableau, rows, columns, of_row, of_column = { [height + 1] = { [width + 1] = 0 } }, {}, {}, {}, {}
  for i, row in ipairs(matrix) do
    tableau[i], rows[i], of_row[i] = { [width + 1] = 1 }, 0.0, width + i
    for j, cell in ipairs(row) do
      tableau[i][j], tableau[height + 1][j] = 1 + (cell / 2 - least / 2) / half_span, -1
      columns[j], of_column[j] = 0.0, j
    end
  end
  local row, column = next_pivot(tableau, of_row, of_column)
  while row and column do
    pivot(tableau, row, column)
    of_row[row], of_column[column] = of_column[column], of_row[row]
    row, column = next_pivot(tableau, of_row, of_column)
  end

  local sum = tableau[height + 1][width + 1]
  for i, variable in ipairs(of_row) do
    if variable <= width and tableau[i][width + 1] > TINY then
      columns[variable] = tableau[i][width + 1] / sum
    end
  end
  for j, variable in ipairs(of_column) do
    if variable > width and tableau[height + 1][j] > TINY then
      rows[variable - width] = tableau[height + 1][j] / sum
    end
  end
  local share = 1 / sum - 1
  return rows, columns, least * (1 - share) + most * share
end
