-- Each job that the core shares among threads, apart from those of arena_spec.lua. ThreadSanitizer runs both.
local golua = require "golua"
local support = require "tests.support"

describe("three threads give the bytes of one", function()
  for script, settings in pairs {
    coevo_cfsa = { size = 5, neurons = 40, blueprints = 8, sampling = "nash", monitor_every = 2, monitor_games = 2 },
    coevo_thesis = { size = 5, neurons = 40, blueprints = 8, pretrain = 1, monitor_every = 2, test_players = 4 },
    coevo_shared = { size = 5, population = 12, monitor_every = 2, monitor_games = 4 },
    alphazero = { game = "go:size=4", model = "resnet:blocks=1,channels=16", games = 4, batch = 32, monitor_every = 0 },
    multiagent_ga = { size = 5, population = 8, games = 6 },
    anneal_kolibrat = { population = 4, games = 2, depth = 2, monitor_every = 0 },
  } do
    it("in " .. script, function()
      local scratch <close> = support.scratch()
      for _, threads in ipairs { 1, 3 } do
        settings.seed, settings.generations, settings.threads, settings.out = 1, 2, threads, scratch:path(threads)
        golua.run(dofile("experiments/" .. script .. ".lua"), settings)
      end
      scratch:assert_same_run("1", "3")
    end)
  end

  it("in the batches of puct, and in a match of it", function()
    local function moves(threads)
      local agent = golua.agent("puct", { visits = 100, threads = threads, stop_early = false })
      local batch = { game = "go:size=4,max_moves=8", black = agent, white = agent, threads = threads }
      batch.pairs = support.times(3)
      local games = golua.arena(batch)
      return { games:get(1).moves, games:get(2).moves, games:get(3).moves }
    end
    assert.same(moves(1), moves(3))
  end)

  it("in a match of a guided search", function()
    local function margin(threads)
      local settings = { game = "go:size=5", games = 6, threads = threads }
      return golua.match("mcts:playouts=20,prior=champion", "novice", settings).mean_margin
    end
    assert.equal(margin(1), margin(3))
  end)
end)
