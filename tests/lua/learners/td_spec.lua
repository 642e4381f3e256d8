local golua = require "golua"
local history = require "golua.run.report.history"
local options = require "golua.internal.options"
local support = require "tests.support"
local training = require "golua.learners.td.training"
local raises = support.raises

local TINY = { seed = 1, game = "othello:size=4", generations = 2, games = 21, batch = 4, monitor_every = 0 }

local function run(scratch, name, settings)
  return golua.run(golua.td(), options.merge(TINY, settings, { out = scratch:path(name) }))
end

-- A game with no choices. Each of three states has an input of its own, and one of the sides in `turns` to play.
local function corridor(scratch, turns, winner)
  scratch:write("corridor.lua", ([[
    local turns = { %s }
    return {
      start = function() return { at = 1 } end,
      all_moves = function() return { "on" } end,
      moves = function(_, state) return { state.at <= 3 and "on" or nil } end,
      play = function(_, state) state.at = state.at + 1 end,
      to_play = function(_, state) return turns[state.at] or "black" end,
      winner = function(_, state) return state.at > 3 and %s end,
      draw = function(_, state) return tostring(state.at) end,
      grid = function() return 1, 3 end,
      inputs = function(_, state)
        local inputs = { 0, 0, 0 }
        inputs[math.min(state.at, 3)] = 1
        return inputs
      end,
    }]]):format(turns, winner))
  return scratch:path "corridor.lua"
end

local function lessons(starts, changes)
  local usual = { games = 1, opening = 0, epsilon = 0, lambda = 0.8, rate = 0.1, rng = golua.rng(1), threads = 2 }
  return options.merge(usual, { starts = starts }, changes)
end

local function assert_near(expected, genome, tolerance)
  for i, value in ipairs(expected) do
    assert.near(value, genome:get(i), tolerance or 1e-6)
  end
end

