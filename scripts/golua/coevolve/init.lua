-- Two populations of players, each evolving against the other (Zela 2013, chapter 5).
local agents = require "golua.agents.base"
local errors = require "golua.internal.errors"
local fields = require "golua.coevolve.settings"
local generation = require "golua.coevolve.generation"
local golua = require "golua"
local metrics = require "golua.run.metrics"
local monitors = require "golua.coevolve.monitors"
local options = require "golua.internal.options"
local populations = require "golua.population"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local words = require "golua.coevolve.words"

local COLOURS = { "black", "white" }

---@alias golua.Sides table<golua.Colour, golua.Population>

---@param settings table
---@return string?
local function check(settings)
  if settings.min_size > settings.max_size then
    return ("min_size (%d) must not be above max_size (%d)"):format(settings.min_size, settings.max_size)
  elseif settings.blueprints > 30000 then
    return ("blueprints must be at most 30000, since all meet all; %d is too many"):format(settings.blueprints)
  elseif (settings.chi or 0) > 1 and not settings.alpha then
    return ("chi is %s, but must be at most 1 unless alpha is a number too"):format(settings.chi)
  elseif settings.game and (settings.size ~= fields.size.default or settings.komi ~= fields.komi.default) then
    return "size and komi are for the thesis's Go; with game, give them in its spec"
  end
  local pos = settings.game or golua.game("go", { size = settings.size })
  local opponents = { pretrain_opponent = settings.pretrain > 0, judge = settings.monitor_every ~= 0 }
  for name, used in repeatable.pairs(opponents) do
    local able, why = pcall(agents.admit, generation.opponent(settings, name), pos)
    if used and not able then
      return ("%s: %s"):format(name, why)
    end
  end
  return pos:over() and pos:spec() .. " is over before it begins" or populations.problem_with(pos)
end

---@param ctx golua.Context
---@return golua.Sides
local function start(ctx)
  local settings = ctx.settings
  local middle = not settings.dynamic_sizing and (settings.min_size + settings.max_size) // 2
  local shape = {
    game = generation.game(settings),
    neurons = settings.neurons,
    links = settings.links,
    blueprints = settings.blueprints,
    min_size = middle or settings.min_size,
    max_size = middle or settings.max_size,
    spread = settings.spread,
  }
  return {
    black = golua.population(shape, ctx.rng:branch "black"),
    white = golua.population(shape, ctx.rng:branch "white"),
  }
end

---@param sides table<golua.Colour, golua.Side>
---@param ctx golua.Context
---@return golua.Games
local function play(sides, ctx)
  return golua.arena {
    game = generation.game(ctx.settings),
    black = sides.black,
    white = sides.white,
    seed = ctx.rng:branch "games",
    threads = ctx.settings.threads,
    spare_eyes = ctx.settings.spare_eyes,
    instruction_limit = ctx.settings.instruction_limit,
  }
end

---Each side by itself plays one game per blueprint against a fixed opponent (5.8 and 5.13.1).
---@param sides golua.Sides
---@param ctx golua.Context
---@return table<string, number>
local function pretrain(sides, ctx)
  local row = { games = 0, moves = 0 }
  for _, colour in ipairs(COLOURS) do
    local side = ctx:side(colour, { crossover = "pretrain_crossover", immigration = "pretrain_immigration" })
    local opponent = generation.opponent(ctx.settings, "pretrain_opponent")
    local games = play({ [colour] = sides[colour], [golua.opponent(colour)] = opponent }, side)
    local verdict, totals = generation.judge(sides[colour], games, "pretrain_fitness", side), games:totals()
    row.games, row.moves = row.games + #games, row.moves + totals.moves
    row[colour .. "_wins"], row[colour .. "_best_score"] = totals[colour], side.scores[verdict.order[1]][1]
    generation.breed(sides[colour], verdict, side)
    sides[colour]:set_fitness(nil) -- scores against one opponent do not carry over into sharing
  end
  return row
end

---@param population golua.Population
---@return number
local function mean_size(population)
  local count, sum = population:shape().blueprints, 0
  for blueprint = 1, count do
    sum = sum + #population:blueprint(blueprint)
  end
  return sum / count
end

---@param sides golua.Sides
---@param row table<string, number>
---@param ctx golua.Context
---@return table<string, number>
local function monitor(sides, row, ctx)
  local settings = ctx.settings
  if settings.monitor_every == 0 or (ctx.generation > 1 and ctx.generation % settings.monitor_every ~= 0) then
    return row
  end
  row = options.merge(row, monitors.against_judge(ctx, settings.monitor_games), monitors.against_strangers(ctx))
  if settings.monitor then
    ctx.populations = { black = sides.black:copy(), white = sides.white:copy() }
    local measured = ctx:call "monitor" or {}
    metrics.check(measured)
    for name, value in pairs(measured) do
      row[name] = not row[name] and name ~= "generation" and value
        or errors.fail("the monitor returns '%s', which is already a column of metrics.csv", name)
    end
  end
  return row
end

---@param sides golua.Sides
---@param ctx golua.Context
---@return table<string, number>
local function step(sides, ctx)
  local games = play(sides, ctx)
  local totals, contexts, verdicts = games:totals(), {}, {}
  local row = { games = #games, moves = totals.moves, draws = totals.draws }
  for _, colour in ipairs(COLOURS) do
    local side = ctx:side(colour)
    local verdict = generation.judge(sides[colour], games, "fitness", side)
    side:crown(verdict.champion)
    contexts[colour], verdicts[colour] = side, verdict
    row[colour .. "_wins"], row[colour .. "_best_fitness"] = totals[colour], verdict.fitness
    row[colour .. "_mean_size"] = mean_size(sides[colour])
    row[colour .. "_immigration"] = golua.sane.immigration_rate(side.settings.immigration, side.not_lost)
  end
  row = monitor(sides, row, ctx)
  for _, colour in ipairs(COLOURS) do
    generation.breed(sides[colour], verdicts[colour], contexts[colour])
  end
  return row
end

---The co-evolution experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  errors.expect(defaults == nil or type(defaults) == "table", "settings", "a table", defaults)
  return golua.experiment {
    about = "Co-evolves two populations of game-playing networks (Zela 2013).",
    settings = run_settings.with_defaults(fields, defaults or {}),
    check = check,
    start = start,
    pretrain = pretrain,
    step = step,
    headline = words.headline,
    summary = words.summary,
  }
end
