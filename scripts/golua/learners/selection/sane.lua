-- The steps of breeding in SANE, as Zela (2013, chapter 5) extends it. Each takes a population that
-- has been ranked, so that number 1 is the fittest neuron and the fittest blueprint.
local exp = require("golua.internal.core").exp

local sane = {}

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

---The best quarter of the neurons may breed. Each breeder's two children replace neurons in the worse half.
---@param population golua.Population
---@param ctx golua.Context
---@param parents? golua.Parents by default, the thesis's
function sane.cross_neurons(population, ctx, parents)
  local count, rate, rng = population:shape().neurons, ctx.settings.crossover, ctx.rng
  parents = parents or breeder_and_mate(math.max(1, count // 5), rng)
  for rank = 1, count // 4 do
    if rng:float() < rate then
      local child, mother, father = count + 2 - 2 * rank, parents(rank)
      population:cross_neurons(mother, father, child, child - 1, rng)
    end
  end
end

---All neurons but the breeders may mutate. The same rate picks the neurons, and then their genes.
---@param population golua.Population
---@param ctx golua.Context
function sane.mutate_neurons(population, ctx)
  local count, rate, rng = population:shape().neurons, ctx.settings.mutation, ctx.rng
  for rank = count // 4 + 1, count do
    if rng:float() < rate then
      population:mutate_neuron(rank, rate, rng)
    end
  end
end

---The chance that an immigrant replaces a neuron in the worse half (eq. 5.1). It is higher for the side
---that is winning.
---@param beta number
---@param not_lost number the share of games won or drawn
---@return number percent
function sane.immigration_rate(beta, not_lost)
  return beta * exp(not_lost)
end

---New random neurons replace some of the worse half.
---@param population golua.Population
---@param ctx golua.Context
function sane.immigrate(population, ctx)
  local count, rng = population:shape().neurons, ctx.rng
  local chance = sane.immigration_rate(ctx.settings.immigration, ctx.not_lost) / 100
  for rank = count - count // 2 + 1, count do
    if rng:float() < chance then
      population:renew_neuron(rank, ctx.settings.immigrant_spread, rng)
    end
  end
end

---How many blueprints breed, and how many are in the hall of fame, breeders included. This hall of fame is
---the blueprints that survive a generation, and not the past champions of hall-of-fame sampling.
---@param population golua.Population
---@param settings table
---@return integer breeders
---@return integer hall
function sane.hall_of_fame(population, settings)
  local count = population:shape().blueprints
  local hall = portion(settings.hall_of_fame, count)
  return math.min(hall, portion(settings.breeders, count)), hall
end

---The hall of fame survives, and the other blueprints are drawn afresh. The breeders' children replace the
---worst of the hall of fame. Then all of its members but the breeders may mutate.
---@param population golua.Population
---@param ctx golua.Context
---@param parents? golua.Parents by default, the thesis's
function sane.breed_blueprints(population, ctx, parents)
  local settings, rng = ctx.settings, ctx.rng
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

return sane
