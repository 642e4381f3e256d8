local golua = require "golua"
local support = require "tests.support"

local function population(game)
  return golua.population({ game = game, neurons = 30, blueprints = 2 }, golua.rng(1))
end

-- A network that does not know its game, as one from a test set does not.
local function blueprint(game)
  local bare = population(game)
  require("golua.internal.core").population_details(bare, {})
  return bare:agent(1)
end

local function model(spec, game)
  local design = golua.model(spec, game)
  return design:agent(golua.reals(design.genes, golua.rng(1), 0.1))
end

local function run(scratch, definition)
  definition.start = definition.start or function() end
  definition.step = definition.step or function() end
  return golua.run(golua.experiment(definition), { out = scratch:path "run", generations = 2, seed = 1 })
end

local function depths(scratch)
  local found = {}
  for champion in golua.champions(scratch:path "run") do
    found[#found + 1] = { champion.generation, champion.options.depth }
  end
  return found
end

local function crowns(depth)
  return function(_, ctx)
    ctx:crown(golua.agent("alphabeta", { depth = depth }), golua.game "tictactoe")
  end
end

local function game_between(a, b)
  return golua.match(a, b, { games = 1, threads = 1 }).game
end

describe("ctx:crown", function()
  for kind, champion in pairs {
    blueprint = blueprint "tictactoe",
    linear = model("linear", "tictactoe"),
    search = golua.agent "alphabeta:depth=1",
  } do
    it("keeps the game and generation of a " .. kind, function()
      local scratch <close> = support.scratch()
      run(scratch, {
        step = function(_, ctx)
          ctx:crown(champion, golua.game "tictactoe")
          assert.equal(ctx.generation == 2, ctx:champion(1) ~= nil)
        end,
      })
      local first = golua.agent(scratch:path "run/best.agent", { generation = 1 })
      assert.same({ "tictactoe", 1 }, { first.game, first.generation })
      assert.equal("tictactoe", game_between(first, "random"))
      support.says(scratch:read "run/report.html", "Black 1, White 2")
    end)
  end

  it("takes the run's game if it is told no other", function()
    local scratch <close> = support.scratch()
    local result = run(scratch, {
      settings = { game = { type = "game", default = "tictactoe" } },
      step = function(_, ctx)
        ctx:side("black"):crown(blueprint "tictactoe")
        ctx:side("white"):crown(blueprint "go:size=5")
      end,
    })
    assert.equal("tictactoe", result.champions.black.game)
    assert.is_nil(result.champions.white.game)
  end)

  it("keeps the game of a blueprint's population, after resuming too", function()
    local scratch <close> = support.scratch()
    local experiment = golua.experiment {
      start = function()
        return { population "clobber:rows=4,cols=4" }
      end,
      step = function(state, ctx)
        ctx:crown(state[1]:agent(1))
      end,
    }
    golua.run(experiment, { out = scratch:path "run", generations = 1 })
    local champion = golua.run(experiment, { resume = scratch:path "run", generations = 2 }).champions.best
    assert.same({ golua.game("clobber:rows=4,cols=4"):spec(), 2 }, { champion.game, champion.generation })
  end)

  it("keeps the champions of start and pretrain apart from those of generations", function()
    local scratch <close> = support.scratch()
    run(scratch, {
      settings = { pretrain = 3 },
      start = function(ctx)
        crowns(3)(nil, ctx)
      end,
      pretrain = crowns(2),
      step = function(_, ctx)
        assert.equal(ctx.generation - 1, ctx.champions.best.generation)
        crowns(1)(nil, ctx)
      end,
    })
    assert.same({ { 1, 1 }, { 2, 1 } }, depths(scratch))
  end)

  it("keeps the later of two champions of one generation", function()
    local scratch <close> = support.scratch()
    run(scratch, {
      step = function(_, ctx)
        crowns(1)(nil, ctx)
        crowns(2)(nil, ctx)
      end,
    })
    assert.same({ { 1, 2 }, { 2, 2 } }, depths(scratch))
  end)

  it("is refused in a summary and in a monitor", function()
    local scratch <close> = support.scratch()
    support.raises(function()
      run(scratch, { summary = crowns(1) })
    end, "a summary cannot crown")
    local settings = { game = "tictactoe", neurons = 60, blueprints = 4, pretrain = 0, monitors = "none" }
    function settings.monitor(ctx)
      crowns(1)(nil, ctx)
    end
    support.raises(function()
      golua.run(golua.coevolve(settings), { out = scratch:path "monitored", generations = 1 })
    end, "a monitor cannot crown")
  end)
end)

describe("the game that nobody names", function()
  local small, no_komi = model("shared", "go:size=5"), model("linear", "go:size=5,komi=0")

  it("is a champion's own, rules and all", function()
    assert.equal("go:size=5", game_between("random", small))
    assert.equal("go:komi=0,size=5", game_between(no_komi, "random"))
    assert.equal("go:size=5", game_between(small, "champion"))
    assert.equal("go:size=5", golua.tournament({ "random", small }, { games = 1 }).matches[1].game)
  end)

  it("is that of the model in a search", function()
    assert.equal("go:size=5", game_between(golua.agent("mcts", { prior = small, playouts = 2 }), "random"))
    assert.equal("go:size=5", game_between(golua.agent("puct", { model = small, visits = 2 }), "random"))
  end)

  it("is the default game for the shipped models", function()
    assert.equal("go", game_between("champion", "expert"))
  end)

  it("is the plainer of two champions' games on one board, in either order", function()
    assert.equal("go:size=5", game_between(small, no_komi))
    assert.equal("go:size=5", game_between(no_komi, small))
  end)

  it("is asked for if champions disagree in any other way", function()
    for _, other in ipairs { "go", "go:size=7", "go:size=5,komi=1", "tictactoe" } do
      support.raises(function()
        game_between(no_komi, model("linear", other))
      end, "was made for go:komi=0,size=5", "give the game")
    end
  end)

  it("is never guessed from a shape", function()
    assert.equal("tictactoe", game_between(population("tictactoe"):agent(1), "random"))
    support.raises(function()
      game_between(blueprint "tictactoe", "random")
    end, "does not say which game it was made for")
    assert.equal("go", game_between(blueprint "go", "random"))
  end)

  it("is the champion's in play and gtp too", function()
    local scratch <close> = support.scratch()
    small:save(scratch:path "small.agent")
    for _, command in ipairs { "echo stop | $G play small.agent", "echo showboard | $G gtp small.agent" } do
      assert.matches("A B C D E *\n", scratch:ok(command).out)
    end
  end)
end)
