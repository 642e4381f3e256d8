-- Pareto layers (Ficici and Pollack 2001; Zela 2013, eq. 3.19). Each opponent is an objective. The first
-- layer is the players whom nobody dominates. The second is those whom only the first dominates, and so on.
local matrix = require "golua.learners.fitness.matrix"

---A row as sets of opponents, 64 to a word. Each word of opponents has four items: those that it beat, lost to, played
---and did not beat, and played and did not lose to.
---@param row (integer|false)[]
---@return integer[]
local function as_sets(row)
  local sets = {}
  for first = 1, #row, 64 do
    local won, lost, played = 0, 0, 0
    for j = first, math.min(first + 63, #row) do
      local result, bit = row[j], 1 << (j - first)
      if result == 1 then
        won = won | bit
      elseif result == -1 then
        lost = lost | bit
      end
      if result then
        played = played | bit
      end
    end
    table.move({ won, lost, played & ~won, played & ~lost }, 1, 4, #sets + 1, sets)
  end
  return sets
end

---One row dominates another if it did at least as well against every opponent that both met, and better against one.
---@param results golua.Results
---@return integer[][] dominated for each row, the rows that it dominates
---@return integer[] dominators for each row, how many dominate it
local function compare_rows(results)
  local sets, dominated, dominators = {}, {}, {}
  for i, row in ipairs(results) do
    sets[i], dominated[i], dominators[i] = as_sets(row), {}, 0
  end
  for i, a in ipairs(sets) do
    for k = i + 1, #sets do
      local b, better, worse = sets[k], 0, 0
      for w = 1, #a, 4 do
        better = better | (a[w] & b[w + 2]) | (a[w + 3] & b[w + 1])
        worse = worse | (b[w] & a[w + 2]) | (b[w + 3] & a[w + 1])
        if better ~= 0 and worse ~= 0 then
          break
        end
      end
      if better ~= 0 and worse == 0 then
        table.insert(dominated[i], k)
        dominators[k] = dominators[k] + 1
      elseif worse ~= 0 and better == 0 then
        table.insert(dominated[k], i)
        dominators[i] = dominators[i] + 1
      end
    end
  end
  return dominated, dominators
end

---Fitness is 0 for the first layer, -1 for the second, and so on.
---@type golua.Fitness
return function(results)
  matrix.check(results)
  local dominated, dominators = compare_rows(results)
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
