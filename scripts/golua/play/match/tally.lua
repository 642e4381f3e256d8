-- A match's result, built up game by game.
local core = require "golua.internal.core"
local evidence = require "golua.play.match.evidence"
local options = require "golua.internal.options"
local statistics = require "golua.play.match.statistics"

local MOST_NOTES = 5

---Only so many distinct games are remembered, which bounds the memory of a very long match.
local MOST_REMEMBERED = 1 << 20

---@class golua.Rates
---@field win_rate? number
---@field win_rate_interval? number[]
---@field elo? number
---@field elo_interval? number[]

---The figures for all the games, with a forfeit as a loss for the side that forfeited.
---@class golua.Overall: golua.Rates
---@field wins integer
---@field losses integer

---@alias golua.Sprt { low: number, high: number, llr: number, accepted?: "H0"|"H1" }

---A match's result from A's point of view. Its own wins, losses and rates leave out the forfeited games.
---@class golua.MatchResult: golua.Rates
---@field a string
---@field b string
---@field entrants? integer[] in a tournament, the numbers of A and B
---@field game string
---@field seed integer
---@field games integer
---@field distinct_games integer
---@field wins integer
---@field losses integer
---@field draws integer
---@field forfeits integer
---@field forfeits_by integer[]
---@field forfeit_notes? string[] the reasons for each side's first few forfeits
---@field cpu_seconds number[]
---@field mean_margin number in the games that were counted to the end
---@field overall golua.Overall
---@field pentanomial? integer[] how many pairs of games gave A 0, 0.5, 1, 1.5 and 2 points
---@field sprt? golua.Sprt
---@field annulled? true in a tournament, one of the two was withdrawn
---@field unfinished? true the match was cut short

---@class golua.Tally
---@field result golua.MatchResult
---@field overall golua.Evidence of all the games
---@field finished golua.Evidence of those that were not forfeited
---@field private seen table<integer, true> a digest of each distinct game
---@field private margins number the sum of A's margins in the games that were counted to the end
---@field private counted integer how many such games there are
local Tally = {}
Tally.__index = Tally

---Two games are the same if the sides had the same colours, and the opening's position, the moves and the ending are
---the same.
---@param opening golua.Position
---@param played golua.PlayedGame
---@return integer
function Tally.digest(opening, played)
  local ending, moves = played.forfeit and "forfeit" or "finish", table.concat(played.moves, "\n")
  return core.rng(opening:hash(), played.black, played.winner or "draw", ending, moves):int(0, math.maxinteger)
end

---Notes a game, and says whether it is new.
---@private
---@param digest integer
---@return boolean
function Tally:remember(digest)
  if self.seen[digest] then
    return false
  elseif self.result.distinct_games < MOST_REMEMBERED then
    self.seen[digest] = true
  end
  self.result.distinct_games = self.result.distinct_games + 1
  return true
end

---Whether the reason for this forfeit will be kept.
---@param played golua.PlayedGame
---@return boolean
function Tally:would_note(played)
  return self.result.forfeits_by[3 - played[played.winner]] < MOST_NOTES
end

---@private
---@param offender 1|2
---@param reason string
function Tally:add_forfeit(offender, reason)
  local result = self.result
  result.forfeits, result.forfeits_by[offender] = result.forfeits + 1, result.forfeits_by[offender] + 1
  result.forfeit_notes = result.forfeit_notes or {}
  if result.forfeits_by[offender] <= MOST_NOTES then
    table.insert(result.forfeit_notes, reason)
  end
end

local TOTAL_FOR = { [0] = "losses", "draws", "wins" }

---Adds the next game, in which A is entrant 1. The SPRT is brought up to date after each whole pair.
---@param played golua.KeptGame
function Tally:add(played)
  local result, own, other = self.result, "black", "white"
  if played.black ~= 1 then
    own, other = other, own
  end
  local half_points, distinct = 1, self:remember(played.digest)
  if played.winner then
    half_points = played.winner == own and 2 or 0
  end
  result.games = result.games + 1
  result.cpu_seconds[1] = result.cpu_seconds[1] + played.seconds[own]
  result.cpu_seconds[2] = result.cpu_seconds[2] + played.seconds[other]
  self.overall:add(half_points, distinct)
  if played.forfeit then
    self:add_forfeit(played.winner == own and 2 or 1, played.forfeit)
  else
    result[TOTAL_FOR[half_points]] = result[TOTAL_FOR[half_points]] + 1
    self.finished:add(half_points, distinct)
  end
  if not (played.forfeit or played.resigned) then
    self.margins, self.counted = self.margins + played.points[own] - played.points[other], self.counted + 1
    result.mean_margin = self.margins / self.counted
  end
  result.overall.wins = result.wins + result.forfeits_by[2]
  result.overall.losses = result.losses + result.forfeits_by[1]
  if result.sprt and not self.overall:mid_pair() then
    result.sprt.llr, result.sprt.accepted = self.overall:sprt(result.sprt.low, result.sprt.high)
  end
end

---Whether there is an SPRT, and it has accepted a hypothesis.
---@return boolean
function Tally:decided()
  return self.result.sprt ~= nil and self.result.sprt.accepted ~= nil
end

---@param rates golua.Rates
---@param games number distinct ones
---@param rate? number
---@param interval? number[]
local function set_rates(rates, games, rate, interval)
  if rate and interval then
    rates.win_rate, rates.win_rate_interval = rate, interval
    rates.elo = statistics.difference(rate, games)
    rates.elo_interval = { statistics.elo(interval[1]), statistics.elo(interval[2]) }
  end
end

---Brings the result's rates and intervals up to date.
function Tally:estimate()
  set_rates(self.result, self.finished.distinct, self.finished:wilson())
  set_rates(self.result.overall, self.overall.distinct, self.overall:estimate())
end

---@param about { a: string, b: string, game: string, seed: integer }
---@param paired boolean whether each opening is played twice running, with the colours swapped
---@param sprt? golua.Sprt
---@return golua.Tally
return function(about, paired, sprt)
  local overall = evidence.new(paired and 2 or 1)
  local result = options.merge(about, { games = 0, distinct_games = 0, wins = 0, losses = 0, draws = 0, forfeits = 0 })
  result.forfeits_by, result.cpu_seconds, result.mean_margin = { 0, 0 }, { 0, 0 }, 0
  result.overall, result.sprt = { wins = 0, losses = 0 }, sprt
  if paired then
    result.pentanomial = overall.counts
  end
  local tally = { result = result, overall = overall, finished = evidence.new(1), seen = {}, margins = 0, counted = 0 }
  return setmetatable(tally, Tally)
end
