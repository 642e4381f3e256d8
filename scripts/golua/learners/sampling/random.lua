-- Random sampling: each member meets `sample` different opponents, and all play equally often.
local members = require "golua.learners.sampling.members"

---@type golua.Sampling
return function(ctx)
  local count, pairings = members(ctx, "random", "sample", "rng"), {}
  local black, white = ctx.rng:sample(count), ctx.rng:sample(count)
  -- Both sides are shuffled. Each shift then gives every member one new opponent.
  for _, shift in ipairs(ctx.rng:sample(count, math.min(ctx.settings.sample, count))) do
    for i = 1, count do
      pairings[#pairings + 1] = { black[i], white[(i + shift) % count + 1] }
    end
  end
  return pairings
end
