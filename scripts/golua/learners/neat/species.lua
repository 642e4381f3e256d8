-- NEAT's species (Stanley and Miikkulainen 2002, 3.3): who belongs to each, and how many children it gets.
local core = require "golua.internal.core"
local ranks_of = require "golua.learners.ranks"

local species = {}

---The paper's weight on differences of weights, and its threshold (4.1). The threshold then moves by this factor in
---each generation, toward the wanted number of species.
local PER_WEIGHT, FIRST_THRESHOLD, ADJUSTMENT, LEAST_THRESHOLD = 0.4, 3, 1.1, 0.01

---@class golua.Species
---@field representative golua.Network
---@field best? number the highest fitness that a member has had
---@field idle integer generations since then

---@class golua.Speciation
---@field species golua.Species[]
---@field threshold? number a network is of the first species whose representative is nearer than this

---One species in one generation.
---@class golua.Brood
---@field species golua.Species
---@field members integer[] fittest first
---@field has_champion? boolean
---@field children integer

---@param state golua.NeatState
---@param spread number distances in weight are reckoned in mutations of this size
---@return golua.Brood[] of the species that have members
local function sort_members(state, spread)
  local per_weight, by_species, broods = PER_WEIGHT / math.max(spread, 1e-90), {}, {}
  for rank, i in ipairs(core.ranking(state.fitness)) do
    local member, k = state.members[i], 1
    while
      state.species[k]
      and core.network_distance(member, state.species[k].representative, per_weight) >= state.threshold
    do
      k = k + 1
    end
    state.species[k] = state.species[k] or { representative = member, idle = 0 }
    by_species[k] = by_species[k] or { species = state.species[k], members = {}, has_champion = rank == 1 }
    table.insert(by_species[k].members, i)
  end
  for k = 1, #state.species do
    broods[#broods + 1] = by_species[k]
  end
  return broods
end

---Explicit fitness sharing (eq. 2), on ranks: a species' share is its members' mean. One that has long been idle gets
---none, unless it has the champion.
---@param broods golua.Brood[]
---@param fitness number[]
---@param stagnation integer
local function share_children(broods, fitness, stagnation)
  local ranks, shares, total = ranks_of(fitness), {}, 0
  for k, brood in ipairs(broods) do
    local sum = 0
    for _, i in ipairs(brood.members) do
      sum = sum + ranks[i]
    end
    shares[k] = (brood.has_champion or brood.species.idle < stagnation) and sum / #brood.members or 0
    total = total + shares[k]
  end
  local free, so_far, given = #fitness - 1, 0, 0 -- One place is the champion's.
  for k, brood in ipairs(broods) do
    so_far = so_far + shares[k]
    local count = math.floor(free * so_far / total + 0.5) - given
    brood.children, given = count + (brood.has_champion and 1 or 0), given + count
  end
end

---Sorts the last generation into species, and brings those up to date.
---@param state golua.NeatState
---@param ctx golua.Context
---@param rng golua.Rng
---@return golua.Brood[]
function species.broods(state, ctx, rng)
  state.threshold = state.threshold or FIRST_THRESHOLD
  local settings, fitness = ctx.settings, assert(state.fitness)
  local broods = sort_members(state, settings.spread)
  state.species = {}
  for k, brood in ipairs(broods) do
    local own, best = brood.species, fitness[brood.members[1]]
    own.representative, own.idle, state.species[k] = state.members[rng:choice(brood.members)], own.idle + 1, own
    if not own.best or best > own.best then
      own.best, own.idle = best, 0
    end
  end
  local wanted = math.max(1, settings.species // settings.islands)
  if #broods ~= wanted then
    local factor = #broods > wanted and ADJUSTMENT or 1 / ADJUSTMENT
    state.threshold = math.max(state.threshold * factor, LEAST_THRESHOLD)
  end
  share_children(broods, fitness, settings.stagnation)
  return broods
end

return species
