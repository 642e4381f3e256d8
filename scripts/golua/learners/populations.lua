-- Populations of blueprints and of genomes, behind one interface. Each is made for one generation, over the state of a
-- run: it gives its players to a competition, and then breeds by the fitness that they earned.
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local file_inputs = require "golua.models.blueprint.inputs"
local generation = require "golua.learners.generation"
local islands = require "golua.learners.islands"
local label = require("golua.games").label
local options = require "golua.internal.options"
local reorder = require("golua.learners.results").reorder

local populations = {}

---@type table<string, golua.Metric>
local METRICS = {
  best_fitness = {
    title = "The champion's fitness",
    unit = "fitness",
    caption = "If its opponents change too, this is not strength.",
  },
  mean_size = { title = "Blueprint size", unit = "mean neurons" },
  neuron_age = { title = "The age of the champion's neurons", unit = "mean generations" },
  immigrant_links = {
    title = "The champion's links that came from immigrants",
    unit = "%",
    caption = "Through any number of crossovers.",
  },
}

---For each operator, sums over the generations of its neurons: all, those of the champion, and those of each age that
---is a power of two.
---@alias golua.Census table<string, { living: integer, champion: integer, of_age: integer[] }>

---Adds a ranked population to its run's census.
---@param census golua.Census
---@param population golua.Population
---@return table<string, number> metrics
local function take_census(census, population)
  local counts, age, immigrant = core.census(population)
  for operator, count in pairs(counts) do
    local sums = census[operator] or { living = 0, champion = 0, of_age = {} }
    sums.living, sums.champion, census[operator] = sums.living + count.living, sums.champion + count.champion, sums
    for k, of_age in ipairs(count.of_age) do
      sums.of_age[k] = (sums.of_age[k] or 0) + of_age
    end
  end
  return { neuron_age = age, immigrant_links = 100 * immigrant }
end

---A generation, as the next one's sampling scheme sees it.
---@alias golua.Previous { population: { agent: fun(self, member: integer, details?: table) }, results: golua.Matrix }

---@class golua.Competitors
---@field count integer
---@field players golua.Entrants
---@field previous table<golua.Colour, golua.Previous> the last generation, on the colours for which it was kept

---`breed` crowns the champion, unless this is pre-training, and leaves the next generation in the run's state.
---@class golua.Evolving: golua.Competitors
---@field breed fun(fitness: number[], results: golua.Results, ctx: golua.Context): table gives metrics

---Players that do not evolve.
---@param agents golua.Agent[]
---@return golua.Competitors
function populations.of_agents(agents)
  return { count = #agents, players = agents, previous = {} }
end

---One colour's neurons and blueprints, which breed by the setting `selection`.
---@param state golua.Coevolution
---@param colour golua.Colour
---@param settings table
---@param when_ranked? fun(population: golua.Population) is called just before they do
---@return golua.Evolving
function populations.of_blueprints(state, colour, settings, when_ranked)
  local population = state[colour]
  if getmetatable(population) ~= "golua.Population" then
    errors.fail("this run has no population for %s, so it is a run of another experiment", colour)
  end
  if core.inputs_file(population) then
    file_inputs.attach(population, settings.inputs)
  end
  state.previous = state.previous or {}
  local evolving = { count = population:shape().blueprints, players = population, previous = state.previous }

  function evolving.breed(fitness, results, ctx)
    local order, size = core.ranking(fitness), core.total_size(population)
    local ranked = reorder(results:of(colour), order)
    population:set_fitness(fitness)
    core.set_generation(population, ctx.pretraining and 0 or ctx.generation)
    local whole, metrics = settings.islands > 1 and population:copy() or population, {}
    whole:rank()
    -- Selection overwrites neurons and blueprints, so whatever is to be kept of them is copied first.
    if not ctx.pretraining then
      local origin = { game = label(results.start), colour = colour, generation = ctx.generation }
      ctx:crown(whole:agent(1, options.merge(origin, { spare_eyes = ctx.settings.spare_eyes })))
      state.census = state.census or {}
      metrics = take_census(state.census, whole)
    end
    if when_ranked then
      when_ranked(whole)
    end
    local shown = context.shown_to_monitor(ctx)
    if shown then
      shown[colour] = whole:copy()
    end
    state.previous[colour] = nil
    if results.is_remembered then
      state.previous[colour] = { population = whole:copy(), results = ranked.results }
    end
    if settings.islands > 1 then
      islands.select(population, results:of(colour), ctx)
    else
      context.derive(ctx, ranked):call("selection", population)
    end
    context.declare(ctx, METRICS)
    return options.merge(metrics, { best_fitness = fitness[order[1]], mean_size = size / evolving.count })
  end

  return evolving
end

---@class golua.GenomesState
---@field champion? golua.Genome
---@field past? { members: golua.Genome[], results: table<golua.Colour, golua.Matrix> } the last generation

---The genomes that an optimiser has asked about, as players of one design on both colours.
---@param state golua.GenomesState the optimiser's
---@param optimiser golua.Optimiser
---@param members golua.Members
---@param design golua.Design
---@return golua.Evolving
function populations.of_genomes(state, optimiser, members, design)
  local evolving, past = { count = #members, players = design:players(members), previous = {} }, state.past
  if past then
    local function agent(_, member)
      errors.expect(past.members[member], "member", "a row of the results", member)
      return design:agent(past.members[member])
    end
    for colour, matrix in pairs(past.results) do
      evolving.previous[colour] = { population = { agent = agent }, results = matrix }
    end
  end

  function evolving.breed(fitness, results, ctx)
    state.past = nil
    if results.is_remembered then
      local black, white = results:of "black", results:of "white"
      state.past = { members = {}, results = { black = black.results, white = white.results } }
      for i = 1, #members do
        state.past.members[i] = generation.member(members, i)
      end
    end
    local metrics = optimiser.tell(state, members, fitness, ctx)
    if not ctx.pretraining then
      ctx:crown(design:agent(state.champion), results.start)
    end
    return metrics
  end

  return evolving
end

return populations
