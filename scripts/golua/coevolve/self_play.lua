-- Co-evolution of one network with shared weights, by an evolution strategy. Each perturbation plays
-- its mirror image, so the only opponent is the network itself.
local errors = require "golua.internal.errors"
local es = require "golua.scheme.es"
local footprint = require "golua.internal.footprint"
local golua = require "golua"
local machine = require "golua.internal.machine"
local options = require "golua.internal.options"
local run_settings = require "golua.run.settings"
local shared = require "golua.agents.shared"
local text = require "golua.internal.text"
local watch = require "golua.monitors.watch"

local FIELDS = options.merge(es.settings, shared.fields, require "golua.monitors.settings", {
  generations = 300,
  size = { default = 9, type = "integer", min = 2, max = 25, fixed = true, help = "points along a side of the board" },
  komi = { default = 7.5, min = -1000, max = 1000, help = "points given to White" },
  blueprints = { type = "integer", min = 2, max = 10000000, help = "another name for population" },
  spread = { default = 0.1, min = 0, max = 8, fixed = true, help = "standard deviation of the first weights" },
  openings = { default = 1, type = "integer", min = 1, max = 1000, help = "that each pair plays, on both colours" },
  opening = { default = 6, type = "integer", min = 0, max = 1000, help = "the most random moves in one" },
  margin = { default = 0.2, min = 0, max = 1, help = "the share of fitness that is for points and not for winning" },
  pretrain = { default = 0, type = "integer", min = 0, fixed = true, help = "generations on a smaller board first" },
  pretrain_size = { default = 7, type = "integer", min = 2, max = 25, fixed = true, help = "that board" },
})
for name in ("test_players test_pool test_set diversity diversity_sample"):gmatch "%S+" do
  FIELDS[name] = nil -- they are about blueprints
end
FIELDS.monitors = { default = "judge", help = "the shipped monitors to use: judge, gnugo, progress, opening or none" }

FIELDS.monitor = options.merge(FIELDS.monitor, { shipped = {} })
for name in ("judge gnugo progress opening"):gmatch "%S+" do
  FIELDS.monitor.shipped[name] = golua.monitors[name]
end

local DEFAULTS = { population = 2048, sigma = 0.2, noise = "signs", step = 0.4, halving = 150, decay = 0.03 }
DEFAULTS.monitor_every, DEFAULTS.monitor_games = 25, 50

---Pairs share so many, since a position is slow to copy and their games soon part anyway.
local DISTINCT_OPENINGS, FINAL_GAMES = 64, 200

---@param settings table
---@return golua.SharedDesign
local function design_of(settings)
  return golua.shared { neurons = settings.neurons, shape_neurons = settings.shape_neurons, senses = settings.senses }
end

---@param ctx golua.Context
---@return golua.Position
local function game_of(ctx)
  local settings = ctx.settings
  return golua.game("go", { size = ctx.pretraining and settings.pretrain_size or settings.size, komi = settings.komi })
end

---Positions after a few random moves.
---@param ctx golua.Context
---@return golua.Position[]
local function draw_openings(ctx)
  local rng, start, most, starts = ctx.rng:branch "openings", game_of(ctx), ctx.settings.opening, {}
  local size = start:size()
  for i = 1, DISTINCT_OPENINGS do
    starts[i] = start:copy()
    for _ = 1, math.min(rng:int(0, most), size * size // 2) do
      starts[i]:play(start:point(rng:int(1, size), rng:int(1, size)) --[[@as string]])
    end
  end
  return starts
end

---A member's fitness is its lead over its mirror image.
---@param cloud golua.Cloud
---@param ctx golua.Context
---@return number[]
---@return table<string, number>
local function judge(cloud, ctx)
  local settings, pairs, fitness = ctx.settings, {}, {}
  for first = 1, #cloud, 2 do
    fitness[first], fitness[first + 1] = 0, 0
    for _ = 1, settings.openings do
      local opening = #pairs // 2 % DISTINCT_OPENINGS + 1
      pairs[#pairs + 1] = { first, first + 1, opening }
      pairs[#pairs + 1] = { first + 1, first, opening }
    end
  end
  local players = design_of(settings):players(cloud)
  local games = golua.arena {
    game = draw_openings(ctx),
    black = players,
    white = players,
    pairs = pairs,
    seed = ctx.rng:branch "games",
    threads = settings.threads,
  }
  local results, leads = games:outcomes()
  local margin, totals = settings.margin, games:totals()
  for k, pair in ipairs(pairs) do
    local worth = (1 - margin) * results[k] + margin * leads[k] / (math.abs(leads[k]) + settings.size)
    fitness[pair[1]], fitness[pair[2]] = fitness[pair[1]] + worth, fitness[pair[2]] - worth
  end
  return fitness, { games = #games, moves = totals.moves, black_wins = totals.black, white_wins = totals.white }
end

---@type golua.Problem
local PROBLEM = {
  judge = judge,
  genome = function(ctx)
    return golua.reals(design_of(ctx.settings).genes, ctx.rng, ctx.settings.spread)
  end,
}

---@param state table
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local row = es.step(PROBLEM, state, ctx, ctx.settings.blueprints)
  ctx:crown(design_of(ctx.settings):agent(state.champion), game_of(ctx))
  watch.generation({}, row, ctx)
  return row
end

---@param settings table
---@return string?
local function check(settings)
  local sound, problem = errors.try(design_of, settings)
  for _, name in ipairs { "strangers", "generalization", "diversity" } do
    if watch.uses(settings, name) then
      return ("the monitor %s is for blueprints, not for shared weights"):format(name)
    end
  end
  local pos = golua.game("go", { size = settings.size })
  local games = 1.0 * (settings.blueprints or settings.population or 0) * (settings.openings or 1)
  return not sound and tostring(problem)
    or machine.lacks(footprint.games(games, pos, true), "population or openings")
    or watch.problem_with(settings, pos)
end

---@param latest table<string, number>
---@return string?
local function headline(latest)
  local black, white = latest.black_novice_wins, latest.white_novice_wins
  return black and ("vs novice: %.0f%%"):format(50 * (black + white))
end

---@param ctx golua.Context
---@return string?
local function summary(_, ctx)
  local settings = ctx.settings
  if not ctx.champions.best or not watch.uses(settings, "judge") then
    return nil
  end
  local opponent, seed = settings.judge or golua.agent "novice", ctx.rng:int(0, math.maxinteger)
  local terms = { game = game_of(ctx), games = FINAL_GAMES, threads = settings.threads, seed = seed }
  local result = golua.match(ctx.champions.best, opponent, terms)
  return ("The champion wins %d of %s against %s."):format(result.wins, text.count(FINAL_GAMES, "game"), opponent.name)
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return golua.experiment {
    about = "Evolves a Go player with shared weights, by self-play alone.",
    settings = run_settings.with_defaults(FIELDS, defaults, DEFAULTS),
    check = check,
    start = function(ctx)
      return es.start(PROBLEM, ctx)
    end,
    pretrain = function(state, ctx)
      return es.step(PROBLEM, state, ctx, ctx.settings.blueprints)
    end,
    step = step,
    headline = headline,
    summary = summary,
  }
end
