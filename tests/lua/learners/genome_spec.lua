local ga = require "golua.learners.ga"
local golua = require "golua"
local support = require "tests.support"

local raises = support.raises

local function filled(make, count, value)
  local genes = {}
  for i = 1, count do
    genes[i] = value
  end
  return make(genes)
end

local function sum(list)
  local total = 0
  for _, value in ipairs(list) do
    total = total + value
  end
  return total
end

describe("a genome", function()
  it("reads bits as whole numbers, highest first", function()
    assert.same({ 12, 15, 1 }, golua.bits({ 1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1 }):list(4))
  end)

  it("is crossed at one point, which may be any but the ends", function()
    local rng, cuts = golua.rng(1), {}
    for _ = 1, 100 do
      local zeros, ones = golua.bits(5), filled(golua.bits, 5, 1)
      zeros:cross(ones, rng)
      cuts[table.concat(zeros:list()) .. " " .. table.concat(ones:list())] = true
    end
    assert.same(
      { ["01111 10000"] = true, ["00111 11000"] = true, ["00011 11100"] = true, ["00001 11110"] = true },
      cuts
    )
  end)

  it("is crossed uniformly, and mutates at its rate", function()
    local rng, zeros, ones = golua.rng(1), golua.bits(10000), filled(golua.bits, 10000, 1)
    zeros:cross(ones, rng, "uniform")
    assert.near(5000, sum(zeros:list()), 200)
    assert.equal(10000, sum(zeros:list()) + sum(ones:list()))
    local bits, reals = golua.bits(10000), golua.reals(10000)
    bits:mutate(0.0333, rng)
    reals:mutate(0.25, rng, 3)
    assert.near(333, sum(bits:list()), 60)
    assert.near(1.5, reals:size(), 0.1)
  end)

  it("refuses what does not fit", function()
    raises(function() golua.bits { 0, 2 } end, "0 or 1")
    raises(function() golua.reals(3):set(1, 0 / 0) end, "a gene")
    raises(function() golua.reals(3):cross(golua.bits(3), golua.rng(1)) end, "same kind and length")
    raises(function() golua.bits(3):cloud(1, 1, golua.rng(1)) end, "reals")
    raises(function() golua.bits(5):list(4) end, "divide")
  end)
end)

describe("a cloud", function()
  for _, noise in ipairs { "normal", "signs" } do
    it("of " .. noise .. " has mirrored members, and points where fitness rises", function()
      local centre = golua.reals(67, golua.rng(1))
      local cloud, fitness, expected, squares = centre:cloud(50, 0.5, golua.rng(2), noise), {}, golua.reals(67), 0
      for first = 1, #cloud, 2 do
        local ahead, behind = cloud:get(first), cloud:get(first + 1)
        fitness[first], fitness[first + 1] = ahead:get(67), behind:get(67)
        behind:blend(0.5, ahead, 0.5)
        behind:blend(1, centre, -1)
        assert.near(0, behind:size(), 1e-12)
        ahead:blend(2, centre, -2)
        assert.near(1, ahead:size(), noise == "signs" and 1e-12 or 0.35)
        expected:blend(1, ahead, fitness[first] - fitness[first + 1])
        squares = squares + (fitness[first] - fitness[first + 1]) ^ 2
      end
      local direction = cloud:direction(fitness)
      assert.is_true(direction:get(67) > 5)
      direction:blend(1, expected, -1 / math.sqrt(squares))
      assert.near(0, direction:size(), 1e-9)
      assert.equal(0, cloud:direction(golua.reals(100):list()):size())
    end)
  end
end)

describe("two samples", function()
  local function expect(a, b, f, f_p, t, freedom, t_p)
    local found = golua.statistics.compare(a, b)
    for name, value in pairs { f = f, f_p = f_p, t = t, freedom = freedom, t_p = t_p } do
      assert(found[name] == value or math.abs(found[name] / value - 1) < 1e-8, name .. " is " .. found[name])
    end
    assert.equal(f_p >= 0.05, found.equal_variances)
  end

  it("compare as SciPy 1.18 has it", function()
    local a, b = { 0.12, 0.15, 0.11, 0.19, 0.14, 0.16 }, { 0.10, 0.09, 0.13, 0.08, 0.12 }
    expect(a, b, 1.930232558139535, 0.5437436369671967, 2.651247949249596, 9, 0.026422096668759117)
    a, b = { 1, 9, 4, 20, 13, 7, 30 }, { 5, 5.5, 4.8, 5.1, 5.3 }
    expect(a, b, 1388.127853881278, 2.763406233964316e-06, 1.80209664118115, 6.01209956158259, 0.1214996251347102)
    expect({ 2, 2, 2, 2 }, { 1, 2, 4, 3, 5 }, 0, 0, -1.414213562373095, 4, 0.2301996410804989)
    for i = 1, 100 do
      a[i], b[i] = i * i % 101, i * 7 % 40
    end
    expect(a, b, 6.933409523809525, 2.559573184407523e-19, 9.55871908263547, 126.975431943606, 1.22289481358747e-16)
  end)

  it("compare without any variance", function()
    expect({ 0.1, 0.1, 0.1 }, { 0.1, 0.1 }, 1, 1, 0, 3, 1)
    expect({ 0.1, 0.1 }, { 0.3, 0.3 }, 1, 1, -math.huge, 2, 0)
    expect({ 1, 2, 4, 3, 5 }, { 2, 2, 2, 2 }, math.huge, 0, 1.414213562373095, 4, 0.2301996410804989)
  end)
end)

