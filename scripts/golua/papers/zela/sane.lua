-- SANE (Moriarty and Miikkulainen 1996), as Zela (2013, chapter 5) takes it over: crossover and mutation of neurons and
-- of blueprints. Each step takes a ranked population, whose fittest neuron and fittest blueprint are number 1.
local context = require "golua.run.context"
local core = require "golua.internal.core"

local sane = {}

---A whole step of breeding: it turns a ranked population, whose fitness is set, into the next generation.
---@alias golua.Selection fun(population: golua.Population, ctx: golua.Context)

---The settings that a whole step reads.
sane.SETTINGS = "crossover mutation immigration immigrant_spread hall_of_fame breeders"

---@param share number
---@param count integer
---@return integer at least 1
local function portion(share, count)
  return math.max(1, math.floor(share * count + 0.5))
end

---Gives the two parents for the turn of the breeder with this rank.
---@alias golua.Parents fun(rank: integer): integer, integer

---The thesis's parents: the breeder itself, and a random mate ranked above it. The best breeder has nobody
---above it, so its mate is any of the best `elite`.
---@param elite integer
---@param rng golua.Rng
---@return golua.Parents
local function breeder_and_mate(elite, rng)
  return function(rank)
    return rank, rng:int(1, rank > 1 and rank - 1 or elite)
  end
end

---Two neurons' children, with any `noise`, replace two others.
---@param population golua.Population
---@param family integer[] the parents, and then the children
---@param ctx golua.Context
function sane.mate(population, family, ctx)
  population:cross_neurons(family[1], family[2], family[3], family[4], ctx.rng)
  local noise = ctx.settings.noise or 0
  for child = 3, noise > 0 and 4 or 0 do
    population:perturb_neuron(family[child], noise, ctx.rng)
  end
end

---The best quarter of the neurons may breed. Each breeder's two children replace neurons in the worse half.
---@param population golua.Population
---@param ctx golua.Context
---@param parents? golua.Parents by default, the thesis's
function sane.cross_neurons(population, ctx, parents)
  local rate = context.expect(ctx, "cross_neurons", "crossover", "rng").crossover
  local count, rng = population:shape().neurons, ctx.rng
  parents = parents or breeder_and_mate(math.max(1, count // 5), rng)
  for rank = 1, count // 4 do
    if rng:float() < rate then
      local child, mother, father = count + 2 - 2 * rank, parents(rank)
      sane.mate(population, { mother, father, child, child - 1 }, ctx)
    end
  end
end

---All neurons but the breeders may mutate. The same rate picks the neurons, and then their genes.
---@param population golua.Population
---@param ctx golua.Context
function sane.mutate_neurons(population, ctx)
  local rate = context.expect(ctx, "mutate_neurons", "mutation", "rng").mutation
  local count, rng = population:shape().neurons, ctx.rng
  for rank = count // 4 + 1, count do
    if rng:float() < rate then
      population:mutate_neuron(rank, rate, rng)
    end
  end
end

---@param count integer blueprints
---@param settings table
---@return integer
function sane.breeders_among(count, settings)
  return portion(math.min(settings.breeders, settings.hall_of_fame), count)
end

---How many blueprints breed, and how many are in the hall of fame, breeders included. This hall of fame is
---the blueprints that survive a generation, and not the past champions of hall-of-fame sampling.
---@param population golua.Population
---@param settings table
---@return integer breeders
---@return integer hall
function sane.hall_of_fame(population, settings)
  context.expect({ settings = settings }, "hall_of_fame", "hall_of_fame breeders")
  local count = population:shape().blueprints
  return sane.breeders_among(count, settings), portion(settings.hall_of_fame, count)
end

---The hall of fame survives, and the other blueprints are drawn afresh. The breeders' children replace the
---worst of the hall of fame. Then all of its members but the breeders may mutate.
---@param population golua.Population
---@param ctx golua.Context
---@param parents? golua.Parents by default, the thesis's
function sane.breed_blueprints(population, ctx, parents)
  local settings = context.expect(ctx, "breed_blueprints", "crossover mutation hall_of_fame breeders", "rng")
  local rng = ctx.rng
  local breeders, hall = sane.hall_of_fame(population, settings)
  for rank = hall + 1, population:shape().blueprints do
    population:renew_blueprint(rank, rng)
  end
  local worst = hall
  parents = parents or breeder_and_mate(breeders, rng)
  for rank = 1, breeders do
    if worst - 1 > breeders and rng:float() < settings.crossover then
      local mother, father = parents(rank)
      local born = population:cross_blueprints(mother, father, worst, worst - 1, rng)
      if born then
        worst = worst - 2
      end
    end
  end
  for rank = breeders + 1, hall do
    if rng:float() < settings.mutation then
      population:mutate_blueprint(rank, settings.mutation, rng)
    end
  end
end

---A blueprint's neurons, each once.
---@param population golua.Population
---@param blueprint integer
---@return integer[]
function sane.neurons_of(population, blueprint)
  local seen, neurons = {}, {}
  for _, neuron in ipairs(population:blueprint(blueprint)) do
    if not seen[neuron] then
      seen[neuron], neurons[#neurons + 1] = true, neuron
    end
  end
  return neurons
end

---The output that makes a network play a move. A pass in Go gives one that no network has.
---@param pos golua.Position
---@param move string
---@return table<integer, integer> signs by output
function sane.connections(pos, move)
  return { [assert(core.move_number(pos, move))] = 1 }
end

---Adds a gain to each connection from some neurons to an output.
---@param population golua.Population
---@param neurons integer[]
---@param gains table<integer, number> by output
function sane.reinforce(population, neurons, gains)
  local list = {}
  for output = 1, population:shape().outputs do
    list[output] = gains[output] or 0
  end
  population:reinforce(neurons, list)
end

return sane
