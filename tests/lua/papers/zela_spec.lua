local golua = require "golua"
local memorise = require("golua.papers.zela.method").memorise
local options = require "golua.internal.options"
local support = require "tests.support"

local SMALL = { seed = 1, size = 5, neurons = 60, blueprints = 10, generations = 3, pretrain = 0, monitor_every = 0 }

local function run(settings)
  local scratch <close> = support.scratch()
  local result = golua.run(golua.coevolve(options.merge(SMALL, settings)), { out = scratch:path "run" })
  return result, scratch:read "run/metrics.csv"
end

local function list_of_ten(value)
  local values = {}
  for i = 1, 10 do
    values[i] = value(i)
  end
  return values
end

describe("co-evolution", function()
  it("#long learns to beat random blueprints", function()
    local result = run { size = 9, neurons = 500, blueprints = 30, generations = 60, monitor_every = 60 }
    assert.is_true(result.metrics.black_random_wins + result.metrics.white_random_wins > 1.6)
  end)

  it("shows fitness and selection each row's results, scores and moves", function()
    local checked = 0
    local function check(ctx)
      for i, row in ipairs(ctx.results) do
        local j, pos = i % 3 + 1, golua.game "go:size=5,komi=0,ko=simple,max_moves=75"
        for _, move in ipairs(ctx.game(i, j)) do
          assert(pos:play(move))
        end
        local own, other = ctx.scores[i][j], ctx.opponent_scores[i][j]
        assert.same({ pos:score() }, ctx.colour == "black" and { own, other } or { other, own })
        assert.equal(pos:winner() == ctx.colour, row[j] == 1)
        checked = checked + 1
      end
    end
    run {
      carry_over = false,
      fitness = function(results, ctx)
        check(ctx)
        return golua.fitness.cfs(results)
      end,
      selection = function(population, ctx)
        check(ctx)
        assert.same(golua.fitness.cfs(ctx.results), population:fitness())
      end,
    }
    assert.equal(120, checked)
  end)

  it("carries fitness over for the breeders alone", function()
    local seen
    run {
      generations = 2,
      fitness = function(_, ctx)
        return list_of_ten(function(i)
          return ctx.generation == 1 and 100 - i or 0
        end)
      end,
      selection = function(population)
        seen = population:fitness()
      end,
    }
    assert.same({ 49.5, 49, 0, 0, 0, 0, 0, 0, 0, 0 }, seen)
  end)

  it("copies the champion before breeding, and then reinforces the game with most credit", function()
    local ranked, best_game
    local result = run {
      generations = 1,
      fitness = function(results, ctx)
        local credit = list_of_ten(function()
          return list_of_ten(function(j)
            return j
          end)
        end)
        if ctx.colour == "black" then
          return golua.fitness.cfs(results), credit
        end
        return (golua.fitness.cfs(results))
      end,
      selection = function(population, ctx)
        if ctx.colour ~= "black" then
          return
        end
        ranked = population:copy()
        -- Credit rises with the column, so the best game is the last that was won.
        for j = 1, 10 do
          if ctx.results[1][j] == 1 then
            best_game = ctx.game(1, j)
          end
        end
      end,
    }
    local pos, neurons, seen = golua.game "go:size=5", {}, {}
    assert.same(ranked:agent(1):rank(pos), result.champions.black:rank(pos))
    for _, neuron in ipairs(ranked:blueprint(1)) do
      if not seen[neuron] then
        seen[neuron] = true
        neurons[#neurons + 1] = neuron
      end
    end
    local settings = { size = 5, komi = 0, memory_rate = 0.05 }
    memorise(ranked, neurons, best_game, { colour = "black", settings = settings })
    assert.same(ranked:agent(1):rank(pos), result.state.black:agent(1):rank(pos))
    assert.not_same(ranked:agent(1):rank(pos), result.champions.black:rank(pos))
  end)

  it("applies memory to the champion's neurons, even if selection ranks them again", function()
    local function weights(selection)
      local population = run({ generations = 1, selection = selection }).state.black
      local all = {}
      for neuron = 1, 60 do
        all[neuron] = table.concat(select(2, population:neuron(neuron)), " ")
      end
      table.sort(all)
      return all
    end
    assert.same(weights(function() end), weights(function(population)
      population:set_fitness(list_of_ten(tonumber))
      population:rank()
    end))
  end)

  it("calls a schedule for each side, and gives pre-training its own rates", function()
    local seen = {}
    run {
      generations = 2,
      pretrain = 1,
      mutation = function(generation, ctx)
        return generation / (ctx.colour == "black" and 10 or 100)
      end,
      selection = function(_, ctx)
        local s = ctx.settings
        local rates = ("%g %g %g %g %g"):format(s.mutation, s.chi, s.alpha, s.crossover, s.immigration)
        seen[#seen + 1] = tostring(ctx.pretraining) .. " " .. rates
      end,
    }
    assert.same({
      "true 0.1 0.1 0.9 0.5 2",
      "true 0.01 0.9 0.1 0.5 2",
      "false 0.1 0.1 0.9 0.3 3",
      "false 0.01 0.9 0.1 0.3 3",
      "false 0.2 0.2 0.8 0.3 3",
      "false 0.02 0.8 0.2 0.3 3",
    }, seen)
  end)

  it("is not affected by its monitors, whose numbers become columns", function()
    local plain = run {}
    local watched, rows = run {
      monitor_every = 2,
      monitor = function(ctx)
        ctx.populations.black:renew_neuron(1, 5, ctx.rng)
        local measured = { ['=sum, "all"'] = ctx.generation }
        if ctx.generation > 1 then
          measured.late = 0.5
        end
        return measured
      end,
    }
    local pos = golua.game "go:size=5"
    assert.same(plain.champions.white:rank(pos), watched.champions.white:rank(pos))
    support.says(rows, [[moves,"'=sum, ""all""",black_]], ",late,", ",0.5,")
  end)

  it("#long keeps one size without dynamic sizing, and runs at the smallest settings", function()
    assert.equal(62, run({ dynamic_sizing = false }).metrics.black_mean_size)
    local tiny = { size = 2, neurons = 1, links = 1, blueprints = 1, min_size = 1, max_size = 1, pretrain = 1 }
    assert.equal(1, run(options.merge(tiny, { monitor_every = 1, crossover = 1, mutation = 1 })).metrics.games)
  end)

  it("#long names the part that went wrong", function()
    local function returning(value)
      return function()
        return list_of_ten(function(i)
          return i == 4 and value or 1
        end)
      end
    end
    for cause, settings in pairs {
      ["fitness returned NaN for row 4 in generation 1, for black"] = { fitness = returning(0 / 0) },
      ["fitness returned inf for row 4"] = { fitness = returning(math.huge) },
      ["fitness returned 'x' for row 4"] = { fitness = returning "x" },
      ["fitness must return a list of 10 numbers"] = { fitness = function() end },
      ["selection failed in generation 1, for black: "] = { selection = error },
      ["stopped after 1000 instructions"] = { instruction_limit = 1000, fitness = load "while true do end" },
      ["mutation, as scheduled for generation 2, for black, must be a number from 0 to 1, not 2"] = {
        mutation = function(generation)
          return generation
        end,
      },
      ["the schedule for chi reads its own value"] = { chi = "complement" },
      ["may not read the run's length"] = { mutation = load "return 1 / select(2, ...).settings.generations" },
      ["selection replaced ctx.state"] = { selection = load "select(2, ...).state = {}" },
      ["chi is 2, but must be at most 1"] = { chi = 2 },
      ["neurons is fixed for the whole run"] = { neurons = print },
      ["unknown fitness 'cfza'; did you mean 'cfsa'?"] = { fitness = "cfza" },
      ["unknown setting 'nuerons'; did you mean 'neurons'?"] = { nuerons = 5 },
      ["min_size (200) must not be above max_size (100)"] = { min_size = 200 },
      ["already a column"] = { monitor_every = 1, monitor = load "return { draws = 1 }" },
    } do
      support.raises(function()
        run(settings)
      end, cause)
    end
  end)
end)
