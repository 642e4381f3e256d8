-- The thesis's selection schemes, by name.
local context = require "golua.run.context"
local pick = require "golua.learners.pick"
local sane = require "golua.papers.zela.sane"
local zela = require "golua.papers.zela.method"

---SANE with both parents drawn by rank, tournament or roulette, where the thesis takes the best in turn. The number of
---children, and the places that they fill, are SANE's.
---@param name string of the way to pick
---@return golua.Selection
local function drawing_parents(name)
  return function(population, ctx)
    local settings = context.expect(ctx, "the selection scheme " .. name, sane.SETTINGS, "rng not_lost")
    local function parents(fitness)
      local draw = pick[name](fitness, settings.tournament_size)
      return function()
        return draw(ctx.rng), draw(ctx.rng)
      end
    end
    -- Only the hall of fame may be parents, because the other blueprints are redrawn before breeding.
    local _, hall = sane.hall_of_fame(population, settings)
    local blueprint_parents = parents(table.move(population:fitness(), 1, hall, 1, {}))
    sane.cross_neurons(population, ctx, parents(population:neuron_fitness()))
    sane.mutate_neurons(population, ctx)
    zela.immigrate(population, ctx)
    sane.breed_blueprints(population, ctx, blueprint_parents)
  end
end

---@type table<string, golua.Selection>
return {
  sane = zela.select,
  rank = drawing_parents "rank",
  tournament = drawing_parents "tournament",
  roulette = drawing_parents "roulette",
  esp = require "golua.papers.zela.esp",
}
