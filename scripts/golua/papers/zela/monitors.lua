-- The thesis's measures of a run (5.10 to 5.12): those that suit any champion, and three that are for blueprints.
local context = require "golua.run.context"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local measure = require "golua.run.measure"
local options = require "golua.internal.options"
local population = require "golua.models.blueprint.population"
local test_sets = require "golua.papers.zela.test_set"

---@type table<string, golua.Monitor>
local monitors = options.merge((require "golua.run.monitors"))

local RANDOM_BLUEPRINTS = 100

local STRANGERS = { title = "Against random blueprints", caption = "These are very weak.", better = "higher" }
local GENERALIZATION = { title = "Generalization", caption = "Against fixed, weak test players.", better = "higher" }
local DIVERSITY = { title = "Diversity of neurons", unit = "mean distance", caption = "It falls as they become alike." }

---The champions' wins against new random blueprints, which no population has met.
function monitors.strangers(ctx)
  local settings = context.expect(ctx, "the monitor strangers", "", "champions rng")
  local shape = { game = measure.game(ctx) }
  for name in pairs(population.shape) do
    shape[name] = settings[name]
  end
  shape.blueprints = RANDOM_BLUEPRINTS
  local blueprints, strangers = population.new(shape, ctx.rng:branch "strangers"), {}
  for k = 1, RANDOM_BLUEPRINTS do
    strangers[k] = blueprints:agent(k, { spare_eyes = settings.spare_eyes })
  end
  return measure.wins(ctx, "random_wins", STRANGERS, function()
    return strangers
  end)
end

---The champions' wins against a fixed set of test players, each the best of many random ones (5.10).
function monitors.generalization(ctx)
  local settings = context.expect(ctx, "the monitor generalization", "test_players test_pool", "champions rng")
  local set = test_sets.get(measure.game(ctx), settings)
  return measure.wins(ctx, "generalization", GENERALIZATION, function(colour)
    return set[game.opponent(colour)]
  end)
end

---The diversity of each side's neurons (5.11).
function monitors.diversity(ctx)
  local settings, row = context.expect(ctx, "the monitor diversity", "diversity diversity_sample", "populations"), {}
  if next(ctx.populations) == nil and not ctx.afterwards then
    errors.fail "the monitor diversity lacks ctx.populations.black or .white; put a population there"
  end
  context.declare(ctx, { diversity = DIVERSITY })
  for colour, neurons in pairs(ctx.populations) do
    local sample = settings.diversity_sample > 0 and settings.diversity_sample or neurons:shape().neurons
    row[colour .. "_diversity"] = neurons:diversity(settings.diversity, sample)
  end
  return row
end

return monitors
