-- golua.alphazero: learning any game from self-play with Gumbel AlphaZero (Danihelka and others 2022). A generation
-- plays games with the running mean of the weights, adds them to the replay, and trains on that.
local FIELDS = require "golua.learners.alphazero.settings"
local any_model = require "golua.learners.any_model"
local contest = require "golua.learners.alphazero.contest"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local descriptions = require "golua.run.descriptions"
local dispatch = require("golua.play.arena.dispatch").run
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local games = require "golua.games"
local inheritance = require "golua.learners.inheritance"
local memory = require "golua.internal.memory"
local monitor_choice = require "golua.run.monitors.choice"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local replay = require "golua.learners.alphazero.replay"
local run_settings = require "golua.run.settings"
local spec = require "golua.internal.spec"

---@type table<string, golua.Metric>
local METRICS = {
  policy_loss = { title = "Loss of the policy", unit = "cross-entropy", caption = "On its search's moves." },
  value_loss = descriptions.VALUE_LOSS,
  ownership_loss = { title = "Loss of the ownership", unit = "mean squared error", caption = "On the final board." },
  examples = { title = "New positions to learn from", unit = "positions" },
  replay = { title = "Size of the replay", unit = "positions", caption = "Those that training draws from." },
  holder_score = {
    title = "Against the holder",
    unit = "win rate",
    caption = "The holder is an earlier network of this run, and changes when it is beaten.",
    even = 0.5,
  },
  best_generation = { title = "The best network so far", unit = "its generation" },
  gene_size = descriptions.GENE_SIZE,
  wins = descriptions.WINS,
  draws = descriptions.DRAWS,
}

---@class golua.TrainedNetwork
---@field weights golua.Genome
---@field average golua.Genome their running mean, which plays better than they do
---@field momentum golua.Genome the optimiser's, like the next
---@field variance golua.Genome
---@field steps integer so far

---@class golua.AlphaZeroState
---@field network golua.TrainedNetwork
---@field replay golua.Replay
---@field contest golua.Contest

---Weights with which a design plays as an agent does; nil if it is of another kind, or too small.
---@param design golua.Design
---@param agent golua.Agent
---@param rng golua.Rng for the weights that the agent does not have
---@return golua.Genome?
local function inherit(design, agent, rng)
  if agent.model ~= design.kind or not design.kind.has_gradient then
    return nil
  end
  local name, smaller = design.kind.name, (agent.record --[[@as golua.ModelRecord]]).shape
  local weights = core.first_weights(name, design.shape, rng)
  return core.inherit(name, design.shape, weights, smaller, inheritance.genes_of(agent))
end

