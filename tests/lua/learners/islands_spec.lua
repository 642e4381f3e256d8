local golua = require "golua"
local support = require "tests.support"

local SMALL = { size = 5, neurons = 62, links = 6, blueprints = 14, min_size = 2, max_size = 6, pretrain = 0 }
SMALL.seed, SMALL.monitor_every, SMALL.crossover, SMALL.islands = 1, 0, 1, 3

describe("islands of blueprints", function()
  -- Whether any neuron descends from one that began on another island. Every blueprint must keep to its own.
  local function have_mixed(migration)
    local scratch <close> = support.scratch()
    local run <close> = golua.start(golua.coevolve(SMALL), { migration = migration, out = scratch:path "run" })
    local homes, mixed = {}, false
    for _ = 1, 8 do
      local population = run:populations().black
      for neuron = 1, 62 do
        local origin, island = population:origin(neuron), neuron <= 20 and 1 or neuron <= 41 and 2 or 3
        homes[origin.id] = homes[origin.id] or homes[origin.parents[1]] or island
        mixed = mixed or homes[origin.id] ~= island
      end
      for blueprint = 1, 14 do
        local first, last = table.unpack(blueprint <= 4 and { 1, 20 } or blueprint <= 9 and { 21, 41 } or { 42, 62 })
        for _, neuron in ipairs(population:blueprint(blueprint)) do
          assert.is_true(neuron >= first and neuron <= last)
        end
      end
      run:step()
    end
    return mixed
  end

  it("mix only by migration", function()
    assert.same({ false, true }, { have_mixed(0), have_mixed(0.1) })
  end)

  it("are each given to the selection scheme, ranked and with their own results", function()
    local scratch <close> = support.scratch()
    local sizes = {}
    local function selection(population, ctx)
      local fitness = population:fitness()
      assert.same(golua.fitness.score(ctx.results, ctx), fitness)
      assert.is_true(fitness[1] >= fitness[2] and fitness[2] >= fitness[#fitness])
      sizes[#sizes + 1] = #fitness
    end
    golua.run(
      golua.coevolve(SMALL),
      { fitness = "score", selection = selection, generations = 1, out = scratch:path "a" }
    )
    assert.same({ 4, 5, 5, 4, 5, 5 }, sizes)
  end)

  it("need two members each", function()
    support.raises(function()
      golua.run(golua.coevolve(SMALL), { islands = 8 })
    end, "with 8 islands, blueprints must be at least 16")
  end)
end)

describe("islands of genomes", function()
  -- Each genome is founded with its own number, which only migration can take elsewhere.
  local function founders(learner, migration)
    local scratch <close> = support.scratch()
    local count = 0
    local experiment = golua[learner] {
      genome = function()
        count = count + 1
        return golua.reals { count }
      end,
      fitness = function()
        return 0
      end,
    }
    local settings = { seed = 1, population = 12, islands = 3, migration = migration, out = scratch:path "run" }
    local run <close>, found = golua.start(experiment, settings), {}
    run:step()
    for island, members in ipairs(run:populations()) do
      found[island] = 0
      for _, genome in ipairs(members) do
        found[island] = found[island] + genome:get(1) / #members
      end
    end
    return found
  end

  it("pass members, or a part of their centres, round the ring", function()
    assert.same({ { 2.5, 6.5, 10.5 }, { 10.5, 2.5, 6.5 } }, { founders("ga", 0), founders("ga", 1) })
    for _, learner in ipairs { "es", "cma" } do
      assert.same({ { 1, 2, 3 }, { 1.5, 1.75, 2.75 } }, { founders(learner, 0), founders(learner, 0.25) })
    end
  end)

  it("have the metrics and the champion of them all", function()
    local scratch <close> = support.scratch()
    local seen = {}
    local experiment = golua.ga {
      genome = function(ctx)
        return golua.reals(1, ctx.rng)
      end,
      fitness = function(genome)
        seen[#seen + 1] = genome:get(1)
        return seen[#seen]
      end,
    }
    local result = golua.run(experiment, { seed = 1, generations = 1, islands = 7, out = scratch:path "run" })
    local best, metrics = math.max(table.unpack(seen)), result.metrics
    assert.same({ 100, best, best }, { #seen, metrics.max_fitness, result.state.champion:get(1) })
    assert.equal(math.min(table.unpack(seen)), metrics.min_fitness)
    assert.near(golua.statistics.estimate(seen).mean, metrics.mean_fitness, 1e-12)
  end)
end)

describe("a run on islands", function()
  local function of_model(optimizer, model, td_games)
    local settings = { game = "tictactoe", model = model, optimizer = optimizer, td_games = td_games, population = 12 }
    return golua.coevolve_model(settings)
  end
  for name, experiment in pairs {
    blueprints = golua.coevolve(SMALL),
    ["a fixed opponent"] = golua.evolve {
      size = 5,
      neurons = 60,
      blueprints = 8,
      selection = "esp",
      min_size = 4,
      max_size = 4,
    },
    ["shared weights"] = golua.self_play { size = 5, population = 12, neurons = 0 },
    ga = of_model("ga", "linear", 1),
    cma = of_model("cma", "linear", 1),
    neat = of_model("neat", "neat", 0),
  } do
    it("has the same bytes on any threads and across a resume, for " .. name, function()
      local scratch <close> = support.scratch()
      for folder, count in pairs { straight = 5, split = 2 } do
        local settings = { seed = 1, islands = 2, migration = 0.3, monitor_every = 0, threads = count }
        settings.generations, settings.out = count, scratch:path(folder)
        golua.run(experiment, settings)
      end
      golua.run(experiment, { resume = scratch:path "split", generations = 5, threads = 5 })
      scratch:assert_same_run("straight", "split")
      assert(scratch:read "straight/checkpoint" == scratch:read "split/checkpoint")
    end)
  end
end)

describe("run:populations()", function()
  local function start(scratch, learner, seen)
    local problem = { lower = 0, upper = 10 }
    function problem.genome()
      return golua.reals { 0, 10 }
    end
    function problem.fitness(genome)
      seen[#seen + 1] = genome:get(1)
      return 0
    end
    local settings = { seed = 1, population = 4, out = scratch:path(learner) }
    settings[learner == "ga" and "mutation" or "sigma"] = 1e-9
    return golua.start(golua[learner](problem), settings)
  end

  it("takes back what is replaced, within the bounds", function()
    for _, learner in ipairs { "ga", "es", "cma" } do
      local scratch <close>, seen = support.scratch(), {}
      local run <close> = start(scratch, learner, seen)
      run:step()
      local members = run:populations()[1]
      assert.near(0, members[1]:get(1), 1e-6)
      for i = 1, #members do
        members[i] = golua.reals { 13, 5 }
      end
      run:step()
      assert.near(7, seen[#seen], 1e-6)
    end
  end)

  it("refuses any other change, and the run goes on", function()
    local scratch <close> = support.scratch()
    local run <close> = start(scratch, "ga", {})
    local blueprints <close> = golua.start(golua.coevolve(SMALL), { out = scratch:path "blueprints" })
    table.remove(run:populations()[1])
    blueprints:populations().black = blueprints:populations().white
    for one, message in pairs { [run] = "add or remove none", [blueprints] = "black cannot be replaced" } do
      support.raises(function()
        one:step()
      end, message)
      assert.equal(1, one:step().generation)
    end
    run:populations()[1][2] = golua.reals(3)
    support.raises(function()
      run:close()
    end, "[1][2] must be a genome of 2 reals")
  end)
end)
