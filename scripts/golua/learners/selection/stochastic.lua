-- SANE with stochastic parent selection: both parents are drawn by rank, tournament or roulette, whereas the
-- thesis takes the best in turn. The number of children, and the places that they fill, are SANE's.
local sane = require "golua.learners.selection.sane"

---@param pick golua.Pick
---@return golua.Selection
return function(pick)
  ---@param fitness (number|false)[]
  ---@param ctx golua.Context
  ---@return golua.Parents
  local function parents(fitness, ctx)
    local draw = pick(fitness, ctx.settings.tournament_size)
    return function()
      return draw(ctx.rng), draw(ctx.rng)
    end
  end

  return function(population, ctx)
    -- Only the hall of fame may be parents, because the other blueprints are redrawn before breeding.
    local _, hall = sane.hall_of_fame(population, ctx.settings)
    local blueprint_parents = parents(table.move(population:fitness(), 1, hall, 1, {}), ctx)
    sane.cross_neurons(population, ctx, parents(population:neuron_fitness(), ctx))
    sane.mutate_neurons(population, ctx)
    sane.immigrate(population, ctx)
    sane.breed_blueprints(population, ctx, blueprint_parents)
  end
end
