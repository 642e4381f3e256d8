-- The scores of some games, and how much they show. A game that repeats an earlier one counts in the win rate,
-- since leaving it out would bias the rate of players that repeat a game by chance. But it adds no certainty:
-- every count is scaled down until the counts add up to the number of distinct games.
local statistics = require "golua.play.match.statistics"

---@class golua.Evidence
---@field group 1|2 how many games make one result: 2 if games come in pairs
---@field counts integer[] how many of those results had 0, 1, 2... half-points
---@field unpaired integer[] how many games that lack their pair were lost, drawn and won
---@field games integer
---@field distinct number how many independent games they are worth
local Evidence = {}
Evidence.__index = Evidence

local evidence = {}

---@param group 1|2
---@return golua.Evidence
function evidence.new(group)
  local counts = group == 2 and { 0, 0, 0, 0, 0 } or { 0, 0, 0 }
  return setmetatable({ group = group, counts = counts, unpaired = { 0, 0, 0 }, games = 0, distinct = 0 }, Evidence)
end

---Whether the last game added still waits for the other of its pair.
---@return boolean
function Evidence:mid_pair()
  return self.games % self.group ~= 0
end

---Adds a match's next game.
---@param half_points 0|1|2
---@param distinct boolean whether it differs from every earlier game
function Evidence:add(half_points, distinct)
  self.games = self.games + 1
  if distinct then
    self.distinct = self.distinct + 1
  end
  if self:mid_pair() then
    self.unpaired[half_points + 1] = 1
    return
  end
  local total = half_points + self.unpaired[2] + 2 * self.unpaired[3]
  self.counts[total + 1] = self.counts[total + 1] + 1
  self.unpaired[1], self.unpaired[2], self.unpaired[3] = 0, 0, 0
end

---@param totals integer[]
---@param counts integer[]
---@param side 1|2 the second side's counts are those of the first, reversed
local function add_counts(totals, counts, side)
  for i = 1, #counts do
    totals[i] = totals[i] + counts[side == 1 and i or #counts + 1 - i]
  end
end

---Adds one side of a whole match. The pool is worth Kish's effective sample size, in which each of a match's
---distinct games has the weight games / distinct.
---@param match golua.Evidence with the same group
---@param side 1|2
function Evidence:pool(match, side)
  if match.games == 0 then
    return
  end
  local squared_weights = match.games * (match.games / match.distinct)
  if self.games > 0 then
    squared_weights = squared_weights + self.games * (self.games / self.distinct)
  end
  self.games = self.games + match.games
  self.distinct = self.games * (self.games / squared_weights)
  add_counts(self.counts, match.counts, side)
  add_counts(self.unpaired, match.unpaired, side)
end

---The counts with each unpaired game as half of a pair whose games ended alike, all multiplied by `scale`.
---@private
---@param scale number
---@return golua.ScoreCounts
function Evidence:scaled(scale)
  local counts = {}
  for i, count in ipairs(self.counts) do
    counts[i] = count * scale
  end
  for i, count in ipairs(self.unpaired) do
    local alike = self.group * (i - 1) + 1
    counts[alike] = counts[alike] + count / 2 * scale
  end
  return counts
end

---The win rate, with a draw as half.
---@return number
function Evidence:rate()
  local half_points = self.unpaired[2] + 2 * self.unpaired[3]
  for i, count in ipairs(self.counts) do
    half_points = half_points + count * (i - 1)
  end
  return half_points / 2 / self.games
end

---The win rate and its 95% interval, which allows for draws and pairs. There must be a game.
---@return number rate
---@return number[] interval
function Evidence:estimate()
  return self:rate(), { statistics.score_interval(self:scaled(self.distinct / self.games)) }
end

---The win rate and Wilson's 95% interval, which allows for neither; nothing if there is no game.
---@return number? rate
---@return number[]? interval
function Evidence:wilson()
  if self.games == 0 then
    return nil, nil
  end
  return self:rate(), { statistics.interval(self:rate() * self.distinct, self.distinct) }
end

---@param low number
---@param high number
---@return number log_likelihood_ratio
---@return ("H0"|"H1")? accepted
function Evidence:sprt(low, high)
  return statistics.sprt(self:scaled(self.distinct / self.games), low, high)
end

return evidence
