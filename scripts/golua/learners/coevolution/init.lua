-- golua.coevolve_model: evolving any model on any game, against its own population or a fixed opponent. With games of
-- TD between generations it is co-evolutionary TD (Szubert, Jaskowski and Krawiec 2009).
local FIELDS = require "golua.learners.coevolution.settings"
local base = require "golua.agents.base"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local counter = require "golua.play.arena.counter"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local footprint = require "golua.internal.footprint"
local games = require "golua.learners.coevolution.games"
local machine = require "golua.internal.machine"
local notices = require "golua.learners.notices"
local options = require "golua.internal.options"
local run_settings = require "golua.run.settings"
local schemes = require "golua.learners.sampling"
local subject = require "golua.learners.subject"
local training = require "golua.learners.td.training"
local watch = require "golua.learners.watch"

---@type table<string, golua.Learner>
local OPTIMIZERS = {
  es = require "golua.learners.es",
  cma = require "golua.learners.cma",
  ga = require "golua.learners.ga",
}

---The schemes that never look at the last generation, which therefore need not be kept.
local FORGETFUL = {}
for _, name in ipairs { "all", "random", "bipartite", "tournament", "hall_of_fame" } do
  FORGETFUL[schemes[name]] = true
end

---The optimiser's own state, and the last generation if sampling may want it.
---@class golua.CoevolutionState: golua.Evidence
---@field champion? golua.Genome
---@field centre? golua.Genome of an evolution strategy
---@field strategy? golua.CmaStrategy
---@field past? golua.PastGeneration

---@param ctx golua.Context
---@return golua.Genome
local function new_genome(ctx)
  local design = subject.design(ctx.settings)
  local genome = design.first and design.first:copy() or core.reals(design.genes)
  if design.kind.has_gradient then
    genome = core.first_weights(design.kind.name, design.shape, ctx.rng)
  end
  genome:mutate(1, ctx.rng, ctx.settings.first_spread)
  return genome
end

---@param count integer games
---@param ctx golua.Context
---@return golua.TdLessons
local function lessons(count, ctx)
  local settings = ctx.settings
  return {
    starts = { settings.game },
    games = count,
    opening = settings.opening,
    epsilon = settings.td_epsilon,
    lambda = settings.td_lambda,
    rate = settings.td_rate,
    rng = ctx.rng:branch "td",
    threads = settings.threads,
  }
end

---A strategy's members are drawn afresh round its centre, so the centre plays all their games of TD.
---@param state golua.CoevolutionState
---@param ctx golua.Context
---@return golua.TdResult
local function teach_centre(state, ctx)
  local settings, centre = ctx.settings, state.centre or state.strategy.mean
  local result = training.train(subject.design(settings), centre, lessons(settings.td_games * settings.population, ctx))
  centre:blend(0, result.weights, 1)
  return result
end

---What a member of the genetic algorithm learns is kept in its genes, and so passes to its children.
---@param members golua.Genome[]
---@param ctx golua.Context
---@return golua.TdResult
local function teach_members(members, ctx)
  local result = training.train_each(subject.design(ctx.settings), members, lessons(ctx.settings.td_games, ctx))
  table.move(result.members, 1, #members, 1, members)
  return result
end

---@param matrices golua.Matrices
---@param ctx golua.Context
---@return number[]
local function fitness_of(matrices, ctx)
  local fields = options.merge(matrices, { full_score = core.game_info(ctx.settings.game).full_score })
  local rows, fitness = #matrices.results, context.derive(ctx, fields):call("fitness", matrices.results)
  if type(fitness) ~= "table" or #fitness ~= rows then
    errors.fail("fitness must return a list of %d numbers, one for each row, not %s", rows, errors.show(fitness))
  end
  return fitness
end

---The share of their games that the members won, with a draw as a half.
---@param results golua.Results of games that were all played
---@return number
local function win_rate(results)
  local sum = 0
  for _, row in ipairs(results) do
    for _, result in ipairs(row) do
      sum = sum + result
    end
  end
  return 0.5 + sum / (2 * #results * #results[1])
end

---@type golua.Problem
local PROBLEM = {
  genome = new_genome,
  inherit = function(agent, ctx)
    return subject.inherit(agent, ctx.settings)
  end,
}

---@param state golua.CoevolutionState
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local settings, games_before, moves_before = ctx.settings, counter.read()
  local taught
  if settings.td_games > 0 and settings.optimizer ~= "ga" then
    taught = teach_centre(state, ctx)
  end

  local function judge(members)
    if settings.td_games > 0 and settings.optimizer == "ga" then
      taught = teach_members(members, ctx)
    end
    local matrices, results = games.play(subject.design(settings), members, state.past, ctx)
    if not (settings.opponent or FORGETFUL[settings.sampling]) then
      state.past = games.remember(members, results)
    end
    local row = { opponent_rate = settings.opponent and win_rate(matrices.results) }
    return fitness_of(matrices, ctx), row
  end

  local problem = options.merge(PROBLEM, { judge = judge })
  local row = OPTIMIZERS[settings.optimizer].step(problem, state, ctx)
  local games_after, moves_after = counter.read()
  row.games, row.moves = games_after - games_before, moves_after - moves_before
  if taught then
    row.games, row.moves = row.games + settings.td_games * settings.population, row.moves + taught.moves
    row.value_loss = taught.value_loss
  end
  return subject.crown(assert(state.champion), row, ctx)
end

---@param settings table
---@return string?
local function problem_with_opponent(settings)
  if settings.sampling ~= schemes.random then
    return "sampling chooses opponents from the population, so it cannot be given with opponent; leave out one"
  end
  local able, problem = errors.try(base.admit, settings.opponent, settings.game)
  if not able then
    return "opponent: " .. problem
  end
end

---@param settings table
---@param design golua.Design
---@return string?
local function problem_with_td(settings, design)
  local problem = training.problem_with(design, settings.model)
  if problem then
    return ("td_games: %s. Leave td_games at 0 for this model."):format(problem)
  elseif (settings.td_games or 0) * settings.population > 1e9 then
    return "td_games times population must be at most 1,000,000,000"
  end
end

---@param settings table
---@param design golua.Design
---@return string?
local function memory_shortage(settings, design)
  local population, sample = 1.0 * settings.population, settings.sample or 1
  local count = population * (settings.sampling == schemes.all and population or sample)
  local bytes = footprint.games(count, settings.game, true) + footprint.cells(6 * count)
  if not (settings.opponent or FORGETFUL[settings.sampling]) then
    bytes = bytes + 40 * population * design.genes
  end
  return machine.memory_shortage(bytes, "population or sample")
end

---@param settings table a setting that follows a schedule is nil here
---@return string?
local function check(settings)
  local optimizer = OPTIMIZERS[settings.optimizer]
  local problem = subject.problem_with(settings) or optimizer.check and optimizer.check(settings)
  if problem then
    return problem
  end
  local design = subject.design(settings)
  return settings.opponent and problem_with_opponent(settings)
    or settings.td_games ~= 0 and problem_with_td(settings, design)
    or memory_shortage(settings, design)
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return experiments.new {
    about = "Evolves any model on any game, against its own population or a fixed opponent.",
    settings = run_settings.with_defaults(FIELDS, defaults),
    check = check,
    start = function(ctx)
      return OPTIMIZERS[ctx.settings.optimizer].start(PROBLEM, ctx)
    end,
    step = step,
    headline = watch.headline,
    summary = function(state, ctx)
      return notices.summarise(state, watch.summary(ctx), ctx)
    end,
  }
end
