-- Users' numbers act as their order says at any size, and as their ratios say until the arithmetic overflows.
local golua = require "golua"
local support = require "tests.support"

local says = support.says

local SCALES = { 0x1p-1000, 0x1p-600, 0x1p-160, 0x1p160, 0x1p600, 0x1p1000 }

local function times(scale, values)
  local scaled = {}
  for key, value in pairs(values) do
    scaled[key] = value * scale
  end
  return scaled
end

local function hill(genome)
  local x, y = genome:get(1) - 3, genome:get(2) + 1
  return -(x * x + y * y)
end

local function problem(fitness)
  return {
    genome = function(ctx)
      return golua.reals(2, ctx.rng)
    end,
    fitness = fitness,
  }
end

local function run(learner, fitness, settings)
  local scratch <close> = support.scratch()
  local given = { seed = 1, generations = 12, population = 20, out = scratch:path "run" }
  for name, value in pairs(settings or {}) do
    given[name] = value
  end
  return golua.run(golua[learner](problem(fitness)), given)
end

local function champion(...)
  return run(...).state.champion:list()
end

local function penalised(penalty)
  return function(genome, ctx)
    return ctx.rng:float() < 0.1 and penalty or hill(genome)
  end
end

local SCHEMES = {
  { "es", {} },
  { "ga", { selection = "roulette", mutation = 0.3 } },
  { "ga", { selection = "roulette", mutation = 0.3, scaling = 1 } },
  { "ga", { selection = "rank", mutation = 0.3 } },
  { "ga", { selection = "tournament", mutation = 0.3 } },
}

describe("a learner", function()
  it("#long does the same at any scale of fitness, and reports it", function()
    for _, scheme in ipairs(SCHEMES) do
      local expected = champion(scheme[1], hill, scheme[2])
      for _, scale in ipairs { 0x1p-1000, 0x1p1000 } do
        local result = run(scheme[1], function(genome) return scale * hill(genome) end, scheme[2])
        assert.same(expected, result.state.champion:list())
        assert.is_string(result.report)
        assert.is_nil(result.summary)
      end
    end
  end)

  it("#long tells apart denormals, when it goes by order", function()
    local function steps(genome)
      return math.floor(20 * hill(genome))
    end
    for _, scheme in ipairs { SCHEMES[1], SCHEMES[4], SCHEMES[5] } do
      local tiny = champion(scheme[1], function(genome) return steps(genome) * 0x1p-1074 end, scheme[2])
      assert.same(champion(scheme[1], steps, scheme[2]), tiny)
    end
  end)

  it("says so when a fitness overflows on a roulette wheel", function()
    local function extreme(genome)
      return genome:get(1) > 0 and 1.7e308 or -1.7e308
    end
    support.raises(function() run("ga", extreme, SCHEMES[2][2]) end, "overflows", "selection")
  end)

  it("climbs a likelihood of 1e-180", function()
    local function likelihood(genome)
      return 1e-180 * golua.exp(hill(genome))
    end
    local top = champion("es", likelihood, { generations = 150, sigma = 0.3 })
    assert.near(3, top[1], 0.05)
    assert.near(-1, top[2], 0.05)
  end)

  it("does the same at any scale of the genes", function()
    for learner, spread in pairs { es = "sigma", ga = "spread" } do
      local function at(scale)
        local scratch <close> = support.scratch()
        local result = golua.run(golua[learner] {
          genome = function(ctx) return golua.reals(2, ctx.rng, scale) end,
          fitness = function(genome) return hill(golua.reals(times(1 / scale, genome:list()))) end,
        }, { seed = 1, generations = 8, population = 20, [spread] = scale / 4, out = scratch:path "run" })
        return times(1 / scale, result.state.champion:list())
      end
      assert.same(at(1), at(0x1p-900))
      assert.same(at(1), at(0x1p280))
    end
  end)

  it("#long ignores the size of a penalty when it selects by order", function()
    for _, selection in ipairs { "rank", "tournament" } do
      for scaling = 1, 2 do
        local settings = { selection = selection, scaling = scaling, mutation = 0.3 }
        local expected = champion("ga", penalised(-100), settings)
        for _, penalty in ipairs { -1e38, -1.7e308, math.mininteger } do
          local result = run("ga", penalised(penalty), settings)
          assert.same(expected, result.state.champion:list())
          assert.is_nil(result.summary)
        end
      end
    end
  end)

  it("#long finds the top by default, though some evaluations fail with a penalty of any size", function()
    for learner, settings in pairs { es = { sigma = 0.5 }, ga = { mutation = 0.3 }, cma = {} } do
      settings.generations = 60
      local top = champion(learner, penalised(-1000), settings)
      assert.is_true(hill(golua.reals(top)) > -0.01, learner)
      for _, penalty in ipairs { -1e9, -1.7e308, math.mininteger } do
        local result = run(learner, penalised(penalty), settings)
        assert.same({ top }, { result.state.champion:list(), result.summary })
      end
    end
  end)

  it("goes by the order of fitness alone, by default", function()
    for _, learner in ipairs { "es", "ga", "cma" } do
      local steep = champion(learner, function(genome) return -golua.exp(-hill(genome)) end)
      assert.same(champion(learner, hill), steep)
    end
  end)

  it("says when no member has differed, also after a resume", function()
    for _, learner in ipairs { "es", "ga" } do
      local scratch <close> = support.scratch()
      local flat = golua[learner](problem(function(_, ctx) return ctx.generation end))
      says(golua.run(flat, { generations = 2, out = scratch:path "run" }).summary, "no member differed")
      says(golua.run(flat, { generations = 4, resume = scratch:path "run" }).summary, "nothing was learned")
      assert.is_nil(run(learner, function(genome, ctx) return ctx.generation == 2 and hill(genome) or 0 end).summary)
    end
  end)

  it("says so on the command line, and in a study", function()
    local scratch <close> = support.scratch()
    scratch:write("flat.lua", [[local golua = require "golua"
      return golua.es { genome = function() return golua.reals(2) end, fitness = function() return 7 end }]])
    says(scratch:ok("$G flat.lua --generations 12 --out run").out, "no member differed", "nothing was learned")
    says(scratch:ok("$G study flat.lua --generations 3 --seeds 2 --out study").err, "nothing was learned")
  end)
end)

