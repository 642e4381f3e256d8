-- Ranks in place of fitnesses, so that only their order counts.
local ranking = require("golua.internal.core").ranking

---Of n fitnesses the least has rank 1 and the greatest n. Those that tie share the mean of their ranks. An entry of
---false stays false, and is not among the n.
---@param fitness (number|false)[]
---@return (number|false)[]
return function(fitness)
  local order, ranks = ranking(fitness), table.move(fitness, 1, #fitness, 1, {})
  local count, first = #order, 1
  while count > 0 and not fitness[order[count]] do
    count = count - 1
  end
  for last = 1, count do
    if last == count or fitness[order[last + 1]] ~= fitness[order[last]] then
      for place = first, last do
        ranks[order[place]] = count + 1 - (first + last) / 2
      end
      first = last + 1
    end
  end
  return ranks
end
