-- Sorts each empty point by the eight round it. Every arrangement of a few stones has a gene, whichever
-- way it is turned. A more crowded one is known by the four points that touch the move.
local sorting = require "golua.advisers.sorting"

local EMPTY, OWN, OPPOSING, EDGE = 0, 1, 2, 3
local FEW = 3

---Clockwise from the north. A ring's code has two bits for each.
local RING = { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 1, -1 }, { 0, -1 }, { -1, -1 }, { -1, 0 }, { -1, 1 } }

---The same for all the rings that share a gene.
---@param code integer
---@return integer
local function key_of(code)
  local least, stones = math.maxinteger, 0
  for place = 0, 7 do
    local content = code >> 2 * place & 3
    stones = stones + ((content == OWN or content == OPPOSING) and 1 or content == EDGE and 0.25 or 0)
  end
  for way = 0, 7 do
    local turned = 0
    for place = 0, 7 do
      turned = turned | (code >> 2 * ((2 * way + (way < 4 and place or -place)) % 8) & 3) << 2 * place
    end
    least = math.min(least, stones <= FEW and turned or turned & 0x3333 | 0x10000)
  end
  return least
end

---Each key's gene, found from every ring in the middle, on a side and in a corner.
local genes, count = {}, 0
for _, edge in ipairs { { places = 8, code = 0 }, { places = 5, code = 0xfc00 }, { places = 3, code = 0xffc0 } } do
  local rings = { edge.code }
  for place = 0, edge.places - 1 do
    for i = 1, #rings do
      rings[#rings + 1] = rings[i] | OWN << 2 * place
      rings[#rings + 1] = rings[i] | OPPOSING << 2 * place
    end
  end
  for _, code in ipairs(rings) do
    local key = key_of(code)
    count = count + (genes[key] and 0 or 1)
    genes[key] = genes[key] or count
  end
end

local gene_of = setmetatable({}, {
  __index = function(known, code)
    known[code] = genes[key_of(code)]
    return known[code]
  end,
})

return sorting(count, function(pos, mark)
  local points, size, me, grid = pos:points(), pos:size(), pos:to_play(), {}
  local width = size + 1
  for i, point in ipairs(points) do
    local stone = pos:at(point)
    grid[i + (i - 1) // size] = stone == me and OWN or stone and OPPOSING or EMPTY
  end
  for i, point in ipairs(points) do
    local cell, code = i + (i - 1) // size, 0
    if grid[cell] == EMPTY then
      for place, step in ipairs(RING) do
        code = code | (grid[cell + step[1] + step[2] * width] or EDGE) << 2 * (place - 1)
      end
      mark(point, gene_of[code])
    end
  end
end)
