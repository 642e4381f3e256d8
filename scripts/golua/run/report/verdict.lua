-- What a run learned, in plain words, for the top of its report and the end of its output.
local repeatable = require "golua.internal.repeatable"
local statistics = require "golua.internal.statistics"
local text = require "golua.internal.text"

local verdict = {}

---@class golua.Verdict
---@field kind "short"|"nothing"|"worse"|"cycles"|"weak"|"level"|"improving"|"unknown"
---@field headline string
---@field details string[] sentences

---A difference counts only if it is significant, and at least this share of the games.
local LEAST_CHANGE = 0.05

---A score against earlier champions above which they count as beaten.
local BEATEN = 0.65

---Champions whose score against the judge is surely below this have hardly begun to play the game.
local OUTCLASSED = 0.1

---@param values number[]
---@return number
local function mean(values)
  return statistics.estimate(values).mean
end

---@param later number[]
---@param earlier number[]
---@param level? number of significance
---@return boolean
local function is_above(later, earlier, level)
  if #later < 2 or #earlier < 2 or mean(later) - mean(earlier) < LEAST_CHANGE then
    return false
  end
  return statistics.compare(later, earlier).t_p < (level or 0.05)
end

---@param share number
---@return string
local function percent(share)
  return ("%.0f%%"):format(100 * share)
end

---@param scores number[]
---@return string such as "40% (31 to 49)"
local function with_interval(scores)
  local estimate = statistics.estimate(scores)
  if not estimate.interval then
    return percent(estimate.mean)
  end
  local low, high = table.unpack(estimate.interval)
  return ("%s (%.0f to %.0f)"):format(percent(estimate.mean), 100 * math.max(0, low), 100 * math.min(1, high))
end

---Cycling is beating the champions of a little earlier, and yet not those of long before. Several gaps are tried, so
---each must pass a stricter test.
---@param found golua.Strength
---@return { gap: integer, scores: number[] }?
local function cycling_at(found)
  for _, recent in ipairs(found.distant[1] and mean(found.distant) < BEATEN and found.recent or {}) do
    if #recent.scores > 1 and mean(recent.scores) > BEATEN and is_above(recent.scores, found.distant, 0.01) then
      return recent
    end
  end
end

---@param found golua.Strength
---@return string kind
---@return string headline
local function classify(found)
  local stages = found.stages
  if not (stages and stages.first[1] and stages.middle[1] and stages.last[1]) then
    return "short", "This run is too short to show whether it learns."
  end
  local learned, judge = is_above(stages.last, stages.first), found.against[1]
  local outclassed = judge.high < OUTCLASSED and ("it still loses nearly every game to %s"):format(judge.name)
  if learned and is_above(stages.last, stages.middle) then
    local reservation = outclassed and ", but " .. outclassed or ""
    return "improving", ("This run has learned, and is still improving%s."):format(reservation)
  elseif cycling_at(found) then
    local start = learned and "This run learned at first, but now cycles" or "This run cycles"
    return "cycles", start .. ": its champions beat those just before them, but not the old ones."
  elseif learned and outclassed then
    return "weak", ("This run has learned little: %s, and has stopped gaining."):format(outclassed)
  elseif learned then
    return "level", "This run has learned, but has made no clear gain since its middle."
  elseif is_above(stages.first, stages.last) or is_above(stages.middle, stages.last) then
    return "worse", "This run has got worse against fixed opponents."
  end
  return "nothing", "This run has learned nothing that shows against fixed opponents."
end

local ADVICE = {
  short = "resume it with more generations",
  improving = "resume it with more generations",
  level = "a larger population or model, or another learner; more generations alone may add little",
  weak = "another model or learner; more generations are unlikely to help",
  cycles = "judging each player against past champions too, or against more varied opponents",
  worse = "an earlier champion, as in FILE.agent:generation=N, and check that the fitness rewards winning",
  nothing = "checking that the fitness tells better players from worse, and then more games or generations",
}

---@param kind string
---@param settings table<string, any>
---@return string
local function advice(kind, settings)
  local words = "Try next: " .. ADVICE[kind] .. "."
  if kind == "cycles" and settings.sampling and settings.sampling ~= "hall_of_fame" then
    words = words .. " --sampling hall_of_fame does the first."
  end
  return words
end

---@param found golua.Strength
---@param settings table<string, any> the run's
---@return golua.Verdict
function verdict.of_champions(found, settings)
  local kind, headline = classify(found)
  local phrases, details = {}, {}
  for i, one in ipairs(found.against) do
    phrases[i] = ("%s (%.0f to %.0f) against %s"):format(percent(one.rate), 100 * one.low, 100 * one.high, one.name)
  end
  local sentence = "At the end it scores %s, in %s against each. The ranges are 95%% intervals."
  details[1] = sentence:format(table.concat(phrases, " and "), text.count(found.against[1].games, "game"))
  if kind ~= "short" then
    local stages = assert(found.stages)
    sentence = "Against the two together, its champions score %s at the start, %s in the middle and %s near the end."
    details[2] = sentence:format(with_interval(stages.first), with_interval(stages.middle), with_interval(stages.last))
  end
  local recent = kind ~= "short" and (cycling_at(found) or found.recent[1])
  if recent and recent.scores[1] and found.distant[1] then
    sentence = "In its second half, a champion scores %s against that of %s before, and %s against much earlier ones."
    local gap = text.count(recent.gap, "generation")
    details[3] = sentence:format(with_interval(recent.scores), gap, with_interval(found.distant))
  end
  details[#details + 1] = advice(kind, settings)
  return { kind = kind, headline = headline, details = details }
end

---For a run whose champions cannot be played. Only the experiment knows whether its fitness is a fixed standard, so
---this says what the fitness did, and no more.
---@param run golua.History
---@return golua.Verdict
function verdict.of_fitness(run)
  local values = {}
  for _, value in repeatable.pairs(run.columns.best_fitness or run.columns.max_fitness or {}) do
    values[#values + 1] = value
  end
  if #values < 2 then
    return { kind = "unknown", headline = "No champion can be played here, so read the charts.", details = {} }
  end
  local half = #values // 2
  local first, earlier, later = values[1], -math.huge, -math.huge
  for i, value in ipairs(values) do
    earlier, later = i <= half and math.max(earlier, value) or earlier, math.max(later, value)
  end
  local kind, headline = "nothing", "The best fitness has not risen."
  if later / 2 - earlier / 2 > (later / 2 - first / 2) / 100 then
    kind, headline = "improving", "The best fitness has risen, and rose in the second half too."
  elseif later > first then
    kind, headline = "level", "The best fitness has risen, and has levelled off."
  end
  local figures = "It was %s at the start, at most %s by the middle, and at most %s by the end."
  figures = figures:format(text.number(first, 6), text.number(earlier, 6), text.number(later, 6))
  return { kind = kind, headline = headline, details = { figures, advice(kind, {}) } }
end

---For a terminal.
---@param found golua.Verdict
---@return string
function verdict.as_text(found)
  local lines = { found.headline }
  for i, sentence in ipairs(found.details) do
    lines[i + 1] = text.wrap(sentence, "  ")
  end
  return table.concat(lines, "\n")
end

return verdict
