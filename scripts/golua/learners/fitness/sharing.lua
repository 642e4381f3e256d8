-- Competitive fitness sharing: a win is worth more when few others beat the same opponent.
local matrix = require "golua.learners.fitness.matrix"
local sparse = require "golua.internal.sparse"

---Each opponent is worth 1, which is divided among all who beat it. Losing to it costs `penalty`, which is
---divided among all who lost to it. Given a ctx, the function also returns each game's credit.
---@param penalty 0|1
---@return golua.Fitness
local function fitness_sharing(penalty)
  return function(results, ctx)
    local losses, wins = matrix.tally(results)
    local offset = 0
    if ctx and ctx.settings then
      offset = ctx.settings.sharing_offset or 0
    end
    local reward, cost, fitness = {}, {}, {}
    for j = 1, #losses do
      reward[j], cost[j] = 1 / (losses[j] + offset), penalty / (wins[j] + offset)
    end
    for i, row in ipairs(results) do
      local sum, columns = 0.0, sparse.columns(row)
      for k = 1, #columns do
        local j = columns[k]
        local result = row[j]
        if result == 1 then
          sum = sum + reward[j]
        elseif result == -1 then
          sum = sum - cost[j]
        end
      end
      fitness[i] = sum
    end
    if not ctx then
      return fitness
    end
    local function credit(i, j)
      if results[i][j] == 1 then
        return reward[j]
      elseif results[i][j] == -1 then
        return -cost[j]
      end
      return 0
    end
    return fitness, matrix.lazy(results, credit)
  end
end

return {
  ---Competitive fitness sharing (Rosin and Belew 1997; Zela 2013, eq. 3.18).
  cfs = fitness_sharing(0),
  ---Competitive fitness sharing, augmented with losses (Zela 2013, eq. 5.2).
  cfsa = fitness_sharing(1),
}
