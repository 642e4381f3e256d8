-- Completes a tiger's mouth: three stones round an empty point whose fourth side is open (Blackman 2003,
-- 3.9.5).
local patterns = require "golua.games.go.patterns"

local MOUTHS = patterns {
  [[? X ?
    X . *
    ? . ?]],
  [[? * ?
    X . X
    ? . ?]],
}

---@param pos golua.Position
---@return golua.Advice
return function(pos)
  local values = {}
  for _, point in ipairs((pos:match(MOUTHS))) do
    values[point] = 1
  end
  return values
end
