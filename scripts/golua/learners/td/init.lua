-- golua.td: learning a model's value by TD(lambda) self-play (Sutton 1988; Tesauro 1995). The weights are noisy, so the
-- champion is their running mean (Polyak and Juditsky 1992). doc/learners.md explains the settings.
local any_model = require "golua.learners.any_model"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local descriptions = require "golua.run.descriptions"
local experiments = require "golua.run.experiment"
local games = require "golua.games"
local halving = require "golua.learners.halving"
local memory = require "golua.internal.memory"
local monitor_choice = require "golua.run.monitors.choice"
local options = require "golua.internal.options"
local run_settings = require "golua.run.settings"
local training = require "golua.learners.td.training"

---Larger tuples learn more, but need more games. So they are for the games that are quickest to play.
---@param pos golua.Position
---@return string[]
local function usual_models(pos)
  if games.kind_of(pos).in_lua or core.game_info(pos).inputs > 64 then
    return { "ntuple" }
  end
  return { "ntuple:tuples=6+2x3", "ntuple" }
end

local FIELDS = options.merge(any_model.settings, core.td_options, options.declare {
  generations = 100,
  model = {
    type = "model",
    default_by = any_model.first_model(usual_models),
    help = "linear, ntuple, mlp or resnet; by default an ntuple that suits the game, or an mlp",
  },
  games = options.merge(core.td_options.games, { default_by = any_model.games_per_second }),
  opening = options.merge(core.td_options.opening, { default_by = any_model.opening }),
  halving = { default = 20, min = 0, max = 1e9, help = "generations until the rate is half of that; 0 for never" },
  averaging = { default = 0.2, min = 0, max = 1, help = "the share of the run so far that the champion averages" },
})

---@type table<string, golua.Metric>
local METRICS = {
  rate = { title = "The rate of learning", unit = "share of an error" },
  value_loss = descriptions.VALUE_LOSS,
  gene_size = descriptions.GENE_SIZE,
  wins = descriptions.WINS,
  draws = descriptions.DRAWS,
}

---@class golua.TdState
---@field weights golua.Genome
---@field champion golua.Genome their running mean

---@param ctx golua.Context
---@return golua.TdState
local function start(ctx)
  local settings, design = ctx.settings, any_model.design(ctx.settings)
  local weights = settings.from and any_model.inherit(settings.from, settings)
    or core.first_weights(design.kind.name, design.shape, ctx.rng)
  context.begin_with(ctx, design:agent(weights), settings.game)
  return { weights = weights, champion = weights:copy() }
end

---@param state golua.TdState
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local settings, done = ctx.settings, ctx.generation - 1
  local rate = halving(settings.rate, settings.halving, done)
  local result = training.train(any_model.design(settings), state.weights, {
    starts = { settings.game },
    games = settings.games,
    batch = settings.batch,
    opening = settings.opening,
    epsilon = settings.epsilon,
    lambda = settings.lambda,
    rate = rate,
    rng = ctx.rng:branch "games",
    threads = settings.threads,
  })

  state.weights = result.weights
  local share = 1 / (1 + settings.averaging * done)
  state.champion:blend(1 - share, settings.averaging > 0 and result.mean or result.weights, share)
  ctx:crown(any_model.design(settings):agent(state.champion), settings.game)
  context.declare(ctx, METRICS)
  return {
    games = settings.games,
    moves = result.moves,
    black_wins = result.black_wins,
    white_wins = result.white_wins,
    draws = result.draws,
    value_loss = result.value_loss,
    rate = rate,
    gene_size = state.weights:size(),
  }
end

---@param settings table a setting that follows a schedule is nil here
---@return string?
local function check(settings)
  local problem = any_model.problem_with(settings)
  if problem then
    return problem
  end
  local design = any_model.design(settings)
  problem = training.problem_with(design, settings.model)
  if problem then
    return ("model: %s. coevo_model.lua evolves any model."):format(problem)
  end
  return memory.shortage({ genes = 2 * design.genes }, "the size of the model")
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return experiments.new {
    about = "Learns the value of a game's positions from self-play, with TD(lambda).",
    settings = run_settings.with_defaults(FIELDS, defaults),
    check = check,
    start = start,
    step = step,
    monitor = monitor_choice.monitor(),
    headline = monitor_choice.headline,
    summary = monitor_choice.summary,
  }
end
