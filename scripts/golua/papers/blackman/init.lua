-- golua.multiagent: the method of Blackman (2003), whose sections are cited here. Simple advisers each value every
-- point (3.9), a summation network combines their values (3.6), and a genetic algorithm (3.4) sets the network's
-- weights so as to predict recorded moves. The thesis calls an adviser an agent.
local advised = require "golua.models.advisers"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local fields = require "golua.papers.blackman.settings"
local ga = require "golua.learners.ga"
local games = require "golua.games"
local inheritance = require "golua.learners.inheritance"
local load_corpus = require "golua.papers.blackman.records"
local memory = require "golua.internal.memory"
local model = require "golua.agents.model"
local panels = require "golua.models.advisers.panel"
local problems = require "golua.learners.problem"
local record = require "golua.games.go.sgf.record"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local statistics = require "golua.internal.statistics"
local text = require "golua.internal.text"

---@type table<string, golua.Metric>
local METRICS = {
  test_accuracy = {
    title = "Moves predicted in the test games",
    unit = "share of moves",
    caption = "It never saw them.",
    strength = true,
    better = "higher",
  },
  train_accuracy = {
    title = "Moves predicted in the training games",
    unit = "share of moves",
    caption = "These flatter it.",
    strength = true,
    better = "higher",
  },
}

---The examples of some games. Those of game n are the panel's numbers `ends[n - 1] + 1` to `ends[n]`.
---@alias golua.ExampleSet { examples: golua.Examples, ends: integer[], games: integer, moves: integer }

