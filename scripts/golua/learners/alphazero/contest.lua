-- Which of a run's networks is its best, by games among them alone.
--
-- Each new network plays a short match against the *holder*, an earlier one. One match says little, and neighbouring
-- generations play much alike, so the results of the last few are pooled. The newest network is the best unless they
-- go against it. It becomes the holder only when they are clearly in its favour, so that luck cannot carry the title
-- down a slow decline.
local measure = require "golua.run.measure"

local contest = {}

---@class golua.Contest
---@field holder integer a generation
---@field lead number the newer networks' points above an even score, with older matches counting for less
---@field variance number of that lead, if they were no stronger than the holder

---A beginner improves so fast that it needs no test.
local UNTESTED = 10

---The share of the earlier evidence that each generation keeps, and the standard errors that make a result clear.
local MEMORY, CLEAR = 0.8, 2

---@return golua.Contest
function contest.new()
  return { holder = UNTESTED, lead = 0, variance = 0 }
end

---Adds a generation's match to the evidence.
---@param self golua.Contest
---@param generation integer
---@param points number[] the new network's, out of 2, in each pair of games from one opening
---@return integer best the generation of the best network so far
function contest.weigh(self, generation, points)
  local lead, variance = 0, 0
  for _, scored in ipairs(points) do
    lead, variance = lead + scored - 1, variance + (scored - 1) * (scored - 1)
  end
  self.lead, self.variance = MEMORY * self.lead + lead, MEMORY * MEMORY * self.variance + variance
  if self.lead < 0 or lead < -CLEAR * math.sqrt(variance) then
    return self.holder
  end
  if self.lead > CLEAR * math.sqrt(self.variance) then
    self.holder, self.lead, self.variance = generation, 0, 0
  end
  return generation
end

---Tests the network that this generation has crowned.
---@param self golua.Contest
---@param ctx golua.Context
---@return golua.Agent best
---@return number? score the new network's against the holder, if they played
function contest.hold(self, ctx)
  local settings, newest = ctx.settings, ctx.champions.best
  local openings = math.ceil(settings.contest * settings.games / 2)
  if ctx.generation <= UNTESTED or openings == 0 then
    return newest, nil
  end
  local holder = assert(ctx:champion(self.holder), "the run's file of champions lacks a generation")
  local opponents, points = measure.times(holder, openings), {}
  local black, white = table.unpack(measure.play({
    { colour = "black", champion = newest, opponents = opponents },
    { colour = "white", champion = newest, opponents = opponents },
  }, { game = settings.game, opening = 2, rng = ctx.rng:branch "contest", threads = settings.threads }))
  for k = 1, openings do
    points[k] = black.games[k].rate + white.games[k].rate
  end
  local best = contest.weigh(self, ctx.generation, points)
  return best == ctx.generation and newest or holder, (black.rate + white.rate) / 2
end

return contest
