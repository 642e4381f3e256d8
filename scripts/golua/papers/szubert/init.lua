-- golua.coevolve_model: co-evolutionary learning of any model on any game, in one population that plays both colours.
-- With games of TD between generations it is co-evolutionary TD (Szubert, Jaskowski and Krawiec 2009).
local FIELDS = require "golua.papers.szubert.settings"
local any_model = require "golua.learners.any_model"
local base = require "golua.agents.base"
local compete = require "golua.learners.compete"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local counter = require "golua.play.arena.counter"
local descriptions = require "golua.run.descriptions"
local draw_openings = require "golua.learners.openings"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local islands = require "golua.learners.islands"
local lend = require "golua.learners.lending"
local measure = require "golua.run.measure"
local memory = require "golua.internal.memory"
local monitor_choice = require "golua.run.monitors.choice"
local neat = require "golua.learners.neat"
local notices = require "golua.learners.notices"
local populations = require "golua.learners.populations"
local results = require "golua.learners.results"
local run_settings = require "golua.run.settings"
local schemes = require "golua.learners.sampling"
local statistics = require "golua.internal.statistics"
local training = require "golua.learners.td.training"

---@type table<string, golua.Optimiser>
local OPTIMISERS = {
  es = islands.of(require "golua.learners.es"),
  cma = islands.of(require "golua.learners.cma"),
  ga = islands.of(require "golua.learners.ga"),
  neat = islands.of(neat),
}

---@type table<string, golua.Metric>
local METRICS = {
  value_loss = descriptions.VALUE_LOSS,
  opponent_rate = { title = "The members against their opponent", unit = "win rate", even = 0.5 },
}

---@type golua.Problem
local PROBLEM = {
  genome = function(ctx)
    local design = any_model.design(ctx.settings)
    local genome = design.first and design.first:copy() or core.reals(design.genes)
    if design.kind.has_gradient then
      genome = core.first_weights(design.kind.name, design.shape, ctx.rng)
    end
    genome:mutate(1, ctx.rng, ctx.settings.first_spread)
    return genome
  end,
  inherit = function(agent, ctx)
    return any_model.inherit(agent, ctx.settings)
  end,
}

---Has some genomes play their share of a generation's games of TD, and writes what they learn into their genes.
---@param genomes golua.Genome[]
---@param ctx golua.Context
---@return number value_loss
local function teach(genomes, ctx)
  local settings, design = ctx.settings, any_model.design(ctx.settings)
  local games = settings.td_games * settings.population
  local lessons = {
    starts = { settings.game },
    games = games // #genomes,
    opening = settings.opening,
    epsilon = settings.td_epsilon,
    lambda = settings.td_lambda,
    rate = settings.td_rate,
    rng = ctx.rng:branch "td",
    threads = settings.threads,
  }
  local taught
  if #genomes == 1 then
    taught = training.train(design, genomes[1], lessons)
  else
    taught = training.train_each(design, genomes, lessons)
  end
  for i, learned in ipairs(taught.members or { taught.weights }) do
    genomes[i]:blend(0, learned, 1)
  end
  counter.add_counts(games, taught.moves)
  return taught.value_loss
end

---@type golua.Sampling
local function against_opponent(ctx)
  local panel = measure.times(ctx.settings.opponent, (ctx.settings.sample + 1) // 2)
  return { black = panel, white = panel }
end

---@param optimiser golua.Optimiser
---@param state table
---@return golua.Genome[] one for each island
local function centres_of(optimiser, state)
  local centres = {}
  for island, population in ipairs(islands.populations(optimiser, state)) do
    centres[island] = population[1]
  end
  return centres
end

---@param ctx golua.Context
---@return table
local function start(ctx)
  local settings = ctx.settings
  local optimiser, design = OPTIMISERS[settings.optimizer], any_model.design(settings)
  local state = optimiser.start(optimiser.parts and { inputs = design.shape.inputs, outputs = 1 } or PROBLEM, ctx)
  context.begin_with(ctx, design:agent(islands.populations(optimiser, state)[1][1]), settings.game)
  return state
end

---@param state table the optimiser's
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local settings, value_loss = ctx.settings, nil
  local optimiser = OPTIMISERS[settings.optimizer]

  -- 1. The optimiser gives this generation's members. Each plays games of TD against itself, and passes on what it
  -- learns. A strategy draws its members afresh round a centre, so there the centre plays all those games, first.
  if settings.td_games > 0 and optimiser.centre then
    value_loss = teach(centres_of(optimiser, state), ctx)
  end
  local members = optimiser.ask(state, ctx)
  if settings.td_games > 0 and not optimiser.centre then
    value_loss = teach(members --[[@as golua.Genome[] ]], ctx)
  end

  -- 2. They play each other as the setting `sampling` says, or a fixed opponent, after a few random moves.
  local population = populations.of_genomes(state, optimiser, members, any_model.design(settings))
  local outcome = compete({
    black = population,
    white = population,
    openings = draw_openings(settings.game, settings.opening, #members * settings.sample, ctx),
    sampling = settings.opponent and against_opponent,
  }, ctx)

  -- 3. A member's fitness comes from its games on both colours.
  local played = outcome:of_both()
  local fitness = results.fitness(played, "fitness", ctx)

  -- 4. The optimiser moves on, and its best genome is the champion.
  local row = population.breed(fitness, outcome, ctx)
  context.declare(ctx, METRICS)
  row.value_loss = value_loss
  if settings.opponent then
    row.opponent_rate = 0.5 + statistics.estimate((results.means(played.results))).mean / 2
  end
  return row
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
---@return string?
local function problem_with_td(settings)
  local problem = training.problem_with(any_model.design(settings), settings.model)
  if problem then
    return ("td_games: %s. Leave td_games at 0 for this model."):format(problem)
  elseif (settings.td_games or 0) * settings.population > 1e9 then
    return "td_games times population must be at most 1,000,000,000"
  end
end

---@param agent golua.Agent that a run of NEAT is to start from
---@param settings table
local function inherit_network(agent, settings)
  neat.inherit(agent, any_model.design(settings).genes - 1, 1)
end

---@param settings table
---@return string?
local function problem_with_neat(settings)
  if any_model.design(settings).kind.name ~= "neat" then
    return "the optimizer neat needs the model neat"
  end
end

---@param settings table a setting that follows a schedule is nil here
---@return string?
local function check(settings)
  local optimiser, population = OPTIMISERS[settings.optimizer], settings.population
  local games = population * (settings.sampling == schemes.all and population or settings.sample or 1)
  return any_model.problem_with(settings, settings.optimizer == "neat" and inherit_network or nil)
    or settings.optimizer == "neat" and problem_with_neat(settings)
    or optimiser.check(settings)
    or settings.opponent and problem_with_opponent(settings)
    or settings.td_games ~= 0 and problem_with_td(settings)
    or memory.shortage({ games = games, cells = 12 * games }, "population or sample", settings.game)
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return experiments.new {
    about = "Evolves any model on any game, against its own population or a fixed opponent.",
    settings = run_settings.with_defaults(FIELDS, defaults),
    check = check,
    start = start,
    step = step,
    populations = function(state, settings)
      return lend(OPTIMISERS[settings.optimizer], state)
    end,
    monitor = monitor_choice.monitor(),
    headline = monitor_choice.headline,
    summary = function(state, ctx)
      return notices.summarise(state, monitor_choice.summary(state, ctx), ctx)
    end,
  }
end
