-- The steps of breeding in SANE, as Zela (2013, chapter 5) extends it. Each takes a population that
-- has been ranked, so that number 1 is the fittest neuron and the fittest blueprint.
local golua = require "golua"

local sane = {}

---@param share number
---@param count integer
---@return integer at least 1
local function portion(share, count)
  return math.max(1, math.floor(share * count + 0.5))
end

---@alias golua.Parents fun(rank: integer): integer, integer

---The breeder itself, and a mate ranked above it; the very best draws from the elite.
---@param elite integer
---@param rng golua.Rng
---@return golua.Parents
local function in_turn(elite, rng)
  return function(rank)
    return rank, rng:int(1, rank > 1 and rank - 1 or elite)
  end
end

---The best quarter may breed. Each has two places in the worse half kept for its children.
---@param population golua.Population
---@param ctx golua.Context
---@param parents? golua.Parents to take each breeder's turn
function sane.cross_neurons(population, ctx, parents)
  local count, rate, rng = population:shape().neurons, ctx.settings.crossover, ctx.rng
  parents = parents or in_turn(math.max(1, count // 5), rng)
  for rank = 1, count // 4 do
    if rng:float() < rate then
      local child, mother, father = count + 2 - 2 * rank, parents(rank)
      population:cross_neurons(mother, father, child, child - 1, rng)
    end
  end
end

---All but the breeders may mutate. One rate picks the neurons, and then their genes.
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

---The chance that a neuron in the worse half is replaced: the side that is winning takes in more
---(eq. 5.1).
---@param beta number
---@param not_lost number the share of games won or drawn
---@return number percent
function sane.immigration_rate(beta, not_lost)
  return beta * golua.exp(not_lost)
end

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

---How many blueprints breed, and how many are in the hall of fame, breeders included.
---@param population golua.Population
---@param settings table
---@return integer breeders
---@return integer hall
function sane.hall_of_fame(population, settings)
  local count = population:shape().blueprints
  local hall = portion(settings.hall_of_fame, count)
  return math.min(hall, portion(settings.breeders, count)), hall
end

---The hall of fame stays, and the rest are drawn afresh. The breeders' children replace the worst
---of the hall, and all of it but the breeders may mutate.
---@param population golua.Population
---@param ctx golua.Context
---@param parents? golua.Parents to take each breeder's turn
function sane.breed_blueprints(population, ctx, parents)
  local settings, rng = ctx.settings, ctx.rng
  local breeders, hall = sane.hall_of_fame(population, settings)
  for rank = hall + 1, population:shape().blueprints do
    population:renew_blueprint(rank, rng)
  end
  local worst = hall
  parents = parents or in_turn(breeders, rng)
  for rank = 1, breeders do
    if worst - 1 > breeders and rng:float() < settings.crossover then
      local mother, father = parents(rank)
      local born = population:cross_blueprints(mother, father, worst, worst - 1, rng)
      worst = born and worst - 2 or worst
    end
  end
  for rank = breeders + 1, hall do
    if rng:float() < settings.mutation then
      population:mutate_blueprint(rank, settings.mutation, rng)
    end
  end
end

return sane
