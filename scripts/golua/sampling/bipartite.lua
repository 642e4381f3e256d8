-- Bipartite sampling: each side is dealt into teams of about `sample`, and a black team plays a white
-- one, all against all.

---@type golua.Sampling
return function(ctx)
  local count, pairs = ctx.settings.blueprints, {}
  local teams = math.max(1, count // ctx.settings.sample)
  local black, white = ctx.rng:sample(count), ctx.rng:sample(count)
  for i = 1, count do
    for j = (i - 1) % teams + 1, count, teams do
      pairs[#pairs + 1] = { black[i], white[j] }
    end
  end
  return pairs
end
