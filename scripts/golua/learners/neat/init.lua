-- NEAT: neuro-evolution of augmenting topologies (Stanley and Miikkulainen 2002). Networks begin without hidden nodes,
-- and grow by mutation (growth.lua). They compete within species (species.lua), so that a new structure has time to
-- find its weights. Only the order of fitness counts. doc/evolution.md says where this departs from the paper.
local Neat = require "golua.models.neat"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local growth = require "golua.learners.neat.growth"
local inheritance = require "golua.learners.inheritance"
local memory = require "golua.internal.memory"
local networks = require "golua.models.neat.network"
local notices = require "golua.learners.notices"
local options = require "golua.internal.options"
local problems = require "golua.learners.problem"
local species = require "golua.learners.neat.species"
local statistics = require "golua.internal.statistics"

local neat = { parts = { inputs = "number", outputs = "number" } }

---@type table<string, golua.Metric>
local METRICS = {
  species = { title = "Species", unit = "species", caption = "That each generation was bred from." },
  hidden_nodes = { title = "The champion's hidden nodes", unit = "nodes" },
  links = { title = "The champion's links", unit = "links", caption = "Disabled ones included." },
}

---The paper's constants (4.1): the chance of a mate from any species, and of a new weight in place of a changed one;
---and the size above which a species keeps its best network.
local OUTSIDE_MATE, FRESH_WEIGHT, LARGE_SPECIES = 0.001, 0.1, 5

neat.settings = {
  population = { default = 150, type = "integer", min = 2, max = 1000000, fixed = true, help = "networks" },
  species = { default = 10, type = "integer", min = 1, max = 1000000, help = "how many species to aim for" },
  stagnation = { default = 15, type = "integer", min = 1, help = "generations that a species may go without a gain" },
  survival = options.share(0.2, "the share of each species that breeds"),
  crossover = options.share(0.75, "chance that a child has two parents"),
  add_node = options.share(0.03, "chance that a child has a link split by a new node"),
  add_link = options.share(0.5, "chance that it has a new link, if not"),
  spread = { default = 1, min = 0, max = 1e90, help = "the usual standard deviation of a weight's mutation" },
  max_weight = { default = 8, min = 0, max = 1e15, help = "no mutation makes a weight larger than this" },
  recurrent = { default = false, help = "links may form loops, so a network remembers" },
  from = inheritance.setting,
}

---@class golua.NeatState: golua.Evidence, golua.Speciation
---@field members golua.Network[] the last generation, fittest first; at first, only the founder
---@field fitness? number[]
---@field history golua.Innovations
---@field evaluations integer so far
---@field champion? golua.Network

---The network of the agent that a run starts from. Raises if it does not suit.
---@param agent golua.Agent
---@param inputs integer
---@param outputs integer
---@return golua.Network
function neat.inherit(agent, inputs, outputs)
  if not (agent.model and agent.model.name == "neat") then
    errors.misuse("from must be a NEAT network, which %s is not", agent.name)
  end
  local network = Neat.as_network(assert(agent:genome()))
  if network:shape().inputs ~= inputs or network:shape().outputs ~= outputs then
    errors.misuse("from: %s is a %s, but this run has %d inputs and %d outputs", agent.name, network, inputs, outputs)
  end
  return network
end

