-- Classifies the liberties of chains that have at most three. There is a class for each combination of: the
-- chain's side, its liberties, whether it has more than one stone, and whether the last move made or touched it.
local classifier = require "golua.models.advisers.shipped.classifier"

return classifier(2 * 3 * 2 * 2, function(pos, mark)
  local last, near_last = pos:history(1)[1], {}
  if last and last ~= "pass" then
    near_last[last] = true
    for _, point in ipairs(pos:neighbours(last)) do
      near_last[point] = true
    end
  end
  for _, chain in ipairs(pos:chains(nil, 3)) do
    local touched = 0
    for _, stone in ipairs(chain.stones) do
      if near_last[stone] then
        touched = 1
      end
    end
    local side = chain.colour == pos:to_play() and 0 or 1
    local large = #chain.stones > 1 and 1 or 0
    local class = 1 + 12 * side + 4 * (#chain.liberties - 1) + 2 * large + touched
    for _, liberty in ipairs(chain.liberties) do
      mark(liberty, class)
    end
  end
end)
