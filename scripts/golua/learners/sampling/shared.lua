-- Shared sampling (Rosin and Belew 1997; Zela 2013, algorithm 1). The panel of opponents is picked greedily
-- from the other side's last generation. Each new member is the one that does best against the players
-- whom the panel so far has seldom beaten.
local columns = require("golua.learners.results").columns
local members = require "golua.learners.sampling.members"
local opponent = require("golua.games").opponent

---@param results golua.Matrix
---@param size integer
---@return integer[] rows
local function pick_rows(results, size)
  local times_beaten, taken, rows = {}, {}, {}
  while #rows < math.min(size, #results) do
    local best, best_value = 0, -1
    for i, row in ipairs(results) do
      if not taken[i] then
        local value = 0
        for _, j in ipairs(columns(row)) do
          if row[j] == 1 then
            value = value + 1 / (1 + (times_beaten[j] or 0))
          end
        end
        if value > best_value then
          best, best_value = i, value
        end
      end
    end
    rows[#rows + 1], taken[best] = best, true
    for j, result in ipairs(results[best]) do
      if result == 1 then
        times_beaten[j] = (times_beaten[j] or 0) + 1
      end
    end
  end
  return rows
end

---@type golua.Sampling
return function(ctx)
  local count = members(ctx, "shared", "sample", "rng previous")
  local settings, panels = ctx.settings, {}
  local size = math.min((settings.sample + 1) // 2, count)
  for _, colour in ipairs { "black", "white" } do
    local previous = ctx.previous[opponent(colour)]
    if previous then
      panels[colour] = {}
      for k, row in ipairs(pick_rows(previous.results, size)) do
        panels[colour][k] = previous.population:agent(row, { spare_eyes = settings.spare_eyes })
      end
    else
      panels[colour] = ctx.rng:sample(count, size)
    end
  end
  return panels
end
