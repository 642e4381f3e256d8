local golua = require "golua"
local support = require "tests.support"

local raises = support.raises

local LEARNERS = { "cma", "es", "ga" }

describe("a run from a saved agent", function()
  local design = golua.model("linear", "tictactoe")
  local genes = { 10, 20, 30, 40, 50, 60, 70, 80, 90 }

  local function problem(more)
    more = more or {}
    more.genome = function()
      return golua.reals(design.genes)
    end
    more.fitness = function(genome)
      return genome:get(1)
    end
    return more
  end

  for _, learner in ipairs(LEARNERS) do
    it("of " .. learner .. " starts at its genes, and resumes to the same bytes", function()
      local scratch <close> = support.scratch()
      local experiment, from = golua[learner](problem()), scratch:path "saved.agent"
      design:agent(golua.reals(genes)):save(from)
      local result = golua.run(experiment, { seed = 1, from = from, generations = 3, out = scratch:path "one" })
      for i, gene in ipairs(result.state.champion:list()) do
        assert.near(genes[i], gene, 5)
      end
      assert.is_true(result.state.champion:get(1) > genes[1])
      golua.run(experiment, { seed = 1, from = from, generations = 0, out = scratch:path "two" })
      golua.run(experiment, { generations = 3, resume = scratch:path "two" })
      scratch:assert_same_run("one", "two")
    end)

    it("of " .. learner .. " is refused if the agent does not fit", function()
      local scratch <close> = support.scratch()
      local experiment, out = golua[learner](problem()), scratch:path "run"
      raises(function() golua.run(experiment, { from = "random", out = out }) end, "random has none")
      raises(function() golua.run(experiment, { from = "champion", out = out }) end, "5953 reals", "9 reals")
    end)

    it("of " .. learner .. " takes a problem's default for from, and its reading of that agent", function()
      local scratch <close> = support.scratch()
      local own = golua[learner](problem { settings = { from = { type = "number", default = 7 } } })
      raises(function() golua.run(own, { out = scratch:path "own" }) end, "rename your own setting")
      raises(function() golua.es { settings = { from = 3 }, genome = print, fitness = print } end, "not 3; rename")
      local inheriting = golua[learner](problem {
        settings = { from = "alphabeta:depth=5" },
        inherit = function(agent)
          return golua.reals { 0, 100 * agent.options.depth, 0, 0, 0, 0, 0, 0, 0 }
        end,
      })
      local result = golua.run(inheriting, { generations = 1, out = scratch:path "inheriting" })
      assert.near(500, result.state.champion:get(2), 5)
    end)
  end
end)

describe("a shipped experiment", function()
  local FIXTURES = require("tests.support.stored_runs").FOLDER .. "format-1/"

  local function run(experiment, settings)
    local scratch <close> = support.scratch()
    settings.seed, settings.generations, settings.out = 1, 1, scratch:path "run"
    return golua.run(experiment, settings)
  end

  local anneal = golua.anneal { population = 4, games = 2, depth = 1, monitor_every = 0 }

  it("anneals a weight below 0 where that wins", function()
    local scratch <close> = support.scratch()
    local game = scratch:write("thrift.lua", [[
      local game = { features = { "spent" } }
      function game:start() return { turns = 0, lead = 0 } end
      function game:all_moves() return { "1", "2", "3" } end
      function game:moves() return { "1", "2", "3" } end
      function game:to_play(s) return s.turns % 2 == 0 and "black" or "white" end
      function game:play(s, move) s.turns, s.lead = s.turns + 1, -(s.lead + tonumber(move)) end
      function game:evaluate(s) return { s.lead } end
      function game:draw(s) return tostring(s.lead) end
      function game:winner(s)
        if s.turns == 14 then return s.lead < 0 and "black" or s.lead > 0 and "white" or "draw" end
      end
      return game]])
    local settings = { game = game, population = 8, generations = 10, opening = 1 }
    assert.is_true(run(anneal, settings).metrics.weight_spent < 0)
    settings.negative = false
    assert.is_true(run(anneal, settings).metrics.weight_spent >= 0)
  end)

  it("anneals negative weights for the thesis's game only if asked", function()
    local function least(settings)
      local found = math.huge
      for _, vector in ipairs(run(anneal, settings).state) do
        found = math.min(found, table.unpack(vector))
      end
      return found
    end
    assert.equal(0, least { perturbation = 1 })
    assert.equal(-1000, least { perturbation = 1, negative = true })
  end)

  it("anneals from a search's weights, if they are in range", function()
    local from = "alphabeta:weights=(points=-250)"
    assert.equal(-250, run(anneal, { from = from, negative = true, perturbation = 0 }).metrics.weight_points)
    local saved = golua.agent(FIXTURES .. "annealed/best.agent")
    assert.equal(saved.options.weights, run(anneal, { from = saved, perturbation = 0 }).champions.best.options.weights)
    raises(function() run(anneal, { from = from }) end, "from: the weight of points is -250", "negative")
    raises(function() run(anneal, { from = from, negative = true, range = 10 }) end, "raise range")
    raises(function() run(anneal, { from = "champion" }) end, "no weights of features")
  end)

  it("goes on from a network with shared weights of its shape", function()
    local self_play = golua.self_play { population = 2, size = 5, step = 0, monitors = "none" }
    local champion = run(self_play, { from = "champion" }).champions.best
    assert.same(golua.agent("champion"):rank(golua.game "go"), champion:rank(golua.game "go"))
    raises(function() run(self_play, { from = "champion", neurons = 8 }) end, "champion has neurons=16")
  end)

  it("goes on from a panel with its advisers", function()
    local panel = golua.multiagent { games = 2, size = 5, population = 2, mutation = 0 }
    local from = run(panel, {}).champions.best
    for _, weights in ipairs { "bits", "real" } do
      local champion = run(panel, { from = from, weights = weights, nodes = 3, elite = 0 }).champions.best
      assert.same(from.record.weights, champion.record.weights)
    end
    raises(function() run(panel, { from = from, nodes = 2 }) end, "has nodes=3")
    raises(function() run(panel, { from = from, bits = 2 }) end, "does not fit in 2 bits")
  end)

  it("refuses these settings to a run that began without them", function()
    local scratch <close> = support.scratch()
    scratch:ok(("cp -r %s run"):format(support.word(FIXTURES .. "annealed")))
    raises(function() golua.run(anneal, { resume = scratch:path "run", negative = true }) end, "cannot become true")
  end)
end)
