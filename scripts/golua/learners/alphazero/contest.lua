-- Which of a run's networks is its best, by games among them alone.
--
-- Each new network plays a short match against the *holder*, an earlier one. One match says little, and neighbouring
-- generations play much alike, so the results of the last few are pooled. The newest network is the best unless they
-- go against it. It becomes the holder only when they are clearly in its favour, so that luck cannot carry the title
-- down a slow decline.
local match = require "golua.play.match"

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
---@param pentanomial integer[] how many pairs of games gave the new network 0, 0.5, 1, 1.5 and 2 points
---@return integer best the generation of the best network so far
function contest.weigh(self, generation, pentanomial)
  local lead, variance = 0, 0
  for i, count in ipairs(pentanomial) do
    local above = (i - 3) / 2
    lead, variance = lead + count * above, variance + count * above * above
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
  local games = 2 * math.ceil(settings.contest * settings.games / 2)
  if ctx.generation <= UNTESTED or games == 0 then
    return newest, nil
  end
  local holder = assert(ctx:champion(self.holder), "the run's file of champions lacks a generation")
  local result = match.play(newest, holder, {
    game = settings.game,
    games = games,
    seed = ctx.rng:branch("contest"):int(0, math.maxinteger),
    threads = settings.threads,
    instruction_limit = settings.instruction_limit,
  })
  local best = contest.weigh(self, ctx.generation, result.pentanomial)
  return best == ctx.generation and newest or holder, (result.wins + result.draws / 2) / games
end

return contest
