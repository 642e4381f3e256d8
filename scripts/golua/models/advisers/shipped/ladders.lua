-- Classifies the moves that catch stones in a ladder, and those that save stones from atari. Each has a class
-- for each side, and for whether one stone or more is at stake.
local classifier = require "golua.models.advisers.shipped.classifier"
local opponent = require("golua.games").opponent

return classifier(8, function(pos, mark)
  local own_catches, own_escapes = pos:ladders()
  local their_catches, their_escapes = pos:ladders(opponent(pos:to_play()))
  for kind, moves in ipairs { own_catches, own_escapes, their_catches, their_escapes } do
    for point, stones in next, moves do
      mark(point, 2 * kind - (stones > 1 and 0 or 1))
    end
  end
end)