---@param problem golua.Problem
---@param ctx golua.Context
---@return golua.Network
local function founder(problem, ctx)
  local inputs = options.read("inputs", networks.sizes.inputs, problem.inputs)
  local outputs, agent = options.read("outputs", networks.sizes.outputs, problem.outputs), ctx.settings.from
  if (inputs + 1) * outputs > core.network_limits.links // 2 then
    errors.misuse("inputs times outputs must be less than %d", core.network_limits.links // 2)
  end
  memory.expect({ genes = 2.0 * ctx.settings.population * (inputs + 1) * outputs }, "population, inputs or outputs")
  return agent and neat.inherit(agent, inputs, outputs) or networks.minimal(inputs, outputs)
end

---@param problem golua.Problem
---@param ctx golua.Context
---@param neighbour? golua.NeatState another island, whose innovation numbers this one must share
---@return golua.NeatState
function neat.start(problem, ctx, neighbour)
  local history = neighbour and neighbour.history or growth.new_history()
  return { members = { founder(problem, ctx) }, history = history, species = {}, evaluations = 0, alike = true }
end

---Each child has its own share of weights that change, and its own size of change, so some children fine-tune and some
---leap. In a large network at most about one weight is replaced, since a tenth would undo what it has learned.
---@param network golua.Network
---@param settings table
---@param rng golua.Rng
---@return golua.Network
local function reweight(network, settings, rng)
  local share, spread = rng:float(), settings.spread * core.exp(rng:normal())
  local fresh = math.min(FRESH_WEIGHT, 1 / (1 + network:shape().links))
  return core.perturb_network(network, share, spread, fresh, settings.max_weight, rng)
end

---Two parents' child has the links of the fitter, or between equals of the smaller (3.2).
---@param state golua.NeatState
---@param a integer
---@param b integer
---@param rng golua.Rng
---@return golua.Network
local function cross(state, a, b, rng)
  local members, fitness = state.members, assert(state.fitness)
  if fitness[b] > fitness[a] or (fitness[b] == fitness[a] and members[b]:shape().links < members[a]:shape().links) then
    a, b = b, a
  end
  return core.cross_networks(members[a], members[b], rng)
end

---@param state golua.NeatState
---@param ctx golua.Context
---@return golua.Network[]
local function breed(state, ctx)
  local settings, rng, children = ctx.settings, ctx.rng:branch "breeding", {}
  local grower = growth.new(state.history, settings, rng)

  -- 1. Similar networks form a species, whose share of the children follows their mean fitness (3.3).
  for _, brood in ipairs(species.broods(state, ctx, rng)) do
    local parents, count = brood.members, brood.children

    -- 2. The best network of a large species passes on unchanged, as does the best of all.
    if count > 0 and (#parents > LARGE_SPECIES or brood.has_champion) then
      children[#children + 1], count = state.members[parents[1]]:copy(), count - 1
    end

    -- 3. Only its fittest breed, most of them in pairs.
    local breeders = math.min(#parents, 1 + math.floor(settings.survival * #parents))
    for _ = 1, count do
      local mother = parents[rng:int(1, breeders)]
      local child = state.members[mother]
      if rng:float() < settings.crossover then
        local father = rng:float() < OUTSIDE_MATE and rng:int(1, #state.members) or parents[rng:int(1, breeders)]
        child = cross(state, mother, father, rng)
      end

      -- 4. A child may gain a node or a link, and its weights change (3.1).
      if rng:float() < settings.add_node then
        child = grower:add_node(child)
      elseif rng:float() < settings.add_link then
        child = grower:add_link(child)
      end
      children[#children + 1] = reweight(child, settings, rng)
    end
  end
  return children
end

---@param state golua.NeatState
---@param ctx golua.Context
---@return golua.Network[] that have never been activated
function neat.ask(state, ctx)
  if state.fitness then
    return breed(state, ctx)
  end
  local settings, rng, members = ctx.settings, ctx.rng:branch "mutants", {}
  for i = 1, settings.population do
    members[i] = core.perturb_network(state.members[1], 1, settings.spread, 0, settings.max_weight, rng)
  end
  members[1] = settings.from and state.members[1]:copy() or members[1]
  return members
end

---@param state golua.NeatState
---@param members golua.Network[]
---@param fitness number[]
---@param ctx golua.Context
---@return table<string, number>
function neat.tell(state, members, fitness, ctx)
  problems.keep_ranked(state, members, fitness)
  state.champion, state.evaluations = state.members[1]:copy(), state.evaluations + #members
  notices.watch_differences(state, notices.all_equal(fitness), ctx)
  context.declare(ctx, problems.METRICS)
  context.declare(ctx, METRICS)
  local shape = state.champion:shape()
  return {
    evaluations = state.evaluations,
    max_fitness = state.fitness[1],
    mean_fitness = statistics.estimate(fitness).mean,
    species = math.max(1, #state.species),
    hidden_nodes = shape.hidden,
    links = shape.links,
  }
end

---A report lists the links of a champion that has no more than this.
local MOST_LISTED = 500

---@param state { champion?: golua.Network }
---@return golua.ReportTable[]
function neat.tables(state)
  if not state.champion or state.champion:shape().links > MOST_LISTED then
    return {}
  end
  local sheet = { { "innovation", "from", "to", "weight", "enabled" } }
  for i, link in ipairs(state.champion:links()) do
    sheet[i + 1] = { link.innovation, link.from, link.to, link.weight, link.enabled and "yes" or "no" }
  end
  local caption = "A %s. Node 0 is the bias; the inputs follow it, and then the outputs."
  return { { name = "links", title = "The champion", caption = caption:format(state.champion), sheet = sheet } }
end

return neat
