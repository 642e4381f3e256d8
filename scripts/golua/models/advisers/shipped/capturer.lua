-- Fills the liberties of opposing chains that have one or two, whatever becomes of its own stone
-- (Blackman 2003, 3.9.4). A chain's only liberty is worth 1. If it has two, each is worth 0.5.
local opponent = require("golua.games").opponent

---@param pos golua.Position
---@return golua.Advice
return function(pos)
  local values = {}
  for _, chain in ipairs(pos:chains(opponent(pos:to_play()), 2)) do
    for _, liberty in ipairs(chain.liberties) do
      values[liberty] = (values[liberty] or 0) + 1 / #chain.liberties
    end
  end
  return values
end
