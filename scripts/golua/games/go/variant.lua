-- Other rules for some games of self-play, so that a network learns to play at any komi, handicap and size.
local go = require "golua.games.go"

---Changes in size that keep a board odd or even. Larger boards are rarer, since their games cost far more.
local SIZE_CHANGES = { -4, -2, -2, -2, 2, 2, 2, 4, 4 }

---@param pos golua.Position
---@param rng golua.Rng
---@return table changes to the rules
return function(pos, rng)
  local rules, dice = pos:rules(), rng:float()
  local size = rules.size + rng:choice(SIZE_CHANGES)
  local shift = math.floor(rules.size * rng:normal()) / 2
  local komi = math.max(-1000, math.min(rules.komi + shift, 1000))
  if dice < 0.25 and size >= 5 and size <= 25 and rules.handicap < 2 then
    return { size = size }
  elseif dice > 0.8 and go.max_handicap(rules.size) > 0 then
    -- A handicap stone is worth about 14 points. White gets none, some or all of that back.
    local stones = rng:int(2, 4)
    return { handicap = stones, komi = 0.5 + rng:int(0, 14 * stones) }
  end
  return { komi = komi }
end
