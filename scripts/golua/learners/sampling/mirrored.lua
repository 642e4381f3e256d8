-- Mirrored pairs: members 2n - 1 and 2n play each other, with each colour from the same opening. In an evolution
-- strategy they are opposite perturbations, so a pair's games measure just the difference that it learns from.
local members = require "golua.learners.sampling.members"

---@param ctx golua.Context
---@param games? integer for each pair; by default two for each of the setting `openings`, or else two
---@return integer[][]
return function(ctx, games)
  local count, pairings, opening = members(ctx, "mirrored", "", ""), {}, 0
  local openings = ctx.settings and ctx.settings.openings or 1
  for first = 1, count - 1, 2 do
    for game = 1, games or (2 * openings) do
      local swap = (game + 1) % 2
      opening = opening + 1 - swap
      pairings[#pairings + 1] = { first + swap, first + 1 - swap, opening }
    end
  end
  return pairings
end
