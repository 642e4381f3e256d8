local checksum = require "tests.support.checksum"
local contest = require "golua.learners.alphazero.contest"
local golua = require "golua"
local history = require "golua.run.report.history"
local options = require "golua.internal.options"
local support = require "tests.support"
local raises = support.raises

local TINY = {
  seed = 1,
  game = "go:size=4,komi=1.5",
  model = "resnet:blocks=1,channels=16",
  generations = 2,
  games = 4,
  simulations = 4,
  batch = 20,
  reuse = 1,
  monitor_every = 0,
}

local function run(scratch, name, settings)
  return golua.run(golua.alphazero(), options.merge(TINY, settings, { out = scratch:path(name) }))
end

-- The values and results of a generation's games, as `targets` is given them.
local function episodes_of(scratch, settings)
  local episodes = {}
  local function note(values, result)
    episodes[#episodes + 1] = { values = values, result = result }
    local zeros = {}
    for move = 1, #values do
      zeros[move] = 0
    end
    return zeros
  end
  run(scratch, "run", options.merge({ generations = 1, opening = 0, targets = note }, settings))
  return episodes
end

describe("alphazero", function()
  it("#long learns tic-tac-toe from nothing, and its monitors have no say in what", function()
    local scratch <close> = support.scratch()
    local settings = { game = "tictactoe", generations = 20, games = 60, simulations = 16, batch = 32, reuse = 8 }
    local watched = run(scratch, "watched", options.merge(settings, { monitor_every = 20, rival = "random" }))
    local result = golua.match(watched.champions.best, "random", { games = 200, opening = 0 })
    assert.is_true(result.win_rate > 0.88 and watched.metrics.rival_rate > 0.75)
    local losses = history.read(scratch:path "watched").columns.policy_loss
    assert.is_true(losses[20] < 0.9 * losses[1])
    support.says(scratch:read "watched/report.html", "Loss of the policy", "Against the rival")
    run(scratch, "alone", options.merge(settings, { generations = 2 }))
    local champions = scratch:read "alone/champions"
    assert(champions == scratch:read("watched/champions"):sub(1, #champions))
  end)

  for _, game in ipairs { "go:size=7", "kolibrat:goals=1", "connect4:rows=4,cols=4", "hex:size=3" } do
    local tag = support.long_unless(game == "go:size=7")
    it(tag .. "gives the same bytes on any threads, and when resumed after its replay wraps, in " .. game, function()
      local scratch <close> = support.scratch()
      local settings = { game = game, generations = 4, replay = 60, variety = 0.5, threads = 1 }
      run(scratch, "straight", settings)
      run(scratch, "resumed", options.merge(settings, { generations = 3, threads = 3 }))
      local resumed = golua.run(golua.alphazero(), { resume = scratch:path "resumed", generations = 4, threads = 2 })
      scratch:assert_same_run("straight", "resumed")
      assert.is_true(resumed.state.replay.examples < resumed.state.replay.seen)
    end)
  end

  -- The command that recreates expert holds only while this does.
  it("has pinned bits", function()
    local scratch <close> = support.scratch()
    run(scratch, "run", { game = "go:size=7", variety = 0.5, decided = 0.05, generations = 3 })
    assert.equal("ea4c6b49ee39dab5", checksum(golua.agent(scratch:path "run/best.agent").record.weights))
  end)

  it("gives a value the sign of the side to play, when a side moves twice", function()
    local scratch <close> = support.scratch()
    for _, episode in ipairs(episodes_of(scratch, { game = "tests/support/chain.lua", simulations = 32 })) do
      assert.equal(1, episode.result)
      assert.equal(2, #episode.values)
      assert.is_true(episode.values[1] > 0.8 and episode.values[2] > 0.9)
    end
  end)

  it("values waiting for ever as a draw, for both sides", function()
    local scratch <close> = support.scratch()
    local rules = support.read("tests/support/chain.lua"):gsub("state.run == 2 and state.turn", "state.run == 1 and "
      .. "(state.turn == 'black' and 'white' or 'black')") -- "again" now loses at once
    local game = scratch:write("wait.lua", rules) .. ":max_moves=9"
    for _, episode in ipairs(episodes_of(scratch, { game = game, simulations = 200 })) do
      assert.equal(0, episode.result)
      assert.equal(9, #episode.values)
      for _, value in ipairs(episode.values) do
        assert.is_true(math.abs(value) < 0.1)
      end
    end
  end)

  it("keeps the holder through a decline, and replaces it only when the games are clear", function()
    -- So many pairs of games with 0, 0.5, 1, 1.5 and 2 points.
    local function pairs_of(counts)
      local points = {}
      for i, count in ipairs(counts) do
        for _ = 1, count do
          points[#points + 1] = (i - 1) / 2
        end
      end
      return points
    end
    local even, ahead, behind = pairs_of { 0, 5, 10, 5, 0 }, pairs_of { 0, 4, 10, 6, 0 }, pairs_of { 2, 8, 8, 2, 0 }
    local held = contest.new()
    assert.same({ 11, 12 }, { contest.weigh(held, 11, even), contest.weigh(held, 12, ahead) })
    assert.equal(10, held.holder)
    assert.equal(13, contest.weigh(held, 13, pairs_of { 0, 0, 5, 5, 10 }))
    for generation = 14, 20 do
      assert.equal(13, contest.weigh(held, generation, behind))
    end
    assert.equal(13, contest.weigh(held, 21, ahead))
  end)

  it("#long has a best.agent from before a collapse, also when it is resumed", function()
    local scratch <close> = support.scratch()
    local function sabotaged(name, settings)
      local experiment = golua.alphazero()
      local step = experiment.step
      function experiment.step(state, ctx)
        if ctx.generation >= 12 then
          state.network.weights:mutate(1, ctx.rng, 1)
        end
        return step(state, ctx)
      end
      settings[settings.resume and "resume" or "out"] = scratch:path(name)
      return golua.run(experiment, settings)
    end
    local settings = options.merge(TINY, { game = "tictactoe", games = 60, batch = 32, reuse = 4, averaging = 0.9 })
    local result = sabotaged("straight", options.merge(settings, { generations = 14 }))
    assert.is_true(result.metrics.best_generation < 12 and result.metrics.holder_score < 0.5)
    assert.equal(result.metrics.best_generation, golua.agent(scratch:path "straight/best.agent").generation)
    sabotaged("resumed", options.merge(settings, { generations = 13 }))
    sabotaged("resumed", { resume = true, generations = 14 })
    scratch:assert_same_run("straight", "resumed")
  end)

  it("searches a game in Lua to its true result, from the states that its tree remembers", function()
    local scratch <close> = support.scratch()
    local settings = { game = "tests/support/noughts.lua", games = 2, simulations = 3000, considered = 9, epsilon = 0 }
    for _, episode in ipairs(episodes_of(scratch, settings)) do
      assert.same({ 0, 9 }, { episode.result, #episode.values })
      assert.near(0, episode.values[5], 1e-3)
    end
  end)

  it("mixes later values with the result, and passes over moves that have none", function()
    local lambda = golua.alphazero().settings.targets.shipped.lambda
    assert.same({ 0.25, 0.25, 0.5 }, lambda({ false, 0, 0 }, 1, { settings = { lambda = 0.5 } }))
  end)

  it("goes on from a saved network, in one that is wider and deeper but plays the same", function()
    local scratch <close> = support.scratch()
    local small = run(scratch, "small", {}).champions.best
    local settings = { from = scratch:path "small/best.agent", generations = 1, reuse = 0 }
    local large = run(scratch, "large", options.merge(settings, { model = "resnet:blocks=2,channels=32" }))
    local pos = golua.game(TINY.game)
    pos:play "B2"
    local logits = large.champions.best:rank(pos)
    for move, logit in pairs(small:rank(pos)) do
      assert.near(logit, logits[move], 1e-3)
    end
    raises(function()
      run(scratch, "shrunk", { from = scratch:path "large/best.agent" })
    end, "cannot take over the weights", "imitate")
  end)

  it("imitates another kind of network for its first generations", function()
    local scratch <close> = support.scratch()
    local settings = { game = "go:size=5", from = "champion", imitate = 3, generations = 3, games = 60, reuse = 2 }
    local pupil = run(scratch, "run", settings).champions.best
    assert.is_true(golua.match(pupil, "random", { games = 40 }).wins >= 34)
  end)

  it("refuses what cannot work before it starts, and says why", function()
    local scratch <close> = support.scratch()
    for phrase, settings in pairs {
      ["no policy and value"] = { model = "linear" },
      ["unknown model"] = { model = "resnett" },
      ["inputs"] = { game = "tests/support/nim.lua" },
      ["imitate needs from"] = { imitate = 1, from = "novice" },
      ["from: "] = { game = "tictactoe", from = "expert" },
      ["rival: "] = { game = "tictactoe", rival = "champion" },
      ["unknown monitor"] = { monitors = "diversity", monitor_every = 1 },
    } do
      raises(function()
        run(scratch, "run", settings)
      end, phrase)
      assert.is_false(scratch:has "run/checkpoint")
    end
  end)

  it("names a wrong target, and refuses a damaged replay", function()
    local scratch <close> = support.scratch()
    raises(function()
      run(scratch, "wrong", { targets = function() return { 2 } end })
    end, "targets must give each move a number from -1 to 1", "move 1 2")
    for name, damage in pairs {
      ["is damaged"] = function(bytes) return bytes:sub(1, -3) end,
      ["breaks the rules"] = function(bytes) return bytes:sub(1, 34) .. "\100\0" .. bytes:sub(37) end,
    } do
      local experiment = golua.alphazero()
      local step = experiment.step
      function experiment.step(state, ctx)
        for _, game in ipairs(state.replay.games) do
          game.bytes = damage(game.bytes)
        end
        return step(state, ctx)
      end
      raises(function()
        golua.run(experiment, options.merge(TINY, { out = scratch:path(name), replay_share = 1, variety = 0 }))
      end, name)
    end
  end)
end)
