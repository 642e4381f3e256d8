-- Random sampling: each blueprint meets `sample` different opponents, and all play equally often.

---@type golua.Sampling
return function(ctx)
  local count, pairs = ctx.settings.blueprints, {}
  local black, white = ctx.rng:sample(count), ctx.rng:sample(count)
  for _, shift in ipairs(ctx.rng:sample(count, math.min(ctx.settings.sample, count))) do
    for i = 1, count do
      pairs[#pairs + 1] = { black[i], white[(i + shift) % count + 1] }
    end
  end
  return pairs
end
