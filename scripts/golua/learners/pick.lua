-- Parent selection. Each function takes a list of fitnesses, and returns a function that draws an index
-- into that list. An entry of false is never drawn, unless every entry is false.
local errors = require "golua.internal.errors"
local ranking = require("golua.internal.core").ranking
local ranks_of = require "golua.learners.ranks"

local pick = {}

---@alias golua.Draw fun(rng: golua.Rng): integer
---@alias golua.Pick fun(fitness: (number|false)[], size?: integer): golua.Draw

---@param fitness (number|false)[]
---@return integer[] order the indices that may be drawn, fittest first
local function candidates(fitness)
  errors.expect(type(fitness) == "table" and #fitness > 0, "fitness", "a list of numbers", fitness)
  local order = ranking(fitness)
  while fitness[order[1]] and not fitness[order[#order]] do
    order[#order] = nil
  end
  return order
end

---A roulette wheel: draws from `order` in proportion to weight, or uniformly if every weight is 0.
---@param order integer[]
---@param weight fun(place: integer): number called once for each place, in order
---@return golua.Draw
local function wheel(order, weight)
  local cumulative, total = {}, 0.0
  for place = 1, #order do
    total = total + weight(place)
    cumulative[place] = total
  end
  errors.expect(errors.is_finite(total), "fitness", "numbers whose sum is finite", total)
  return function(rng)
    local target, low, high = total * rng:float(), 1, #order
    while low < high do
      local middle = (low + high) // 2
      if target < cumulative[middle] then
        high = middle
      else
        low = middle + 1
      end
    end
    if total > 0 then
      return order[low]
    end
    return rng:choice(order)
  end
end

---Linear ranking: of n, the best has weight n and the worst 1. Tied entries get the mean of their weights.
---@type golua.Pick
function pick.rank(fitness)
  local order, ranks = candidates(fitness), ranks_of(fitness)
  return wheel(order, function(place)
    return ranks[order[place]] or 1
  end)
end

---In proportion to fitness, which is shifted up to 0 if any is negative (Zela 2013, 5.7.3).
---@type golua.Pick
function pick.roulette(fitness)
  local order = candidates(fitness)
  local least = math.min(0.0, fitness[order[#order]] or 0)
  return wheel(order, function(place)
    return (fitness[order[place]] or 0) + 0.0 - least
  end)
end

---The fittest of `size` uniform draws, by default 3.
---@type golua.Pick
function pick.tournament(fitness, size)
  size = size or 3
  errors.expect(math.type(size) == "integer" and size >= 1 and size <= 10000, "size", "from 1 to 10000", size)
  local order = candidates(fitness)
  return function(rng)
    local best = rng:choice(order)
    for _ = 2, size do
      local rival = rng:choice(order)
      if (fitness[rival] or 0) > (fitness[best] or 0) then
        best = rival
      end
    end
    return best
  end
end

return pick
