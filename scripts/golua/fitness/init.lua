-- Fitness functions: from a matrix of results to a number for each row, higher being better.
--
-- results[i][j] is row i's outcome against column j: 1 won, -1 lost, 0 drawn, false not played.
-- Given a ctx, the sharing functions also return each game's credit, for memory to pick the best.
local fitness = {}

---@alias golua.Results (integer|false)[][]
---@alias golua.Fitness fun(results: golua.Results, ctx?: golua.Context): number[], number[][]?

---How often each column lost, and won.
---@param results golua.Results
---@return integer[] losses
---@return integer[] wins
local function tally(results)
  if type(results) ~= "table" then
    error(("bad argument 'results' (must be a list of rows, not a %s)"):format(type(results)), 0)
  end
  local losses, wins = {}, {}
  for i, row in ipairs(results) do
    if type(row) ~= "table" or #row ~= #results[1] then
      error(("bad argument 'results' (row %d must be a list as long as the first)"):format(i), 0)
    end
    for j = #losses + 1, #row do
      losses[j], wins[j] = 0, 0
    end
    for j = 1, #row do
      local result = row[j]
      if result == 1 then
        losses[j] = losses[j] + 1
      elseif result == -1 then
        wins[j] = wins[j] + 1
      elseif result and result ~= 0 then
        error(("bad argument 'results' ([%d][%d] must be 1, -1, 0 or false, not %s)"):format(i, j, result), 0)
      end
    end
  end
  return losses, wins
end

---A matrix whose rows are worked out when asked for: memory reads only the champion's.
---@param results golua.Results
---@param cell fun(i: integer, j: integer): number
---@return number[][]
local function lazy_matrix(results, cell)
  return setmetatable({}, {
    __index = function(matrix, i)
      local row = results[i] and {}
      for j = 1, row and #results[i] or 0 do
        row[j] = cell(i, j)
      end
      matrix[i] = row
      return row
    end,
  })
end

---Beating an opponent earns 1 shared among all who beat it. Losing to one costs `penalty`, shared
---among all who lost to it.
---@param penalty 0|1
---@return golua.Fitness
local function sharing(penalty)
  return function(results, ctx)
    local losses, wins = tally(results)
    local offset = ctx and ctx.settings and ctx.settings.sharing_offset or 0
    local prize, cost, values = {}, {}, {}
    for j = 1, #losses do
      prize[j], cost[j] = 1 / (losses[j] + offset), penalty / (wins[j] + offset)
    end
    for i, row in ipairs(results) do
      local sum = 0.0
      for j = 1, #row do
        local result = row[j]
        if result == 1 then
          sum = sum + prize[j]
        elseif result == -1 then
          sum = sum - cost[j]
        end
      end
      values[i] = sum
    end
    if not ctx then
      return values
    end
    return values, lazy_matrix(results, function(i, j)
      return results[i][j] == 1 and prize[j] or results[i][j] == -1 and -cost[j] or 0
    end)
  end
end

---Competitive fitness sharing (Rosin and Belew 1997; Zela 2013, eq. 3.18).
fitness.cfs = sharing(0)

---Competitive fitness sharing, augmented with losses (Zela 2013, eq. 5.2).
fitness.cfsa = sharing(1)

---The mean of a row's entries, and how many games it played.
---@param row (number|false)[]
---@return number
---@return integer
local function mean(row)
  local sum, played = 0, 0
  for j = 1, #row do
    local value = row[j]
    if value then
      sum, played = sum + value, played + 1
    end
  end
  return played > 0 and sum / played or 0, played
end

---@param ctx? golua.Context
---@return golua.Context
local function need_context(ctx)
  if type(ctx) ~= "table" or type(ctx.scores) ~= "table" then
    error("bad argument 'ctx' (this fitness function reads ctx.scores)", 0)
  end
  return ctx
end

---@param matrix (number|false)[][]
---@return number[]
local function row_means(matrix)
  local values = {}
  for i, row in ipairs(matrix) do
    values[i] = mean(row)
  end
  return values
end

---The mean points of each row's games.
---@type golua.Fitness
function fitness.score(_, ctx)
  return row_means(need_context(ctx).scores)
end

---@param results golua.Results
---@param worth fun(result: integer, i: integer, j: integer): number
---@return (number|false)[][]
local function map_games(results, worth)
  local matrix = {}
  for i, row in ipairs(results) do
    matrix[i] = {}
    for j, result in ipairs(row) do
      matrix[i][j] = result and worth(result, i, j)
    end
  end
  return matrix
end

---The same with 0 for a lost game: the rule against a fixed opponent (Zela 2013, 5.13.1).
---@type golua.Fitness
function fitness.unbeaten_score(results, ctx)
  local scores = need_context(ctx).scores
  return row_means(map_games(results, function(result, i, j)
    return result == -1 and 0 or scores[i][j] --[[@as number]]
  end))
end

---What each game gained, and the most that one can.
---@alias golua.Gains fun(results: golua.Results, ctx: golua.Context): table, number

---chi times the shared fitness, plus alpha times the mean of some gain from 0 to 1 (Zela 2013,
---eq. 5.10 and 5.11).
---@param shared golua.Fitness
---@param gains golua.Gains
---@return golua.Fitness
local function mixed(shared, gains)
  return function(results, given)
    local ctx = need_context(given)
    local chi, alpha = ctx.settings.chi, ctx.settings.alpha
    local values, credit = shared(results, ctx)
    local gain, most = gains(results, ctx)
    local played = {}
    for i = 1, #values do
      local average
      average, played[i] = mean(gain[i])
      values[i] = chi * values[i] + alpha * average / most
    end
    ---@cast credit -?
    return values, lazy_matrix(results, function(i, j)
      return gain[i][j] and chi * credit[i][j] + alpha * gain[i][j] / most / played[i] or 0
    end)
  end
end

---@type golua.Gains
local function games_won(results)
  return map_games(results, function(result)
    return result == 1 and 1 or 0
  end), 1
end

---@type golua.Gains
local function points_held(_, ctx)
  return ctx.scores, ctx.full_score or ctx.settings.size * ctx.settings.size
end

fitness.cfs_wins = mixed(fitness.cfs, games_won)
fitness.cfsa_wins = mixed(fitness.cfsa, games_won)
fitness.cfs_score = mixed(fitness.cfs, points_held)
fitness.cfsa_score = mixed(fitness.cfsa, points_held)

fitness.phantom = require "golua.fitness.phantom"(fitness.cfs)

local pareto = require "golua.fitness.pareto"

---@type golua.Fitness
function fitness.pareto(results)
  tally(results) -- which says what is wrong with them, if anything
  return pareto(results)
end

return fitness
