-- Classifies each empty point by its ring: the eight points round it. Each ring with few stones has a class
-- of its own, together with its rotations and reflections. A more crowded ring is classified by only the
-- four points that are adjacent to the move.
local classifier = require "golua.models.advisers.shipped.classifier"

local EMPTY, OWN, OPPOSING, EDGE = 0, 1, 2, 3
local FEW_STONES = 3

---The ring's places, clockwise from the north. A ring's code has two bits for each, with the north lowest.
local RING = { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 1, -1 }, { 0, -1 }, { -1, -1 }, { -1, 0 }, { -1, 1 } }
local ADJACENT_BITS, CROWDED = 0x3333, 0x10000

---@param code integer
---@param place integer from 0, and taken modulo 8
---@return integer
local function content_at(code, place)
  return code >> 2 * (place % 8) & 3
end

---A number that is the same for all the rings in one class: the least code among their eight symmetries.
---@param code integer
---@return integer
local function key_of(code)
  local stones = 0
  for place = 0, 7 do
    local content = content_at(code, place)
    if content == EDGE then
      stones = stones + 0.25 -- A point off the board counts as a quarter of a stone.
    elseif content ~= EMPTY then
      stones = stones + 1
    end
  end
  local least = math.maxinteger
  for symmetry = 0, 7 do
    local direction, turned = symmetry < 4 and 1 or -1, 0
    for place = 0, 7 do
      turned = turned | content_at(code, 2 * symmetry + direction * place) << 2 * place
    end
    if stones > FEW_STONES then
      turned = turned & ADJACENT_BITS | CROWDED
    end
    least = math.min(least, turned)
  end
  return least
end

-- The classes are numbered by listing every ring in the middle of the board, on a side and in a corner.
local class_by_key, classes = {}, 0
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
    if not class_by_key[key] then
      classes = classes + 1
      class_by_key[key] = classes
    end
  end
end

---A cache, because key_of is slow.
local class_by_code = setmetatable({}, {
  __index = function(cache, code)
    cache[code] = class_by_key[key_of(code)]
    return cache[code]
  end,
})

return classifier(classes, function(pos, mark)
  local points, size, me, grid = pos:points(), pos:size(), pos:to_play(), {}
  local width = size + 1 -- The grid has a gap after each row, so every point off the board is nil.
  for i, point in ipairs(points) do
    local cell, stone = i + (i - 1) // size, pos:at(point)
    if stone then
      grid[cell] = stone == me and OWN or OPPOSING
    else
      grid[cell] = EMPTY
    end
  end
  for i, point in ipairs(points) do
    local cell, code = i + (i - 1) // size, 0
    if grid[cell] == EMPTY then
      for place, step in ipairs(RING) do
        code = code | (grid[cell + step[1] + step[2] * width] or EDGE) << 2 * (place - 1)
      end
      mark(point, class_by_code[code])
    end
  end
end)
