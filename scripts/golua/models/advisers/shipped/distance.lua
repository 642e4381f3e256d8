-- Classifies the points near each of the last two moves by their offset from that move, ignoring symmetry.
local classifier = require "golua.models.advisers.shipped.classifier"

local REACH = 3
local OFFSETS = (REACH + 1) * (REACH + 2) // 2 - 1 -- the offsets with 0 <= short <= long <= REACH, but for 0, 0

return classifier(2 * OFFSETS, function(pos, mark)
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
            mark(point, age * OFFSETS + long * (long + 1) // 2 + short)
          end
        end
      end
    end
  end
end)
