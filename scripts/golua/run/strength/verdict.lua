-- What a run learned, in plain words, for the top of its report and the end of its output.
local repeatable = require "golua.internal.repeatable"
local statistics = require "golua.internal.statistics"
local text = require "golua.internal.text"

local verdict = {}

---@class golua.Verdict
---@field kind "short"|"nothing"|"worse"|"cycles"|"weak"|"level"|"improving"|"stopped"|"unknown"
---@field headline string
---@field details string[] sentences

---Champions whose score against the judge is surely below this have hardly begun to play the game.
local OUTCLASSED = 0.1

local STOPPED = "It was ended by its `stop`."

local TOO_SHORT = "This run is too short to show whether it learns."

---@param change golua.Shift
---@return -1|0|1
local function counted(change)
  return change.by_luck and 0 or change.sign
end

---@param found golua.Strength
---@return string kind
---@return string headline
local function classify(found)
  if not (found.since_start and found.since_middle) then
    local learned = found.since_start and counted(found.since_start) > 0
    return "short", learned and "This run has learned, but is too short to show more." or TOO_SHORT
  end
  local overall, late, judge = counted(found.since_start), counted(found.since_middle), found.against
  local outclassed = judge and judge.high < OUTCLASSED and "it still loses nearly every game to " .. judge.name
  local middle = found.since_middle ---@cast middle -?
  local since = middle.elo > middle.margin and 2 * middle.points >= middle.games and "gained little"
    or "made no clear gain"
  if overall > 0 and late > 0 then
    local reservation = outclassed and ", but " .. outclassed or ""
    return "improving", ("This run has learned, and was still improving after its middle%s."):format(reservation)
  elseif found.cycle then
    local start = overall > 0 and "This run learned at first, but now cycles" or "This run cycles"
    return "cycles", start .. ": its champions beat those just before them, but not the old ones."
  elseif overall > 0 and late < 0 then
    return "worse", "This run has learned, but has got worse since its middle."
  elseif overall > 0 and outclassed then
    return "weak", ("This run has learned little: %s, and has %s since its middle."):format(outclassed, since)
  elseif overall > 0 then
    return "level", ("This run has learned, but has %s since its middle."):format(since)
  elseif overall < 0 or late < 0 then
    return "worse", ("This run has got worse since its %s."):format(overall < 0 and "start" or "middle")
  end
  if found.since_start.sign > 0 then
    return "nothing", "This run has learned nothing that can be told from luck, though it has got stronger."
  end
  return "nothing", "This run has learned nothing that makes it stronger than it began."
end

