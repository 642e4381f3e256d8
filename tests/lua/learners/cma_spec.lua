local core = require "golua.internal.core"
local golua = require "golua"
local support = require "tests.support"

local raises, says = support.raises, support.says

local function filled(count, value)
  local genes = {}
  for i = 1, count do
    genes[i] = value
  end
  return golua.reals(genes)
end

local function run(start, fitness, settings)
  local scratch <close> = support.scratch()
  settings.seed, settings.out = 1, scratch:path "run"
  return golua.run(golua.cma { genome = function() return start end, fitness = fitness }, settings)
end

local function ellipsoid(genome)
  local sum, genes = 0, genome:list()
  for i, gene in ipairs(genes) do
    sum = sum + 10 ^ (6 * (i - 1) / (#genes - 1)) * gene * gene
  end
  return -sum
end

-- The same, turned so that no gene is an axis.
local function turned_ellipsoid(genome)
  local genes, sum = genome:list(), 0
  for _, gene in ipairs(genes) do
    sum = sum + gene
  end
  genome:blend(1, filled(#genes, sum), -2 / #genes)
  return ellipsoid(genome)
end

local function is_finite(metrics)
  for _, value in pairs(metrics) do
    if value - value ~= 0 then
      return false
    end
  end
  return true
end

describe("CMA-ES", function()
  local function evaluations(fitness, active, diagonal)
    local strategy, rng = core.cma_start(filled(10, 1), 0.5, diagonal), golua.rng(1)
    for generation = 1, 1000 do
      local sample, members = core.cma_draw(strategy, 10, rng)
      for i, member in ipairs(members) do
        members[i] = fitness(member)
      end
      if math.max(table.unpack(members)) > -1e-10 then
        return 10 * generation
      end
      core.cma_update(strategy, sample, members, active)
    end
    return math.huge
  end

  it("needs about as many evaluations as pycma, however the problem is turned", function()
    assert.near(5950, evaluations(ellipsoid, false, false), 600)
    assert.near(4250, evaluations(ellipsoid, true, false), 500)
    assert.near(4250, evaluations(turned_ellipsoid, true, false), 500)
    assert.is_true(evaluations(ellipsoid, true, true) < 3040)
  end)

  it("keeps a factor whose square is its matrix, even a matrix that was not positive", function()
    for _, entries in ipairs { { 1, 0, 1 }, { 1, 1, 1 }, { 1, 50, 1 }, { -1, 1e100, 0 } } do
      local strategy = core.cma_start(golua.reals(2), 1, false)
      strategy.covariance = golua.reals(entries)
      core.cma_update(strategy, core.cma_draw(strategy, 4, golua.rng(1)), { 1, 2, 3, 4 }, true)
      local a, b, c = table.unpack(strategy.factor:list())
      assert.is_true(a > 0 and c > 0)
      for i, entry in ipairs { a * a, a * b, b * b + c * c } do
        assert.near(strategy.covariance:get(i), entry, 1e-12 * math.abs(entry))
      end
    end
  end)

  it("depends only on the order of fitness", function()
    local function champion(shape, penalty)
      local result = run(filled(3, 1), function(genome, ctx)
        return ctx.rng:float() < 0.1 and penalty or shape(ellipsoid(genome))
      end, { generations = 15 })
      assert.is_nil(result.summary)
      return result.state.champion:list()
    end
    local expected = champion(function(value) return value end, -1e9)
    assert.same(expected, champion(function(value) return 1e-300 * value * value * value end, -1e300))
  end)

  it("#long gives the same bytes across threads, kernels and a resume, for a problem of golua.es", function()
    local scratch <close> = support.scratch()
    scratch:write("linear.lua", [[
      local golua = require "golua"
      local design = golua.model("linear", "tictactoe")
      return golua.cma {
        settings = { noise = "signs", population = 5, sigma = function(generation) return 0.3 / generation end },
        genome = function() return golua.reals(design.genes) end,
        judge = function(cloud, ctx)
          local games = golua.arena { game = "tictactoe", black = design:players(cloud), white = "random",
            seed = ctx.rng, threads = ctx.settings.threads }
          local fitness = games:outcomes()
          assert(#cloud == 6 and ctx.settings.population == 6)
          for member = 1, #cloud do
            fitness[member] = fitness[member] - cloud:get(member):size()
          end
          return fitness, { judged = #cloud }
        end,
        champion = function(genome, ctx) ctx:crown(design:agent(genome)) end,
        summary = function(genome) return #genome .. " genes" end,
      }]])
    for _, covariance in ipairs { "full", "diagonal" } do
      local command = "$G linear.lua --seed 1 --covariance " .. covariance
      says(scratch:ok(("rm -rf one two; %s --generations 9 --threads 1 --out one"):format(command)).out, "9 genes")
      scratch:ok(("GOLUA_KERNEL=scalar %s --generations 4 --threads 2 --out two"):format(command))
      scratch:ok "$G linear.lua --generations 9 --resume two"
      scratch:assert_same_run("one", "two")
    end
  end)

  it("on one gene stays finite long after it has converged, and says so", function()
    for _, top in ipairs { 3, 0 } do
      local function peak(genome)
        return -math.abs(genome:get(1) - top)
      end
      local result = run(golua.reals { top == 0 and 1e-290 or 1 }, peak, { generations = 500, sigma = 1e-290 + top })
      assert.near(top, result.state.champion:get(1), 1e-14 * top + 1e-300)
      assert.is_true(is_finite(result.metrics))
      says(result.summary, "stalled", "converged")
    end
  end)

  it("says that it has converged, though one gene has no effect", function()
    local result = run(filled(3, 0), function(genome)
      return 7 - (genome:get(1) - 1) ^ 2 - (genome:get(2) + genome:get(1)) ^ 2
    end, { generations = 600 })
    assert.near(-1, result.state.champion:get(2), 1e-6)
    assert.is_true(is_finite(result.metrics))
    says(result.summary, "stalled", "converged")
  end)

  it("on a plateau stays where it is, and says why", function()
    local result = run(filled(2, 1), function() return 0 end, { generations = 60 })
    assert.same({ 1, 1 }, result.state.champion:list())
    assert.is_true(result.metrics.step > 10 and result.metrics.step <= 50)
    says(result.summary, "stalled", "plateau", "nothing was learned")
  end)

  it("finds its way off a plateau", function()
    local result = run(filled(2, 20), function(genome) return -math.min(genome:size(), 15) end, { generations = 150 })
    assert.is_true(result.state.champion:size() < 1e-3)
    assert.is_nil(result.summary)
  end)

  it("stays finite, and can resume, when fitness has no top", function()
    local scratch <close> = support.scratch()
    local slope = golua.cma { genome = function() return filled(2, 0) end, fitness = function(g) return g:get(1) end }
    golua.run(slope, { seed = 1, sigma = 1e90, generations = 150, out = scratch:path "run" })
    local result = golua.run(slope, { generations = 160, resume = scratch:path "run" })
    assert.is_true(is_finite(result.metrics))
    says(result.summary, "stalled", "no top")
  end)

  it("goes diagonal on 100,000 genes, or refuses before it allocates", function()
    local large, size = golua.reals(100000), golua.reals(1).size
    assert.equal(100000, #run(large, size, { generations = 1, population = 4 }).state.strategy.covariance)
    raises(function() run(large, size, { covariance = "full" }) end, "at most 5,000 genes", "diagonal")
    raises(function() run(large, size, { population = 10000000 }) end, "memory", "population")
    raises(function() run(golua.bits(3), size, {}) end, "reals", "golua.ga")
  end)
end)
