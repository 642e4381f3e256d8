-- The games that monitors play between champions and opponents.
local arena = require "golua.play.arena"
local base = require "golua.agents.base"
local counter = require "golua.play.arena.counter"
local defaults = require "golua.run.monitors.defaults"
local game = require "golua.games"
local record = require "golua.agents.record"

local monitor_games = {}

---A start for each opponent, from the lines of a book in turn, and the pairs that use them.
---@param book golua.Book
---@param start golua.Position
---@param colour golua.Colour the champion's
---@param opponents golua.Side
---@return golua.Position[]
---@return integer[][]
local function from_book(book, start, colour, opponents)
  local count, starts, pairings = 1, {}, {}
  if getmetatable(opponents) == "golua.Population" then
    count = (opponents --[[@as golua.Population]]):shape().blueprints
  elseif not base.is_agent(opponents) then
    count = #opponents
  end
  for k = 1, count do
    local line = (k - 1) % #book.lines + 1
    starts[line] = starts[line] or book:opening(start, line)
    pairings[k] = colour == "black" and { 1, k, line } or { k, 1, line }
  end
  return starts, pairings
end

---A champion's share of wins, and its mean points, on its own colour.
---@param ctx golua.Context
---@param champion golua.Agent
---@param opponents golua.Side
---@param rng golua.Rng
---@param plain? boolean without the book or random moves
---@return number wins
---@return number score
---@return golua.Games
function monitor_games.play(ctx, champion, opponents, rng, plain)
  local colour, settings = champion.colour --[[@as golua.Colour]], ctx.settings
  local batch = {
    game = defaults.game(settings),
    [colour] = champion,
    [game.opponent(colour)] = opponents,
    seed = rng,
    threads = settings.threads,
    spare_eyes = settings.spare_eyes,
    instruction_limit = settings.instruction_limit,
  }
  if not plain then
    batch.epsilon = settings.monitor_epsilon
    if settings.monitor_book then
      batch.game, batch.pairs = from_book(settings.monitor_book, batch.game, colour, opponents)
    end
  end
  local games, points = counter.uncounted(arena, batch), 0
  for _, score in ipairs(games:scores(colour)[1]) do
    points = points + score
  end
  return games:totals()[colour] / #games, points / #games, games
end

---Measures each side that has a champion, and prefixes each measure's name with the side's colour. If a
---run has a single champion, that champion plays both sides.
---@param ctx golua.Context
---@param measure fun(champion: golua.Agent, colour: golua.Colour): table<string, number?>
---@return table<string, number>
function monitor_games.each_side(ctx, measure)
  local measured = {}
  for _, colour in ipairs { "black", "white" } do
    local champion = ctx.champions[colour] or ctx.champions.best
    if champion then
      if champion.colour ~= colour then
        champion = record.copy(champion, { colour = colour })
      end
      for name, value in pairs(measure(champion, colour)) do
        measured[colour .. "_" .. name] = value
      end
    end
  end
  return measured
end

---What a judge's columns are named for: a shipped agent's name, or else "judge".
---@param judge golua.Agent
---@return string
function monitor_games.name_of(judge)
  local name = (judge.name .. ":"):match "^(%l+):"
  if not name or name == "random" then -- the monitor `strangers` already has columns called random
    return "judge"
  end
  return name
end

---Each champion's share of wins and mean score against a judge.
---@param ctx golua.Context
---@param judge golua.Agent
---@param games integer for each champion
---@return table<string, number>
function monitor_games.against(ctx, judge, games)
  local name, opponents = monitor_games.name_of(judge), {}
  for i = 1, games do
    opponents[i] = judge
  end
  return monitor_games.each_side(ctx, function(champion, colour)
    local wins, score = monitor_games.play(ctx, champion, opponents, ctx.rng:branch(name, colour))
    return { [name .. "_wins"] = wins, [name .. "_score"] = score }
  end)
end

return monitor_games
