-- Sorts each point by the liberties that its own stone would have there, and that an opposing one would.
local golua = require "golua"
local sorting = require "golua.advisers.sorting"

local MOST = 6

return sorting(MOST + MOST + 1, function(pos, mark)
  local theirs = pos:liberties_after(golua.opponent(pos:to_play()))
  for point, count in next, pos:liberties_after() do
    mark(point, math.min(count, MOST))
    mark(point, MOST + 1 + math.min(theirs[point] or 0, MOST))
  end
end)
