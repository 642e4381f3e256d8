-- Mixed fitness (Zela 2013, eq. 5.10 and 5.11): chi times competitive fitness sharing, plus alpha times
-- either the share of games won or the mean share of the full score.
local matrix = require "golua.learners.fitness.matrix"
local sharing = require "golua.learners.fitness.sharing"

---Returns a matrix of each game's payoff, and the largest payoff that is possible.
---@alias golua.Payoffs fun(results: golua.Results, ctx: golua.Context): table, number

---@type golua.Payoffs
local function wins(results)
  local won = matrix.map(results, function(result)
    return result == 1 and 1 or 0
  end)
  return won, 1
end

---A ctx that the caller has made may give the side of a square board in place of the full score.
---@type golua.Payoffs
local function points(_, ctx)
  return ctx.scores, ctx.full_score or ctx.settings.size * ctx.settings.size
end

---@param fitness_sharing golua.Fitness
---@param payoffs golua.Payoffs
---@return golua.Fitness
local function mix(fitness_sharing, payoffs)
  return function(results, given)
    local ctx = matrix.expect_scores(given)
    local chi, alpha = ctx.settings.chi, ctx.settings.alpha
    local fitness, sharing_credit = fitness_sharing(results, ctx)
    ---@cast sharing_credit -?
    local payoff, largest = payoffs(results, ctx)
    local played = {}
    for i = 1, #fitness do
      local mean
      mean, played[i] = matrix.row_mean(payoff[i])
      fitness[i] = chi * fitness[i] + alpha * mean / largest
    end
    local function credit(i, j)
      if not payoff[i][j] then
        return 0
      end
      return chi * sharing_credit[i][j] + alpha * payoff[i][j] / largest / played[i]
    end
    return fitness, matrix.lazy(results, credit)
  end
end

return {
  cfs_wins = mix(sharing.cfs, wins),
  cfsa_wins = mix(sharing.cfsa, wins),
  cfs_score = mix(sharing.cfs, points),
  cfsa_score = mix(sharing.cfsa, points),
}
