-- The shipped parts in a user's own experiment, and a user's own part in every shipped one.
local golua = require "golua"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local support = require "tests.support"

local GAME = "go:size=4"

local SETTINGS = {
  crossover = 0.3,
  mutation = 0.03,
  immigration = 3,
  immigrant_spread = 0.4,
  hall_of_fame = 0.6,
  breeders = 0.2,
  chi = 0.5,
  alpha = 0.5,
  sample = 2,
  blueprints = 6,
  monitor_games = 2,
  gnugo_level = 0,
  gnugo_games = 1,
  test_players = 2,
  test_pool = 2,
  diversity = "signed",
  diversity_sample = 0,
}

-- Calls a part in the step of an experiment that gives it nothing, or else everything.
local function call_in_experiment(family, name, is_given)
  local scratch <close> = support.scratch()
  local function step(_, ctx)
    local population = golua.population({ game = GAME, neurons = 70, blueprints = 6 }, ctx.rng)
    local games, side = golua.arena { game = GAME, black = population, white = "random" }, ctx:side "black"
    population:set_fitness((golua.fitness.cfsa(games:results "black")))
    population:rank()
    side:crown(population:agent(1))
    if is_given then
      side.not_lost, side.scores, side.full_score = 0.5, games:scores "black", 16
      side.populations, side.previous = { black = population }, {}
      function side.play(pairings)
        return (golua.arena { game = GAME, black = population, white = population, pairs = pairings }:outcomes())
      end
    end
    local first = ({ fitness = games:results "black", selection = population, sane = population })[family]
    golua[family][name](first or side, first and side)
  end
  local experiment = golua.experiment { settings = is_given and SETTINGS or {}, start = function() end, step = step }
  return pcall(function()
    local run <close> = golua.start(experiment, { out = scratch:path "run", generations = 2 })
    run:step()
  end)
end

describe("a shipped part, in an experiment of your own", function()
  for _, family in ipairs { "fitness", "sampling", "selection", "sane", "monitors" } do
    for name in repeatable.pairs(golua[family]) do
      if name ~= "immigration_rate" and not (family == "sane" and name == "hall_of_fame") then
        it(("works, or says what it lacks: %s.%s"):format(family, name), function()
          assert(call_in_experiment(family, name, true))
          local ok, problem = call_in_experiment(family, name, false)
          assert.is_truthy(ok or problem:find " lacks the setting %l" or problem:find " lacks ctx%.%l", problem)
        end)
      end
    end
  end

  it("names all that it lacks at once", function()
    local _, problem = call_in_experiment("selection", "sane", false)
    support.says(problem, "the setting crossover, the setting mutation", "the setting breeders, ctx.not_lost")
  end)

  it("is not silent if a monitor's ctx has no population", function()
    local ctx = { settings = SETTINGS, populations = {} }
    support.raises(function() golua.monitors.diversity(ctx) end, "lacks ctx.populations.black or .white")
  end)

  it("is called by the driver, if it is the experiment's monitor", function()
    local scratch <close> = support.scratch()
    local definition = {
      settings = { game = "tictactoe", monitor_every = 2, monitor_games = 3 },
      start = function() end,
      step = function(_, ctx)
        ctx:crown(golua.agent "alphabeta:depth=9")
      end,
      monitor = golua.monitors.judge,
    }
    local run <close> = golua.start(golua.experiment(definition), { out = scratch:path "run" })
    local rows = { run:step(), run:step(), run:step() }
    assert.same({ 0, true, true }, { rows[2].games, rows[1].black_average_wins >= 0, rows[2].white_average_wins >= 0 })
    assert.is_nil(rows[3].black_average_wins)
    definition.settings.monitor_every = nil
    support.raises(function() golua.experiment(definition) end, "needs the setting monitor_every")
  end)
end)

describe("a sampling scheme of your own", function()
  it("serves blueprints and genomes alike", function()
    local scratch <close> = support.scratch()
    local ring = scratch:write("ring.lua", [[return function(ctx)
      local ring = {}
      for i = 1, ctx.members do
        ring[i] = { i, i % ctx.members + 1 }
      end
      return ring
    end]])
    local common = { sampling = ring, game = "tictactoe", generations = 1, monitor_every = 0 }
    for name, own in pairs {
      coevolve = { blueprints = 7, neurons = 50, pretrain = 0 },
      coevolve_model = { population = 7, optimizer = "ga" },
    } do
      assert.equal(7, golua.run(golua[name](), options.merge(common, own, { out = scratch:path(name) })).metrics.games)
    end
    local shared = { sampling = ring, size = 4, population = 6, generations = 1, monitor_every = 0 }
    assert.equal(6, golua.run(golua.self_play(shared), { out = scratch:path "shared" }).metrics.games)
  end)

  it("may give whole numbers that are floats, and a panel of specs; an empty list is named", function()
    local scratch <close> = support.scratch()
    local function games_of(name, sample)
      local given = { size = 4, population = 4, generations = 1, monitor_every = 0, out = scratch:path(name) }
      return golua.run(golua.self_play { sampling = function() return sample end }, given).metrics.games
    end
    assert.equal(1, games_of("floats", { { 1, 8 / 2 } }))
    assert.equal(12, games_of("panel", { black = { "random", 1.0 }, white = { "novice" } }))
    support.raises(function() games_of("empty", {}) end, "not an empty list")
  end)
end)

describe("a fitness function, in a population that plays both colours,", function()
  it("finds each game's moves, and all the rows of a shipped function's credit", function()
    local scratch <close> = support.scratch()
    local checked = 0
    local function fitness(results, ctx)
      for j, result in ipairs(results[1]) do
        local pos = golua.game "tictactoe"
        for _, move in ipairs(ctx.game(1, j)) do
          assert(pos:play(move))
        end
        local winner = pos:winner()
        assert.equal(winner == (j <= 4 and "black" or "white") and 1 or winner and -1 or 0, result)
        checked = checked + 1
      end
      local values, credit = golua.fitness.cfsa(results, ctx)
      assert.equal(4, #credit)
      return values
    end
    local given = { game = "tictactoe", population = 4, sampling = "all", opening = 0, fitness = fitness, seed = 1 }
    golua.run(golua.coevolve_model(given), { generations = 1, monitor_every = 0, out = scratch:path "run" })
    assert.equal(8, checked)
  end)
end)
