-- golua.multiagent, which is Blackman's (2003) experiment: a genetic algorithm learns how to combine advisers
-- so as to predict recorded moves.
local core = require "golua.internal.core"
local corpora = require "golua.papers.blackman.corpus"
local datasets = require "golua.papers.blackman.dataset"
local errors = require "golua.internal.errors"
local fields = require "golua.papers.blackman.settings"
local games = require "golua.games"
local inheritance = require "golua.learners.inheritance"
local learners = require "golua.learners"
local memory = require "golua.internal.memory"
local model = require "golua.agents.model"
local run_settings = require "golua.run.settings"
local text = require "golua.internal.text"

---@param genome golua.Genome
---@param settings table
---@return number[]
local function weights_of(genome, settings)
  if settings.weights == "bits" then
    return genome:list(settings.bits)
  end
  return genome:list()
end

---A random genome. Real weights of the summation network start near 1, because a weight near 0 would hide the
---effect of an adviser's own genes.
---@param ctx golua.Context
---@return golua.Genome
local function new_genome(ctx)
  local settings, genes = ctx.settings, datasets.of(ctx).panel.genes
  if settings.weights == "bits" then
    return core.bits(genes * settings.bits, ctx.rng)
  end
  local genome = core.reals(genes, ctx.rng, settings.spread)
  for gene = 1, (#settings.advisers + 1) * settings.nodes do
    genome:set(gene, genome:get(gene) + 1)
  end
  return genome
end

---@param advisers { name: string }[]
---@param nodes integer
---@return string
local function describe_panel(advisers, nodes)
  local names = {}
  for i, adviser in ipairs(advisers) do
    names[i] = adviser.name
  end
  return ("advisers %s and %s"):format(table.concat(names, "+"), text.count(nodes, "node"))
end

---The genome of a saved panel, which must have this run's advisers and nodes.
---@param agent golua.Agent
---@param ctx golua.Context
---@return golua.Genome
local function inherit(agent, ctx)
  local settings, record = ctx.settings, agent.record --[[@as golua.AdvisedRecord]]
  if not (agent.model and agent.model.name == "advised") then
    errors.misuse("from must be a panel of advisers, such as a run's best.agent; %s is not one", agent.name)
  end
  local theirs, own = describe_panel(record.advisers, record.nodes), describe_panel(settings.advisers, settings.nodes)
  if theirs ~= own then
    errors.misuse("from: %s has %s, but this run has %s", agent.name, theirs, own)
  elseif settings.weights == "real" then
    return inheritance.genes_of(agent)
  end
  local bits = {}
  for _, weight in ipairs(record.weights) do
    local whole = math.tointeger(weight)
    if not whole or whole >> settings.bits ~= 0 then
      errors.misuse("from: the weight %s does not fit in %d bits; set weights to real", weight, settings.bits)
    end
    for place = settings.bits - 1, 0, -1 do
      bits[#bits + 1] = whole >> place & 1
    end
  end
  return core.bits(bits)
end

---Fitness is accuracy on the training set.
---@param members golua.Genome[]
---@param ctx golua.Context
---@return number[]
---@return table<string, number>
local function evaluate(members, ctx)
  local dataset, weights = datasets.of(ctx), {}
  for i, genome in ipairs(members) do
    weights[i] = weights_of(genome, ctx.settings)
  end
  local work = { games = #members * dataset.training_games, moves = #members * dataset:moves "train" }
  return dataset:accuracy(weights, "train", ctx.settings.threads), work
end

---Records the champion and its accuracy. The test set is only measured, and has no part in choosing it.
---@param genome golua.Genome
---@param ctx golua.Context
---@return table<string, number>
local function record_champion(genome, ctx)
  local settings, dataset, weights = ctx.settings, datasets.of(ctx), weights_of(genome, ctx.settings)
  local record = { kind = "advised", advisers = settings.advisers, nodes = settings.nodes, weights = weights }
  ctx:crown(model.build(record), games.new("go", { size = settings.size }))
  return {
    train_accuracy = dataset:accuracy({ weights }, "train", settings.threads)[1],
    test_accuracy = dataset:accuracy({ weights }, "test", settings.threads)[1],
  }
end

---@param genome golua.Genome
---@param ctx golua.Context
---@return string
local function summary(genome, ctx)
  local dataset, weights, lines = datasets.of(ctx), weights_of(genome, ctx.settings), { "The champion predicts" }
  for _, set in ipairs { "train", "test" } do
    local first, last = dataset:games(set)
    local interval = dataset:interval(weights, set)
    local range = ""
    if interval then
      range = (" (95%% interval %.1f to %.1f)"):format(100 * math.max(0, interval[1]), 100 * math.min(1, interval[2]))
    end
    lines[#lines + 1] = ("  %.1f%% of the %s in %s%s"):format(
      100 * dataset:accuracy({ weights }, set, 1)[1],
      text.count(dataset:moves(set), "move"),
      text.count(last - first + 1, set == "train" and "training game" or "test game"),
      range
    )
  end
  if not ctx.settings.records then
    lines[#lines + 1] = "The games were golua's own. Give --records to learn from people's."
  end
  return table.concat(lines, "\n") .. corpora.describe_left_out(dataset.corpus, true)
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return learners.ga {
    about = "Learns to combine simple advisers so as to predict recorded moves (Blackman 2003).",
    settings = run_settings.with_defaults(fields, defaults),
    check = function(settings)
      if settings.records then
        return nil
      end
      -- A game has about one example for each point, and an example about 4 bytes for each point.
      local points = settings.size ^ 2
      return memory.shortage({ bytes = settings.games * 4 * points * points }, "games")
    end,
    genome = new_genome,
    inherit = inherit,
    judge = evaluate,
    champion = record_champion,
    summary = summary,
    headline = function(latest)
      if not latest.test_accuracy then
        return nil
      end
      return ("predicts %.1f%% of test moves"):format(100 * latest.test_accuracy)
    end,
  }
end