describe("td", function()
  it("ends its traces with the game: A, B, win and then C, win give 0.08, 0.1 and 0.1", function()
    local scratch <close> = support.scratch()
    scratch:write("two.lua", [[
      local NEXT = { start = { a = "A", c = "C" }, A = { on = "B" }, B = { on = "won" }, C = { on = "won" } }
      return {
        start = function() return { at = "start" } end,
        all_moves = function() return { "a", "c", "on" } end,
        moves = function(_, state) return state.at == "start" and { "a", "c" } or { NEXT[state.at] and "on" } end,
        play = function(_, state, move) state.at = NEXT[state.at][move] end,
        to_play = function() return "black" end,
        winner = function(_, state) return state.at == "won" and "black" end,
        draw = function(_, state) return state.at end,
        inputs = function(_, state)
          return { state.at == "A" and 1 or 0, state.at == "B" and 1 or 0, state.at == "C" and 1 or 0 }
        end,
      }]])
    local game = scratch:path "two.lua"
    local design, starts = golua.model("linear", game), { support.after(game, "a"), support.after(game, "c") }
    for batch = 1, 2 do
      local result = training.train(design, golua.reals(3), lessons(starts, { games = 2, batch = batch }))
      assert_near({ 0.08, 0.1, 0.1 }, result.weights)
      assert.same({ 3, 2 }, { result.moves, result.black_wins })
    end
    local each = training.train_each(design, { golua.reals(3), golua.reals(3) }, lessons(starts, { games = 2 }))
    assert_near({ 0.08, 0.1, 0.1 }, each.members[2])
  end)

  it("gives a value the sign of the side to play, when a side moves twice", function()
    local scratch <close> = support.scratch()
    local game = corridor(scratch, '"black", "white", "white"', '"white"')
    local result = training.train(golua.model("linear", game), golua.reals(3), lessons { golua.game(game) })
    assert_near({ -0.064, 0.08, 0.1 }, result.weights)
  end)

  it("moves both sides' values toward 0 in a draw", function()
    local scratch <close> = support.scratch()
    local game = corridor(scratch, '"black", "white", "black"', "nil")
    local given = lessons({ golua.game(game) }, { games = 200, batch = 1 })
    local result = training.train(golua.model("linear", game), golua.reals { 0.5, -0.3, 0.4 }, given)
    assert_near({ 0, 0, 0 }, result.weights, 1e-3)
    assert.equal(200, result.draws)
  end)

  it("learns the value of the best play, however many moves are random", function()
    local game = "tests/support/chain.lua:max_moves=1000"
    local given = lessons({ golua.game(game) }, { games = 200, epsilon = 1, lambda = 1 })
    local design = golua.model("mlp:hidden=2", game)
    local result = training.train(design, golua.reals(design.genes), given)
    assert.is_true(result.white_wins > 40)
    -- Whoever is to play wins, and the output's bias is all that a network of zeros can learn.
    assert.is_true(result.weights:get(design.genes) > 1)
  end)

  it("ends a game that repeats for ever as a draw", function()
    local scratch <close> = support.scratch()
    local game = "kolibrat:max_moves=3"
    assert.equal(21, run(scratch, "run", { game = game }).metrics.draws)
  end)

  for model, games in pairs { ntuple = 1000, mlp = 1000 } do
    it("learns tic-tac-toe with " .. model, function()
      local scratch <close> = support.scratch()
      local result = run(scratch, "run", { game = "tictactoe", model = model, games = games, generations = 3 })
      assert.is_true(golua.match(result.champions.best, "random", { games = 400, opening = 0 }).win_rate > 0.8)
    end)
  end

  it("#long teaches a resnet's policy the moves that its value prefers", function()
    local scratch <close> = support.scratch()
    local settings = { game = "tictactoe", model = "resnet:blocks=1,channels=16", games = 1500 }
    local result = run(scratch, "run", settings)
    assert.is_true(golua.match(result.champions.best, "random", { games = 400, opening = 0 }).win_rate > 0.65)
  end)

  it("draws a strength curve, on which nothing depends", function()
    local scratch <close> = support.scratch()
    local watched = run(scratch, "watched", { monitor_every = 1, rival = "random", monitors = "progress" })
    assert.equal(2, #history.read(scratch:path "watched").columns.rival_rate)
    support.says(scratch:read "watched/report.html", "Loss of the value", "Against the rival")
    support.says(watched.summary, "Against random")
    run(scratch, "alone")
    assert(scratch:read "alone/champions" == scratch:read "watched/champions")
  end)

  for game, model in pairs {
    ["othello:size=6"] = "ntuple",
    ["go:size=4"] = "linear",
    ["hex:size=3"] = "mlp:hidden=4",
    ["tests/support/boxes.lua"] = "ntuple:tuples=2",
    ["connect4:rows=4,cols=4"] = "resnet:blocks=1,channels=16",
  } do
    local tag = support.long_unless(game == "go:size=4")
    it(tag .. "gives the same bytes on any threads, and when resumed, in " .. game, function()
      local scratch <close> = support.scratch()
      local settings = { game = game, model = model, games = 9, generations = 3, threads = 1 }
      run(scratch, "straight", settings)
      run(scratch, "resumed", options.merge(settings, { generations = 2, threads = 3 }))
      golua.run(golua.td(), { resume = scratch:path "resumed", generations = 3, threads = 2 })
      scratch:assert_same_run("straight", "resumed")
    end)
  end

  it("#long has defaults for every shipped game, and for one without a grid", function()
    local scratch <close> = support.scratch()
    local specs = { "tests/support/nim_with_inputs.lua", table.unpack(require("golua.games").shipped) }
    for i, game in ipairs(specs) do
      -- Hex is written in Lua, and the report's whole games on its full board would take seconds.
      local spec = game == "hex" and "hex:max_moves=4" or game
      local result = run(scratch, "run" .. i, { game = spec, games = 1, generations = 1 })
      assert.equal(i == 1 and "mlp" or "ntuple", result.champions.best.model.name)
    end
  end)

  it("starts from a saved agent, whose model it takes", function()
    local scratch <close> = support.scratch()
    local first = run(scratch, "first", { model = "ntuple:tuples=2" }).champions.best
    local from = scratch:path "first/best.agent"
    local second = run(scratch, "second", { from = from, rate = 0, games = 4, generations = 1 }).champions.best
    assert(first.record.weights == second.record.weights)
    raises(function()
      run(scratch, "other", { from = from, model = "ntuple:tuples=2,white=negation" })
    end, "from: ", "white=inversion", "leave out model")
  end)

  it("refuses what cannot work, before it starts", function()
    local scratch <close> = support.scratch()
    for _, case in ipairs {
      { { game = "go:size=5", model = "shared" }, "no value with a gradient", "coevo_model.lua" },
      { { game = "tests/support/nim.lua" }, "no function inputs" },
      { { game = "tests/support/nim_with_inputs.lua", model = "ntuple" }, "use mlp or linear" },
      { { model = "blueprint" }, "no genome" },
      { { model = "tuple" }, "model: ", "ntuple" },
      { { from = "random" }, "from must be a model" },
      { { rival = "champion" }, "rival: " },
      { { monitor_every = 1, monitors = "diversity" }, "unknown monitor" },
    } do
      raises(function()
        run(scratch, "run", case[1])
      end, table.unpack(case, 2))
      assert.is_false(scratch:has "run/run.json")
    end
  end)
end)
