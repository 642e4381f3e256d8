-- Shared sampling (Rosin and Belew 1997; Zela 2013, algorithm 1). The panel is picked from the other
-- side's last generation, each member for beating those whom the panel so far does not.
local golua = require "golua"

---@param results golua.Results
---@param size integer
---@return integer[] rows
local function pick(results, size)
  local beaten, taken, rows = {}, {}, {}
  while #rows < math.min(size, #results) do
    local best, most = 0, -1
    for i, row in ipairs(results) do
      local worth = taken[i] and -1 or 0
      for j = 1, taken[i] and 0 or #row do
        worth = worth + (row[j] == 1 and 1 / (1 + (beaten[j] or 0)) or 0)
      end
      if worth > most then
        best, most = i, worth
      end
    end
    rows[#rows + 1], taken[best] = best, true
    for j, result in ipairs(results[best]) do
      beaten[j] = (beaten[j] or 0) + (result == 1 and 1 or 0)
    end
  end
  return rows
end

---@type golua.Sampling
return function(ctx)
  local size, panels = math.min((ctx.settings.sample + 1) // 2, ctx.settings.blueprints), {}
  for _, colour in ipairs { "black", "white" } do
    local last = ctx.previous[golua.opponent(colour)]
    panels[colour] = last and pick(last.results, size) or ctx.rng:sample(ctx.settings.blueprints, size)
    for k, row in ipairs(last and panels[colour] or {}) do
      panels[colour][k] = last.population:agent(row, { spare_eyes = ctx.settings.spare_eyes })
    end
  end
  return panels
end
