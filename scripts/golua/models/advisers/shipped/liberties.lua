-- Classifies each legal move twice: by the liberties that the player's stone would have there (1 to 6), and
-- by those that an opposing stone would have (0 to 6).
local classifier = require "golua.models.advisers.shipped.classifier"
local opponent = require("golua.games").opponent

local MOST = 6

return classifier(MOST + MOST + 1, function(pos, mark)
  local theirs = pos:liberties_after(opponent(pos:to_play()))
  for point, count in next, pos:liberties_after() do
    mark(point, math.min(count, MOST))
    mark(point, MOST + 1 + math.min(theirs[point] or 0, MOST))
  end
end)
