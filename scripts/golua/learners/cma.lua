-- The covariance matrix adaptation evolution strategy (Hansen 2016). Each generation draws its members from a normal
-- distribution, and moves the distribution's mean, size and shape toward the fitter ones. Only the order of their
-- fitness counts. The champion is the mean. core/evolve/cma.c has the equations.
--
-- Under bounds the distribution is over all the reals, and each member is folded into them.
local bounds_of = require("golua.learners.bounds").of
local context = require "golua.run.context"
local core = require "golua.internal.core"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local generation = require "golua.learners.generation"
local inheritance = require "golua.learners.inheritance"
local memory = require "golua.internal.memory"
local notices = require "golua.learners.notices"
local problems = require "golua.learners.problem"
local text = require "golua.internal.text"

local cma = { folds = true }

---@type table<string, golua.Metric>
local METRICS = {
  median_fitness = { title = "The median fitness", unit = "fitness", caption = "Of each generation's members." },
  step = { title = "The largest step of a gene", unit = "standard deviation" },
  step_ratio = { title = "The largest step over the smallest", unit = "ratio" },
  gene_size = descriptions.GENE_SIZE,
}

---A full matrix takes time and generations in proportion to the square of the genes. These are the most genes for
---which it is the default, and for which it may be chosen.
local FULL_BY_DEFAULT, FULL_AT_MOST = 300, 5000

---On a plateau sigma grows by this factor in each generation, until a gene's steps are so many times their first size.
local PLATEAU_GROWTH, PLATEAU_REACH = 1.5, 100

cma.settings = {
  population = { type = "integer", min = 2, max = 10000000, help = "members, made even; by default 4 + 3 ln(genes)" },
  sigma = { default = 0.5, min = 0, max = 1e90, help = "the size of a step in each gene at first; it then adapts" },
  covariance = {
    default = "auto",
    choices = { "auto", "full", "diagonal" },
    help = ("the matrix that is learned; auto is full for up to %d genes"):format(FULL_BY_DEFAULT),
  },
  active = { default = true, help = "also learn from the worse half which directions to avoid" },
  from = inheritance.setting,
}

---@class golua.CmaState: golua.Evidence
---@field strategy golua.CmaStrategy
---@field first_sigma? number
---@field evaluations integer so far
---@field champion? golua.Genome

---It is even, as a cloud's is, so that a judge may take the members in pairs.
---@param given? integer
---@param genes integer
---@return integer
local function population_of(given, genes)
  local wanted = given or (4 + math.floor(3 * core.log(genes)))
  return wanted + wanted % 2
end

---Raises if the matrix or a generation would not fit.
---@param genes integer
---@param diagonal boolean
---@param population integer
local function check_size(genes, diagonal, population)
  if not diagonal and genes > FULL_AT_MOST then
    local problem = "a full covariance matrix is for at most %s, not %s; set covariance to diagonal"
    errors.misuse(problem, text.count(FULL_AT_MOST, "gene"), text.thousands(genes))
  end
  local entries = diagonal and genes or genes * (genes + 1) / 2
  memory.expect({ genes = 2 * entries + genes * (4.0 + population) }, "population or the number of genes")
end

---@param problem golua.Problem
---@param ctx golua.Context
---@return golua.CmaState
function cma.start(problem, ctx)
  local settings, mean = ctx.settings, problems.first_genome(problem, ctx)
  if mean:kind() ~= "reals" then
    errors.fail "CMA-ES needs a genome of reals, not of bits; golua.ga takes those"
  end
  local diagonal = settings.covariance == "diagonal" or (settings.covariance == "auto" and #mean > FULL_BY_DEFAULT)
  -- A schedule has no value before generation 1, so none is read here.
  check_size(#mean, diagonal, population_of(rawget(settings, "population"), #mean))
  local bounds = bounds_of(problem, mean)
  mean = bounds and core.unfold_genes(bounds, mean) or mean
  return { strategy = core.cma_start(mean, 1, diagonal), evaluations = 0, alike = true }
end

---@param state golua.CmaState
---@return golua.Genome
function cma.centre(state)
  return state.strategy.mean
end

---Why this generation can have made no progress, if it cannot.
---@param steps golua.CmaSteps
---@param on_plateau boolean
---@return string?
local function reason_to_stall(steps, on_plateau)
  if steps.diverged then
    return "a gene is near its limit of 1e100, so fitness seems to have no top"
  elseif steps.converged then
    return "it has converged, and its steps are too small to change the genes"
  elseif on_plateau then
    return "most members tie for the best fitness, so it has converged or is on a plateau"
  end
  return nil
end

---@param state golua.CmaState
---@param ctx golua.Context
---@return golua.Genome[]
function cma.ask(state, ctx)
  local settings, strategy = ctx.settings, state.strategy
  if not state.first_sigma then
    state.first_sigma, strategy.sigma = settings.sigma, settings.sigma
  end
  local population = population_of(settings.population, #strategy.mean)
  settings.population = population -- for the problem's functions to read
  local bounds = ctx.bounds_on and ctx.bounds_on(strategy.mean)
  if bounds then
    core.cma_narrow(strategy, bounds)
  end
  local sample, members = core.cma_draw(strategy, population, ctx.rng:branch "members")
  for i, member in ipairs(members) do
    members[i] = bounds and core.fold_genes(bounds, member) or member
  end
  return generation.list(members, { sample = sample, bounds = bounds })
end

---@param state golua.CmaState
---@param members { sample: userdata, bounds?: golua.Bounds } as they were drawn
---@param fitness number[]
---@param ctx golua.Context
---@return table<string, number>
function cma.tell(state, members, fitness, ctx)
  local strategy, population = state.strategy, #fitness
  local order = core.ranking(fitness)
  local best, worst = fitness[order[1]], fitness[order[population]]
  if best > worst then
    core.cma_update(strategy, members.sample, fitness, ctx.settings.active)
  end

  -- The tutorial's remedy for a flat fitness is to look further afield.
  local steps = core.cma_measure(strategy)
  local on_plateau = best == fitness[order[math.ceil(0.7 * population)]]
  if on_plateau and steps.most * PLATEAU_GROWTH <= PLATEAU_REACH * state.first_sigma then
    strategy.sigma = strategy.sigma * PLATEAU_GROWTH
  end
  notices.watch_differences(state, best == worst, ctx)
  notices.watch_stall(state, reason_to_stall(steps, on_plateau), ctx)

  state.champion = members.bounds and core.fold_genes(members.bounds, strategy.mean) or strategy.mean:copy()
  state.evaluations = state.evaluations + population
  context.declare(ctx, problems.METRICS)
  context.declare(ctx, METRICS)
  return {
    evaluations = state.evaluations,
    max_fitness = best,
    median_fitness = fitness[order[population // 2]],
    min_fitness = worst,
    step = steps.most,
    step_ratio = steps.most / steps.least,
    gene_size = state.champion:size(),
  }
end

return cma
