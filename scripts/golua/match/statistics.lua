-- What a tally of games says about strength. A draw is half a win.
local core = require "golua.internal.core"

local statistics = {}

local Z = 1.959963984540054 -- 95% of a normal distribution lies within this many deviations
local ELO_PER_NAT = 400 / core.log(10)

---The score interval of Wilson (1927), which stays sensible at 0% and 100%.
---@param points number
---@param games integer
---@return number low
---@return number high
function statistics.interval(points, games)
  local rate, pull = points / games, Z * Z / games
  local centre, half = rate + pull / 2, math.sqrt(pull * (rate * (1 - rate) + pull / 4))
  return points == 0 and 0 or (centre - half) / (1 + pull), points == games and 1 or (centre + half) / (1 + pull)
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

---The sequential test of Wald (1945) between two rating differences, with 5% errors either way.
---@param points number
---@param games integer
---@param low number
---@param high number
---@return number log_likelihood_ratio
---@return ("H0"|"H1")? accepted
function statistics.sprt(points, games, low, high)
  local p0, p1, bound = expected_rate(low), expected_rate(high), core.log(0.95 / 0.05)
  local ratio = points * core.log(p1 / p0) + (games - points) * core.log((1 - p1) / (1 - p0))
  return ratio, ratio >= bound and "H1" or ratio <= -bound and "H0" or nil
end

---Gauss-Jordan elimination, without pivoting: the matrices here are positive definite.
---@param matrix number[][] destroyed
---@return number[][]
local function invert(matrix)
  for k, pivot_row in ipairs(matrix) do
    local pivot = pivot_row[k]
    pivot_row[k] = 1
    for j = 1, #matrix do
      pivot_row[j] = pivot_row[j] / pivot
    end
    for i, row in ipairs(matrix) do
      local factor = i ~= k and row[k] or 0
      row[k] = i ~= k and 0 or row[k]
      for j = 1, #matrix do
        row[j] = row[j] - factor * pivot_row[j]
      end
    end
  end
  return matrix
end

---Ratings that average 0, by maximum likelihood in the model of Bradley and Terry (1952). Each pair
---is credited with one extra draw, so that a clean sweep still has a finite rating.
---@param points number[][] points[i][j] is what i scored against j
---@return number[] ratings
---@return number[] margins half the width of each one's 95% interval
function statistics.ratings(points)
  local count, ratings, covariance = #points, {}, {}
  for i = 1, count do
    ratings[i] = 0
  end
  for _ = 1, 50 do -- Newton's method
    local information, gradient = {}, {}
    for i = 1, count do
      -- Adding 1 / count everywhere pins the mean, which the games say nothing about.
      local row, total = {}, 0
      gradient[i] = 0
      for j = 1, count do
        local games = i ~= j and points[i][j] + points[j][i] + 1 or 0
        local rate = expected_rate(ratings[i] - ratings[j])
        gradient[i] = gradient[i] + (i ~= j and points[i][j] + 0.5 - games * rate or 0)
        row[j], total = 1 / count - games * rate * (1 - rate), total + games * rate * (1 - rate)
      end
      row[i] = row[i] + total
      information[i] = row
    end
    covariance = invert(information)
    for i = 1, count do
      for j = 1, count do
        ratings[i] = ratings[i] + ELO_PER_NAT * covariance[i][j] * gradient[j]
      end
    end
  end
  local margins = {}
  for i = 1, count do
    margins[i] = Z * ELO_PER_NAT * math.sqrt(covariance[i][i] - 1 / count)
  end
  return ratings, margins
end

return statistics
