-- Pareto layers (Ficici and Pollack 2001; Zela 2013, eq. 3.19). Each opponent is an objective. The first
-- layer is the players whom nobody dominates. The second is those whom only the first dominates, and so on.
local matrix = require "golua.learners.fitness.matrix"

---Whether `a` did at least as well as `b` against every opponent that both met, and better against one.
---@param a (integer|false)[]
---@param b (integer|false)[]
---@return boolean
local function dominates(a, b)
  local better = false
  for j = 1, #a do
    if a[j] and b[j] then
      if a[j] < b[j] then
        return false
      end
      better = better or a[j] > b[j]
    end
  end
  return better
end

---Fitness is 0 for the first layer, -1 for the second, and so on.
---@type golua.Fitness
return function(results)
  matrix.check(results)
  local dominated, dominators = {}, {} -- for each row: the rows that it dominates, and how many dominate it
  for i = 1, #results do
    dominated[i], dominators[i] = {}, 0
  end
  for i, a in ipairs(results) do
    for k, b in ipairs(results) do
      if dominates(a, b) then
        table.insert(dominated[i], k)
        dominators[k] = dominators[k] + 1
      end
    end
  end
  local fitness, remaining, depth = {}, #results, 0
  while remaining > 0 do
    -- When some games were not played, dominance can form a cycle. So a layer is the rows with the fewest
    -- dominators, even if that is more than none.
    local layer, fewest = {}, math.huge
    for i = 1, #results do
      if not fitness[i] then
        if dominators[i] < fewest then
          layer, fewest = { i }, dominators[i]
        elseif dominators[i] == fewest then
          layer[#layer + 1] = i
        end
      end
    end
    for _, i in ipairs(layer) do
      fitness[i] = -depth
      for _, k in ipairs(dominated[i]) do
        dominators[k] = dominators[k] - 1
      end
    end
    remaining, depth = remaining - #layer, depth + 1
  end
  return fitness
end