---@param ctx golua.Context
---@return golua.AlphaZeroState
local function start(ctx)
  local design, from = any_model.design(ctx.settings), ctx.settings.from
  local weights = from and inherit(design, from, ctx.rng) or core.first_weights(design.kind.name, design.shape, ctx.rng)
  context.begin_with(ctx, design:agent(weights), ctx.settings.game)
  local zeros = core.reals(#weights)
  local network = { weights = weights, average = weights:copy(), momentum = zeros, variance = zeros:copy(), steps = 0 }
  return { network = network, replay = replay.new(), contest = contest.new() }
end

---Some games have other rules, so that the network can play under those too.
---@param ctx golua.Context
---@return string[] variants one for each game
local function draw_variants(ctx)
  local settings, rng, variants = ctx.settings, ctx.rng:branch "variants", {}
  local vary = games.kind_of(settings.game).variant
  for i = 1, settings.games do
    variants[i] = ""
    if vary and rng:float() < settings.variety then
      variants[i] = spec.format("", vary(settings.game, rng))
    end
  end
  return variants
end

---One generation's games of self-play.
---@param player golua.Agent a model that the arena can play
---@param ctx golua.Context
---@return golua.Episode[]
---@return table<string, number> metrics
local function play(player, ctx)
  local settings, variants, starts = ctx.settings, draw_variants(ctx), {}
  for i, variant in ipairs(variants) do
    starts[i] = replay.start_of(settings.game, variant)
    if player.players.family:misfit(starts[i]) then
      variants[i], starts[i] = "", settings.game
    end
  end
  local job = { job = "self_play", players = player.players, starts = starts, threads = settings.threads }
  job.rng = ctx.rng:branch "games"
  for name in repeatable.pairs(core.self_play_options) do
    job[name] = settings[name]
  end
  local episodes = dispatch(job) --[[@as golua.Episode[] ]]

  local row = { games = #episodes, moves = 0, examples = 0, black_wins = 0, white_wins = 0, draws = 0 }
  local BY_RESULT = { [1] = "black_wins", [0] = "draws", [-1] = "white_wins" }
  for i, episode in ipairs(episodes) do
    episode.variant = variants[i]
    row.moves, row.examples = row.moves + #episode.values, row.examples + episode.examples
    row[BY_RESULT[episode.result]] = row[BY_RESULT[episode.result]] + 1
  end
  return episodes, row
end

---Takes as many steps as the new examples have paid for.
---@param state golua.AlphaZeroState
---@param design golua.Design
---@param new_examples integer
---@param ctx golua.Context
---@return table<string, number> metrics
local function train(state, design, new_examples, ctx)
  local settings, network = ctx.settings, state.network
  local steps = math.ceil(settings.reuse * new_examples / settings.batch)
  if steps == 0 then
    return {}
  end
  local starts, episodes = replay.describe(state.replay, settings.game)
  local job = options.merge(network, {
    job = "train",
    model = design.kind.name,
    shape = design.shape,
    starts = starts,
    episodes = episodes,
    examples = state.replay.examples,
    steps = steps,
    steps_before = network.steps,
    rng = ctx.rng:branch "training",
    threads = settings.threads,
  })
  for name in repeatable.pairs(core.training_options) do
    job[name] = settings[name]
  end
  local result = dispatch(job) --[[@as golua.TrainingResult]]
  network.weights, network.average, network.steps = result.weights, result.average, network.steps + steps
  network.momentum, network.variance = result.momentum, result.variance
  return {
    policy_loss = result.policy_loss,
    value_loss = result.value_loss,
    ownership_loss = result.ownership_loss,
    largest_layer = result.largest_layer,
    gene_size = network.weights:size(),
  }
end

---@param state golua.AlphaZeroState
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local settings, design = ctx.settings, any_model.design(ctx.settings)
  local imitated = ctx.generation <= settings.imitate and settings.from
  local episodes, row = play(imitated or design:agent(state.network.average, { int8 = true }), ctx)
  replay.add(state.replay, episodes, ctx)

  local losses = train(state, design, row.examples, ctx)
  row = options.merge(row, losses, { replay = state.replay.examples })
  ctx:crown(design:agent(state.network.average), settings.game)

  local best, score = contest.hold(state.contest, ctx)
  context.prefer(ctx, best)
  context.declare(ctx, METRICS)
  return options.merge(row, { holder_score = score, best_generation = best.generation })
end

---@param from golua.Agent
---@param settings table
local function check_from(from, settings)
  if settings.imitate == 0 and not inherit(any_model.design(settings), from, core.rng(0)) then
    local remedy = "give imitate, to learn from its games"
    errors.misuse("%s cannot take over the weights of %s; %s", settings.model, from.name, remedy)
  end
end

---@param settings table a setting that follows a schedule is nil here
---@return string?
local function check(settings)
  if settings.imitate > 0 and not (settings.from and settings.from.players) then
    return "imitate needs from to be a network that it can imitate, such as champion or a run's best.agent"
  end
  local problem = any_model.problem_with(settings, check_from)
  if problem then
    return problem
  end
  local design = any_model.design(settings)
  if not (design.kind.has_gradient and design.kind.has_value and design.kind.has_logits) then
    local remedy = "use resnet, or train this model with td.lua or coevo_model.lua"
    return ("model: %s has no policy and value with gradients to train; %s"):format(settings.model, remedy)
  end
  local needs = { games = settings.games, genes = 5 * design.genes, bytes = 50 * (settings.replay or 0) }
  return memory.shortage(needs, "replay, games or channels", settings.game)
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
