local golua = require "golua"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local support = require "tests.support"
local raises = support.raises

local TINY = {
  seed = 1,
  game = "othello:size=4",
  model = "ntuple:tuples=2",
  generations = 2,
  population = 6,
  sample = 4,
  monitor_every = 0,
}

local function run(scratch, name, settings)
  return golua.run(golua.coevolve_model(), options.merge(TINY, settings, { out = scratch:path(name) }))
end

local function assert_repeats(settings)
  local scratch <close> = support.scratch()
  run(scratch, "straight", options.merge(settings, { generations = 4, threads = 1 }))
  run(scratch, "resumed", options.merge(settings, { threads = 3 }))
  golua.run(golua.coevolve_model(), { resume = scratch:path "resumed", generations = 4, threads = 2 })
  scratch:assert_same_run("straight", "resumed")
end

local function rate_against_random(result)
  return golua.match(result.champions.best, "random", { games = 300 }).win_rate
end

describe("coevolve_model", function()
  for _, optimizer in ipairs { "es", "cma", "ga" } do
    it("#long learns Othello from its own population, with " .. optimizer, function()
      local scratch <close> = support.scratch()
      local settings = { game = "othello:size=6", optimizer = optimizer, population = 30, sample = 8, generations = 30 }
      assert.is_true(rate_against_random(run(scratch, "run", settings)) > 0.75)
    end)

    it("learns from TD between generations, with " .. optimizer, function()
      local scratch <close> = support.scratch()
      local settings = { game = "othello:size=6", optimizer = optimizer, td_games = 200, td_rate = 0.3 }
      local result = run(scratch, "run", settings)
      assert.is_true(rate_against_random(result) > 0.75)
      assert.equal(6 * 200 + 6 * 4, result.metrics.games)
    end)

    local tag = support.long_unless(optimizer == "es")
    it(tag .. "repeats on any threads and when resumed, with " .. optimizer, function()
      assert_repeats { optimizer = optimizer, td_games = 2, sampling = "shared", fitness = "cfsa" }
      assert_repeats { optimizer = optimizer, game = "hex:size=3", model = "mlp:hidden=2", opponent = "random" }
    end)

    it("starts from a saved agent, with " .. optimizer, function()
      local scratch <close> = support.scratch()
      local first = run(scratch, "first").champions.best
      local still = { optimizer = optimizer, sigma = 0, spread = 0, generations = 1 }
      local second = run(scratch, "second", options.merge(still, { from = scratch:path "first/best.agent" }))
      assert(first.record.weights == second.champions.best.record.weights)
    end)
  end

  for name in repeatable.pairs(golua.sampling) do
    it("takes the sampling scheme " .. name, function()
      assert_repeats { sampling = name }
    end)
  end

  it("takes every fitness function, and each has its own effect", function()
    local scratch <close>, seen = support.scratch(), {}
    for name in repeatable.pairs(golua.fitness) do
      seen[run(scratch, name, { fitness = name, population = 30, sample = 10 }).champions.best.record.weights] = name
    end
    assert.is_true(#repeatable.keys(seen) >= #repeatable.keys(golua.fitness) - 1)
  end)

  it("learns the same whatever the size of a fitness function's penalty", function()
    local scratch <close> = support.scratch()
    local function champion(name, penalty)
      local function fitness(results, ctx)
        local values = golua.fitness.score(results, ctx)
        values[1] = penalty
        return values
      end
      return run(scratch, name, { fitness = fitness }).state.champion:list()
    end
    assert.same(champion("slight", -1), champion("huge", -1e30))
  end)

  it("gives a fitness function a column for each opponent, as Black and then as White", function()
    local scratch <close>, seen = support.scratch(), nil
    local function fitness(results, ctx)
      seen = { results = results, scores = ctx.scores, others = ctx.opponent_scores }
      return { 1, 2, 3, 4, 5, 6 }
    end
    run(scratch, "run", { sampling = "all", fitness = fitness, generations = 1 })
    for i = 1, 6 do
      for j = 1, 6 do
        local lead = seen.scores[i][j] - seen.others[i][j]
        assert.equal(lead > 0 and 1 or lead < 0 and -1 or 0, seen.results[i][j])
        assert.equal(-seen.results[i][j], seen.results[j][6 + i])
        assert.equal(seen.others[i][j], seen.scores[j][6 + i])
      end
    end
  end)

  it("keeps only the games that were played, and still gives a fitness function whole rows", function()
    local scratch <close>, checked = support.scratch(), false
    local function fitness(results, ctx)
      local played, held = 0, 0
      for j, result in ipairs(results[1]) do
        played = played + (result and 1 or 0)
        local mirror = j <= 300 and results[j][301] or j > 300 and results[j - 300][1]
        assert.equal(result and -result, mirror)
        if result then
          local lead = ctx.scores[1][j] - ctx.opponent_scores[1][j]
          assert.equal(lead > 0 and 1 or lead < 0 and -1 or 0, result)
        end
      end
      for _ in next, results[1] do
        held = held + 1
      end
      assert.same({ 300, 600, 8, 8 }, { #results, #results[1], played, held })
      if ctx.state.row then
        checked = #ctx.state.row == 600 and ctx.state.row[601] == nil and ctx.state.row[600] ~= nil
      end
      ctx.state.row = results[2]
      return golua.fitness.cfsa(results)
    end
    run(scratch, "run", { population = 300, fitness = fitness, generations = 1 })
    golua.run(golua.coevolve_model(), { resume = scratch:path "run", generations = 2, fitness = fitness })
    assert.is_true(checked)
  end)

  it("#long learns against a fixed opponent, and reports its members' rate", function()
    local scratch <close> = support.scratch()
    local settings = { game = "othello:size=6", opponent = "random", population = 30, sample = 10, generations = 30 }
    local result = run(scratch, "run", settings)
    assert.is_true(rate_against_random(result) > 0.75 and result.metrics.opponent_rate > 0.6)
    assert.equal(300, result.metrics.games)
  end)

  for _, name in ipairs(require("golua.agents.design").names) do
    it("evolves the model " .. name, function()
      local scratch <close> = support.scratch()
      local model = name == "resnet" and "resnet:blocks=1,channels=16" or name
      local result = run(scratch, "run", { game = "go:size=4", model = model, population = 2, sample = 2 })
      assert.equal(name, golua.agent(scratch:path "run/best.agent").model.name)
      assert.equal(2, result.champions.best.generation)
    end)
  end

  it("evolves the genes of a user's agent file, and goes on from the result", function()
    local scratch <close> = support.scratch()
    local model = scratch:write("corners.lua", [[
      return { genes = { -0.1 }, evaluate = function(self, pos)
        local cell = pos:inputs()
        return self.genes[1] * (cell[1] + cell[4] + cell[13] + cell[16])
      end }]])
    assert_repeats { model = model }
    local first = run(scratch, "first", { model = model, opponent = "random", generations = 12, sample = 20 })
    assert.is_true(first.state.champion:get(1) > 0)
    local from = scratch:path "first/best.agent" .. ":script=" .. model
    local second = run(scratch, "second", { model = model, from = from, generations = 1, step = 0 })
    assert.near(first.state.champion:get(1), second.state.champion:get(1), 1e-9)
  end)

  it("refuses what cannot work, before it starts", function()
    local scratch <close> = support.scratch()
    for _, case in ipairs {
      { { game = "go:size=5", model = "shared", td_games = 1 }, "no value with a gradient", "Leave td_games at 0" },
      { { model = "shared" }, "model: ", "othello" },
      { { opponent = "champion" }, "opponent: " },
      { { opponent = "random", sampling = "shared" }, "cannot be given with opponent" },
      { { optimizer = "ga", elite = 6 }, "elite must be less" },
      { { optimizer = "sgd" }, "optimizer" },
      { { from = "champion" }, "othello" },
      { { population = 1000000, sampling = "all" }, "memory", "population or sample" },
    } do
      raises(function()
        run(scratch, "run", case[1])
      end, table.unpack(case, 2))
      assert.is_false(scratch:has "run/run.json")
    end
  end)

  it("says what is wrong with a user's sampling or fitness", function()
    local scratch <close> = support.scratch()
    for i, case in ipairs {
      { "sampling", { { 1, 7 } }, "each a member from 1 to 6" },
      { "sampling", { black = { 1 } }, "white's panel must be a list" },
      { "sampling", { black = { true }, white = { 1 } }, "opponent 1 of black's panel" },
      { "fitness", { 1 }, "fitness must return a list of 6 numbers" },
    } do
      local function part()
        return case[2]
      end
      raises(function()
        run(scratch, "run" .. i, { [case[1]] = part })
      end, case[3])
    end
  end)
end)
