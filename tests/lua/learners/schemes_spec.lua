local golua = require "golua"
local options = require "golua.internal.options"
local support = require "tests.support"
local raises = support.raises

local function ctx_of(settings, more)
  return options.merge({ settings = settings, rng = golua.rng(1), generation = 1, previous = {}, not_lost = 0.5 }, more)
end

local function counts_of(pairings)
  local black, white, distinct = {}, {}, {}
  for _, pair in ipairs(pairings) do
    black[pair[1]], white[pair[2]] = (black[pair[1]] or 0) + 1, (white[pair[2]] or 0) + 1
    assert.is_nil(distinct[pair[1] .. " " .. pair[2]])
    distinct[pair[1] .. " " .. pair[2]] = true
  end
  return black, white, distinct
end

describe("opponent sampling", function()
  it("at random gives everyone as many different opponents", function()
    local black, white = counts_of(golua.sampling.random(ctx_of { blueprints = 5, sample = 2 }))
    assert.same({ { 2, 2, 2, 2, 2 }, { 2, 2, 2, 2, 2 } }, { black, white })
    assert.equal(9, #golua.sampling.random(ctx_of { blueprints = 3, sample = 20 }))
  end)

  it("by teams makes blocks in which all meet all", function()
    local pairings = golua.sampling.bipartite(ctx_of { blueprints = 6, sample = 3 })
    local black, white, met = counts_of(pairings)
    assert.same({ { 3, 3, 3, 3, 3, 3 }, { 3, 3, 3, 3, 3, 3 } }, { black, white })
    for _, a in ipairs(pairings) do
      for _, b in ipairs(pairings) do
        assert.equal(met[a[1] .. " " .. b[2]], met[b[1] .. " " .. a[2]])
      end
    end
  end)

  it("in mirrored pairs gives each pair one opening, on both colours", function()
    local pairings = golua.sampling.mirrored(ctx_of({}, { members = 5 }))
    assert.same({ { 1, 2, 1 }, { 2, 1, 1 }, { 3, 4, 2 }, { 4, 3, 2 } }, pairings)
  end)

  it("by tournament faces each side with the other's best", function()
    -- Black's wins are 1, 4, 0 and 2; White's 1, 3, 3 and 2. Black 2 and 4 go on, with White 2 and 3.
    local results = { { 1, -1, -1, -1 }, { 1, 1, 1, 1 }, { -1, -1, -1, -1 }, { 1, -1, -1, 1 } }
    local function play(pairings)
      local list = {}
      for k, pair in ipairs(pairings) do
        list[k] = results[pair[1]][pair[2]]
      end
      return list
    end
    local panels = golua.sampling.tournament(ctx_of({ blueprints = 4, sample = 4 }, { play = play }))
    table.sort(panels.black)
    table.sort(panels.white)
    assert.same({ black = { 2, 3 }, white = { 2, 4 } }, panels)
    assert.same({ 2 }, golua.sampling.tournament(ctx_of({ blueprints = 4, sample = 2 }, { play = play })).white)
  end)

  it("by shared sampling prefers whoever beats the players that the panel does not", function()
    -- Row 2 is worth 4. Then rows 1, 3 and 4 are worth 3/2, 2 and 1/2 + 1; and then 3/2 and 1/2 + 1/2.
    local results =
      { { 1, 1, 1, -1, -1, 0 }, { 1, 1, 1, 1, -1, -1 }, { -1, 0, false, -1, 1, 1 }, { -1, -1, -1, 1, 1, -1 } }
    local last = { results = results, population = { agent = function(_, row) return "row " .. row end } }
    local panels = golua.sampling.shared(ctx_of({ blueprints = 4, sample = 6 }, { previous = { white = last } }))
    assert.same({ "row 2", "row 3", "row 1" }, panels.black)
    assert.equal(3, #panels.white)
  end)

  it("from the hall of fame reaches back to every past champion of the other side", function()
    local function champion(_, generation, colour)
      return colour .. generation
    end
    local seen = {}
    for seed = 1, 30 do
      local more = { generation = 6, champion = champion, rng = golua.rng(seed) }
      local panel = golua.sampling.hall_of_fame(ctx_of({ blueprints = 9, sample = 8 }, more)).black
      assert.same({ 4, "number", "number" }, { #panel, type(panel[1]), type(panel[2]) })
      seen[panel[3]], seen[panel[4]] = true, true
    end
    assert.same({ white1 = true, white2 = true, white3 = true, white4 = true, white5 = true }, seen)
  end)
end)

describe("fitness", function()
  it("with the phantom parasite gives the beatable a niche", function()
    -- The columns are beaten by 3 and by 2, and the phantom by the one row that lost a game.
    local results = { { 1, 1 }, { 1, 1 }, { 1, -1 }, { 0, false } }
    assert.same({ 1 / 3 + 1 / 2, 1 / 3 + 1 / 2, 1 / 3 + 1, 0 }, golua.fitness.phantom(results))
  end)

  it("by Pareto layers peels off the undominated", function()
    local results = { { 1, -1, -1 }, { 1, 1, -1 }, { -1, -1, 1 }, { -1, -1, -1 }, { 1, 0, -1 }, { 1, 1, -1 } }
    assert.same({ -2, 0, 0, -3, -1, 0 }, golua.fitness.pareto(results))
    local circle = { { 1, false, -1 }, { -1, 1, false }, { false, -1, 1 }, { -1, -1, -1 } }
    assert.same({ 0, 0, 0, -1 }, golua.fitness.pareto(circle))
    raises(function() golua.fitness.pareto { { 2 } } end, "must be 1, -1, 0 or false")
    -- Two rows that differ in one column, anywhere among 130.
    local rng, outcomes = golua.rng(1), { -1, 0, 1, false }
    for column = 1, 130 do
      local a, b = {}, {}
      for j = 1, 130 do
        a[j] = outcomes[rng:int(1, 4)]
        b[j] = a[j] or outcomes[rng:int(1, 4)]
      end
      a[column], b[column] = outcomes[rng:int(1, 4)], outcomes[rng:int(1, 4)]
      local lead = a[column] and b[column] and a[column] - b[column] or 0
      assert.same({ lead < 0 and -1 or 0, lead > 0 and -1 or 0 }, golua.fitness.pareto { a, b })
    end
  end)
end)

describe("parent selection", function()
  local function assert_shares(expected, draw)
    local rng, counts = golua.rng(1), {}
    for _ = 1, 20000 do
      local index = draw(rng)
      counts[index] = (counts[index] or 0) + 1
    end
    for index, share in ipairs(expected) do
      assert.near(share, (counts[index] or 0) / 20000, share == 0 and 0 or 0.012)
    end
  end

  it("draws by rank, by tournament or in proportion", function()
    assert_shares({ 1 / 6, 0, 3 / 6, 2 / 6 }, golua.pick.rank { -5, false, 100, 2 })
    assert_shares({ 2.5 / 6, 2.5 / 6, 1 / 6 }, golua.pick.rank { 7, 7, 1 })
    assert_shares({ 1 / 9, 0, 5 / 9, 3 / 9 }, golua.pick.tournament({ -5, false, 100, 2 }, 2))
    assert_shares({ 0.1, 0.6, 0.3 }, golua.pick.roulette { 1, 6, 3 })
    assert_shares({ 0, 0.25, 0.75 }, golua.pick.roulette { -1, 0, 2 })
    assert_shares({ 0.5, 0.5 }, golua.pick.roulette { -3, -3 })
    assert_shares({ 0.5, 0.5 }, golua.pick.rank { false, false })
  end)
end)

describe("a selection scheme", function()
  local RATES = { crossover = 1, mutation = 0, immigration = 0, immigrant_spread = 1 }
  RATES.hall_of_fame, RATES.breeders, RATES.tournament_size = 1, 0.25, 50

  -- Every weight of neuron n is n, so that a child shows whose it is.
  local function marked(neurons, blueprints, size)
    local shape = { neurons = neurons, links = 4, blueprints = blueprints, min_size = size, max_size = size }
    local population = golua.population(shape, golua.rng(1))
    for n = 1, neurons do
      population:set_neuron(n, { 1, 2, 3, 4 }, { n, n, n, n })
    end
    return population
  end

  it("by roulette or tournament breeds from the only neuron that has any fitness", function()
    for _, name in ipairs { "roulette", "tournament" } do
      local population = marked(8, 4, 1)
      for b = 1, 4 do
        population:set_blueprint(b, { b })
      end
      population:set_fitness { 9, 0, 0, 0 }
      golua.selection[name](population, ctx_of(RATES))
      for n = 1, 8 do
        assert.equal(n <= 4 and n or 1, select(2, population:neuron(n))[4])
      end
      assert.same({ 1 }, population:blueprint(4))
    end
  end)

  it("by ESP keeps each position's neurons to themselves, through ranking", function()
    local population, rng = marked(24, 10, 3), golua.rng(2)
    for generation = 1, 6 do
      golua.selection.esp(population, ctx_of(RATES, { rng = golua.rng(generation) }))
      local fitness, used = {}, {}
      for b = 1, 10 do
        fitness[b] = rng:float()
        for position, neuron in ipairs(population:blueprint(b)) do
          used[neuron] = true
          for _, weight in ipairs(select(2, population:neuron(neuron))) do
            assert.equal(position, (weight - 1) % 3 + 1)
          end
        end
      end
      assert.equal(24, #used)
      population:set_fitness(fitness)
      population:rank()
    end
  end)
end)

describe("schedules", function()
  it("ramp, and chain in phases that each count from their own start", function()
    local schedule, values = golua.phases { { 2, 0.5 }, { 4, golua.ramp(1, 3, 3) }, 9 }, {}
    for generation = 1, 8 do
      values[generation] = schedule(generation, {})
    end
    assert.same({ 0.5, 0.5, 1, 2, 3, 3, 9, 9 }, values)
    local fitness = golua.phases { { 5, golua.fitness.cfs }, golua.fitness.cfsa }
    assert.same(
      { { 0 }, { -1 } },
      { (fitness({ { -1 } }, { generation = 5 })), (fitness({ { -1 } }, { generation = 6 })) }
    )
    raises(function() golua.phases { 0.1, 0.2 } end, "phases[1]", "{ generations, value }")
  end)
end)

describe("statistics", function()
  it("match the published test of Student's sleep data", function()
    local first = { 0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2 }
    local result = golua.statistics.paired({ 1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4 }, first)
    assert.near(1.58, result.mean, 1e-12)
    assert.near(0.002833, result.p, 5e-7)
    assert.near(0.7001142, result.interval[1], 5e-8)
    assert.near(2.4598858, result.interval[2], 5e-8)
  end)

  it("match the closed form for two values, and survive one value or no variance", function()
    local two = golua.statistics.estimate { 1, 5 }
    assert.near(1 - 2 * math.atan(1.5) / math.pi, two.p, 1e-12)
    assert.near(3 + 2 * math.tan(0.475 * math.pi), two.interval[2], 1e-9)
    assert.same({ count = 1, mean = 3 }, golua.statistics.estimate { 3 })
    assert.same({ count = 3, mean = 0.1, deviation = 0 }, golua.statistics.estimate { 0.1, 0.1, 0.1 })
    raises(function() golua.statistics.estimate { 1, 0 / 0 } end, "finite")
  end)
end)

describe("rng:sample", function()
  it("is uniform over the ordered choices", function()
    local rng, counts = golua.rng(1), {}
    for _ = 1, 6000 do
      local key = table.concat(rng:sample(3, 2))
      counts[key] = (counts[key] or 0) + 1
    end
    for _, key in ipairs { "12", "13", "21", "23", "31", "32" } do
      assert.near(1000, counts[key], 120)
    end
    assert.same({ {}, 3 }, { rng:sample(0), #rng:sample(2000000000, 3) })
  end)
end)
