-- The one measure of strength: games between champions and fixed opponents. Monitors, summaries and verdicts all rest
-- on `measure.play`.
local agents = require "golua.agents"
local arena = require "golua.play.arena"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local counter = require "golua.play.arena.counter"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local limits = require "golua.internal.limits"
local metrics = require "golua.run.metrics"
local new_openings = require "golua.play.match.openings"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local measure = {}

local COLOURS = { "black", "white" }

---What every share of games won against fixed opponents has in common.
---@type golua.Metric
measure.WINS = { unit = "share of games won", even = 0.5, strength = true }

---@alias golua.Monitor fun(ctx: golua.Context): table<string, number>

---A champion plays one game against each of its opponents.
---@class golua.Meeting
---@field colour golua.Colour the champion's
---@field champion golua.Agent
---@field opponents golua.Agent[]
---@field start? golua.Position of its games; by default, the k-th game of every meeting has the same opening

---@class golua.Conditions
---@field game golua.Position
---@field rng? golua.Rng
---@field opening? integer random moves that begin each game, so that players who never vary still get different games
---@field book? golua.Book
---@field epsilon? number
---@field threads? integer
---@field instruction_limit? integer

---How a champion did in a meeting.
---@class golua.Score
---@field wins number the share of its games that it won
---@field rate number the same, with a draw as a half
---@field points number its mean
---@field games { rate: number, moves: string[] }[]

