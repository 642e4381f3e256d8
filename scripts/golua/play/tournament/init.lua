-- A round robin: a match between every two entrants. One that cannot load, or keeps forfeiting, is withdrawn.
local match = require "golua.play.match"
local text = require "golua.internal.text"

---@class golua.Entrant
---@field agent golua.Agent
---@field games integer that it has played, but for those that its opponent forfeited
---@field forfeits integer
---@field overruns integer those forfeits in which it ran past a limit
---@field first_forfeit? golua.KeptGame
---@field withdrawn? string why

---@class golua.Tournament
---@field entrants golua.Entrant[]
---@field matches { pair: integer[], tally: golua.Tally }[] so far; the last may be unfinished
---@field kept golua.KeptGame[] the first two of each match
---@field done integer games that have been played, or that a withdrawal has made needless
---@field private chosen table
local Tournament = {}
Tournament.__index = Tournament

---An entrant is withdrawn when it has forfeited this many games, and more than half of its own. Running past a limit
---takes seconds, so that may happen only so often, however many games the entrant finishes.
local FEWEST_FORFEITS, MOST_OVERRUNS = 6, 20

---@param entrant golua.Entrant
---@return string?
local function reason_to_withdraw(entrant)
  if entrant.forfeits >= FEWEST_FORFEITS and 2 * entrant.forfeits > entrant.games then
    return ("it forfeited %d of its first %s"):format(entrant.forfeits, text.count(entrant.games, "game"))
  elseif entrant.overruns >= MOST_OVERRUNS then
    return ("it ran past a limit in %d of its first %s"):format(entrant.overruns, text.count(entrant.games, "game"))
  end
end

---Counts a game for its two entrants.
---@private
---@param played golua.KeptGame
---@return boolean ends whether one of them is now withdrawn
function Tournament:count(played)
  if played.number <= 2 then
    self.kept[#self.kept + 1] = played
  end
  if not played.forfeit then
    for _, number in ipairs(played.pair) do
      self.entrants[number].games = self.entrants[number].games + 1
    end
    return false
  end
  local loser = self.entrants[played.pair[3 - played[played.winner]]]
  loser.games, loser.forfeits, loser.first_forfeit = loser.games + 1, loser.forfeits + 1, loser.first_forfeit or played
  loser.overruns = loser.overruns + (played.fault == "limit" and 1 or 0)
  loser.withdrawn = self.chosen.withdraw and reason_to_withdraw(loser) or nil
  return loser.withdrawn ~= nil
end

---@private
---@param pair integer[]
---@param journal golua.Journal
---@param observe fun()
function Tournament:play_match(pair, journal, observe)
  local number, before = #self.matches + 1, self.done
  match.run({ self.entrants[pair[1]].agent, self.entrants[pair[2]].agent }, self.chosen, {
    journal = journal,
    number = number,
    ends = function(played)
      played.pair = pair
      return self:count(played)
    end,
    observe = function(tally)
      self.matches[number], self.done = { pair = pair, tally = tally }, before + tally.result.games
      observe()
    end,
  })
end

---@param journal golua.Journal
---@param observe fun() is called after each batch of games
function Tournament:play(journal, observe)
  for i, entrant in ipairs(self.entrants) do
    for j = 1, i - 1 do
      local after = self.done + self.chosen.games
      if not (entrant.withdrawn or self.entrants[j].withdrawn) then
        self:play_match({ j, i }, journal, observe)
      end
      self.done = after
    end
  end
end

---@param agents golua.Agent[]
---@param chosen table from match.complete, with its game
---@return golua.Tournament
return function(agents, chosen)
  local entrants = {}
  for i, agent in ipairs(agents) do
    entrants[i] = { agent = agent, games = 0, forfeits = 0, overruns = 0 }
    if chosen.withdraw and agent.record and agent.record.kind == "broken" then
      entrants[i].withdrawn = (agent.record --[[@as table]]).problem
    end
  end
  return setmetatable({ entrants = entrants, matches = {}, kept = {}, done = 0, chosen = chosen }, Tournament)
end
