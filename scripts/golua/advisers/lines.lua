-- Sorts each point by its line, counting from the edge up to five, at each of four stages of the game.
local sorting = require "golua.advisers.sorting"

local LINES, STAGES = 5, 4

return sorting(LINES * STAGES, function(pos, mark)
  local size = pos:size()
  local filled = pos:move_count() / (size * size)
  local stage = filled < 0.06 and 0 or filled < 0.2 and 1 or filled < 0.45 and 2 or 3
  for _, point in ipairs(pos:points()) do
    local x, y = pos:coordinates(point)
    mark(point, stage * LINES + math.min(x, y, size + 1 - x, size + 1 - y, LINES))
  end
end)