local ADVICE = {
  short = "resume it with more generations",
  improving = "resume it with more generations",
  level = "a larger model, more games in each generation, or another learner; more generations alone may add little",
  weak = "another model or learner; more generations are unlikely to help",
  cycles = "judge each player against past champions too, or against more varied opponents",
  worse = "an earlier champion, as in FILE.agent:generation=N, and check that winning is what gets rewarded",
  nothing = "check that better play is what gets rewarded; then give it more games or generations",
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

---@param one { elo: number, margin: number }
---@return string such as "+120 Elo (+80 to +160)"
local function elo(one)
  local function whole(value)
    return math.floor(value + 0.5)
  end
  return ("%+d Elo (%+d to %+d)"):format(whole(one.elo), whole(one.elo - one.margin), whole(one.elo + one.margin))
end

local LUCK =
  " But players with random weights differ as much. Luck does not repeat, so a study of several seeds can tell."

---@param change golua.Shift
---@param stage golua.Stage the earlier one
---@return string
local function describe_change(change, stage)
  local whom = stage.last == 0 and "the player that it began with" or text.range("generation", stage.first, stage.last)
  local words = ("The change since %s is %s."):format(whom, elo(change))
  if change.games > 0 then
    local score, games = 100 * change.points / change.games, text.count(change.games, "game")
    whom = stage.last == 0 and "that player" or ("generation %d's"):format(stage.last)
    words = ("%s In %s, the last champion scores %.0f%% against %s."):format(words, games, score, whom)
  end
  return words .. (change.by_luck and LUCK or "")
end

---@param found golua.Strength
---@param settings table<string, any> the run's
---@param stopped? boolean its `stop` ended it, so it needs no advice
---@return golua.Verdict
function verdict.of_champions(found, settings, stopped)
  local kind, headline = classify(found)
  local details, stages, judge, cycle = {}, found.stages, found.against, found.cycle
  details[1] = found.since_start and ("It ends at %s, where random play is 0."):format(elo(stages[#stages]))
  for _, change in ipairs { found.since_start, found.since_middle } do
    details[#details + 1] = describe_change(change, stages[change.from])
  end
  if kind == "cycles" and cycle then
    local sentence = "A late champion scores %.0f%% against that of %s before, and %.0f%% against much earlier ones."
    local gap = text.count(cycle.gap, "generation")
    details[#details + 1] = sentence:format(100 * cycle.recent, gap, 100 * cycle.distant)
  end
  if judge then
    local score = ("%.0f%% (%.0f to %.0f)"):format(100 * judge.rate, 100 * judge.low, 100 * judge.high)
    local sentence = "At the end it scores %s against %s, in %s with random openings. The ranges are 95%% intervals."
    details[#details + 1] = sentence:format(score, judge.name, text.count(judge.games, "game"))
  end
  if kind == "nothing" and type(settings.opponent) == "string" then
    local sentence =
      "It may have learned to beat %s from the first move. These games have other opponents and openings."
    details[#details + 1] = sentence:format(settings.opponent)
  end
  details[#details + 1] = stopped and STOPPED or advice(kind, settings)
  return { kind = kind, headline = headline, details = details }
end

---Noise in a fitness seldom passes a test at this level, or puts one value so many deviations below the others.
local SIGNIFICANCE, OUTLIER = 0.02, 6

---@param later number[]
---@param earlier number[]
---@return boolean
local function has_risen(later, earlier)
  local after, before = statistics.estimate(later), statistics.estimate(earlier)
  return after.mean > before.mean and statistics.compare(later, earlier).t_p < SIGNIFICANCE
end

---For a run whose champions cannot be played. Only the experiment knows whether its fitness is a fixed standard, so
---this says what the fitness did, and no more.
---@param columns golua.Columns
---@param stopped? boolean
---@return golua.Verdict
function verdict.of_fitness(columns, stopped)
  local values, scale, has_fallen = {}, 0, false
  for _, value in repeatable.pairs(columns.best_fitness or columns.max_fitness or {}) do
    has_fallen = has_fallen or value < (values[#values] or value)
    values[#values + 1], scale = value, math.max(scale, math.abs(value))
  end
  if stopped then
    local figures = values[1]
      and ("Its best fitness went from %s to %s."):format(text.number(values[1], 6), text.number(values[#values], 6))
    return { kind = "stopped", headline = "This run was ended by its `stop`.", details = { figures } }
  elseif #values < 2 then
    return { kind = "unknown", headline = "No champion can be played here, so read the charts.", details = {} }
  elseif #values < 12 then
    return verdict.of_champions({ game = "", stages = {}, known = {} }, {})
  end
  scale = scale > 0 and scale or 1

  ---A quarter of the run, in units whose squares cannot overflow.
  ---@param last integer
  ---@return number[]
  local function quarter(last)
    local part = {}
    for i = last - #values // 4 + 1, last do
      part[#part + 1] = values[i] / scale
    end
    return part
  end

  local early, middle, late = quarter(#values // 4), quarter(#values * 5 // 8), quarter(#values)
  local at_middle, at_end = statistics.estimate(middle), statistics.estimate(late)
  local rise, noise = at_end.mean - early[1], math.max(at_end.deviation, at_middle.deviation)
  local kind, headline = "nothing", "This run has learned nothing that shows: its best fitness has not clearly risen."
  if has_risen(late, early) or rise > OUTLIER * noise or (not has_fallen and values[#values] > values[1]) then
    kind, headline = "level", "The best fitness has risen, and has levelled off."
    if has_risen(late, middle) and at_end.mean - at_middle.mean > rise / 100 then
      kind, headline = "improving", "The best fitness has risen, and rose in the second half too."
    end
  end
  local figures = ("It was %s at the start, and averaged %s in the middle and %s in the last quarter."):format(
    text.number(values[1], 6),
    text.number(at_middle.mean * scale, 6),
    text.number(at_end.mean * scale, 6)
  )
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
