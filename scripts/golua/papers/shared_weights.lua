-- golua.self_play: evolves one Go network with shared weights by self-play, using the evolution strategy of
-- Salimans and others (2017).
local compete = require "golua.learners.compete"
local context = require "golua.run.context"
local descriptions = require "golua.run.descriptions"
local design = require "golua.agents.design"
local draw_openings = require "golua.learners.openings"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local games = require "golua.games"
local inheritance = require "golua.learners.inheritance"
local islands = require "golua.learners.islands"
local lend = require "golua.learners.lending"
local memory = require "golua.internal.memory"
local models = require "golua.models"
local monitor_choice = require "golua.run.monitors.choice"
local notices = require "golua.learners.notices"
local options = require "golua.internal.options"
local populations = require "golua.learners.populations"
local reals = require("golua.internal.core").reals
local run_settings = require "golua.run.settings"
local schemes = require "golua.learners.sampling"

local es = islands.of(require "golua.learners.es")

local FIELDS = options.merge(es.settings, models.kinds.shared.shape, monitor_choice.settings "judge", {
  ranks = options.merge(es.settings.ranks, { default = false }), -- A game's reward is bounded, and has no outliers.
  generations = 300,
  size = { default = 9, type = "integer", min = 2, max = 25, fixed = true, help = "points along a side of the board" },
  komi = { default = 7.5, min = -1000, max = 1000, help = "points given to White" },
  spread = { default = 0.1, min = 0, max = 8, fixed = true, help = "standard deviation of the first weights" },
  sampling = { type = "function", default = "mirrored", shipped = schemes, help = "who plays whom" },
  sample = { default = 2, type = "integer", min = 1, max = 100000, help = "opponents for each, where they are drawn" },
  openings = { default = 1, type = "integer", min = 1, max = 1000, help = "that each pair plays, on both colours" },
  opening = { default = 6, type = "integer", min = 0, max = 1000, help = "the most random moves in one" },
  margin = { default = 0.2, min = 0, max = 1, help = "the share of fitness that is for points and not for winning" },
  pretrain = { default = 0, type = "integer", min = 0, fixed = true, help = "generations on a smaller board first" },
  pretrain_size = { default = 7, type = "integer", min = 2, max = 25, fixed = true, help = "that board" },
})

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

---@param settings table
---@return golua.Design
local function design_of(settings)
  return design.shared { neurons = settings.neurons, shape_neurons = settings.shape_neurons, senses = settings.senses }
end

---@param state table
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local settings = ctx.settings
  local size = ctx.pretraining and settings.pretrain_size or settings.size
  local game = games.new("go", { size = size, komi = settings.komi })

  -- 1. The strategy perturbs the network's weights, in mirrored pairs.
  local cloud = es.ask(state, ctx)
  local population = populations.of_genomes(state, es, cloud, design_of(settings))

  -- 2. By default each perturbation plays its mirror image, so the network needs no opponent but itself.
  local openings = draw_openings(game, settings.opening, #cloud * settings.openings, ctx)
  local outcome = compete({ black = population, white = population, openings = openings }, ctx)

  -- 3. The weights move toward the winners, and their running mean is the champion.
  local row = population.breed(outcome:rewards(settings.margin, settings.size), outcome, ctx)
  local totals = outcome.games:totals()
  context.declare(ctx, { wins = descriptions.WINS })
  row.black_wins, row.white_wins = totals.black, totals.white
  return row
end

---@type golua.Problem
local PROBLEM = {
  inherit = function(agent, ctx)
    return inheritance.genes_for(agent, design_of(ctx.settings), "the two must match")
  end,
  genome = function(ctx)
    return reals(design_of(ctx.settings).genes, ctx.rng, ctx.settings.spread)
  end,
}

---@param settings table a setting that follows a schedule is nil here
---@return string?
local function check(settings)
  local valid, problem = errors.try(design_of, settings)
  if not valid then
    return tostring(problem)
  end
  local members, pos = settings.population or 0, games.new("go", { size = settings.size })
  local each = ({ [schemes.mirrored] = settings.openings or 1, [schemes.all] = members })[settings.sampling]
  local count = members * (each or settings.sample or 1)
  return es.check(settings)
    or memory.shortage({ games = count, cells = 6 * count }, "population, openings or sample", pos)
    or monitor_choice.problem_with(settings, pos)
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
      local state, game = es.start(PROBLEM, ctx), games.new("go", { size = ctx.settings.size })
      context.begin_with(ctx, design_of(ctx.settings):agent(islands.populations(es, state)[1][1]), game)
      return state
    end,
    pretrain = step,
    step = step,
    populations = function(state)
      return lend(es, state)
    end,
    monitor = monitor_choice.monitor(),
    headline = monitor_choice.headline,
    summary = function(state, ctx)
      return notices.summarise(state, monitor_choice.summary(state, ctx), ctx)
    end,
  }
end
