-- The hall of fame (Rosin and Belew 1997; Zela 2013, 3.10.4). Half of a panel is drawn from all the
-- other side's past champions, so that what beat them is not forgotten, and the rest from its present
-- blueprints.
local golua = require "golua"

---@type golua.Sampling
return function(ctx)
  local size, count, panels = (ctx.settings.sample + 1) // 2, ctx.settings.blueprints, {}
  local past = math.min(size // 2, ctx.generation - 1)
  for _, colour in ipairs { "black", "white" } do
    ---@type golua.Panel
    local panel = ctx.rng:sample(count, math.min(size - past, count))
    for _, generation in ipairs(ctx.rng:sample(ctx.generation - 1, past)) do
      panel[#panel + 1] = ctx:champion(generation, golua.opponent(colour))
    end
    panels[colour] = panel
  end
  return panels
end
