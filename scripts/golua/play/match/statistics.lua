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

---The rating difference that some games show. A clean sweep is credited with one extra draw, to keep that finite.
---@param rate number
---@param games number
---@return number
function statistics.difference(rate, games)
  if rate == 0 or rate == 1 then
    return statistics.elo((rate * games + 0.5) / (games + 1))
  end
  return statistics.elo(rate)
end

---The rate that a player expects at this rating difference.
---@param elo number
---@return number
function statistics.expected_rate(elo)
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
  local ratio = log_likelihood(counts, statistics.expected_rate(high))
    - log_likelihood(counts, statistics.expected_rate(low))
  if ratio >= SPRT_BOUND then
    return ratio, "H1"
  elseif ratio <= -SPRT_BOUND then
    return ratio, "H0"
  end
  return ratio, nil
end

---What so many entrants have scored against each other before any game.
---@param count integer
---@return number[][]
function statistics.no_points(count)
  local points = {}
  for i = 1, count do
    points[i] = {}
    for j = 1, count do
      points[i][j] = 0
    end
  end
  return points
end

---The entrants in tiers, the highest first. Nobody has scored against a higher tier, and no tier can be divided in
---that way. They are the strongly connected components of "has scored against", found by Kosaraju's algorithm.
---@param points number[][]
---@return integer[][]
local function tiers_of(points)
  local seen, placed, finished, tiers = {}, {}, {}, {}
  local function descend(i)
    seen[i] = true
    for j = 1, #points do
      if not seen[j] and points[i][j] > 0 then
        descend(j)
      end
    end
    finished[#finished + 1] = i
  end
  local function gather(i, tier)
    placed[i], tier[#tier + 1] = true, i
    for j = 1, #points do
      if not placed[j] and points[j][i] > 0 then
        gather(j, tier)
      end
    end
    return tier
  end
  for i = 1, #points do
    if not seen[i] then
      descend(i)
    end
  end
  for k = #finished, 1, -1 do
    if not placed[finished[k]] then
      tiers[#tiers + 1] = gather(finished[k], {})
    end
  end
  return tiers
end

---The games that the ratings are fitted to: those within each tier, and one match between each tier and the next. That
---is the match of the higher's weakest entrant and the lower's strongest, with an extra draw.
---@param points number[][]
---@param tiers integer[][]
---@return number[][]
local function join_tiers(points, tiers)
  local joined, above = statistics.no_points(#points), nil
  for _, tier in ipairs(tiers) do
    local within = {}
    for row, i in ipairs(tier) do
      within[row] = {}
      for column, j in ipairs(tier) do
        within[row][column], joined[i][j] = points[i][j], points[i][j]
      end
    end
    local order = core.ranking((core.ratings(within)))
    local strongest = tier[order[1]]
    if above then
      joined[above][strongest], joined[strongest][above] = points[above][strongest] + 0.5, 0.5
    end
    above = tier[order[#order]]
  end
  return joined
end

---Ratings by maximum likelihood in the model of Bradley and Terry (1952). Where some entrants have
---taken every point from the others, the gap would be infinite, and is what statistics.difference gives instead.
---@param points number[][] points[i][j] is what i scored against j
---@param anchor? integer the entrant whose rating is 0, and from whom the intervals are reckoned; by default their mean
---@return number[] ratings
---@return number[] margins half the width of each one's 95% interval
function statistics.ratings(points, anchor)
  local tiers = tiers_of(points)
  local ratings, variances = core.ratings(#tiers > 1 and join_tiers(points, tiers) or points, anchor)
  local margins = {}
  for i, variance in ipairs(variances) do
    ratings[i], margins[i] = ELO_PER_NAT * ratings[i], Z * ELO_PER_NAT * math.sqrt(variance)
  end
  return ratings, margins
end

return statistics
