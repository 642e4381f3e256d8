-- Bipartite sampling: each side is split at random into teams of about `sample` members. Each black team
-- plays one white team, all against all.
local members = require "golua.learners.sampling.members"

---@type golua.Sampling
return function(ctx)
  local count, pairings = members(ctx, "bipartite", "sample", "rng"), {}
  local teams = math.max(1, count // ctx.settings.sample)
  local black, white = ctx.rng:sample(count), ctx.rng:sample(count)
  for i = 1, count do
    for j = (i - 1) % teams + 1, count, teams do
      pairings[#pairings + 1] = { black[i], white[j] }
    end
  end
  return pairings
end