---Step 1. Some games train the player, and the others test it (4.1). Copies of one game go into the same set, and the
---order of the files does not matter.
---@param corpus golua.Corpus
---@param settings table
---@return golua.Record[] training
---@return golua.Record[] test
local function split(corpus, settings)
  local copies, training, test = {}, {}, {}
  for i, key in ipairs(corpus.keys) do
    copies[key] = copies[key] or {}
    table.insert(copies[key], corpus.records[i])
  end
  local keys = repeatable.keys(copies)
  if #keys < 2 then
    errors.fail("training and testing need two different games or more, not %d%s", #keys, corpus:describe_left_out())
  end
  local tested = math.max(1, math.min(math.floor(settings.test_share * #keys + 0.5), #keys - 1))
  for place, number in ipairs(core.rng(settings.seed, "split"):sample(#keys, #keys)) do
    local list, found = place <= tested and test or training, copies[keys[number]]
    table.move(found, 1, #found, #list + 1, list)
  end
  return training, test
end

---Step 2. Each game is replayed, and every move but a pass is an example to predict (3.7). The advisers value the
---position before it (3.6, step 1). Their boards do not depend on the weights, so that is done only once.
---@param panel golua.Panel
---@param records golua.Record[]
---@param settings table
---@return golua.ExampleSet
local function replay(panel, records, settings)
  local ends = { [0] = #panel.examples }
  for number, game in ipairs(records) do
    record.each_move(game, function(pos, move)
      if move ~= "pass" then
        panel:add_example(pos, move, settings.instruction_limit)
      end
    end)
    ends[number] = #panel.examples
    if core.interrupted() then
      errors.interrupt()
    end
  end
  return { examples = panel.examples, ends = ends, games = #records, moves = ends[#records] - ends[0] }
end

---Each run's examples, by its ctx.state. They are too large for a checkpoint, so a resumed run makes them again.
local datasets = setmetatable({}, { __mode = "k" })

---Takes steps 1 and 2, when their result is first wanted.
---@param ctx golua.Context
---@return { training: golua.ExampleSet, test: golua.ExampleSet, left_out: string }
local function dataset_of(ctx)
  local settings, state = ctx.settings, ctx.state
  if not datasets[state] then
    local panel = panels.new(settings.advisers, settings.nodes)
    if state.genes and state.genes ~= panel.genes then
      errors.fail("the advisers now need %d genes, but this run's genomes have %d", panel.genes, state.genes)
    end
    local corpus = load_corpus(ctx)
    local training, test = split(corpus, settings)
    math.randomseed(settings.seed) -- An adviser that calls math.random must give the same boards on resuming.
    training, test = replay(panel, training, settings), replay(panel, test, settings)
    state.genes, datasets[state] = panel.genes, { training = training, test = test }
    datasets[state].left_out = corpus:describe_left_out(true)
  end
  return datasets[state]
end

---Step 3. A genome is a random string of bits: a few for each weight of the network, and for each gene that an adviser
---asks for (3.8.1). With real weights, the network's start near 1, as a weight near 0 would hide an adviser's genes.
---@param ctx golua.Context
---@return golua.Genome
local function new_genome(ctx)
  dataset_of(ctx)
  local settings, genes = ctx.settings, ctx.state.genes
  if settings.weights == "bits" then
    return core.bits(genes * settings.bits, ctx.rng)
  end
  local genome = core.reals(genes, ctx.rng, settings.spread)
  for gene = 1, (#settings.advisers + 1) * settings.nodes do
    genome:set(gene, genome:get(gene) + 1)
  end
  return genome
end

---@param genome golua.Genome
---@param settings table
---@return number[]
local function weights_of(genome, settings)
  if settings.weights == "bits" then
    return genome:list(settings.bits)
  end
  return genome:list()
end

---Step 4. The network sums the advisers' boards, and predicts the first point with the highest value (3.6, steps 2
---to 5). A genome's accuracy is the share of a set's moves that it predicts.
---@param genomes golua.Genome[]
---@param set golua.ExampleSet
---@param settings table
---@return number[]
local function accuracy(genomes, set, settings)
  local weights, shares = {}, {}
  for i, genome in ipairs(genomes) do
    weights[i] = weights_of(genome, settings)
  end
  for i, hits in ipairs(set.examples:count_hits(weights, set.ends[0] + 1, set.ends[set.games], settings.threads)) do
    shares[i] = hits / set.moves
  end
  return shares
end

---Step 5. Fitness is accuracy on the training games (3.8.2). golua.ga then scales it, and breeds the next generation.
---@param members golua.Genome[]
---@param ctx golua.Context
---@return number[]
---@return table<string, number>
local function evaluate(members, ctx)
  local set = dataset_of(ctx).training
  return accuracy(members, set, ctx.settings), { games = #members * set.games, moves = #members * set.moves }
end

---Step 6. The fittest genome is the player (3.8.1). The test games measure it, and have no part in choosing it (4.1).
---@param genome golua.Genome
---@param ctx golua.Context
---@return table<string, number>
local function crown(genome, ctx)
  local settings, dataset, weights = ctx.settings, dataset_of(ctx), weights_of(genome, ctx.settings)
  local player = { kind = "advised", advisers = settings.advisers, nodes = settings.nodes, weights = weights }
  ctx:crown(model.build(player), games.new("go", { size = settings.size }))
  context.declare(ctx, METRICS)
  return {
    train_accuracy = accuracy({ genome }, dataset.training, settings)[1],
    test_accuracy = accuracy({ genome }, dataset.test, settings)[1],
  }
end

-- The rest is golua's own: the summary of a run, and starting one from a saved player.

---Words for a 95% interval of a genome's accuracy. The moves of one game are not independent, so each game gives one
---value: its term in the linearised ratio of hits to moves.
---@param weights number[]
---@param share number that accuracy
---@param set golua.ExampleSet
---@return string
local function describe_interval(weights, share, set)
  local ends, values = set.ends, {}
  for game = 1, set.games do
    local hits = set.examples:count_hits({ weights }, ends[game - 1] + 1, ends[game], 1)[1]
    values[game] = share + (hits - share * (ends[game] - ends[game - 1])) / (set.moves / set.games)
  end
  local interval = statistics.estimate(values).interval
  if not interval then
    return ""
  end
  return (" (95%% interval %.1f to %.1f)"):format(100 * math.max(0, interval[1]), 100 * math.min(1, interval[2]))
end

---@param genome golua.Genome
---@param ctx golua.Context
---@return string
local function summary(genome, ctx)
  local settings, dataset, lines = ctx.settings, dataset_of(ctx), { "The champion predicts" }
  for _, name in ipairs { "training", "test" } do
    local set = dataset[name]
    local share = accuracy({ genome }, set, settings)[1]
    local where = ("%s in %s"):format(text.count(set.moves, "move"), text.count(set.games, name .. " game"))
    local interval = describe_interval(weights_of(genome, settings), share, set)
    lines[#lines + 1] = ("  %.1f%% of the %s%s"):format(100 * share, where, interval)
  end
  if not settings.records then
    lines[#lines + 1] = "The games were golua's own. Give --records to learn from people's."
  end
  return table.concat(lines, "\n") .. dataset.left_out
end

---The genome of a saved panel, which must have this run's advisers and nodes.
---@param agent golua.Agent
---@param ctx golua.Context
---@return golua.Genome
local function inherit(agent, ctx)
  local settings = ctx.settings
  local genes = inheritance.genes_for(agent, { kind = advised, shape = settings }, "the two must match")
  if settings.weights == "real" then
    return genes
  end
  local bits = {}
  for _, weight in ipairs(genes:list()) do
    local whole = math.tointeger(weight)
    if not whole or whole >> settings.bits ~= 0 then
      errors.misuse("from: the weight %g does not fit in %d bits; set weights to real", weight, settings.bits)
    end
    for place = settings.bits - 1, 0, -1 do
      bits[#bits + 1] = whole >> place & 1
    end
  end
  return core.bits(bits)
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return problems.learner(ga) {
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
    champion = crown,
    summary = summary,
    headline = function(latest)
      if not latest.test_accuracy then
        return nil
      end
      return ("predicts %.1f%% of test moves"):format(100 * latest.test_accuracy)
    end,
  }
end
