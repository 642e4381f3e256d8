-- Selection schemes: each turns a ranked population, whose fitness is set, into the next one.
local drawn = require "golua.selection.drawn"
local pick = require "golua.selection.pick"
local sane = require "golua.selection.sane"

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

selection.rank = drawn(pick.rank)
selection.tournament = drawn(pick.tournament)
selection.roulette = drawn(pick.roulette)
selection.esp = require "golua.selection.esp"

return selection
