-- golua.alphazero: learning any game from self-play with Gumbel AlphaZero (Danihelka and others 2022). A generation
-- plays games with the running mean of the weights, adds them to the replay, and trains on that.
local FIELDS = require "golua.learners.alphazero.settings"
local base = require "golua.agents.base"
local contest = require "golua.learners.alphazero.contest"
local context = require "golua.run.context"
local designs = require "golua.agents.design"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local memory = require "golua.internal.memory"
local metrics = require "golua.run.report.metrics"
local monitor_choice = require "golua.run.monitors.choice"
local options = require "golua.internal.options"
local replay = require "golua.learners.alphazero.replay"
local run_settings = require "golua.run.settings"
local self_play = require "golua.learners.alphazero.self_play"
local training = require "golua.learners.alphazero.training"

metrics.declare {
  { "policy_loss", "Loss of the policy", "cross-entropy", "How badly it predicts its search's moves." },
  { "value_loss", "Loss of the value", "mean squared error", "How badly it predicts the winner." },
  { "ownership_loss", "Loss of the ownership", "mean squared error", "How badly it predicts the final board." },
  { "examples", "New positions to learn from", "positions", "From each generation's games." },
  { "replay", "Size of the replay", "positions", "The positions that training draws from." },
  { "holder_score", "Against the holder", "win rate", "The holder is an earlier network of this run.", even = 0.5 },
}

---@class golua.AlphaZeroState
---@field network golua.TrainedNetwork
---@field replay golua.Replay
---@field contest golua.Contest

---@param settings table
---@return golua.Design
local function design_of(settings)
  return designs.new(settings.model, settings.game)
end

---@param ctx golua.Context
---@return golua.AlphaZeroState
local function start(ctx)
  local design, from = design_of(ctx.settings), ctx.settings.from
  return { network = training.start(design, from, ctx.rng), replay = replay.new(), contest = contest.new() }
end

---@param state golua.AlphaZeroState
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local settings, design = ctx.settings, design_of(ctx.settings)
  local player = ctx.generation <= settings.imitate and settings.from or design:agent(state.network.average)
  local episodes, row = self_play.play(player, ctx)
  replay.add(state.replay, episodes, ctx)

  local losses = training.train(state.network, design, state.replay, row.examples, ctx)
  row = options.merge(row, losses, { replay = state.replay.examples })
  ctx:crown(design:agent(state.network.average), settings.game)

  local best, score = contest.hold(state.contest, ctx)
  context.prefer(ctx, best)
  return options.merge(row, { holder_score = score, best_generation = best.generation })
end

---@param settings table
---@param design golua.Design
---@return string?
local function problem_with_from(settings, design)
  local from = settings.from
  if settings.imitate > 0 and not (from and from.players) then
    return "imitate needs from to be a network that it can imitate, such as champion or a run's best.agent"
  elseif not from then
    return nil
  end
  local able, problem = errors.try(base.admit, from, settings.game)
  if not able then
    return "from: " .. problem
  elseif settings.imitate == 0 and not training.can_inherit(design, from) then
    local remedy = "give imitate, to learn from its games"
    return ("%s cannot take over the weights of %s; %s"):format(settings.model, from.name, remedy)
  end
end

---@param settings table a setting that follows a schedule is nil here
---@return string?
local function check(settings)
  if settings.game:over() then
    return settings.game:spec() .. " is over before it begins"
  end
  local valid, design = errors.try(design_of, settings)
  if not valid then
    return "model: " .. design
  elseif not training.can_train(design) then
    local remedy = "use resnet, or train this model with td.lua or coevo_model.lua"
    return ("model: %s has no policy and value with gradients to train; %s"):format(settings.model, remedy)
  end
  local needs = { games = settings.games, genes = 5 * design.genes, bytes = 50 * (settings.replay or 0) }
  return problem_with_from(settings, design)
    or memory.shortage(needs, "replay, games or channels", settings.game)
    or monitor_choice.problem_with(settings, settings.game)
end

---@param state golua.AlphaZeroState
---@param ctx golua.Context
---@return string?
local function summary(state, ctx)
  local best, strength = ctx.champions.best, monitor_choice.summary(state, ctx)
  if best then
    return ("Generation %d had the best network.%s"):format(best.generation, strength and " " .. strength or "")
  end
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return experiments.new {
    about = "Learns a game from self-play, with a residual network and Gumbel AlphaZero.",
    settings = run_settings.with_defaults(FIELDS, defaults),
    check = check,
    start = start,
    step = step,
    monitor = monitor_choice.monitor(),
    headline = monitor_choice.headline,
    summary = summary,
  }
end
