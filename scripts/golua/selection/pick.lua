-- Ways to draw parents. Each takes a list of fitnesses, in which false is never drawn unless all are,
-- and returns a function that draws an index.
local errors = require "golua.internal.errors"
local golua = require "golua"

local pick = {}

---@alias golua.Draw fun(rng: golua.Rng): integer
---@alias golua.Pick fun(fitness: (number|false)[], size?: integer): golua.Draw

---@param fitness (number|false)[]
---@return integer[] order of those that may be drawn, fittest first
local function entrants(fitness)
  errors.expect(type(fitness) == "table" and #fitness > 0, "fitness", "a list of numbers", fitness)
  local order = golua.ranking(fitness)
  while fitness[order[1]] and not fitness[order[#order]] do
    order[#order] = nil
  end
  return order
end

---@param order integer[]
---@param weight fun(place: integer): number
---@return golua.Draw
local function wheel(order, weight)
  local edges, total = {}, 0
  for place = 1, #order do
    total = total + weight(place)
    edges[place] = total
  end
  return function(rng)
    local target, low, high = total * rng:float(), 1, #order
    while low < high do
      local middle = (low + high) // 2
      if target < edges[middle] then
        high = middle
      else
        low = middle + 1
      end
    end
    return total > 0 and order[low] or rng:choice(order)
  end
end

---Linear ranking: of n, the best has weight n and the worst 1. Equals share their weights.
---@type golua.Pick
function pick.rank(fitness)
  local order, first, last = entrants(fitness), 0, 0
  return wheel(order, function(place)
    if place > last then
      first, last = place, place
      while order[last + 1] and fitness[order[last + 1]] == fitness[order[place]] do
        last = last + 1
      end
    end
    return #order + 1 - (first + last) / 2
  end)
end

---In proportion to fitness, which is shifted up to 0 if any is negative (Zela 2013, 5.7.3).
---@type golua.Pick
function pick.roulette(fitness)
  local order = entrants(fitness)
  local floor = math.min(0, fitness[order[#order]] or 0)
  return wheel(order, function(place)
    return (fitness[order[place]] or 0) - floor
  end)
end

---The fittest of `size` uniform draws, by default 3.
---@type golua.Pick
function pick.tournament(fitness, size)
  size = size or 3
  errors.expect(math.type(size) == "integer" and size >= 1 and size <= 10000, "size", "from 1 to 10000", size)
  local order = entrants(fitness)
  return function(rng)
    local best = rng:choice(order)
    for _ = 2, size do
      local rival = rng:choice(order)
      best = (fitness[rival] or 0) > (fitness[best] or 0) and rival or best
    end
    return best
  end
end

return pick
