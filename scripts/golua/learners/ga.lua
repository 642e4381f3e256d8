-- The simple genetic algorithm (Goldberg 1989), with the statistics of Blackman (2003, 3.4). Its defaults
-- are Blackman's, but that parents are drawn by rank: on a roulette wheel, one outlier hides all other differences.
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local inheritance = require "golua.learners.inheritance"
local memory = require "golua.internal.memory"
local notices = require "golua.learners.notices"
local pick = require "golua.learners.pick"
local problems = require "golua.learners.problem"
local statistics = require "golua.internal.statistics"

local ga = {}

---@type table<string, golua.Metric>
local METRICS = {
  fitness_deviation = { title = "The spread of fitness", unit = "standard deviation" },
  f = { title = "Variance of fitness, over the first generation's", unit = "F", even = 1 },
  f_p = { title = "F-test against the first generation", unit = "p" },
  t = { title = "Mean fitness, against the first generation's", unit = "t", caption = "In standard errors.", even = 0 },
  t_p = { title = "t-test against the first generation", unit = "p" },
}

ga.settings = {
  population = { default = 100, type = "integer", min = 2, max = 1000000, fixed = true, help = "genomes" },
  selection = {
    type = "function",
    default = "rank",
    shipped = pick,
    help = "how parents are drawn",
  },
  tournament_size = { default = 3, type = "integer", min = 1, max = 10000, help = "in tournament selection" },
  scaling = {
    default = 2,
    min = 1,
    max = 1000,
    help = "for roulette, the best fitness is scaled to this times the mean; 1 for none",
  },
  crossover = { default = 0.4, min = 0, max = 1, help = "chance that two parents are crossed" },
  crossing = { default = "point", choices = { "point", "uniform" }, help = "at one point, or gene by gene" },
  mutation = { default = 0.0333, min = 0, max = 1, help = "chance that each gene mutates" },
  spread = { default = 0.3, min = 0, max = 1e100, help = "standard deviation of a real gene's mutation" },
  elite = {
    default = 0,
    type = "integer",
    min = 0,
    max = 1000000,
    fixed = true,
    help = "the fittest few, kept as they are",
  },
  from = inheritance.setting,
}

---Linear scaling keeps the mean, and makes the best fitness `multiple` times the mean. If that would make the
---worst negative, it scales only until the worst is 0. Negative fitnesses are first shifted up to 0.
---@param fitness number[]
---@param multiple number
---@return number[]
function ga.scale(fitness, multiple)
  local order, mean, scaled = core.ranking(fitness), statistics.estimate(fitness).mean, {}
  local most, least = fitness[order[1]], fitness[order[#order]]
  local shift, slope = math.max(0, -least), 1
  if multiple > 1 and least < mean and mean < most then
    slope = (mean + shift) * math.min((multiple - 1) / (most - mean), 1 / (mean - least))
  end
  for i, value in ipairs(fitness) do
    scaled[i] = math.max(mean + shift + slope * (value - mean), 0)
    if not errors.is_finite(scaled[i]) then
      errors.fail("a fitness from %g to %g overflows when it is scaled; set selection to rank", least, most)
    end
  end
  return scaled
end

---@param genome golua.Genome
---@param rng golua.Rng
---@param ctx golua.Context
---@return golua.Genome
local function mutant_of(genome, rng, ctx)
  local mutant, bounds = genome:copy(), ctx.bounds_on and ctx.bounds_on(genome)
  mutant:mutate(ctx.settings.mutation, rng, ctx.settings.spread)
  return bounds and core.bound_step(bounds, mutant, genome, ctx.settings.spread) or mutant
end

---The next generation: the elite, and then children of parents that the `selection` setting draws.
---@param members golua.Genome[]
---@param fitness number[]
---@param ctx golua.Context
---@return golua.Genome[]
local function breed(members, fitness, ctx)
  local settings, rng, children = ctx.settings, ctx.rng:branch "breeding", {}
  local weights = fitness
  if settings.selection ~= pick.rank and settings.selection ~= pick.tournament then
    weights = ga.scale(fitness, settings.scaling)
  end
  local draw = ctx:call("selection", weights, settings.tournament_size)
  if type(draw) ~= "function" then
    errors.fail("selection must return a function that draws a parent's number, not %s", errors.show(draw))
  end
  local function parent()
    local number = draw(rng)
    if not members[number] then
      errors.fail("selection drew %s, which is no member", errors.show(number))
    end
    return members[number]:copy()
  end
  local order = core.ranking(fitness)
  for rank = 1, math.min(settings.elite, #members) do
    children[rank] = members[order[rank]]
  end
  while #children < #members do
    local siblings = { parent(), parent() }
    if rng:float() < settings.crossover then
      siblings[1]:cross(siblings[2], rng, settings.crossing)
    end
    for i = 1, math.min(2, #members - #children) do
      children[#children + 1] = mutant_of(siblings[i], rng, ctx)
    end
  end
  return children
end

---@param settings table
---@return string?
function ga.check(settings)
  if settings.elite >= settings.population then
    return "elite must be less than population"
  end
  return nil
end

---@param problem golua.Problem
---@param ctx golua.Context
---@return { members: golua.Genome[], fitness?: number[], first?: number[], champion?: golua.Genome }
function ga.start(problem, ctx)
  local members = { problems.first_genome(problem, ctx) }
  local genes = 1.0 * ctx.settings.population * #members[1]
  memory.expect(members[1]:kind() == "bits" and { cells = genes } or { genes = genes }, "population")
  if ctx.settings.from then
    return { members = members, alike = true }
  end
  for i = 2, ctx.settings.population do
    members[i] = problems.new_genome(problem, ctx)
    if tostring(members[i]) ~= tostring(members[1]) then
      errors.fail("genome returned a %s, and then a %s", members[1], members[i])
    end
  end
  return { members = members, alike = true }
end

---A genome and mutants of it: the first generation of a run that starts from a saved agent.
---@param founder golua.Genome
---@param ctx golua.Context
---@return golua.Genome[]
local function mutants_of(founder, ctx)
  local settings, rng, members = ctx.settings, ctx.rng:branch "mutants", { founder }
  for i = 2, settings.population do
    members[i] = mutant_of(founder, rng, ctx)
  end
  return members
end

---@param state table
---@param ctx golua.Context
---@return golua.Genome[]
function ga.ask(state, ctx)
  if state.fitness then
    return breed(state.members, state.fitness, ctx)
  elseif #state.members == 1 then
    return mutants_of(state.members[1], ctx)
  end
  return state.members
end

---The F and t tests compare each generation's unscaled fitness with that of generation 1.
---@param state table
---@param members golua.Genome[]
---@param fitness number[]
---@param ctx golua.Context
---@return table<string, number>
function ga.tell(state, members, fitness, ctx)
  local estimate = statistics.estimate(fitness)
  problems.keep_ranked(state, members, fitness)
  state.champion, state.first = state.members[1], state.first or fitness
  notices.watch_differences(state, notices.all_equal(fitness), ctx)
  context.declare(ctx, problems.METRICS)
  context.declare(ctx, METRICS)
  local tests = statistics.compare(fitness, state.first)
  return {
    max_fitness = state.fitness[1],
    min_fitness = state.fitness[#fitness],
    mean_fitness = estimate.mean,
    fitness_deviation = estimate.deviation,
    f = tests.f,
    f_p = tests.f_p,
    t = tests.t,
    t_p = tests.t_p,
  }
end

return ga
