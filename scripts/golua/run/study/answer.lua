-- Which of a study's arms is better, in plain words.
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local SIGNIFICANCE = 0.05

---A difference that never varies has no p. It counts if so many seeds agree on it.
local FEWEST_AGREEING = 3

---@param row golua.Comparison
---@return number
local function p_of(row)
  local difference = assert(row.difference)
  return difference.p or difference.count >= FEWEST_AGREEING and difference.mean ~= 0 and 0 or 1
end

---The arms that differ from the first by more than chance would give among so many (Holm 1979).
---@param compared golua.ComparedMetric
---@param significance number
---@return golua.Comparison[] above those that are better, or else higher, the furthest first
---@return golua.Comparison[] below
local function clear_differences(compared, significance)
  local tested, above, below = {}, {}, {}
  for _, row in ipairs(compared.rows) do
    tested[#tested + 1] = row.difference and row
  end
  repeatable.sort(tested, function(a, b)
    return p_of(a) < p_of(b)
  end)
  for i, row in ipairs(tested) do
    if p_of(row) >= significance / (#tested + 1 - i) then
      break
    end
    table.insert((row.difference.mean > 0) ~= (compared.about.better == "lower") and above or below, row)
  end
  for _, list in ipairs { above, below } do
    repeatable.sort(list, function(a, b)
      return math.abs(a.difference.mean) > math.abs(b.difference.mean)
    end)
  end
  return above, below
end

---The largest clear difference by one metric, if there is any.
---@param compared golua.ComparedMetric
---@param significance number
---@return string? clause
---@return golua.Comparison? row that it speaks of
local function finding(compared, significance)
  local baseline, above, below = compared.rows[1].arm, clear_differences(compared, significance)
  local row = above[1] or below[1]
  if not row then
    return nil
  end
  local relation = compared.about.better and "is clearly better" or "has a clearly higher " .. compared.what
  return ("%s %s than %s"):format(above[1] and row.arm or baseline, relation, above[1] and baseline or row.arm), row
end

---@param compared golua.ComparedMetric
---@return golua.Comparison the arm with the best mean, apart from the first
local function best_other(compared)
  local sign, best = compared.about.better == "lower" and -1 or 1, compared.rows[2]
  for i = 3, #compared.rows do
    best = sign * compared.rows[i].mean > sign * best.mean and compared.rows[i] or best
  end
  return best
end

---@param compared golua.ComparedMetric
---@param row golua.Comparison
---@return string?
local function describe_difference(compared, row)
  for i, other in ipairs(compared.rows) do
    if other == row and row.difference then
      local words, seeds = "The %s of %s, less that of %s, is %s over %s.", text.count(row.difference.count, "seed")
      return words:format(compared.what, row.arm, compared.rows[1].arm, compared.cells[i + 1][4], seeds)
    end
  end
end

---@param compared golua.ComparedMetric
---@return string
local function count_differences(compared)
  local better, above, below = compared.about.better, clear_differences(compared, SIGNIFICANCE)
  local words = "Allowing for %d comparisons with %s, %d came out clearly %s and %d clearly %s."
  local up, down = better and "better" or "higher", better and "worse" or "lower"
  return words:format(#compared.rows - 1, compared.rows[1].arm, #above, up, #below, down)
end

---The first metric decides. If it shows nothing, the others may, by a test that allows for their number.
---@param metrics golua.ComparedMetric[]
---@return golua.Verdict
local function compare_arms(metrics)
  local first = metrics[1]
  local rows, clause, row = first.rows, finding(first, SIGNIFICANCE)
  local details = { describe_difference(first, row or best_other(first)) }
  if rows[1].count == 1 then
    return { kind = "unknown", headline = "One seed cannot show which arm is better.", details = details }
  end
  details[#details + 1] = rows[3] and count_differences(first)
  if clause then
    return { kind = "level", headline = clause .. ".", details = details }
  end
  for i = 2, #metrics do
    local other = metrics[i].rows[2] and finding(metrics[i], SIGNIFICANCE / #metrics)
    if other and (metrics[i].about.better or not first.about.better) then
      clause = clause or ("By %s, though, %s."):format(metrics[i].what, other)
    end
  end
  details[#details + 1] = clause or "That does not show that they are equal. More seeds may tell them apart."
  local headline = ("No arm clearly differs from %s in %s."):format(rows[1].arm, first.what)
  if not rows[3] then
    headline = ("Neither arm is clearly %s in %s."):format(first.about.better and "better" or "higher", first.what)
  end
  return { kind = "unknown", headline = headline, details = details }
end

---@param metrics golua.ComparedMetric[]
---@param unfinished boolean
---@return golua.Verdict
return function(metrics, unfinished)
  local first, answer = metrics[1], { kind = "unknown", headline = "The arms share no metric.", details = {} }
  if first and first.early then
    answer.headline = ("These runs are too short to judge: %s was last measured at generation %d."):format(
      first.metric,
      first.early
    )
    answer.details = { "Give them more generations, or a smaller --monitor-every." }
  elseif first and first.rows[2] then
    answer = compare_arms(metrics)
    answer.headline = (unfinished and "So far: " or "") .. answer.headline
  elseif unfinished then
    answer.headline = "Too few runs have finished to compare the arms."
  elseif first then
    local row, moved = first.rows[1], "has not clearly changed"
    if row.p and row.p < SIGNIFICANCE then
      moved = row.mean > 0 and "has clearly risen" or "has clearly fallen"
    end
    answer.details[1] = first.what ~= first.metric and ("So %s %s."):format(first.metric, moved) or nil
    local seeds = text.count(first.rows[1].count, "seed")
    answer.headline = ("The mean %s of %s is %s over %s."):format(
      first.what,
      first.rows[1].arm,
      first.cells[2][3],
      seeds
    )
  end
  return answer
end
