-- The usual fitness of golua.coevolve_model: the mean reward of a member's games. A reward mixes the result with the
-- lead in points, which is squashed to between -1 and 1. A lead says more than a result, and so is less noisy.
local matrix = require "golua.learners.fitness.matrix"
local sparse = require "golua.internal.sparse"

---A lead of this share of the full score earns half of the most that a lead can.
local HALF_LEAD = 0.25

---@type golua.Fitness
return function(results, given)
  local ctx, fitness = matrix.expect_scores(given), {}
  local margin, scale = ctx.settings.margin, HALF_LEAD * ctx.full_score
  for i, row in ipairs(results) do
    local sum, played = 0.0, 0
    for _, j in ipairs(sparse.columns(row)) do
      if row[j] then
        local lead = ctx.scores[i][j] - ctx.opponent_scores[i][j]
        sum, played = sum + (1 - margin) * row[j], played + 1
        if lead ~= 0 then
          sum = sum + margin * lead / (math.abs(lead) + scale)
        end
      end
    end
    fitness[i] = sum / math.max(played, 1)
  end
  return fitness
end
