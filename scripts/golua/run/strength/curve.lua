-- A run's champions on the ladder's scale. Stages of the run play each other and the ladder, in rounds, and mostly
-- against opponents of about their own rating, since a foregone game tells nothing. One fit rates them all.
local bouts = require "golua.run.strength.bouts"
local core = require "golua.internal.core"
local statistics = require "golua.play.match.statistics"

local curve = {}

---@class golua.Stage
---@field first integer its generations; 0 is the untrained player
---@field last integer
---@field elo number
---@field margin number half the width of its 95% interval

---How much stronger the last stage is than an earlier one.
---@class golua.Gain
---@field from integer that stage's number
---@field elo number
---@field margin number

---Where stages end, in hundredths of the run. Learning is often fastest at first.
local ENDS, MIDDLE = { 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100 }, 50

local MOST_IN_A_TEAM, MOST_ROUNDS = 8, 6

---The shares of the games that go to the ladder, to other stages, and to the last stage against the first and middle.
local SHARES = { ladder = 0.25, stages = 0.45, start = 0.06, middle = 0.24 }

---The fit keeps neighbouring rungs at their distance, as if they had played so many games.
local PINNED_GAMES = 100000

---The untrained player, generation 1, and then stages of up to a twentieth of the run.
---@param champions golua.Champions
---@return golua.Stage[]
---@return golua.Team[]
---@return integer middle
local function stages_of(champions)
  local length, ends, stages, teams, middle = champions.last, { 0, 1 }, {}, {}, 1
  for _, share in ipairs(ENDS) do
    ends[#ends + 1] = length * share // 100
  end
  for _, last in ipairs(ends) do
    local first = last - math.max(0, math.min(length // 20, last // 4) - 1)
    local team = first > (stages[1] and stages[#stages].last or -1) and champions:team(first, last, MOST_IN_A_TEAM)
    if team then
      stages[#stages + 1], teams[#teams + 1] = { first = first, last = last }, team
      middle = last <= length * MIDDLE // 100 and #stages or middle
    end
  end
  return stages, teams, middle
end

---The points before any game: the ladder's, and a draw between each stage and the one before, so that all are linked.
---@param count integer of the stages, whose rows come before the rungs'
---@param rungs golua.Rung[]
---@return number[][]
local function first_points(count, rungs)
  local points = statistics.no_points(count + #rungs)
  for i = 1, count do
    bouts.score(points, { teams = {}, games = 1, points = 0.5 }, i, i > 1 and i - 1 or count + 1)
  end
  for i = 2, #rungs do
    local scored = PINNED_GAMES * statistics.expected_rate(rungs[i].elo - rungs[i - 1].elo)
    bouts.score(points, { teams = {}, games = PINNED_GAMES, points = scored }, count + i, count + i - 1)
  end
  return points
end

---An opponent among some rows, drawn by how much a game against it would tell.
---@param own integer
---@param first integer
---@param last integer
---@param ratings number[]
---@param rng golua.Rng
---@return integer
local function draw_opponent(own, first, last, ratings, rng)
  local drawn, total = first, 0
  for other = first, last do
    local rate = statistics.expected_rate(ratings[own] - ratings[other])
    local weight = other ~= own and rate * (1 - rate) or 0
    total = total + weight
    if rng:float() * total < weight then
      drawn = other
    end
  end
  return drawn
end

---@param champions golua.Champions
---@param rungs golua.Rung[]
---@param games integer about how many to play
---@param play fun(list: golua.Bout[])
---@return golua.Stage[]
---@return { start?: golua.Gain, middle?: golua.Gain } none if there is no earlier stage
---@return golua.Team[] each stage's
function curve.measure(champions, rungs, games, play)
  local stages, teams, middle = stages_of(champions)
  local count, rng, rounds = #stages, core.rng(0, "opponents"), math.max(3, math.min(MOST_ROUNDS, games // 200))
  local points, gains = first_points(count, rungs), {}
  for i, rung in ipairs(rungs) do
    teams[count + i] = bouts.alone(rung.agent)
  end
  local function play_all(list)
    for _, bout in ipairs(list) do
      bout.teams, bout.games = { teams[bout[1]], teams[bout[2]] }, math.floor(games * bout[3])
    end
    play(list)
    for _, bout in ipairs(list) do
      bouts.score(points, bout, bout[1], bout[2])
    end
  end

  for _ = 1, rounds do
    local ratings, list = statistics.ratings(points, count + 1), {}
    for i = 1, count do
      list[#list + 1] = { i, draw_opponent(i, count + 1, #teams, ratings, rng), SHARES.ladder / count / rounds }
      if count > 1 then
        list[#list + 1] = { i, draw_opponent(i, 1, count, ratings, rng), SHARES.stages / count / rounds }
      end
    end
    play_all(list)
  end
  local direct = { { count, 1, SHARES.start, name = "start" }, { count, middle, SHARES.middle, name = "middle" } }
  if count > 1 then
    play_all(direct)
    local ratings, margins = statistics.ratings(points, count)
    for _, bout in ipairs(direct) do
      local from = bout[2]
      gains[bout.name] = { from = from, elo = -ratings[from], margin = margins[from] }
    end
  end

  local ratings, margins = statistics.ratings(points, count + 1)
  for i, stage in ipairs(stages) do
    stage.elo, stage.margin = ratings[i], margins[i]
  end
  return stages, gains, teams
end

return curve
