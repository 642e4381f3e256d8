-- Fitness from the points scored.
local matrix = require "golua.learners.fitness.matrix"

local score = {}

---@param scores (number|false)[][]
---@return number[]
local function row_means(scores)
  local means = {}
  for i, row in ipairs(scores) do
    means[i] = matrix.row_mean(row)
  end
  return means
end

---The mean points of each row's games.
---@type golua.Fitness
function score.mean(_, ctx)
  return row_means(matrix.expect_scores(ctx).scores)
end

---The mean points, counting a lost game as 0. It is the fitness against a fixed opponent in Zela (2013, 5.13.1).
---@type golua.Fitness
function score.unbeaten(results, ctx)
  local scores = matrix.expect_scores(ctx).scores
  return row_means(matrix.map(results, function(result, i, j)
    return result == -1 and 0 or scores[i][j] --[[@as number]]
  end))
end

return score