describe("parent selection", function()
  local function draws(pick, fitness)
    local draw, rng, drawn = pick(fitness), golua.rng(1), {}
    for i = 1, 100 do
      drawn[i] = draw(rng)
    end
    return drawn
  end

  it("draws the same at any scale", function()
    for _, pick in pairs(golua.pick) do
      for _, fitness in ipairs { { 3, 1, 7, 7, 2, 6 }, { -7, 1, 7, 7, -2 } } do
        for _, scale in ipairs { 0x1p-1000, 0x1p1000, 1 << 60 } do
          assert.same(draws(pick, fitness), draws(pick, times(scale, fitness)))
        end
      end
    end
    support.raises(function() golua.pick.roulette { 1, math.huge } end, "finite")
    support.raises(function() golua.pick.roulette { 1e308, 1e308 } end, "finite")
  end)
end)

describe("blueprints", function()
  local function ranked(fitness)
    local shape = { neurons = 12, links = 2, blueprints = 5, min_size = 5, max_size = 6 }
    local population, blueprints = golua.population(shape, golua.rng(1)), {}
    population:set_fitness(fitness)
    population:rank()
    for b = 1, 5 do
      blueprints[b] = population:blueprint(b)
    end
    return blueprints
  end

  it("and their neurons are ranked the same at any scale", function()
    local fitness = { 5, 7, 2, 6, 3 }
    assert.same(ranked(fitness), (ranked(times(0x1p-1000, fitness))))
    assert.same(ranked(fitness), (ranked(times(0x1p1000, fitness))))
  end)
end)

