-- The method of Zela (2013), step by step.
local golua = require "golua"
local memorise = require("golua.papers.zela.method").memorise
local support = require "tests.support"

local function assert_near(expected, actual, tolerance)
  assert.equal(#expected, #actual)
  for i, value in ipairs(expected) do
    assert.near(value, actual[i], tolerance or 1e-12)
  end
end

-- Table 5.2, in the order RM, BC, SV, AM.
local TABLE = { { false, 1, -1, 1 }, { -1, false, 1, 1 }, { 1, -1, false, 0 }, { -1, -1, 0, false } }

describe("fitness", function()
  it("gives the values of table 5.2", function()
    assert.same({ { 1.5, 1.5, 1, 0 } }, { golua.fitness.cfs(TABLE) })
    assert.same({ { 0.5, 1, 0.5, -1 } }, { golua.fitness.cfsa(TABLE) })
  end)

  it("can add 1 to each denominator, as the thesis's code does", function()
    assert_near({ 5 / 6, 5 / 6, 1 / 2, 0 }, (golua.fitness.cfs(TABLE, { settings = { sharing_offset = 1 } })))
  end)

  it("mixes in wins or score, with credits that add up", function()
    local scores = { { false, 3, 0, 3 }, { 1, false, 4, 4 }, { 4, 0, false, 2 }, { 1, 0, 2, false } }
    local ctx = { scores = scores, full_score = 4, settings = { chi = 0.25, alpha = 0.75 } }
    for name, expected in pairs {
      cfs_wins = { 0.875, 0.875, 0.5, 0 },
      cfsa_wins = { 0.625, 0.75, 0.375, -0.25 },
      cfs_score = { 0.75, 0.9375, 0.625, 0.1875 },
      cfsa_score = { 0.5, 0.8125, 0.5, -0.0625 },
    } do
      local values, credit = golua.fitness[name](TABLE, ctx)
      assert_near(expected, values)
      assert.near(values[2], credit[2][1] + credit[2][2] + credit[2][3] + credit[2][4], 1e-12)
    end
    assert_near({ 2, 3, 2, 1 }, golua.fitness.score(TABLE, ctx))
    assert_near({ 2, 8 / 3, 2, 2 / 3 }, golua.fitness.unbeaten_score(TABLE, ctx))
  end)

  it("refuses what is not a matrix of results", function()
    for _, results in ipairs { 5, { 1 }, { { 1 }, { 1, 1 } }, { { 2 } } } do
      support.raises(function()
        golua.fitness.cfsa(results)
      end, "bad argument 'results'")
    end
  end)
end)

describe("the cycle", function()
  it("starts at (0.1, 0.9) for Black, and is swapped for White", function()
    local chi = {}
    for i, number in ipairs { 1, 2, 9, 10, 11 } do
      chi[i] = golua.schedule.cycle(number, { colour = "black" })
    end
    assert.same({ 0.1, 0.2, 0.9, 0, 0.1 }, chi)
    assert.equal(0.9, golua.schedule.cycle(1, { colour = "white" }))
    assert.equal(0.9, golua.schedule.complement(1, { settings = { chi = 0.1 } }))
  end)
end)

describe("diversity", function()
  it("of random neurons is what the formula predicts", function()
    for spread, expected in pairs { [0.1] = 0.527, [0.2] = 0.564, [0.4] = 0.639 } do
      local population = golua.population({ neurons = 1000, spread = spread }, golua.rng(1))
      assert.near(expected, population:diversity(), 0.002)
      assert.near(0.676, population:diversity "unsigned", 0.002)
    end
  end)

  it("matches a case worked by hand", function()
    local population = golua.population({ neurons = 3, links = 2 }, golua.rng(1))
    population:set_neuron(1, { 5, 6 }, { 1, 1 })
    population:set_neuron(2, { 5, 5 }, { -2, 9 })
    population:set_neuron(3, { 7, 8 }, { 1, 1 })
    assert.near(((1 + 3) / 3 + 1 + 1) / 3, population:diversity(), 1e-6)
    assert.near(((1 + 0.5) / 3 + 1 + 1) / 3, population:diversity "unsigned", 1e-6)
  end)
end)

local function genes(population, part, count)
  local all = {}
  for i = 1, count do
    local first, second = population[part](population, i)
    all[i] = table.concat(first, " ") .. table.concat(second or {}, " ")
  end
  return all
end

-- Runs one step of breeding on a fresh population, and lists which neurons or blueprints changed.
local function changed(step, part, settings, not_lost)
  local population = golua.population({}, golua.rng(1))
  local count = part == "neuron" and 2000 or 100
  local before, list = genes(population, part, count), {}
  golua.sane[step](population, { settings = settings, rng = golua.rng(2), not_lost = not_lost })
  for i, after in ipairs(genes(population, part, count)) do
    if after ~= before[i] then
      list[#list + 1] = i
    end
  end
  return list
end

describe("breeding", function()
  it("puts neurons' children in the worse half", function()
    local all = changed("cross_neurons", "neuron", { crossover = 1 })
    assert.same({ 1000, 1001, 2000 }, { #all, all[1], all[#all] })
    assert.near(300, #changed("cross_neurons", "neuron", { crossover = 0.3 }), 60)
  end)

  it("mutates no breeder", function()
    local all = changed("mutate_neurons", "neuron", { mutation = 1 })
    assert.same({ 1500, 501 }, { #all, all[1] })
    assert.near(43, #changed("mutate_neurons", "neuron", { mutation = 0.03 }), 20)
  end)

  it("takes in 2.84 percent at beta 2 with 35 of 100 games not lost", function()
    assert.near(2.84, golua.sane.immigration_rate(2, 0.35), 0.005)
    local list = changed("immigrate", "neuron", { immigration = 10, immigrant_spread = 0.4 }, 1)
    assert.near(272, #list, 45)
    assert.is_true(list[1] > 1000)
  end)

  it("keeps the hall of fame, and replaces its worst with children", function()
    local settings = { hall_of_fame = 0.62, breeders = 0.2, crossover = 0, mutation = 0 }
    local fresh = changed("breed_blueprints", "blueprint", settings)
    assert.same({ 38, 63 }, { #fresh, fresh[1] })
    settings.crossover = 1
    local bred = changed("breed_blueprints", "blueprint", settings)
    assert.is_true(bred[1] > 22 and bred[1] < 60 and #bred == 101 - bred[1])
    settings.crossover, settings.mutation = 0, 1
    assert.equal(21, changed("breed_blueprints", "blueprint", settings)[1])
  end)
end)

describe("a population", function()
  local function small(shape)
    shape.neurons, shape.links, shape.blueprints = shape.neurons or 4, 3, shape.blueprints or 4
    return golua.population(shape, golua.rng(1))
  end

  it("ranks neurons by their blueprints' mean fitness, with the unused last", function()
    local population = small { blueprints = 2, min_size = 1, max_size = 3 }
    population:set_blueprint(1, { 2, 3, 3 })
    population:set_blueprint(2, { 3, 4 })
    population:set_fitness { -5, -1 }
    assert.same({ false, -5, -3, -1 }, population:neuron_fitness())
    local before = genes(population, "neuron", 4)
    population:rank()
    assert.same({ before[4], before[3], before[2], before[1] }, genes(population, "neuron", 4))
    assert.same({ { 2, 1 }, { 3, 2, 2 } }, { population:blueprint(1), population:blueprint(2) })
    assert.same({ -1, -5 }, population:fitness())
  end)

  it("crosses neurons at one cut", function()
    local population = small {}
    population:set_neuron(1, { 1, 2, 3 }, { 1, 2, 3 })
    population:set_neuron(2, { 4, 5, 6 }, { 4, 5, 6 })
    local seen = {}
    for seed = 1, 20 do
      population:cross_neurons(1, 2, 3, 4, golua.rng(seed))
      assert.same(population:neuron(3))
      seen[table.concat((population:neuron(3))) .. table.concat((population:neuron(4)))] = true
    end
    assert.same({ ["156423"] = true, ["126453"] = true }, seen)
  end)

  it("crosses blueprints into new sizes, or not at all", function()
    local population, sizes = small { neurons = 8, min_size = 3, max_size = 5 }, {}
    population:set_blueprint(1, { 1, 2, 3, 4 })
    population:set_blueprint(2, { 5, 6, 7, 8 })
    for seed = 1, 50 do
      local before = genes(population, "blueprint", 4)
      if population:cross_blueprints(1, 2, 3, 4, golua.rng(seed)) then
        local child = population:blueprint(3)
        assert.same({ 1, 8, 8 }, { child[1], child[#child], #child + #population:blueprint(4) })
        sizes[#child] = true
      else
        assert.same(before, genes(population, "blueprint", 4))
        sizes.refused = true
      end
    end
    assert.same({ [3] = true, [4] = true, [5] = true, refused = true }, sizes)
  end)

  it("changes nothing when given a bad gene", function()
    local population = small {}
    local before = genes(population, "neuron", 4)
    support.raises(function()
      population:set_neuron(1, { 0, 0, 162 }, { 0, 0, 0 })
    end, "item 3 must be a whole number from 0 to 161")
    support.raises(function()
      population:set_neuron(1, { 0, 0, 0 }, { 0, 0, 0 / 0 })
    end, "item 3 must be a finite number")
    assert.same(before, genes(population, "neuron", 4))
  end)

  it("gives ties to the highest point, and passes when nothing is above zero", function()
    local population = small { min_size = 1, max_size = 1 }
    population:set_blueprint(1, { 1 })
    population:set_neuron(1, { 81 + 1, 81 + 40, 81 + 80 }, { 0.5, 0.5, -1 })
    local agent, pos = population:agent(1), golua.game "go"
    for _, move in ipairs { "E5", "B1", "pass" } do
      assert.equal(move, agent:move(pos))
      pos:play(move)
    end
  end)

  it("remembers the k-th move by 0.05 / (1 + e^k)", function()
    local ctx = { colour = "white", settings = { size = 9, komi = 0, memory_rate = 0.05 } }
    local population = small {}
    population:set_neuron(1, { 81 + 40, 81 + 1, 40 }, { 0, 0, 0 })
    population:set_neuron(2, { 81 + 80, 81 + 71, 81 + 62 }, { 0, 0, 0 })
    memorise(population, { 1, 2 }, { "J9", "E5", "J8", "pass", "J7", "B1" }, ctx)
    assert_near({ 0.025, 0.05 / (1 + math.exp(2)), 0 }, select(2, population:neuron(1)), 1e-8)
    assert.same({ 0, 0, 0 }, select(2, population:neuron(2)))
  end)
end)
