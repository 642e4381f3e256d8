-- The games behind a verdict: a run's champions against fixed opponents, and against their own predecessors.
local agents = require "golua.agents"
local core = require "golua.internal.core"
local game = require "golua.games"
local match_statistics = require "golua.play.match.statistics"
local measure = require "golua.run.measure"

local strength = {}

---Each stage of a run is judged by at most so many champions, and a run with fewer generations has no stages.
local STAGE_CHAMPIONS, FEWEST_GENERATIONS = 10, 12

---@class golua.Strength
---@field against { name: string, rate: number, low: number, high: number, games: integer }[] of the last champions
---@field stages? { first: number[], middle: number[], last: number[] } each champion's score against those opponents
---@field recent? { gap: integer, scores: number[] }[] some champions' scores against those a little earlier
---@field distant? number[] and against those from much earlier

---The mean score of each of some evenly spaced generations' champions, over the colours that they play.
---@param run golua.ReportedRun
---@param first integer
---@param last integer
---@param most integer generations
---@param opponents fun(generation: integer, colour: golua.Colour): golua.Agent[] gets the opponents' colour
---@return number[] rates
---@return golua.Score[] scores of every meeting
local function by_generation(run, first, last, most, opponents)
  local count, meetings, meetings_in, rates = math.min(most, last - first + 1), {}, {}, {}
  for k = 1, count do
    local generation, before = first + (k - 1) * (last - first) // math.max(1, count - 1), #meetings
    for _, colour in ipairs { "black", "white" } do
      local champion, list = run.find(generation, colour), opponents(generation, game.opponent(colour))
      if champion and list[1] then
        meetings[#meetings + 1] = { colour = colour, champion = champion, opponents = list }
      end
    end
    if #meetings > before then
      meetings_in[#meetings_in + 1] = { before + 1, #meetings }
    end
  end
  local scores = measure.play(meetings, { game = run.start, threads = run.threads })
  for i, own in ipairs(meetings_in) do
    rates[i] = (scores[own[1]].rate + scores[own[2]].rate) / 2
  end
  return rates, scores
end

---Players that never vary repeat one game, so the interval counts only the games that differ.
---@param run golua.ReportedRun
---@param opponent golua.Agent
---@param games integer on each colour
---@return table
local function last_against(run, opponent, games)
  local rates, scores = by_generation(run, run.last, run.last, 1, function()
    return measure.times(opponent, games)
  end)
  local seen, distinct = {}, 0
  for i, score in ipairs(scores) do
    for _, played in ipairs(score.games) do
      local key = i .. " " .. table.concat(played.moves, " ")
      distinct, seen[key] = distinct + (seen[key] and 0 or 1), true
    end
  end
  local low, high = match_statistics.interval(rates[1] * distinct, distinct)
  return { name = opponent.name, rate = rates[1], low = low, high = high, games = games * #scores }
end

---A long run earns more games, so that judging it is always a small part of the work.
---@param run golua.ReportedRun
---@return golua.Strength
function strength.measure(run)
  local last, cheap = run.last, run.quick and not run.large
  local found, games, both = { against = {} }, math.max(5, math.min(last, cheap and 100 or 25)), {}
  for i, opponent in ipairs { run.judge, agents.new "random" } do
    found.against[i] = last_against(run, opponent, games)
    for _ = 1, math.max(2, games // 10) do
      both[#both + 1] = opponent
    end
  end
  if last < FEWEST_GENERATIONS then
    return found
  end

  ---@param first integer
  ---@param length integer
  ---@return number[]
  local function stage(first, length)
    return (by_generation(run, first, first + length - 1, STAGE_CHAMPIONS, function()
      return both
    end))
  end

  ---@param least integer
  ---@param most integer generations earlier
  ---@return number[]
  local function against_earlier(least, most)
    local rng = core.rng(0)
    return (by_generation(run, last // 2 + 1, last, games, function(generation, colour)
      return { run.find(generation - rng:int(least, most), colour) }
    end))
  end

  -- Learning is often fastest at the very start, so the first stage is kept short.
  local length = math.max(4, last // 10)
  found.stages = {
    first = stage(1, math.min(length, math.max(4, last // 100), STAGE_CHAMPIONS)),
    middle = stage((last - length) // 2 + 1, length),
    last = stage(last - length + 1, length),
  }
  found.recent, found.distant = {}, against_earlier(last // 4, last // 2)
  for _, gap in ipairs(cheap and { 1, 3, 9, 27 } or { 1 }) do
    if gap == 1 or gap <= last // 8 then
      table.insert(found.recent, { gap = gap, scores = against_earlier(gap, gap) })
    end
  end
  return found
end

return strength
