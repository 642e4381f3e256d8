-- The monitors that suit any champion. A population's results against itself cannot show progress, so these measure it
-- against something fixed. Each returns named numbers, for each colour that has a champion.
local agents = require "golua.agents"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local game = require "golua.games"
local measure = require "golua.run.measure"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

---@type table<string, golua.Monitor>
local monitors = {}

local MOST_PAST_CHAMPIONS, OPENING_MOVES = 20, 7

local PAST_WINS = { title = "Against earlier champions", caption = "They are the other side's, from the run so far." }
local OPENING_LINE = { title = "The first seven moves", unit = "mean line", caption = "The edge is line 1." }

---@param ctx golua.Context
---@param judge golua.Agent
---@param games integer for each colour
---@return table<string, number>
local function against(ctx, judge, games)
  local name, row, full_score = measure.name_of(judge), {}, core.game_info(measure.game(ctx)).full_score
  local caption = ("The champion's, in %s on each side."):format(text.count(games, "game"))
  local about = options.merge(measure.WINS, { caption = caption, better = "higher" })
  local points = { title = "Score against " .. judge.name, unit = "mean points", even = full_score / 2 }
  context.declare(ctx, {
    [name .. "_wins"] = options.merge(about, { title = "Wins against " .. judge.name }),
    [name .. "_score"] = options.merge(about, points),
  })
  for colour, score in pairs(select(2, measure.against(ctx, judge, 2 * games))) do
    row[("%s_%s_wins"):format(colour, name)], row[("%s_%s_score"):format(colour, name)] = score.wins, score.points
  end
  return row
end

---The champions' results against the judge.
function monitors.judge(ctx)
  local settings = context.expect(ctx, "the monitor judge", "monitor_games", "champions rng")
  return against(ctx, measure.judge(settings, measure.game(ctx)), settings.monitor_games)
end

---The champions' results against GNU Go, which takes seconds for each game.
function monitors.gnugo(ctx)
  local settings = context.expect(ctx, "the monitor gnugo", "gnugo_level gnugo_games", "champions rng")
  return against(ctx, agents.new("gnugo", { level = settings.gnugo_level }), settings.gnugo_games)
end

---Each champion's wins against the other side's earlier champions, spread evenly over the run so far.
function monitors.progress(ctx)
  context.expect(ctx, "the monitor progress", "", "champions rng generation")
  local earlier = ctx.generation - 1
  local count = math.min(MOST_PAST_CHAMPIONS, earlier)
  return measure.wins(ctx, "past_wins", PAST_WINS, function(colour)
    local opponents = {}
    for k = 1, count do
      opponents[#opponents + 1] = ctx:champion((2 * k - 1) * earlier // (2 * count) + 1, game.opponent(colour))
    end
    return opponents
  end)
end

---The mean line of a champion's first seven moves, counting the edge as 1, in a game against the other champion or
---else the judge. A game whose moves are not on lines has no such measure.
function monitors.opening(ctx)
  context.expect(ctx, "the monitor opening", "", "champions rng")
  local start, row = measure.game(ctx), {}
  context.declare(ctx, { opening_line = OPENING_LINE })
  local line_of = game.kind_of(start).line_of
  local scores = line_of and measure.champions(ctx, "opening", function(colour)
    return { ctx.champions[game.opponent(colour)] or measure.judge(ctx.settings, start) }
  end, { book = false, epsilon = 0 })
  for colour, score in pairs(scores or {}) do
    local moves, sum, count = score.games[1].moves, 0, 0
    for turn = start:to_play() == colour and 1 or 2, math.min(#moves, 2 * OPENING_MOVES), 2 do
      local line = assert(line_of)(start, moves[turn])
      if line then
        sum, count = sum + line, count + 1
      end
    end
    if count > 0 then
      row[colour .. "_opening_line"] = sum / count
    end
  end
  return row
end

return monitors
