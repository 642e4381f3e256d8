-- An evolution strategy with mirrored sampling (Salimans and others 2017). Each generation tries many
-- perturbations of one genome, the centre, each with its negation. The centre then moves toward the fitter
-- member of each pair, by the difference in their ranks, so that no outlier drowns the rest. Those moves are noisy,
-- so the champion is a running average of recent centres (Polyak and Juditsky 1992).
local bounds_of = require("golua.learners.bounds").of
local context = require "golua.run.context"
local core = require "golua.internal.core"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local generation = require "golua.learners.generation"
local halving = require "golua.learners.halving"
local inheritance = require "golua.learners.inheritance"
local memory = require "golua.internal.memory"
local notices = require "golua.learners.notices"
local problems = require "golua.learners.problem"
local ranks_of = require "golua.learners.ranks"

local es = {}

---@type table<string, golua.Metric>
local METRICS = {
  step = { title = "Step size", unit = "sigmas", caption = "How far a generation moves the genes." },
  gene_size = descriptions.GENE_SIZE,
}

es.settings = {
  population = { default = 100, type = "integer", min = 2, max = 10000000, help = "perturbations, in mirrored pairs" },
  sigma = { default = 0.1, min = 0, max = 1e90, help = "the size of a perturbation in each gene" },
  noise = { default = "normal", choices = { "normal", "signs" }, help = "signs, of +1 or -1, are faster to draw" },
  step = { default = 0.5, min = 0, max = 1000, help = "how far a gene moves in a generation at first, in sigmas" },
  halving = { default = 50, min = 0, max = 1e9, help = "generations until the step is half of that; 0 for never" },
  decay = { default = 0, min = 0, max = 1, help = "the share of each gene that is lost, per step squared" },
  averaging = { default = 0.2, min = 0, max = 1, help = "the share of the run so far that the champion averages" },
  ranks = { default = true, help = "go by the order of fitness, so that no outlier drowns the rest" },
  from = inheritance.setting,
}

---@param problem golua.Problem
---@param ctx golua.Context
---@return { centre: golua.Genome, champion?: golua.Genome, steps: integer }
function es.start(problem, ctx)
  local centre = problems.first_genome(problem, ctx)
  if centre:kind() ~= "reals" then
    errors.fail "an evolution strategy needs a genome of reals, not of bits"
  end
  if bounds_of(problem, centre) or ctx.settings.islands > 1 then -- A cloud's members are then all made at once.
    local members = ctx.settings.islands * (rawget(ctx.settings, "population") or 0)
    memory.expect({ bytes = 8.0 * #centre * members }, "population or the number of genes")
  end
  return { centre = centre, steps = 0, alike = true }
end

---@param fitness number[]
---@return boolean
local function pairs_are_tied(fitness)
  for first = 1, #fitness, 2 do
    if fitness[first] ~= fitness[first + 1] then
      return false
    end
  end
  return true
end

---@param state table
---@return golua.Genome
function es.centre(state)
  return state.centre
end

---@param state table
---@param ctx golua.Context
---@return golua.Members
function es.ask(state, ctx)
  local settings, bounds, members = ctx.settings, ctx.bounds_on and ctx.bounds_on(state.centre), {}
  local cloud =
    state.centre:cloud((settings.population + 1) // 2, settings.sigma, ctx.rng:branch "cloud", settings.noise)
  if not bounds then
    return cloud
  end
  for i = 1, #cloud do
    members[i] = core.bound_step(bounds, cloud:get(i), state.centre, settings.sigma, true)
  end
  return generation.list(members, { cloud = cloud, bounds = bounds })
end

---@param state table
---@param members golua.Cloud|{ cloud: golua.Cloud, bounds: golua.Bounds }
---@param fitness number[]
---@param ctx golua.Context
---@return table<string, number>
function es.tell(state, members, fitness, ctx)
  local settings, centre, cloud, bounds = ctx.settings, state.centre:copy(), members.cloud or members, members.bounds
  notices.watch_differences(state, pairs_are_tied(fitness), ctx)
  if settings.ranks then
    fitness = ranks_of(fitness)
  end

  -- Noise adds variance to each gene in proportion to the square of the step. Weight decay is in the same
  -- proportion, so the variance stays level as the step shrinks.
  local step = halving(settings.step, settings.halving, state.steps)
  centre:blend(math.max(0, 1 - settings.decay * step * step), cloud:direction(fitness), step * settings.sigma)
  state.centre = bounds and core.bound_step(bounds, centre, state.centre, settings.sigma, true) or centre
  local weight = 1 / (1 + settings.averaging * state.steps)
  state.champion = state.champion or state.centre:copy()
  state.champion:blend(1 - weight, state.centre, weight)
  state.champion = bounds and core.reflect_genes(bounds, state.champion) or state.champion -- against rounding
  state.steps = state.steps + 1
  context.declare(ctx, METRICS)
  return { step = step, gene_size = state.centre:size() }
end

return es
