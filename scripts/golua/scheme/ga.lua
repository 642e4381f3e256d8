-- The simple genetic algorithm (Goldberg 1989), with the statistics of Blackman (2003, 3.4). Its defaults
-- are Blackman's; tournaments, uniform crossover, elites and real genes are settings.
local errors = require "golua.internal.errors"
local frame = require "golua.scheme.frame"
local golua = require "golua"
local machine = require "golua.internal.machine"
local options = require "golua.internal.options"

local ga = {}

ga.settings = {
  population = { default = 100, type = "integer", min = 2, max = 1000000, fixed = true, help = "genomes" },
  selection = { type = "function", default = "roulette", shipped = golua.pick, help = "how parents are drawn" },
  tournament_size = { default = 3, type = "integer", min = 1, max = 10000, help = "in tournament selection" },
  scaling = {
    default = 2,
    min = 1,
    max = 1000,
    help = "the best fitness is scaled to this times the mean; 1 for none",
  },
  crossover = { default = 0.4, min = 0, max = 1, help = "chance that two parents are crossed" },
  crossing = { default = "point", choices = { "point", "uniform" }, help = "at one point, or gene by gene" },
  mutation = { default = 0.0333, min = 0, max = 1, help = "chance that each gene mutates" },
  spread = { default = 0.3, min = 0, max = 1e9, help = "standard deviation of a real gene's mutation" },
  elite = {
    default = 0,
    type = "integer",
    min = 0,
    max = 1000000,
    fixed = true,
    help = "the fittest few, kept as they are",
  },
}

---Linear scaling: the mean stays, and the best becomes `multiple` times it, or as much as leaves the
---worst at 0. Fitness below 0 is first shifted up.
---@param fitness number[]
---@param multiple number
---@return number[]
function ga.scale(fitness, multiple)
  local order, mean, scaled = golua.ranking(fitness), golua.statistics.estimate(fitness).mean, {}
  local most, least = fitness[order[1]], fitness[order[#order]]
  local shift, slope = math.max(0, -least), 1
  if multiple > 1 and least < mean and mean < most then
    slope = (mean + shift) * math.min((multiple - 1) / (most - mean), 1 / (mean - least))
  end
  for i, value in ipairs(fitness) do
    scaled[i] = math.max(0, mean + shift + slope * (value - mean))
  end
  return scaled
end

---@param members golua.Genome[]
---@param fitness number[]
---@param ctx golua.Context
---@return golua.Genome[]
local function breed(members, fitness, ctx)
  local settings, rng, children = ctx.settings, ctx.rng:branch "breeding", {}
  local draw = ctx:call("selection", ga.scale(fitness, settings.scaling), settings.tournament_size)
  if type(draw) ~= "function" then
    errors.fail("selection must return a function that draws a parent's number, not %s", errors.show(draw))
  end
  local function parent()
    local number = draw(rng)
    return (members[number] or errors.fail("selection drew %s, which is no member", errors.show(number))):copy()
  end
  for place, member in ipairs(golua.ranking(fitness)) do
    children[place] = place <= settings.elite and members[member] or nil
  end
  while #children < #members do
    local twins = { parent(), parent() }
    if rng:float() < settings.crossover then
      twins[1]:cross(twins[2], rng, settings.crossing)
    end
    for i = 1, math.min(2, #members - #children) do
      twins[i]:mutate(settings.mutation, rng, settings.spread)
      children[#children + 1] = twins[i]
    end
  end
  return children
end

---@param settings table
---@return string?
function ga.check(settings)
  return settings.elite >= settings.population and "elite must be less than population" or nil
end

---@param problem golua.Problem
---@param ctx golua.Context
---@return { members: golua.Genome[], fitness?: number[], first?: number[], champion?: golua.Genome }
function ga.start(problem, ctx)
  local members = { frame.genome(problem, ctx) }
  -- Parents and children, and for a checkpoint each gene in a list and then as bytes.
  local shortage = machine.lacks(48.0 * ctx.settings.population * #members[1], "population")
  local _ = shortage and errors.misuse("%s", shortage)
  for i = 2, ctx.settings.population do
    members[i] = frame.genome(problem, ctx)
    if tostring(members[i]) ~= tostring(members[1]) then
      errors.fail("genome returned a %s, and then a %s", members[1], members[i])
    end
  end
  return { members = members }
end

---The first generation is the random one. Each is compared with it, by raw fitness.
---@param problem golua.Problem
---@param state table
---@param ctx golua.Context
---@return table<string, number>
function ga.step(problem, state, ctx)
  local members = state.fitness and breed(state.members, state.fitness, ctx) or state.members
  local fitness, row = frame.judge(problem, members, ctx)
  local order, estimate = golua.ranking(fitness), golua.statistics.estimate(fitness)
  state.members, state.fitness, state.first = members, fitness, state.first or fitness
  state.champion = members[order[1]]
  local tests = golua.statistics.compare(fitness, state.first)
  return options.merge({
    max_fitness = fitness[order[1]],
    min_fitness = fitness[order[#order]],
    mean_fitness = estimate.mean,
    fitness_deviation = estimate.deviation,
    f = tests.f,
    f_p = tests.f_p,
    t = tests.t,
    t_p = tests.t_p,
  }, row, frame.crown(problem, state.champion, ctx))
end

return ga
