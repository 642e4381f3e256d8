-- The island model (Wright 1931; Cohoon and others 1987). A population is cut into islands, which are evaluated
-- together, but each breed by themselves. They stand in a ring, and in each generation some members of each move on to
-- the next.
local context = require "golua.run.context"
local core = require "golua.internal.core"
local generation = require "golua.learners.generation"
local options = require "golua.internal.options"
local reorder = require("golua.learners.results").reorder
local statistics = require "golua.internal.statistics"

local islands = {}

islands.settings = options.declare {
  islands = { default = 1, type = "integer", min = 1, max = 10000, fixed = true, help = "parts that breed apart" },
  migration = { default = 0.02, min = 0, max = 1, help = "the share of each island that moves on in a generation" },
}

---How many of so many members are on the islands before one, as in core/models/blueprint/islands.h.
---@param members integer
---@param island integer
---@param count integer of the islands
---@return integer
function islands.before(members, island, count)
  return members * (island - 1) // count
end

---@param members integer
---@param island integer
---@param count integer
---@return integer
local function size_of(members, island, count)
  return islands.before(members, island + 1, count) - islands.before(members, island, count)
end

---Moves random members round the ring.
---@param sizes integer[] of the islands; the first is the smallest
---@param ctx golua.Context
---@param swap fun(island: integer, member: integer, other: integer, its_member: integer)
local function migrate(sizes, ctx, swap)
  local rng, last = ctx.rng:branch "migration", #sizes
  local count = math.floor(ctx.settings.migration * sizes[1] + rng:float())
  local passing = rng:sample(sizes[last], count) -- Each island swaps its emigrants for those that are here.
  for island = 1, last - 1 do
    for k, member in ipairs(rng:sample(sizes[island], count)) do
      swap(island, member, last, passing[k])
    end
  end
end

---Why a population cannot be cut into the islands of these settings, if it cannot.
---@param settings table
---@param name string the setting that counts its members
---@return string?
function islands.problem_with(settings, name)
  if settings.islands > 1 and (settings[name] or math.huge) < 2 * settings.islands then
    return ("with %d islands, %s must be at least %d"):format(settings.islands, name, 2 * settings.islands)
  end
end

---Makes each blueprint use only the neurons of its own island.
---@param population golua.Population
---@param count integer
function islands.confine(population, count)
  for island = 1, count do
    core.return_island(population, island, count, core.take_island(population, island, count))
  end
end

---Breeds each island of blueprints by the setting `selection`. It is their neurons that migrate.
---@param population golua.Population with its fitness, and not yet ranked
---@param played golua.Played
---@param ctx golua.Context
function islands.select(population, played, ctx)
  local shape, count, fitness, sizes = population:shape(), ctx.settings.islands, population:fitness(), {}
  core.rank_islands(population, count)
  for island = 1, count do
    local part, before = core.take_island(population, island, count), islands.before(shape.blueprints, island, count)
    local rows = core.ranking(table.move(fitness, before + 1, before + part:shape().blueprints, 1, {}))
    for rank, row in ipairs(rows) do
      rows[rank] = before + row
    end
    context.derive(ctx, reorder(played, rows)):call("selection", part)
    core.return_island(population, island, count, part)
    sizes[island] = part:shape().neurons
  end
  migrate(sizes, ctx, function(island, neuron, other, its_neuron)
    local first, its_first = islands.before(shape.neurons, island, count), islands.before(shape.neurons, other, count)
    core.swap_neurons(population, first + neuron, population, its_first + its_neuron)
  end)
end

---@class golua.Archipelago: golua.Evidence
---@field islands table[] an optimiser's state for each
---@field champion? golua.Member

---@param ctx golua.Context
---@param island integer
---@param count integer
---@return golua.Context with the island's own random stream, and its share of the population
local function context_of(ctx, island, count)
  local whole = ctx.generation > 0 and ctx.settings.population or rawget(ctx.settings, "population") -- no schedule yet
  local settings = setmetatable({ population = whole and math.max(2, size_of(whole, island, count)) }, {
    __index = ctx.settings,
  })
  return context.derive(ctx, { settings = settings, rng = ctx.rng:branch("island", island) })
end

