-- Pareto layers (Ficici and Pollack 2001; Zela 2013, eq. 3.19). Each opponent is an objective. The first
-- layer is the players whom nobody dominates. The second is those whom only the first dominates, and so on.
local columns = require("golua.learners.results").columns
local tally = require("golua.learners.results").tally

---Rows that are all alike, and so are in one layer.
---@class golua.ParetoGroup
---@field row golua.Row
---@field members integer[]
---@field dominated integer[] the groups that it dominates
---@field dominators integer how many rows dominate it, of those that have no layer yet

---A set of groups, in words of 64 bits. Words of 0 are left out.
---@alias golua.GroupSet table<integer, integer>

local PLACE_OF_BIT = {}
for place = 0, 63 do
  PLACE_OF_BIT[1 << place] = place
end

---@param results golua.Matrix
---@return golua.ParetoGroup[]
local function group_rows(results)
  local groups, by_games = {}, {}
  for i, row in ipairs(results) do
    local games = {}
    for _, j in ipairs(columns(row)) do
      if row[j] then
        games[#games + 1] = string.pack("i4b", j, row[j])
      end
    end
    local key = table.concat(games)
    if not by_games[key] then
      by_games[key] = { row = row, members = {}, dominated = {}, dominators = 0 }
      groups[#groups + 1] = by_games[key]
    end
    table.insert(by_games[key].members, i)
  end
  return groups
end

---@param groups golua.ParetoGroup[]
---@return table<integer, table<integer, golua.GroupSet>> sets by opponent and result, the groups that had that result
local function sets_by_opponent(groups)
  local sets = {}
  for number, group in ipairs(groups) do
    for _, j in ipairs(columns(group.row)) do
      if group.row[j] then
        sets[j] = sets[j] or { [-1] = {}, [0] = {}, [1] = {} }
        local set = sets[j][group.row[j]]
        set[number // 64] = (set[number // 64] or 0) | 1 << number % 64
      end
    end
  end
  return sets
end

---One row dominates another if it did at least as well against every opponent that both met, and better against one.
---Only groups that have an opponent in common are compared.
---@param groups golua.ParetoGroup[]
local function compare(groups)
  local sets = sets_by_opponent(groups)
  for _, group in ipairs(groups) do
    local worse, better = {}, {} -- the groups that did so against some opponent
    for _, j in ipairs(columns(group.row)) do
      local own = group.row[j]
      for result = -1, 1 do
        if own and result ~= own then
          local union = result < own and worse or better
          for word, bits in next, sets[j][result] do
            union[word] = (union[word] or 0) | bits
          end
        end
      end
    end
    for word, candidates in next, worse do
      local bits = candidates & ~(better[word] or 0)
      while bits ~= 0 do
        local number = 64 * word + PLACE_OF_BIT[bits & -bits]
        table.insert(group.dominated, number)
        groups[number].dominators, bits = groups[number].dominators + #group.members, bits & bits - 1
      end
    end
  end
end

---Fitness is 0 for the first layer, -1 for the second, and so on. When some games were not played, dominance can form
---a cycle. So a layer is the rows with the fewest dominators, even if that is more than none.
---@type golua.Fitness
return function(results)
  tally(results) -- which checks them
  local groups = group_rows(results)
  compare(groups)

  -- waiting[n] is the set of groups that have n dominators and no layer yet.
  local waiting, fewest = {}, 0
  local function enter(group)
    waiting[group.dominators] = waiting[group.dominators] or {}
    waiting[group.dominators][group], fewest = true, math.min(fewest, group.dominators)
  end
  for _, group in ipairs(groups) do
    enter(group)
  end

  local fitness, remaining, depth = {}, #groups, 0
  while remaining > 0 do
    while not (waiting[fewest] and next(waiting[fewest])) do
      fewest = fewest + 1
    end
    local layer = waiting[fewest]
    waiting[fewest] = nil
    for group in next, layer do
      for _, i in ipairs(group.members) do
        fitness[i] = -depth
      end
      for _, number in ipairs(group.dominated) do
        local below = groups[number]
        if not (layer[below] or fitness[below.members[1]]) then
          waiting[below.dominators][below] = nil
          below.dominators = below.dominators - #group.members
          enter(below)
        end
      end
      remaining = remaining - 1
    end
    depth = depth + 1
  end
  return table.move(fitness, 1, #results, 1, {})
end
