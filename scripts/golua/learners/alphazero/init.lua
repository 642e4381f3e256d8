-- golua.alphazero: learning any game from self-play with Gumbel AlphaZero (Danihelka and others 2022). A generation
-- plays games with the running mean of the weights, adds them to the replay, and trains on that.
local FIELDS = require "golua.learners.alphazero.settings"
local base = require "golua.agents.base"
local contest = require "golua.learners.alphazero.contest"
local context = require "golua.run.context"
local designs = require "golua.agents.design"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local footprint = require "golua.internal.footprint"
local machine = require "golua.internal.machine"
local options = require "golua.internal.options"
local replay = require "golua.learners.alphazero.replay"
local run_settings = require "golua.run.settings"
local self_play = require "golua.learners.alphazero.self_play"
local training = require "golua.learners.alphazero.training"
local watch = require "golua.learners.watch"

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
  watch.generation(row, ctx)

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
  local games = footprint.games(settings.games or 0, settings.game)
  local bytes = games + 200.0 * design.genes + 50.0 * (settings.replay or 0)
  return problem_with_from(settings, design)
    or machine.memory_shortage(bytes, "replay, games or channels")
    or watch.problem_with(settings)
end

---@param ctx golua.Context
---@return string?
local function summary(_, ctx)
  local best, strength = ctx.champions.best, watch.summary(ctx)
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
    headline = watch.headline,
    summary = summary,
  }
end
