-- Plays close to opposing stones (Blackman 2003, 3.9.2). Each such stone gives 1 to the points beside it,
-- and 0.5 to its diagonal neighbours.
local opponent = require("golua.games").opponent

---@param pos golua.Position
---@return golua.Advice
return function(pos)
  local values = {}
  for _, chain in ipairs(pos:chains(opponent(pos:to_play()))) do
    for _, stone in ipairs(chain.stones) do
      local x, y = pos:coordinates(stone)
      for across = -1, 1 do
        for up = -1, 1 do
          local point = pos:point(x + across, y + up)
          if point then
            values[point] = (values[point] or 0) + (across * up == 0 and 1 or 0.5)
          end
        end
      end
    end
  end
  return values
end
