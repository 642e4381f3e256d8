-- Confidence intervals, Elo ratings and the SPRT, from the results of games. A draw is half a win.
local core = require "golua.internal.core"

local statistics = {}

local Z = 1.959963984540054 -- 95% of a normal distribution lies within this many deviations
local ELO_PER_NAT = 400 / core.log(10)
local SPRT_BOUND = core.log(0.95 / 0.05)
local TOLERANCE = 1e-10

---The score interval of Wilson (1927), which stays sensible at 0% and 100%.
---@param points number
---@param games number
---@return number low
---@return number high
function statistics.interval(points, games)
  local rate, z2_per_game = points / games, Z * Z / games
  local centre = rate + z2_per_game / 2
  local half_width = math.sqrt(z2_per_game * (rate * (1 - rate) + z2_per_game / 4))
  -- At 0% and 100% the bound is given exactly, since rounding could put it out of range.
  local low = points == 0 and 0 or (centre - half_width) / (1 + z2_per_game)
  local high = points == games and 1 or (centre + half_width) / (1 + z2_per_game)
  return low, high
end

---The rating difference at which a player expects this rate; infinite at 0 and 1.
---@param rate number
---@return number
function statistics.elo(rate)
  return ELO_PER_NAT * (core.log(rate) - core.log(1 - rate))
end

---@param elo number
---@return number
local function expected_rate(elo)
  return 1 / (1 + core.exp(-elo / ELO_PER_NAT))
end

---How often each score was made, from 0 to 1 in equal steps. Single games have three counts (trinomial): lost, drawn
---and won. Pairs of games have five (pentanomial), for 0 to 2 points. A count need not be whole.
---@alias golua.ScoreCounts number[]

---@param counts golua.ScoreCounts
---@return number total
---@return number mean_score
local function summarise(counts)
  local total, sum = 0, 0
  for i, count in ipairs(counts) do
    total, sum = total + count, sum + count * (i - 1) / (#counts - 1)
  end
  return total, sum / total
end

-- Of all the distributions of scores whose mean is `rate`, the likeliest gives a score a the probability
-- p / (1 + x (a - rate)), where p is the share of the results that a has. The Lagrange multiplier x maximises
-- the concave sum of count * log(1 + x (a - rate)), between -1 / (1 - rate) and 1 / rate. If the maximum is at
-- one of those ends, what is left of the probability goes to the score 1 or 0, which was never made.

---The first two derivatives of that sum.
---@param counts golua.ScoreCounts
---@param rate number
---@param x number
---@return number slope
---@return number curvature
local function derivatives(counts, rate, x)
  local slope, curvature, steps = 0, 0, #counts - 1
  for i = 0, steps do
    local count, excess = counts[i + 1], i / steps - rate
    if count > 0 then
      local term = excess / (1 + x * excess)
      slope, curvature = slope + count * term, curvature - count * term * term
    end
  end
  return slope, curvature
end

---The multiplier for a rate, by Newton's method. A step that would leave the bracket halves it instead.
---@param counts golua.ScoreCounts
---@param rate number
---@return number
local function multiplier(counts, rate)
  local x, low, high = 0, -1 / (1 - rate), 1 / rate
  repeat
    local slope, curvature = derivatives(counts, rate, x)
    if slope == 0 then
      break
    elseif slope > 0 then
      low = x
    else
      high = x
    end
    local step = -slope / curvature
    if math.abs(step) >= TOLERANCE and not (low < x + step and x + step < high) then
      step = (low + high) / 2 - x
    end
    x = x + step
  until math.abs(step) < TOLERANCE
  return x
end

---The log-likelihood of the counts if the mean score is `rate`, less the highest that any rate gives.
---@param counts golua.ScoreCounts
---@param rate number
---@return number
local function log_likelihood(counts, rate)
  local x, sum = multiplier(counts, rate), 0
  for i, count in ipairs(counts) do
    if count > 0 then
      sum = sum - count * core.log(1 + x * ((i - 1) / (#counts - 1) - rate))
    end
  end
  return sum
end

---The lowest rate that Rao's score test does not reject. The test's statistic is total * x * (mean - rate), so it
---rejects a rate whose multiplier is above `limit`, and the slope there tells that without solving for x.
---@param counts golua.ScoreCounts
---@return number
local function lowest_rate(counts)
  local total, mean = summarise(counts)
  local rejected, kept = 0, mean
  while kept - rejected > TOLERANCE do
    local rate = (rejected + kept) / 2
    local limit = Z * Z / (total * (mean - rate))
    if limit * rate < 1 and derivatives(counts, rate, limit) > 0 then
      rejected = rate
    else
      kept = rate
    end
  end
  return rejected
end

---The 95% score interval for the mean score. With only wins and losses it is Wilson's. With many results it is the
---normal interval that fishtest gives, but it does not shrink to nothing when a few results are all alike.
---@param counts golua.ScoreCounts
---@return number low
---@return number high
function statistics.score_interval(counts)
  local opposite = {}
  for i, count in ipairs(counts) do
    opposite[#counts + 1 - i] = count
  end
  return lowest_rate(counts), 1 - lowest_rate(opposite)
end

---The generalised sequential probability ratio test between two rating differences, with both error rates at 5%.
---This is fishtest's test in logistic Elo. With only wins and losses it is that of Wald (1945).
---@param counts golua.ScoreCounts
---@param low number
---@param high number
---@return number log_likelihood_ratio
---@return ("H0"|"H1")? accepted
function statistics.sprt(counts, low, high)
  local ratio = log_likelihood(counts, expected_rate(high)) - log_likelihood(counts, expected_rate(low))
  if ratio >= SPRT_BOUND then
    return ratio, "H1"
  elseif ratio <= -SPRT_BOUND then
    return ratio, "H0"
  end
  return ratio, nil
end

---Ratings that average 0, by maximum likelihood in the model of Bradley and Terry (1952). Each pair
---is credited with one extra draw, so that a clean sweep still has a finite rating.
---@param points number[][] points[i][j] is what i scored against j
---@return number[] ratings
---@return number[] margins half the width of each one's 95% interval
function statistics.ratings(points)
  local ratings, variances = core.ratings(points)
  local margins = {}
  for i, variance in ipairs(variances) do
    ratings[i], margins[i] = ELO_PER_NAT * ratings[i], Z * ELO_PER_NAT * math.sqrt(variance)
  end
  return ratings, margins
end

return statistics
