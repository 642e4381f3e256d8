-- Marks the liberties of chains that are short of them. It has a gene for each side, for one, two or
-- three liberties, for one stone or more, and for whether the last move has just made or touched the chain.
local sorting = require "golua.advisers.sorting"

return sorting(2 * 3 * 2 * 2, function(pos, mark)
  local last, fresh = pos:history(1)[1], {}
  if last and last ~= "pass" then
    fresh[last] = true
    for _, point in ipairs(pos:neighbours(last)) do
      fresh[point] = true
    end
  end
  for _, chain in ipairs(pos:chains(nil, 3)) do
    local touched = 0
    for _, stone in ipairs(chain.stones) do
      touched = fresh[stone] and 1 or touched
    end
    local kind = (chain.colour == pos:to_play() and 0 or 3) + #chain.liberties - 1
    for _, liberty in ipairs(chain.liberties) do
      mark(liberty, 1 + 4 * kind + (#chain.stones > 1 and 2 or 0) + touched)
    end
  end
end)