---A strategy's members are drawn afresh round a centre. So that moves as far as immigrants would move their mean.
---@param centre_of fun(state: table): golua.Genome
---@param states table[]
---@param share number
local function migrate_centres(centre_of, states, share)
  local behind = centre_of(states[#states]):copy()
  for _, state in ipairs(states) do
    local own = centre_of(state):copy()
    centre_of(state):blend(1 - share, behind, share)
    behind = own
  end
end

---@param states { members: golua.Member[], fitness: number[] }[]
---@param ctx golua.Context
local function migrate_members(states, ctx)
  local sizes = {}
  for island, state in ipairs(states) do
    sizes[island] = #state.members
  end
  migrate(sizes, ctx, function(island, i, other, j)
    local a, b = states[island], states[other]
    a.members[i], b.members[j], a.fitness[i], b.fitness[j] = b.members[j], a.members[i], b.fitness[j], a.fitness[i]
  end)
end

---@param a number
---@param b number
---@return number
local function add(a, b)
  return a + b
end

---These metrics are of all the islands. The others are those of the champion's.
local POOLED = { max_fitness = math.max, min_fitness = math.min, evaluations = add, species = add }

---@param optimiser golua.Optimiser
---@param state golua.Archipelago
---@param parts golua.Members[] each island's
---@param fitness number[]
---@param ctx golua.Context
---@return table<string, number> metrics
local function tell(optimiser, state, parts, fitness, ctx)
  local rows, merits, before = {}, {}, 0
  for island, part in ipairs(parts) do
    local own = table.move(fitness, before + 1, before + #part, 1, {})
    rows[island], before =
      optimiser.tell(state.islands[island], part, own, context_of(ctx, island, #parts)), before + #part
    local order = core.ranking(own)
    merits[island] = own[order[optimiser.centre and #own // 2 or 1]] -- A centre is judged by its median member.
  end
  local leader = core.ranking(merits)[1]
  local row, best = options.merge(rows[leader]), state.islands[leader]
  for name, pool in pairs(POOLED) do
    for island = 1, row[name] and #rows or 0 do
      row[name] = island == 1 and rows[1][name] or pool(row[name], rows[island][name])
    end
  end
  row.mean_fitness = row.mean_fitness and statistics.estimate(fitness).mean
  state.champion, state.alike, state.stalled = best.champion, best.alike, best.stalled
  if optimiser.centre then
    migrate_centres(optimiser.centre, state.islands, ctx.settings.migration)
  else
    migrate_members(state.islands, ctx)
  end
  return row
end

---The same optimiser, with the settings `islands` and `migration`. On one island its state is just its own.
---@param optimiser golua.Optimiser
---@return golua.Optimiser
function islands.of(optimiser)
  local divided = options.merge(optimiser, { settings = options.merge(optimiser.settings, islands.settings) })

  function divided.check(settings)
    local smallest = { population = settings.population and settings.population // settings.islands }
    local problem = optimiser.check and optimiser.check(options.merge(settings, smallest))
    return islands.problem_with(settings, "population")
      or problem and problem .. (settings.islands > 1 and ", on each island" or "")
  end

  function divided.start(problem, ctx)
    local count, states = ctx.settings.islands, {}
    if count == 1 then
      return optimiser.start(problem, ctx)
    end
    for island = 1, count do
      states[island] = optimiser.start(problem, context_of(ctx, island, count), states[1])
    end
    return { islands = states, alike = true }
  end

  function divided.ask(state, ctx)
    if not state.islands then
      return optimiser.ask(state, ctx)
    end
    local members, parts = {}, {}
    for island, own in ipairs(state.islands) do
      parts[island] = optimiser.ask(own, context_of(ctx, island, #state.islands))
      for i = 1, #parts[island] do
        members[#members + 1] = generation.member(parts[island], i)
      end
    end
    ctx.settings.population = #members
    return generation.list(members, { parts = parts })
  end

  function divided.tell(state, members, fitness, ctx)
    if not state.islands then
      return optimiser.tell(state, members, fitness, ctx)
    end
    return tell(optimiser, state, (members --[[@as { parts: golua.Members[] }]]).parts, fitness, ctx)
  end

  return divided
end

---Each island's own members, or else its centre alone.
---@param optimiser golua.Optimiser
---@param state table
---@return golua.Member[][]
function islands.populations(optimiser, state)
  local list = {}
  for island, own in ipairs(state.islands or { state }) do
    list[island] = optimiser.centre and { optimiser.centre(own) } or own.members
  end
  return list
end

return islands
