-- Free handicap: where more stones go than there are star points.
local go = require "golua.games.go"

---How crowded a point on each of the outer lines feels on an empty board. A stone on the first line is all but useless.
local EDGE_CROWDING = { 1000, 0.6 }

---Black's stones, on the fixed points and then each on the least crowded point.
---@param size integer
---@param count integer fewer than the board has points
---@return string[]
return function(size, count)
  local pos = go.start { size = size, handicap = math.min(count, go.max_handicap(size)) }
  local stones, crowding, points = {}, {}, pos:points()
  for _, point in ipairs(points) do
    crowding[point] = EDGE_CROWDING[go.line_of(pos, point)] or 0
  end

  ---@param stone string
  local function place(stone)
    local stone_x, stone_y = pos:coordinates(stone)
    for _, point in ipairs(points) do
      local x, y = pos:coordinates(point)
      local squared = (x - stone_x) * (x - stone_x) + (y - stone_y) * (y - stone_y)
      crowding[point] = crowding[point] + 2 / (squared * squared) -- infinite at the stone itself
    end
    stones[#stones + 1] = stone
  end

  for _, point in ipairs(points) do
    if pos:at(point) then
      place(point)
    end
  end
  while #stones < count do
    local best = points[1]
    for _, point in ipairs(points) do
      if crowding[point] < crowding[best] then
        best = point
      end
    end
    place(best)
  end
  return stones
end
