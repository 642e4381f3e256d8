-- The populations that a run begins with, and what settings they need.
local agents = require "golua.agents.base"
local errors = require "golua.internal.errors"
local fields = require "golua.coevolve.settings"
local footprint = require "golua.internal.footprint"
local generation = require "golua.coevolve.generation"
local golua = require "golua"
local machine = require "golua.internal.machine"
local populations = require "golua.population"
local repeatable = require "golua.internal.repeatable"
local stores = require "golua.run.store"
local terms = require "golua.monitors.terms"
local watch = require "golua.monitors.watch"

local sides = {}

---@alias golua.Sides table<golua.Colour, golua.Population>

---@param settings table
---@return table
local function shape_of(settings)
  local middle = not settings.dynamic_sizing and (settings.min_size + settings.max_size) // 2
  return {
    neurons = settings.neurons,
    links = settings.links,
    blueprints = settings.blueprints,
    min_size = middle or settings.min_size,
    max_size = middle or settings.max_size,
  }
end

---What a generation holds at once: both sides and their checkpoint's bytes, and the games with their
---three matrices. A user's own sampling may play any number of games, and so counts for none.
---@param settings table
---@param pos golua.Position
---@return number
local function bytes_needed(settings, pos)
  local shape, rows, sampling = shape_of(settings), settings.blueprints + 0.0, settings.sampling
  local all = sampling == golua.sampling.all
  local square = all or sampling == golua.sampling.random or sampling == golua.sampling.bipartite
  local sample = math.min(rows, settings.games or settings.sample or 0)
  local games = footprint.games(rows * (all and rows or sample), pos, not all)
  local matrices = footprint.cells((sampling and 6 or 3) * rows * (square and rows or sample))
  local side = 3 * footprint.population(shape) + footprint.networks(shape, pos)
  return (sampling and 2 or 1) * side + games + matrices
end

---What is wrong with a combination of settings, if anything.
---@param settings table
---@param opponent? string the setting with the agent that it trains against
---@return string?
function sides.check(settings, opponent)
  if settings.min_size > settings.max_size then
    return ("min_size (%d) must not be above max_size (%d)"):format(settings.min_size, settings.max_size)
  elseif settings.blueprints > 30000 then
    return ("blueprints must be at most 30000, since all meet all; %d is too many"):format(settings.blueprints)
  elseif (settings.chi or 0) > 1 and not settings.alpha then
    return ("chi is %s, but must be at most 1 unless alpha is a number too"):format(settings.chi)
  elseif settings.game and (settings.size ~= fields.size.default or settings.komi ~= fields.komi.default) then
    return "size and komi are for the thesis's Go; with game, give them in its spec"
  end
  local pos = settings.game or golua.game("go", { size = settings.size })
  if opponent then
    local able, why = errors.try(agents.admit, terms.opponent(settings, opponent), pos)
    if not able then
      return ("%s: %s"):format(opponent, why)
    end
  end
  return pos:over() and pos:spec() .. " is over before it begins"
    or populations.problem_with(pos)
    or machine.lacks(bytes_needed(settings, pos), "blueprints, neurons or links")
    or settings.monitor_every ~= 0 and watch.problem_with(settings, pos)
    or nil
end

---Another run's populations, as of its last checkpoint.
---@param folder string
---@param settings table
---@return golua.Sides
local function inherit(folder, settings)
  local state, found = stores.peek(folder).experiment, {}
  for _, colour in ipairs { "black", "white" } do
    local population = type(state) == "table" and state[colour]
    found[colour] = getmetatable(population) == "golua.Population" and population or nil
  end
  for _, population in repeatable.pairs(next(found) and found or errors.fail("%s has no populations", folder)) do
    local shape = population:shape()
    for name, wanted in repeatable.pairs(shape_of(settings)) do
      if shape[name] ~= wanted then
        errors.misuse("the populations in %s have %s %d, and this run has %d", folder, name, shape[name], wanted)
      end
    end
    local heir = population:agent(1)
    heir.name = folder
    agents.admit(heir, terms.game(settings))
    population:set_fitness(nil)
  end
  return found
end

---Random populations, except for the sides that the run in `from` has.
---@param ctx golua.Context
---@param colours golua.Colour[]
---@return golua.Sides
function sides.start(ctx, colours)
  local settings, made = ctx.settings, {}
  local shape, inherited = shape_of(settings), settings.from and inherit(settings.from, settings) or {}
  shape.game, shape.spread = terms.game(settings), settings.spread
  for _, colour in ipairs(colours) do
    made[colour] = inherited[colour] or golua.population(shape, ctx.rng:branch(colour))
  end
  return made
end

---Judges one side, crowns its champion, and adds what every generation records of it.
---@param population golua.Population
---@param view golua.View
---@param row table<string, number>
---@param ctx golua.Context that side's
---@return fun() breed for once the monitors have seen it
function sides.judge(population, view, row, ctx)
  local verdict = generation.judge(population, view, "fitness", ctx)
  ctx:crown(verdict.champion)
  local count, sum = population:shape().blueprints, 0
  for blueprint = 1, count do
    sum = sum + #population:blueprint(blueprint)
  end
  row[ctx.colour .. "_best_fitness"], row[ctx.colour .. "_mean_size"] = verdict.fitness, sum / count
  row[ctx.colour .. "_immigration"] = golua.sane.immigration_rate(ctx.settings.immigration, ctx.not_lost)
  return function()
    generation.breed(population, verdict, ctx)
  end
end

---Lets the monitors look, and then breeds each side.
---@param state golua.Sides
---@param breeders fun()[]
---@param row table<string, number>
---@param ctx golua.Context
---@return table<string, number> row
function sides.finish(state, breeders, row, ctx)
  watch.generation(state, row, ctx)
  for _, breed in ipairs(breeders) do
    breed()
  end
  return row
end

return sides
