-- The populations that a run begins with: random ones, or another run's.
local base = require "golua.agents.base"
local blueprint_population = require "golua.models.blueprint.population"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local islands = require "golua.learners.islands"
local repeatable = require "golua.internal.repeatable"
local stores = require "golua.run.store"
local zela = require "golua.papers.zela.method"

local start = {}

---The shape of the populations that these settings ask for.
---@param settings table
---@return table
function start.shape(settings)
  local min_size, max_size = settings.min_size, settings.max_size
  if not settings.dynamic_sizing then
    min_size = (min_size + max_size) // 2
    max_size = min_size
  end
  return {
    neurons = settings.neurons,
    links = settings.links,
    blueprints = settings.blueprints,
    min_size = min_size,
    max_size = max_size,
  }
end

---Raises unless another run's population has this run's shape, and can play this run's game.
---@param population golua.Population
---@param folder string the other run's
---@param settings table
local function check_inherited(population, folder, settings)
  local shape = population:shape()
  local pos = zela.game(settings)
  local wanted = blueprint_population.kind_for(pos, settings)
  local alike = shape.sees == wanted.sees and shape.linear == wanted.linear
  if not alike or (shape.sees ~= "board" and (shape.inputs ~= wanted.inputs or shape.outputs ~= wanted.outputs)) then
    local advice = shape.sees == "board" and "; coevo_thesis.lua has theirs" or ""
    errors.misuse("the populations in %s have another encoding, inputs, activation or layers%s", folder, advice)
  end
  for name, own in repeatable.pairs(start.shape(settings)) do
    if shape[name] ~= own then
      errors.misuse("the populations in %s have %s %d, and this run has %d", folder, name, shape[name], own)
    end
  end
  if not wanted.file then -- The run's own file takes the place of the other's.
    local network = population:agent(1)
    network.name = folder
    base.admit(network, pos)
  end
end

---Another run's populations, as of its last checkpoint, with their fitness cleared.
---@param folder string
---@param settings table
---@return golua.Coevolution
local function inherit(folder, settings)
  local state, found = stores.peek(folder).experiment, {}
  for _, colour in ipairs { "black", "white" } do
    if type(state) == "table" and getmetatable(state[colour]) == "golua.Population" then
      found[colour] = state[colour]
      check_inherited(found[colour], folder, settings)
      found[colour]:set_fitness(nil)
    end
  end
  if not next(found) then
    errors.fail("%s has no populations", folder)
  end
  return found
end

---A population for each of these colours. It is random, unless the run in the setting `from` has one.
---@param ctx golua.Context
---@param colours golua.Colour[]
---@return golua.Coevolution
function start.populations(ctx, colours)
  local settings, sides, inherited = ctx.settings, {}, {}
  local shape = start.shape(settings)
  if settings.from then
    inherited = inherit(settings.from, settings)
  end
  for name in pairs(blueprint_population.shape) do
    shape[name] = shape[name] or settings[name]
  end
  shape.game = zela.game(settings)
  for _, colour in ipairs(colours) do
    sides[colour] = inherited[colour] or blueprint_population.new(shape, ctx.rng:branch(colour))
    core.begin_ancestry(sides[colour], colour == "black" and 1 or 2, 0, "initial")
    islands.confine(sides[colour], settings.islands)
    local first = sides[colour]:agent(1, { spare_eyes = settings.spare_eyes })
    context.begin_with(context.derive(ctx, { colour = colour }), first, shape.game)
  end
  return sides
end

return start
