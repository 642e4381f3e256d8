-- Sorts the points near each of the last two moves by the shape that they make with it.
local sorting = require "golua.advisers.sorting"

local REACH = 3
local SHAPES = (REACH + 1) * (REACH + 2) // 2 - 1

return sorting(2 * SHAPES, function(pos, mark)
  local moves = pos:history(2)
  for age = 0, #moves - 1 do
    local move = moves[#moves - age]
    if move ~= "pass" then
      local x, y = pos:coordinates(move)
      for across = -REACH, REACH do
        for up = -REACH, REACH do
          local point = pos:point(x + across, y + up)
          local long, short = math.max(math.abs(across), math.abs(up)), math.min(math.abs(across), math.abs(up))
          if point and long > 0 then
            mark(point, age * SHAPES + long * (long + 1) // 2 + short)
          end
        end
      end
    end
  end
end)
