-- SANE with its parents drawn by rank, tournament or roulette, where the thesis takes the best in turn.
-- As many children are born, into the same places.
local golua = require "golua"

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
    -- A blueprint outside the hall of fame is drawn afresh before any breeding, so it is no parent.
    local _, hall = golua.sane.hall_of_fame(population, ctx.settings)
    local blueprints = parents(table.move(population:fitness(), 1, hall, 1, {}), ctx)
    golua.sane.cross_neurons(population, ctx, parents(population:neuron_fitness(), ctx))
    golua.sane.mutate_neurons(population, ctx)
    golua.sane.immigrate(population, ctx)
    golua.sane.breed_blueprints(population, ctx, blueprints)
  end
end
