-- golua.self_play: evolves one Go network with shared weights by self-play, using the evolution strategy of
-- Salimans and others (2017).
local agents = require "golua.agents"
local design = require "golua.agents.design"
local errors = require "golua.internal.errors"
local es = require "golua.learners.es"
local experiments = require "golua.run.experiment"
local footprint = require "golua.internal.footprint"
local games = require "golua.games"
local inheritance = require "golua.learners.inheritance"
local machine = require "golua.internal.machine"
local match = require "golua.play.match"
local models = require "golua.models"
local monitor_runner = require "golua.run.monitors.runner"
local monitor_settings = require "golua.run.monitors.settings"
local monitors = require "golua.run.monitors"
local notices = require "golua.learners.notices"
local options = require "golua.internal.options"
local reals = require("golua.internal.core").reals
local run_settings = require "golua.run.settings"
local self_play = require "golua.learners.self_play"
local text = require "golua.internal.text"

local FIELDS = options.merge(es.settings, self_play.settings, models.kinds.shared.shape, monitor_settings, {
  ranks = options.merge(es.settings.ranks, { default = false }), -- A game's reward is bounded, and has no outliers.
  generations = 300,
  size = { default = 9, type = "integer", min = 2, max = 25, fixed = true, help = "points along a side of the board" },
  komi = { default = 7.5, min = -1000, max = 1000, help = "points given to White" },
  blueprints = { type = "integer", min = 2, max = 10000000, help = "another name for population" },
  spread = { default = 0.1, min = 0, max = 8, fixed = true, help = "standard deviation of the first weights" },
  opening = { default = 6, type = "integer", min = 0, max = 1000, help = "the most random moves in one" },
  pretrain = { default = 0, type = "integer", min = 0, fixed = true, help = "generations on a smaller board first" },
  pretrain_size = { default = 7, type = "integer", min = 2, max = 25, fixed = true, help = "that board" },
})

-- The monitors that need a population of blueprints are left out, and so are their settings.
for _, name in ipairs { "test_players", "test_pool", "test_set", "diversity", "diversity_sample" } do
  FIELDS[name] = nil
end
FIELDS.monitors = { default = "judge", help = "the shipped monitors to use: judge, gnugo, progress, opening or none" }
FIELDS.monitor = options.merge(FIELDS.monitor, { shipped = {} })
for _, name in ipairs { "judge", "gnugo", "progress", "opening" } do
  FIELDS.monitor.shipped[name] = monitors[name]
end

local DEFAULTS = {
  population = 2048,
  sigma = 0.2,
  noise = "signs",
  step = 0.4,
  halving = 150,
  decay = 0.03,
  monitor_every = 25,
  monitor_games = 50,
}

---A generation has only this many openings for all its pairs, because copying a position is slow. Games from
---the same opening soon differ anyway.
local DISTINCT_OPENINGS = 64

---The length of the match that the summary reports.
local FINAL_GAMES = 200

---@param settings table
---@return golua.Design
local function design_of(settings)
  return design.shared { neurons = settings.neurons, shape_neurons = settings.shape_neurons, senses = settings.senses }
end

---@param ctx golua.Context
---@return golua.Position
local function game_of(ctx)
  local settings = ctx.settings
  local size = ctx.pretraining and settings.pretrain_size or settings.size
  return games.new("go", { size = size, komi = settings.komi })
end

---Positions after a few moves at random points. A point that is not a legal move is skipped.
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

---@param cloud golua.Cloud
---@param ctx golua.Context
---@return number[] fitness
---@return table<string, number> metrics
local function evaluate(cloud, ctx)
  local players = design_of(ctx.settings):players(cloud)
  local batch = { players = players, count = #cloud, starts = draw_openings(ctx), lead_scale = ctx.settings.size }
  return self_play.evaluate(batch, ctx)
end

---Networks of different shapes may have as many genes, so the shapes are compared.
---@param agent golua.Agent
---@param ctx golua.Context
---@return golua.Genome
local function inherit(agent, ctx)
  local kind = models.kinds.shared
  if agent.model ~= kind then
    errors.misuse("from must be a network with shared weights, such as champion; %s is not one", agent.name)
  end
  local shape = (agent.record --[[@as golua.ModelRecord]]).shape
  local theirs, own = kind:core_shape(shape), kind:core_shape(design_of(ctx.settings).shape)
  for _, name in ipairs { "neurons", "shape_neurons", "senses" } do
    if theirs[name] ~= own[name] then
      errors.misuse("from: %s has another shape; set %s to %s", agent.name, name, shape[name] or theirs[name])
    end
  end
  return inheritance.genes_of(agent)
end

---@type golua.Problem
local PROBLEM = {
  judge = evaluate,
  inherit = inherit,
  genome = function(ctx)
    return reals(design_of(ctx.settings).genes, ctx.rng, ctx.settings.spread)
  end,
}

---@param state table
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local row = es.step(PROBLEM, state, ctx, ctx.settings.blueprints)
  ctx:crown(design_of(ctx.settings):agent(state.champion), game_of(ctx))
  monitor_runner.generation({}, row, ctx)
  return row
end

---@param settings table
---@return string?
local function check(settings)
  for _, name in ipairs { "strangers", "generalization", "diversity" } do
    if monitor_runner.uses(settings, name) then
      return ("the monitor %s is for blueprints, not for shared weights"):format(name)
    end
  end
  local valid, problem = errors.try(design_of, settings)
  if not valid then
    return tostring(problem)
  end
  -- A setting that follows a schedule is nil here.
  local population = settings.blueprints or settings.population or 0
  local count, pos = 1.0 * population * (settings.openings or 1), games.new("go", { size = settings.size })
  return machine.memory_shortage(footprint.games(count, pos, true), "population or openings")
    or monitor_runner.problem_with(settings, pos)
end

---@param latest table<string, number>
---@return string?
local function headline(latest)
  local black, white = latest.black_novice_wins, latest.white_novice_wins
  if not black then
    return nil
  end
  return ("vs novice: %.0f%%"):format(50 * (black + white))
end

---@param ctx golua.Context
---@return string?
local function final_match(ctx)
  local settings = ctx.settings
  if not ctx.champions.best or not monitor_runner.uses(settings, "judge") then
    return nil
  end
  local opponent, seed = settings.judge or agents.new "novice", ctx.rng:int(0, math.maxinteger)
  local match_options = { game = game_of(ctx), games = FINAL_GAMES, threads = settings.threads, seed = seed }
  local result = match.play(ctx.champions.best, opponent, match_options)
  local played = text.count(FINAL_GAMES, "game")
  return ("The champion wins %d of %s against %s."):format(result.overall.wins, played, opponent.name)
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return experiments.new {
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
    summary = function(state, ctx)
      return notices.summarise(state, final_match(ctx), ctx)
    end,
  }
end
