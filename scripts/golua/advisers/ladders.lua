-- Marks the moves that catch stones in a ladder and those that save some from atari, for each side, and
-- for one stone or more.
local golua = require "golua"
local sorting = require "golua.advisers.sorting"

return sorting(8, function(pos, mark)
  local own_catches, own_escapes = pos:ladders()
  for kind, moves in ipairs { own_catches, own_escapes, pos:ladders(golua.opponent(pos:to_play())) } do
    for point, stones in next, moves do
      mark(point, 2 * kind - (stones > 1 and 0 or 1))
    end
  end
end)
