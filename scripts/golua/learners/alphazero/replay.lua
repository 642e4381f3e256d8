-- The replay: the newest games of self-play, with the targets of their values. It is plain data, for the checkpoint.
local errors = require "golua.internal.errors"
local games = require "golua.games"
local spec = require "golua.internal.spec"

local replay = {}

---@class golua.ReplayGame
---@field bytes string the episode, as core/learn/episode.h lays it out
---@field targets string for each move, the expected result for Black in 32767ths, in 16 bits
---@field examples integer its positions that are learned from
---@field variant string its rules, where they differ from the run's

---@class golua.Replay
---@field games golua.ReplayGame[] oldest first
---@field examples integer in those games
---@field seen integer examples in the whole run

---The memos of the games that this process has played. They change no result, so the checkpoint does without them.
---@type table<golua.ReplayGame, string>
local memos = setmetatable({}, { __mode = "k" })

---@return golua.Replay
function replay.new()
  return { games = {}, examples = 0, seen = 0 }
end

---@param episode golua.Episode
---@param ctx golua.Context
---@return string
local function pack_targets(episode, ctx)
  local moves = #episode.values
  local targets, packed = ctx:call("targets", episode.values, episode.result), {}
  if type(targets) ~= "table" then
    errors.fail("targets must return a list with a number for each move, not %s", errors.show(targets))
  end
  for move = 1, moves do
    local target = targets[move]
    if not errors.is_finite(target) or math.abs(target) > 1.001 then
      errors.fail("targets must give each move a number from -1 to 1, but gives move %d %s", move, errors.show(target))
    end
    packed[move] = ("<i2"):pack(math.floor(32767 * math.max(-1, math.min(target, 1)) + 0.5))
  end
  return table.concat(packed)
end

---Adds a generation's games, and drops the oldest of the others. Early games are the worst, so the replay starts
---small and grows with the run.
---@param self golua.Replay
---@param episodes golua.Episode[]
---@param ctx golua.Context
function replay.add(self, episodes, ctx)
  local older = #self.games
  for _, episode in ipairs(episodes) do
    if episode.examples > 0 then
      self.games[#self.games + 1] = {
        bytes = episode.bytes,
        targets = pack_targets(episode, ctx),
        examples = episode.examples,
        variant = episode.variant,
      }
      memos[self.games[#self.games]] = episode.memos
      self.examples, self.seen = self.examples + episode.examples, self.seen + episode.examples
    end
  end
  local room, dropped = math.min(ctx.settings.replay, ctx.settings.replay_share * self.seen), 0
  while dropped < older and self.examples - self.games[dropped + 1].examples >= room do
    dropped = dropped + 1
    self.examples = self.examples - self.games[dropped].examples
  end
  self.games = table.move(self.games, dropped + 1, #self.games, 1, {})
end

---A game's starting position under other rules.
---@param start golua.Position
---@param variant string those rules as a spec has them, such as ":komi=5.5"; "" for the game's own
---@return golua.Position
function replay.start_of(start, variant)
  if variant == "" then
    return start
  end
  local _, changes = spec.parse("game" .. variant)
  return games.new(start:spec(), changes)
end

---The replay as the core reads it: a start for each variant of the rules, and each game with its start's number.
---@param self golua.Replay
---@param game golua.Position
---@return golua.Position[] starts
---@return table[] episodes
function replay.describe(self, game)
  local starts, numbers, episodes = {}, {}, {}
  for i, stored in ipairs(self.games) do
    if not numbers[stored.variant] then
      starts[#starts + 1] = replay.start_of(game, stored.variant)
      numbers[stored.variant] = #starts
    end
    local start = numbers[stored.variant]
    episodes[i] = { start = start, bytes = stored.bytes, targets = stored.targets, memos = memos[stored] }
  end
  return starts, episodes
end

return replay
