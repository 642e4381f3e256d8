-- Classifies each point by its line, counting from the edge up to five, at each of four stages of the game.
local classifier = require "golua.models.advisers.shipped.classifier"

local LINES, STAGES = 5, 4

---@param filled number the moves so far, as a share of the board's points
---@return integer stage from 0
local function stage_of(filled)
  if filled < 0.06 then
    return 0
  elseif filled < 0.2 then
    return 1
  elseif filled < 0.45 then
    return 2
  end
  return 3
end

return classifier(LINES * STAGES, function(pos, mark)
  local size = pos:size()
  local stage = stage_of(pos:move_count() / (size * size))
  for _, point in ipairs(pos:points()) do
    local x, y = pos:coordinates(point)
    mark(point, stage * LINES + math.min(x, y, size + 1 - x, size + 1 - y, LINES))
  end
end)