describe("the genetic algorithm", function()
  local function ones(fitness)
    return golua.ga {
      genome = function(ctx)
        return golua.bits(30, ctx.rng)
      end,
      fitness = fitness or function(genome)
        return sum(genome:list())
      end,
    }
  end

  it("scales fitness as Goldberg does", function()
    assert.same({ 1.5, 1.5, 3, 6 }, ga.scale({ 2, 2, 3, 5 }, 2))
    assert.same({ 0, 4, 6, 6 }, ga.scale({ 2, 4, 5, 5 }, 2)) -- doubling the best would make the worst negative
    assert.same({ 3, 3 }, ga.scale({ 3, 3 }, 2))
    assert.same({ 0, 1, 5 }, ga.scale({ -2, -1, 3 }, 1))
  end)

  it("climbs, says so in its statistics, and resumes to the same bytes", function()
    local scratch <close> = support.scratch()
    local result = golua.run(ones(), { seed = 1, generations = 30, out = scratch:path "one" })
    assert.is_true(result.metrics.mean_fitness > 20 and result.metrics.t > 10 and result.metrics.t_p < 1e-9)
    assert.equal(result.metrics.max_fitness, sum(result.state.champion:list()))
    golua.run(ones(), { seed = 1, generations = 7, out = scratch:path "two" })
    golua.run(ones(), { generations = 30, resume = scratch:path "two" })
    assert.equal(scratch:read "one/metrics.csv", scratch:read "two/metrics.csv")
  end)

  it("never loses its best with an elite", function()
    local scratch <close> = support.scratch()
    local settings = { seed = 1, generations = 20, population = 5, elite = 1, mutation = 0.5, out = scratch:path "run" }
    golua.run(ones(), settings)
    local best = require("golua.run.report.history").read(scratch:path "run").columns.max_fitness
    for generation = 2, 20 do
      assert.is_true(best[generation] >= best[generation - 1])
    end
  end)

  it("survives a population with no variance, and names a fitness that is no number", function()
    local scratch <close> = support.scratch()
    local metrics = golua.run(ones(function() return 0 end), { generations = 3, out = scratch:path "flat" }).metrics
    assert.same({ 0, 1, 1, 0, 1 }, { metrics.fitness_deviation, metrics.f, metrics.f_p, metrics.t, metrics.t_p })
    raises(function()
      golua.run(ones(function() return 0 / 0 end), { out = scratch:path "bad" })
    end, "the fitness of member 1 in generation 1")
    raises(function()
      golua.run(ones(function() repeat until false end), { out = scratch:path "slow", instruction_limit = 10000 })
    end, "fitness failed in generation 1")
  end)
end)

describe("the evolution strategy", function()
  it("finds the top of a hill, and resumes to the same bytes", function()
    local scratch <close> = support.scratch()
    local experiment = golua.es {
      settings = { population = 20, sigma = 0.3, top = 2 },
      genome = function()
        return golua.reals(5)
      end,
      fitness = function(genome, ctx)
        genome:blend(1, filled(golua.reals, 5, ctx.settings.top), -1)
        return -genome:size()
      end,
    }
    local result = golua.run(experiment, { seed = 1, generations = 200, out = scratch:path "one" })
    for _, gene in ipairs(result.state.champion:list()) do
      assert.near(2, gene, 0.05)
    end
    golua.run(experiment, { seed = 1, generations = 9, out = scratch:path "two" })
    local resumed = golua.run(experiment, { generations = 200, resume = scratch:path "two" })
    assert.same(result.state.champion:list(), resumed.state.champion:list())
  end)
end)