---Plays all the meetings in one batch.
---@param meetings golua.Meeting[]
---@param conditions golua.Conditions
---@return golua.Score[]
function measure.play(meetings, conditions)
  local rng, opening, book = conditions.rng or core.rng(0), conditions.opening or 0, conditions.book
  local openings, next_opening, pairs, scores = {}, nil, {}, {}
  local function opening_of(k)
    next_opening = next_opening or new_openings(conditions.game, opening, rng:branch "openings", book)
    openings[k] = openings[k] or next_opening()
    return openings[k]
  end
  local starts, entrants, numbers = {}, {}, {}
  local function number_in(list, item)
    if not numbers[item] then
      list[#list + 1], numbers[item] = item, #list + 1
    end
    return numbers[item]
  end
  for _, meeting in ipairs(meetings) do
    for k, opponent in ipairs(meeting.opponents) do
      local seated = { [meeting.colour] = meeting.champion, [game.opponent(meeting.colour)] = opponent }
      local start = number_in(starts, meeting.start or opening_of((book or opening > 0) and k or 1))
      pairs[#pairs + 1] = { number_in(entrants, seated.black), number_in(entrants, seated.white), start }
    end
  end
  local games, number = pairs[1] and arena {
    game = starts,
    black = entrants,
    white = entrants,
    pairs = pairs,
    seed = rng,
    epsilon = conditions.epsilon,
    threads = conditions.threads,
    instruction_limit = conditions.instruction_limit,
  }, 0
  for i, meeting in ipairs(meetings) do
    local count, wins, draws, points, list = #meeting.opponents, 0, 0, 0, {}
    for k = 1, count do
      local played = games:get(number + k)
      local won, drawn = played.winner == meeting.colour and 1 or 0, played.winner and 0 or 1
      wins, draws, points = wins + won, draws + drawn, points + played.points[meeting.colour]
      list[k] = { rate = won + drawn / 2, moves = played.moves }
    end
    scores[i] = { wins = wins / count, rate = (wins + draws / 2) / count, points = points / count, games = list }
    number = number + count
  end
  return scores
end

---A list with one opponent so many times.
---@param opponent golua.Agent
---@param count integer
---@return golua.Agent[]
function measure.times(opponent, count)
  local list = {}
  for k = 1, count do
    list[k] = opponent
  end
  return list
end

---The setting `game`, or else the game that the champions were made for.
---@param ctx golua.Context
---@return golua.Position
function measure.game(ctx)
  local _, champion = next(ctx.champions)
  local own = champion and champion.game or game.default
  if not ctx.settings.game and game.file_in(own) then -- A champion may be stored data, which never runs a file.
    errors.fail("to measure champions of %s, give that file as the setting game", own)
  end
  return game.position(ctx.settings.game or own)
end

---The setting `judge`, or else the game's usual opponent.
---@param settings table
---@param pos golua.Position
---@return golua.Agent
function measure.judge(settings, pos)
  return settings.judge or agents.new(game.kind_of(pos).judge or "average")
end

---What a judge's columns are named for: a shipped agent's name, or else "judge".
---@param judge golua.Agent
---@return string
function measure.name_of(judge)
  local name = (judge.name .. ":"):match "^(%l+):"
  if not name or name == "random" then -- Another monitor has columns called random.
    return "judge"
  end
  return name
end

---Plays the latest champion of each colour against its opponents, as the run's settings say that monitors play. If
---there is a champion of no colour, it plays both. The games are not counted among the run's.
---@param ctx golua.Context
---@param name string keys the games' random stream
---@param opponents fun(colour: golua.Colour): golua.Agent[] gets the champion's colour
---@param changes? table to the conditions
---@return table<golua.Colour, golua.Score> scores for the colours that played
function measure.champions(ctx, name, opponents, changes)
  local settings, meetings, scores = ctx.settings, {}, {}
  for _, colour in ipairs(COLOURS) do
    local champion = ctx.champions.best or ctx.champions[colour]
    local list = champion and opponents(colour) or {}
    if list[1] then
      meetings[#meetings + 1] = { colour = colour, champion = champion, opponents = list }
    end
  end
  local conditions = options.merge({
    game = measure.game(ctx),
    rng = ctx.rng:branch("measure", name),
    book = settings.monitor_book,
    epsilon = settings.monitor_epsilon,
    threads = settings.threads,
    instruction_limit = settings.instruction_limit,
  }, changes)
  for i, score in ipairs(counter.uncounted(measure.play, meetings, conditions)) do
    scores[meetings[i].colour] = score
  end
  return scores
end

---The same, as a monitor's columns: each colour's share of wins.
---@param ctx golua.Context
---@param column string after the colour
---@param about golua.Metric
---@param opponents fun(colour: golua.Colour): golua.Agent[]
---@return table<string, number>
function measure.wins(ctx, column, about, opponents)
  context.declare(ctx, { [column] = options.merge(measure.WINS, about) })
  local row = {}
  for colour, score in pairs(measure.champions(ctx, column, opponents)) do
    row[colour .. "_" .. column] = score.wins
  end
  return row
end

---The same against one opponent, with so many games in all.
---@param ctx golua.Context
---@param opponent golua.Agent
---@param games integer
---@param opening? integer
---@return number rate over both colours, with a draw as a half
---@return table<golua.Colour, golua.Score>
function measure.against(ctx, opponent, games, opening)
  local scores, sum, count = measure.champions(ctx, "against", function(colour)
    return measure.times(opponent, colour == "black" and games - games // 2 or games // 2)
  end, { opening = opening }), 0, 0
  for _, score in repeatable.pairs(scores) do
    sum, count = sum + score.rate * #score.games, count + #score.games
  end
  return sum / count, scores
end

---Adds a monitor's numbers to a generation's row. Whatever games it plays are not counted.
---@param monitor golua.Monitor
---@param row table<string, number>
---@param ctx golua.Context from context.for_monitor
function measure.monitor(monitor, row, ctx)
  local measured = counter.uncounted(limits.call_long, monitor, ctx) or {}
  metrics.check(measured)
  for name, value in repeatable.pairs(measured) do
    if row[name] then
      errors.fail("the monitor returns '%s', which is already a column of metrics.csv", name)
    end
    row[name] = value
  end
end

---A sentence on how the last champions do against an opponent, in a longer match than a monitor's.
---@param ctx golua.Context
---@param opponent golua.Agent
---@param games integer
---@param opening? integer
---@return string?
function measure.summary(ctx, opponent, games, opening)
  if not next(ctx.champions) or ctx.settings.monitor_every == 0 or games == 0 then
    return nil
  end
  local phrases, _, scores = {}, measure.against(ctx, opponent, games, opening)
  local full_score = core.game_info(measure.game(ctx)).full_score
  for colour, score in repeatable.pairs(scores) do
    local points = full_score > 1 and (", with %.1f points of %g"):format(score.points, full_score) or ""
    local played, side = text.count(#score.games, "game"), text.capitalise(colour)
    phrases[#phrases + 1] = ("  as %s, %.0f%% of %s%s"):format(side, 100 * score.rate, played, points)
  end
  return ("Against %s, the champion scores\n%s"):format(opponent.name, table.concat(phrases, "\n"))
end

return measure
