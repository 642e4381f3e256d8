-- A round robin: a match between every two entrants. One that cannot load, or keeps forfeiting, is withdrawn.
local core = require "golua.internal.core"
local match = require "golua.play.match"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

---@class golua.Entrant
---@field agent golua.Agent
---@field offset integer what it adds to the seed of each of its matches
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

---An entrant is withdrawn when it has forfeited more than half of its games, and at least these. Running past a limit
---takes seconds, so fewer of those will do, and they may happen only so often however many games it finishes.
local FEWEST_FORFEITS, FEWEST_OVERRUNS, MOST_OVERRUNS = 6, 4, 20

---@param entrant golua.Entrant
---@return string?
local function reason_to_withdraw(entrant)
  local is_habit = entrant.forfeits >= FEWEST_FORFEITS or entrant.overruns >= FEWEST_OVERRUNS
  if is_habit and 2 * entrant.forfeits > entrant.games then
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
  local a, b = self.entrants[pair[1]], self.entrants[pair[2]]
  local seed = self.chosen.seed + a.offset + b.offset
  match.run({ a.agent, b.agent }, options.merge(self.chosen, { seed = seed }), {
    journal = journal,
    number = number,
    ends = function(played)
      played.pair, played.seed = pair, seed
      return self:count(played)
    end,
    observe = function(tally)
      self.matches[number], self.done = { pair = pair, tally = tally }, before + tally.result.games
      observe()
    end,
  })
end

---@param journal golua.Journal
---@param anchor? integer whose matches come first, so that even the earliest ratings are on its scale
---@param observe fun() is called after each batch of games
function Tournament:play(journal, anchor, observe)
  local first, later = {}, {}
  for i = 1, #self.entrants do
    for j = 1, i - 1 do
      table.insert((i == anchor or j == anchor) and first or later, { j, i })
    end
  end
  for _, pair in ipairs(table.move(later, 1, #later, #first + 1, first)) do
    local after = self.done + self.chosen.games
    if not (self.entrants[pair[1]].withdrawn or self.entrants[pair[2]].withdrawn) then
      self:play_match(pair, journal, observe)
    end
    self.done = after
  end
end

---With one seed for all, copies of one agent would replay a single match, whose luck would pass for skill. So each
---entrant shifts the seed, by a number that depends on its name and not on who else has entered. Two entrants play
---only one match, which is that of `golua match`.
---@param players golua.Agent[]
---@return integer[]
local function offsets_of(players)
  local offsets, uses = {}, {}
  for i, agent in ipairs(players) do
    local name = agent.name:match "[^/]*$"
    uses[name] = (uses[name] or 0) + 1
    offsets[i] = #players == 2 and 0 or core.rng(0, name, uses[name]):int(1, 1000000000)
  end
  return offsets
end

---@param players golua.Agent[]
---@param chosen table from match.complete, with its game
---@return golua.Tournament
return function(players, chosen)
  local entrants, offsets = {}, offsets_of(players)
  for i, agent in ipairs(players) do
    entrants[i] = { agent = agent, offset = offsets[i], games = 0, forfeits = 0, overruns = 0 }
    if chosen.withdraw and agent.record and agent.record.kind == "broken" then
      entrants[i].withdrawn = (agent.record --[[@as table]]).problem
    end
  end
  return setmetatable({ entrants = entrants, matches = {}, kept = {}, done = 0, chosen = chosen }, Tournament)
end
