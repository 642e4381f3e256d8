-- Selection schemes for blueprints. Each is a whole step of breeding: it turns a ranked population, whose
-- fitness is set, into the next generation. Parent selection alone is in pick.lua.
local pick = require "golua.learners.selection.pick"
local sane = require "golua.learners.selection.sane"
local stochastic = require "golua.learners.selection.stochastic"

local selection = {}

---@alias golua.Selection fun(population: golua.Population, ctx: golua.Context)

---The scheme of Zela (2013, chapter 5).
---@type golua.Selection
function selection.sane(population, ctx)
  sane.cross_neurons(population, ctx)
  sane.mutate_neurons(population, ctx)
  sane.immigrate(population, ctx)
  sane.breed_blueprints(population, ctx)
end

selection.rank = stochastic(pick.rank)
selection.tournament = stochastic(pick.tournament)
selection.roulette = stochastic(pick.roulette)
selection.esp = require "golua.learners.selection.esp"

return selection
