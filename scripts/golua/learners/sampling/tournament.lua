-- Tournament sampling (Angeline and Pollack 1993, as Zela 2013 gives it in 3.10.6). The members play in
-- small groups, and the better half of each side go on to the next round. Those left at the end are the
-- panel of opponents for the other side.
local members = require "golua.learners.sampling.members"
local ranking = require("golua.internal.core").ranking

local GROUP_SIZE = 4

---@param entrants table<golua.Colour, integer[]> the members that are still in the tournament
---@param ctx golua.Context
---@return table<golua.Colour, number[]> means each entrant's mean result
local function play_round(entrants, ctx)
  local count, indices, pairings = #entrants.black, {}, {}
  local groups = math.max(1, count // GROUP_SIZE)
  -- Entrants i and j are in the same group if they are equal modulo the number of groups.
  for i = 1, count do
    for j = (i - 1) % groups + 1, count, groups do
      indices[#indices + 1] = { i, j }
      pairings[#pairings + 1] = { entrants.black[i], entrants.white[j] }
    end
  end
  local means = { black = {}, white = {} }
  for k, result in ipairs(ctx.play(pairings)) do
    local i, j = table.unpack(indices[k])
    local group_size = (count - (i - 1) % groups - 1) // groups + 1
    means.black[i] = (means.black[i] or 0) + result / group_size
    means.white[j] = (means.white[j] or 0) - result / group_size
  end
  return means
end

---@type golua.Sampling
return function(ctx)
  local count = members(ctx, "tournament", "sample", "rng play")
  local panel_size = (ctx.settings.sample + 1) // 2
  local entrants = { black = ctx.rng:sample(count), white = ctx.rng:sample(count) }
  while #entrants.black > panel_size do
    local means, kept = play_round(entrants, ctx), math.max(panel_size, #entrants.black // 2)
    for _, colour in ipairs { "black", "white" } do
      -- The survivors are shuffled, so that the next round's groups are random.
      local order, survivors = ranking(means[colour]), {}
      for i, rank in ipairs(ctx.rng:sample(kept)) do
        survivors[i] = entrants[colour][order[rank]]
      end
      entrants[colour] = survivors
    end
  end
  return { black = entrants.white, white = entrants.black }
end
