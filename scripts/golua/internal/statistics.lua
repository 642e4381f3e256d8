-- Confidence intervals and tests for small samples, such as one value for each seed. Only golua's own exp
-- and log are used, so the figures are the same on every machine. A figure that overflows is infinite or NaN.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"

local statistics = {}

---The logarithm of the gamma function, by Stirling's series once x is large enough for it.
---@param x number
---@return number
local function log_gamma(x)
  local product = 1.0
  while x < 15 do
    product, x = product * x, x + 1
  end
  local r = 1 / (x * x)
  local series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / x
  return (x - 0.5) * core.log(x) - x + 0.5 * core.log(2 * math.pi) + series - core.log(product)
end

---The regularised incomplete beta function, by its continued fraction, evaluated from the last term back.
---@param x number
---@param a number
---@param b number
---@return number
local function beta(x, a, b)
  if not (x > 0 and x < 1) then
    return x -- 0, 1 or NaN
  elseif x > (a + 1) / (a + b + 2) then
    return 1 - beta(1 - x, b, a)
  end
  local tail = 1.0
  for m = 50 + math.ceil(5 * math.sqrt(a + b)), 0, -1 do
    tail = 1 - (a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)) / tail
    if m > 0 then
      tail = 1 + m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)) / tail
    end
  end
  local front = a * core.log(x) + b * core.log(1 - x) + log_gamma(a + b) - log_gamma(a) - log_gamma(b)
  return core.exp(front) / a / tail
end

---The two-sided p-value of `t` under Student's distribution with so many degrees of freedom.
---@param t number
---@param freedom number
---@return number
local function two_tails(t, freedom)
  return beta(freedom / (freedom + t * t), freedom / 2, 0.5)
end

---The t whose two-sided p-value is 0.05, found by bisection.
---@param freedom number
---@return number
local function critical_t(freedom)
  local low, high = 0.0, 16.0
  for _ = 1, 50 do
    local middle = (low + high) / 2
    if two_tails(middle, freedom) > 0.05 then
      low = middle
    else
      high = middle
    end
  end
  return low
end

---A sample's mean. `deviation` needs at least two values, and `interval` and `p` need values that differ.
---@class golua.Estimate
---@field count integer
---@field mean number
---@field deviation? number
---@field interval? number[] the 95% confidence interval of the mean
---@field p? number the two-sided p-value of Student's t-test that the mean is 0

---@param values number[]
---@return golua.Estimate
function statistics.estimate(values)
  errors.expect(type(values) == "table" and #values > 0, "values", "a list of numbers", values)
  local count, sum, squares = #values, 0.0, 0.0
  for i = 1, count do
    errors.expect(errors.is_finite(values[i]), "values", "finite numbers", values[i])
    sum = sum + ((values[i] + 0.0) - values[1]) -- offset, so that equal values give a variance of exactly 0
  end
  local mean = values[1] + sum / count
  if count == 1 then
    return { count = 1, mean = mean }
  end
  for _, value in ipairs(values) do
    squares = squares + (value - mean) * (value - mean)
  end
  local deviation = math.sqrt(squares / (count - 1))
  if deviation == 0 then
    return { count = count, mean = mean, deviation = 0 }
  end
  local standard_error = deviation / math.sqrt(count)
  local half = critical_t(count - 1) * standard_error
  return {
    count = count,
    mean = mean,
    deviation = deviation,
    interval = { mean - half, mean + half },
    p = two_tails(mean / standard_error, count - 1),
  }
end

---The estimate for the differences a[i] - b[i]: the paired t-test.
---@param a number[]
---@param b number[]
---@return golua.Estimate
function statistics.paired(a, b)
  errors.expect(type(a) == "table", "a", "a list of numbers", a)
  errors.expect(type(b) == "table" and #b == #a, "b", "a list as long as a", b)
  local differences = {}
  for i = 1, #a do
    errors.expect(type(a[i]) == "number" and type(b[i]) == "number", "a and b", "lists of numbers", a[i] and b[i])
    differences[i] = (a[i] + 0.0) - b[i] -- as floats, which do not wrap round
  end
  return statistics.estimate(differences)
end

---@class golua.TwoSamples
---@field f number the first variance over the second
---@field f_p number the two-sided p-value of the F-test that the variances are equal
---@field equal_variances boolean f_p is 0.05 or more, so the t-test pools them; otherwise it is Welch's
---@field t number
---@field freedom number the t-test's degrees of freedom
---@field t_p number the two-sided p-value of the t-test that the means are equal

---Compares two independent samples. If neither has any variance, t is 0 for equal means and infinite
---otherwise.
---@param a number[]
---@param b number[]
---@return golua.TwoSamples
function statistics.compare(a, b)
  errors.expect(type(a) == "table" and #a > 1, "a", "a list of two numbers or more", a)
  errors.expect(type(b) == "table" and #b > 1, "b", "a list of two numbers or more", b)
  local x, y = statistics.estimate(a), statistics.estimate(b)
  local n, m, larger = x.count - 1, y.count - 1, math.max(x.deviation, y.deviation)
  local u, v, p = 1, 1, 1 -- u and v are the two variances, as shares of the larger.
  if x.deviation ~= 0 or y.deviation ~= 0 then
    u, v = x.deviation / larger, y.deviation / larger
    u, v = u * u, v * v
    local tail = math.min(beta(n * u / (n * u + m * v), n / 2, m / 2), beta(m * v / (n * u + m * v), m / 2, n / 2))
    p = math.min(2 * tail, 1)
  end
  local result = { f = u / v, f_p = p, equal_variances = p >= 0.05, freedom = n + m }
  local variance = (n * u + m * v) / (n + m) * (1 / x.count + 1 / y.count)
  if not result.equal_variances then
    u, v = u / x.count, v / y.count
    variance, result.freedom = u + v, (u + v) * (u + v) / (u * u / n + v * v / m)
  end
  result.t = x.mean == y.mean and 0 or (x.mean - y.mean) / (larger * math.sqrt(variance))
  result.t_p = two_tails(result.t, result.freedom)
  return result
end

return statistics
