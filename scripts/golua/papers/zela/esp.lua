-- Enforced sub-populations (Gomez and Miikkulainen's ESP; Zela 2013, 2.6.2.1). Each position in the
-- network has neurons of its own, which breed only among themselves. In every generation the networks are
-- assembled afresh, with one neuron from each sub-population.
local context = require "golua.run.context"
local sane = require "golua.papers.zela.sane"
local zela = require "golua.papers.zela.method"

---Recovers the sub-populations from the blueprints, which is possible because every member is in a network.
---@param population golua.Population
---@param positions integer
---@return integer[][]? members by position, fittest first; nil if the blueprints are not ESP's
local function read_subpopulations(population, positions)
  local shape, position_of, members = population:shape(), {}, {}
  for blueprint = 1, shape.blueprints do
    local neurons = population:blueprint(blueprint)
    for position, neuron in ipairs(neurons) do
      if #neurons ~= positions or (position_of[neuron] or position) ~= position then
        return nil
      end
      position_of[neuron] = position
      members[position] = members[position] or {}
    end
  end
  for neuron = 1, shape.neurons do
    if position_of[neuron] then
      table.insert(members[position_of[neuron]], neuron)
    end
  end
  return members
end

---Makes the first sub-populations, by giving the fittest neurons to each position in turn.
---@param positions integer
---@param size integer
---@return integer[][] members by position
local function new_subpopulations(positions, size)
  local members = {}
  for position = 1, positions do
    members[position] = {}
    for k = 1, size do
      members[position][k] = (k - 1) * positions + position
    end
  end
  return members
end

---SANE's crossover, mutation and immigration, within one sub-population.
---@param population golua.Population
---@param members integer[]
---@param ctx golua.Context
local function breed(population, members, ctx)
  local settings, rng, count = ctx.settings, ctx.rng, #members
  local immigration = zela.immigration_rate(settings.immigration, ctx.not_lost) / 100
  for rank = 1, count // 4 do
    if rng:float() < settings.crossover then
      local mate, child = members[rng:int(1, count // 4)], count + 2 - 2 * rank
      sane.mate(population, { members[rank], mate, members[child], members[child - 1] }, ctx)
    end
  end
  for rank = count // 4 + 1, count do
    if rng:float() < settings.mutation then
      population:mutate_neuron(members[rank], settings.mutation, rng)
    end
    if rank > count - count // 2 and rng:float() < immigration then
      population:renew_neuron(members[rank], settings.immigrant_spread, rng)
    end
  end
end

---@type golua.Selection
return function(population, ctx)
  context.expect(ctx, "the selection scheme esp", "crossover mutation immigration immigrant_spread", "rng not_lost")
  local shape, networks = population:shape(), {}
  local positions = (shape.min_size + shape.max_size) // 2
  if shape.neurons < positions then
    error(("esp needs a neuron for each of its %d positions, and there are %d"):format(positions, shape.neurons), 0)
  end
  local size = math.min(shape.neurons // positions, shape.blueprints)
  local subpopulations = read_subpopulations(population, positions) or new_subpopulations(positions, size)
  for position, members in ipairs(subpopulations) do
    breed(population, members, ctx)
    for blueprint, turn in ipairs(ctx.rng:sample(shape.blueprints)) do
      networks[blueprint] = networks[blueprint] or {}
      networks[blueprint][position] = members[(turn - 1) % #members + 1]
    end
  end
  for blueprint, neurons in ipairs(networks) do
    population:set_blueprint(blueprint, neurons)
  end
end
