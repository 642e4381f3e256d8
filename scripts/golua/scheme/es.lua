-- An evolution strategy with mirrored sampling (Salimans and others 2017). One genome is perturbed in
-- many ways and their opposites, and moves toward the fitter of each pair. That is noisy, so the
-- champion is an average of where it has lately been (Polyak and Juditsky 1992).
local errors = require "golua.internal.errors"
local frame = require "golua.scheme.frame"
local options = require "golua.internal.options"

local es = {}

es.settings = {
  population = { default = 100, type = "integer", min = 2, max = 10000000, help = "perturbations, in mirrored pairs" },
  sigma = { default = 0.1, min = 0, max = 1e9, help = "the size of a perturbation in each gene" },
  noise = { default = "normal", choices = { "normal", "signs" }, help = "signs, of +1 or -1, are faster to draw" },
  step = { default = 0.5, min = 0, max = 1000, help = "how far a gene moves in a generation at first, in sigmas" },
  halving = { default = 50, min = 0, max = 1e9, help = "generations until the step is half of that; 0 for never" },
  decay = { default = 0, min = 0, max = 1, help = "the share of each gene that is lost, per step squared" },
  averaging = { default = 0.2, min = 0, max = 1, help = "the share of the run so far that the champion averages" },
}

---@param problem golua.Problem
---@param ctx golua.Context
---@return { centre: golua.Genome, champion?: golua.Genome, steps: integer }
function es.start(problem, ctx)
  local centre = frame.genome(problem, ctx)
  return centre:kind() == "reals" and { centre = centre, steps = 0 }
    or errors.fail "an evolution strategy needs a genome of reals, not of bits"
end

---@param problem golua.Problem
---@param state table
---@param ctx golua.Context
---@param population? integer in place of the setting
---@return table<string, number>
function es.step(problem, state, ctx, population)
  local settings, centre = ctx.settings, state.centre
  local pairs = ((population or settings.population) + 1) // 2
  local cloud = centre:cloud(pairs, settings.sigma, ctx.rng:branch "cloud", settings.noise)
  local fitness, row = frame.judge(problem, cloud, ctx)

  -- Noise adds the step's square to each gene's variance, so decay by the square holds that level.
  local step = settings.step / (settings.halving > 0 and math.sqrt(1 + 3 * state.steps / settings.halving) or 1)
  centre:blend(math.max(0, 1 - settings.decay * step * step), cloud:direction(fitness), step * settings.sigma)
  local weight = 1 / (1 + settings.averaging * state.steps)
  state.champion = state.champion or centre:copy()
  state.champion:blend(1 - weight, centre, weight)
  state.steps = state.steps + 1
  return options.merge({ step = step, gene_size = centre:size() }, row, frame.crown(problem, state.champion, ctx))
end

return es