describe("statistics", function()
  local statistics, a, b = golua.statistics, { 3, -1, 4, 1, 5, 7 }, { -6, 5, -3, 5, -7, 0 }

  it("scale with their samples", function()
    for _, scale in ipairs { 0x1p-400, 0x1p400, 1 << 60 } do
      local x, y = times(scale, a), times(scale, b)
      assert.same(statistics.compare(a, b), statistics.compare(x, y))
      for plain, scaled in pairs {
        [statistics.estimate(a)] = statistics.estimate(x),
        [statistics.paired(a, b)] = statistics.paired(x, y),
      } do
        assert.same({ plain.mean * scale, plain.deviation * scale }, { scaled.mean, scaled.deviation })
        assert.same(times(scale, plain.interval), scaled.interval)
        assert.equal(plain.p, scaled.p)
      end
    end
  end)

  it("give no finite figure where their arithmetic overflows", function()
    for _, huge in ipairs { times(0x1p600, a), { 1.7e308, -1.7e308, 1.7e308 } } do
      for _, tests in ipairs { statistics.compare(huge, b), statistics.compare(b, huge) } do
        assert.is_true(tests.f ~= tests.f and tests.f_p ~= tests.f_p and tests.t_p ~= tests.t_p)
      end
    end
  end)
end)

describe("a search", function()
  it("takes the same priors at any scale", function()
    local prior = { A1 = 1, B1 = 7, C1 = 2, A2 = 0, B2 = 3, C3 = 5 }
    local function visits(values)
      local agent = golua.agent("mcts:playouts=60", { prior = function() return values end })
      return agent:search(golua.game "tictactoe", golua.rng(1)).values
    end
    for _, scale in ipairs { 0x1p-1074, 0x1p-200, 0x1p200, 0x1p1021 } do
      assert.same(visits(prior), visits(times(scale, prior)))
    end
  end)

  it("finds the same line at any scale of evaluation, and still prefers a win", function()
    local pos = support.after("kolibrat", "B1 B4")
    local function line(scale)
      local by_hook = golua.agent("alphabeta", { evaluate = function(at) return scale * at:evaluate() end })
      local weights = { points = 8 * scale, [pos:features()[2].name] = scale }
      local by_weights = golua.agent("alphabeta", { weights = weights })
      return { by_hook:search(pos).line, by_weights:search(pos).line }
    end
    for _, scale in ipairs(SCALES) do
      assert.same(line(1), line(scale))
    end
    local eager = golua.agent("alphabeta:depth=1", { evaluate = function() return -math.huge end })
    local found = eager:search(support.after("tictactoe", "A3 A1 B3 B1"))
    assert.same({ "C3", 1e15 - 1 }, { found.move, found.value })
    assert.equal(1e14, eager:search(golua.game "tictactoe").value)
  end)
end)

describe("a panel of advisers", function()
  local pos = golua.game "go:size=5"

  local function shares(boards, genes)
    local advisers = {}
    for i, board in ipairs(boards) do
      advisers[i] = function() return board end
    end
    local design = require("golua.models").kinds.advised
    local record = design:new_record(design:design({ advisers = advisers, nodes = 2 }, pos), golua.reals(genes), {})
    return require("golua.agents.model").build(record):rank(pos)
  end

  local first, second, genes = { A1 = 1, B2 = 6, C3 = 3 }, { C3 = 5, D4 = 2 }, { 1, 3, 2, 0.5, 1, 4 }

  it("gives the same shares at any scale of boards or of weights", function()
    local expected = shares({ first, second }, genes)
    for _, scale in ipairs(SCALES) do
      assert.same(expected, shares({ times(scale, first), times(scale, second) }, genes))
      assert.same(expected, shares({ first, second }, times(math.min(scale, 0x1p300), genes)))
    end
  end)

  it("hears a faint adviser in a node of its own, and not beside a loud one", function()
    local apart, faint = { 1, 0, 0, 1, 1, 2 }, times(0x1p-50, second)
    assert.same(shares({ first, second }, apart), shares({ first, faint }, apart))
    assert.near(0.6, shares({ first, faint }, genes).B2, 1e-6)
  end)
end)
