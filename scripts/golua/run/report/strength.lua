-- The games behind a verdict: a run's champions against fixed opponents, and against their own predecessors.
local agents = require "golua.agents"
local arena = require "golua.play.arena"
local core = require "golua.internal.core"
local game = require "golua.games"
local match_statistics = require "golua.play.match.statistics"
local statistics = require "golua.internal.statistics"

local strength = {}

---Each stage of a run is judged by at most so many champions.
local STAGE_CHAMPIONS = 10

---@class golua.Strength
---@field against { name: string, rate: number, low: number, high: number, games: integer }[] of the last champions
---@field stages? { first: number[], middle: number[], last: number[] } each champion's score against those opponents
---@field recent? { gap: integer, scores: number[] }[] some champions' scores against those a little earlier
---@field distant? number[] and against those from much earlier

---@alias golua.Meeting { colour: golua.Colour, champion: golua.Agent, opponent: golua.Agent }

---Plays each meeting `count` times, and gives its champion's mean score, and the number of distinct games.
---@param run golua.ReportedRun
---@param meetings golua.Meeting[]
---@param count integer
---@return number[]
---@return integer
local function play(run, meetings, count)
  local batch = { game = run.start, black = {}, white = {}, pairs = {}, threads = run.threads }
  for i, meeting in ipairs(meetings) do
    batch[meeting.colour][i], batch[game.opponent(meeting.colour)][i] = meeting.champion, meeting.opponent
    for _ = 1, count do
      table.insert(batch.pairs, { i, i })
    end
  end
  local games, scores, seen, distinct = arena(batch), {}, {}, 0
  for k = 1, #games do
    local played = games:get(k)
    local i, moves = played.black, played.black .. " " .. table.concat(played.moves, " ")
    local points = played.winner == meetings[i].colour and 1 or played.winner and 0 or 0.5
    scores[i], distinct, seen[moves] = (scores[i] or 0) + points / count, distinct + (seen[moves] and 0 or 1), true
  end
  return scores, distinct
end

---@param values number[]
---@return number
local function mean(values)
  return statistics.estimate(values).mean
end

---The meetings of one generation's champions, on each colour that they play, with some opponents.
---@param run golua.ReportedRun
---@param generation integer
---@param opponent_for fun(colour: golua.Colour): golua.Agent? gets the opponent's colour
---@return golua.Meeting[]
local function meetings_of(run, generation, opponent_for)
  local meetings = {}
  for _, colour in ipairs { "black", "white" } do
    local champion, opponent = run.find(generation, colour), opponent_for(game.opponent(colour))
    if champion and opponent then
      meetings[#meetings + 1] = { colour = colour, champion = champion, opponent = opponent }
    end
  end
  return meetings
end

---@param first integer
---@param last integer
---@param most integer
---@return integer[] generations evenly spaced
local function spread(first, last, most)
  local count, generations = math.min(most, last - first + 1), {}
  for k = 1, count do
    generations[k] = first + (k - 1) * (last - first) // math.max(1, count - 1)
  end
  return generations
end

---Each of some generations' mean score, in the meetings that `list` gives for it.
---@param run golua.ReportedRun
---@param generations integer[]
---@param list fun(generation: integer): golua.Meeting[]
---@param count integer games in each meeting
---@return number[]
local function by_generation(run, generations, list, count)
  local all, ends, means = {}, { [0] = 0 }, {}
  for _, generation in ipairs(generations) do
    local meetings = list(generation)
    if meetings[1] then
      ends[#ends + 1] = #table.move(meetings, 1, #meetings, #all + 1, all)
    end
  end
  local scores = all[1] and play(run, all, count) or {}
  for i = 1, #ends do
    means[i] = mean(table.move(scores, ends[i - 1] + 1, ends[i], 1, {}))
  end
  return means
end

---@param run golua.ReportedRun
---@param opponent golua.Agent
---@param games integer on each colour
---@return table
local function last_against(run, opponent, games)
  local scores, distinct = play(run, meetings_of(run, run.last, function()
    return opponent
  end), games)
  local rate = mean(scores)
  local low, high = match_statistics.interval(rate * distinct, distinct)
  return { name = opponent.name, rate = rate, low = low, high = high, games = games * #scores }
end

---A shorter run has no stages to compare.
local FEWEST_GENERATIONS = 12

---A long run earns more games, so that judging it is always a small part of the work.
---@param run golua.ReportedRun
---@return golua.Strength
function strength.measure(run)
  local opponents, last = { run.judge, agents.new "random" }, run.last
  local cheap = run.quick and not run.large
  local found, games = { against = {} }, math.max(5, math.min(last, cheap and 100 or 25))
  for i, opponent in ipairs(opponents) do
    found.against[i] = last_against(run, opponent, games)
  end
  if last < FEWEST_GENERATIONS then
    return found
  end

  ---@param first integer
  ---@param length integer
  ---@return number[]
  local function stage(first, length)
    return by_generation(run, spread(first, first + length - 1, STAGE_CHAMPIONS), function(generation)
      local meetings = {}
      for _, opponent in ipairs(opponents) do
        local more = meetings_of(run, generation, function()
          return opponent
        end)
        table.move(more, 1, #more, #meetings + 1, meetings)
      end
      return meetings
    end, math.max(2, games // 10))
  end

  ---@param earlier fun(generation: integer): integer
  ---@return number[]
  local function against_earlier(earlier)
    return by_generation(run, spread(last // 2 + 1, last, games), function(generation)
      return meetings_of(run, generation, function(colour)
        return run.find(earlier(generation), colour)
      end)
    end, 1)
  end

  -- Learning is often fastest at the very start, so the first stage is kept short.
  local length = math.max(4, last // 10)
  found.stages = {
    first = stage(1, math.min(length, math.max(4, last // 100))),
    middle = stage((last - length) // 2 + 1, length),
    last = stage(last - length + 1, length),
  }
  found.recent = {}
  for _, gap in ipairs(cheap and { 1, 3, 9, 27 } or { 1 }) do
    if gap == 1 or gap <= last // 8 then
      local scores = against_earlier(function(generation)
        return generation - gap
      end)
      table.insert(found.recent, { gap = gap, scores = scores })
    end
  end
  local rng = core.rng(0)
  found.distant = against_earlier(function(generation)
    return generation - rng:int(last // 4, last // 2)
  end)
  return found
end

return strength
