-- Hall-of-fame sampling (Rosin and Belew 1997; Zela 2013, 3.10.4). Half of a panel of opponents is drawn
-- from all the other side's past champions, so that a population does not forget how to beat them. The
-- rest is drawn from the other side's present members.
local members = require "golua.learners.sampling.members"
local opponent = require("golua.games").opponent

---@type golua.Sampling
return function(ctx)
  local count = members(ctx, "hall_of_fame", "sample", "rng generation champion")
  local size, panels = (ctx.settings.sample + 1) // 2, {}
  local past = math.min(size // 2, ctx.generation - 1)
  for _, colour in ipairs { "black", "white" } do
    ---@type golua.Opponents
    local panel = ctx.rng:sample(count, math.min(size - past, count))
    for _, generation in ipairs(ctx.rng:sample(ctx.generation - 1, past)) do
      panel[#panel + 1] = ctx:champion(generation, opponent(colour))
    end
    panels[colour] = panel
  end
  return panels
end
