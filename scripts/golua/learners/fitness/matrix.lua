-- Checks and arithmetic for matrices of games, which the shipped fitness functions have in common.
local errors = require "golua.internal.errors"
local sparse = require "golua.internal.sparse"

local matrix = {}

---Counts each column's losses and wins. Raises if `results` is not a matrix of results.
---@param results golua.Results
---@return integer[] losses
---@return integer[] wins
function matrix.tally(results)
  if type(results) ~= "table" then
    errors.fail("bad argument 'results' (must be a list of rows, not a %s)", type(results))
  end
  local losses, wins = {}, {}
  for i, row in ipairs(results) do
    if type(row) ~= "table" or #row ~= #results[1] then
      errors.fail("bad argument 'results' (row %d must be a list as long as the first)", i)
    end
    for j = #losses + 1, #row do
      losses[j], wins[j] = 0, 0
    end
    local columns = sparse.columns(row)
    for k = 1, #columns do
      local j = columns[k]
      local result = row[j]
      if result == 1 then
        losses[j] = losses[j] + 1
      elseif result == -1 then
        wins[j] = wins[j] + 1
      elseif result and result ~= 0 then
        errors.fail("bad argument 'results' ([%d][%d] must be 1, -1, 0 or false, not %s)", i, j, result)
      end
    end
  end
  return losses, wins
end

---Raises if `results` is not a matrix of results.
---@param results golua.Results
function matrix.check(results)
  matrix.tally(results)
end

---Raises unless `ctx` has the matrix of scores.
---@param ctx? golua.Context
---@return golua.Context ctx
function matrix.expect_scores(ctx)
  if type(ctx) ~= "table" or type(ctx.scores) ~= "table" then
    errors.fail "bad argument 'ctx' (this fitness function reads ctx.scores)"
  end
  return ctx --[[@as golua.Context]]
end

---The mean of a row over the games that were played, or 0 if none was.
---@param row (number|false)[]
---@return number mean
---@return integer played
function matrix.row_mean(row)
  local sum, played, columns = 0.0, 0, sparse.columns(row)
  for k = 1, #columns do
    local value = row[columns[k]]
    if value then
      sum = sum + value
      played = played + 1
    end
  end
  if played == 0 then
    return 0, 0
  elseif not errors.is_finite(sum) then
    sum = 0.0 -- It has overflowed, so the values are scaled down.
    for _, j in ipairs(columns) do
      sum = sum + (row[j] or 0) * 0x1p-32
    end
    return sum / played * 0x1p32, played
  end
  return sum / played, played
end

---A matrix with `value` for each game that was played, and false for the others.
---@param results golua.Results
---@param value fun(result: number, i: integer, j: integer): number
---@return (number|false)[][]
function matrix.map(results, value)
  local mapped = {}
  for i, row in ipairs(results) do
    mapped[i] = sparse.map(row, value, i)
  end
  return mapped
end

---A matrix in the shape of `results`, whose rows are computed when they are first read. It suits credit,
---of which only the champion's row is used.
---@param results golua.Results
---@param cell fun(i: integer, j: integer): number
---@return number[][]
function matrix.lazy(results, cell)
  return setmetatable({}, {
    __index = function(rows, i)
      if not results[i] then
        return nil
      end
      local row = {}
      for j = 1, #results[i] do
        row[j] = cell(i, j)
      end
      rows[i] = row
      return row
    end,
  })
end

return matrix
