local golua = require "golua"
local counter = require "golua.play.arena.counter"
local support = require "tests.support"

local function play(count, agent)
  return golua.arena { game = "tictactoe", black = agent or "random", white = "random", pairs = support.times(count) }
end

local function last_metrics(experiment)
  local scratch <close> = support.scratch()
  return golua.run(experiment, { out = scratch:path "run", generations = 2, seed = 1 }).metrics
end

local function stepping(step)
  return golua.experiment { start = function() end, step = step }
end

local function coevolution(parts)
  parts.game, parts.neurons, parts.blueprints, parts.pretrain = "tictactoe", 60, 4, 0
  parts.monitors, parts.monitor_every = "judge", 1
  return golua.coevolve(parts)
end

describe("a run's games and moves", function()
  it("include those of a judge", function()
    local metrics = last_metrics(golua.ga {
      settings = { population = 4 },
      genome = function(ctx)
        return golua.bits(4, ctx.rng)
      end,
      judge = function()
        play(3)
        return { 1, 2, 3, 4 }
      end,
    })
    assert.same({ 3, play(3):totals().moves }, { metrics.games, metrics.moves })
  end)

  it("include a step's matches and tournaments", function()
    local metrics = last_metrics(stepping(function()
      golua.match("random", "random", { game = "tictactoe", games = 10 })
      golua.tournament({ "random", "average" }, { game = "tictactoe", games = 4 })
    end))
    assert.equal(14, metrics.games)
  end)

  it("are the step's own counts, if it gives any", function()
    local metrics = last_metrics(stepping(function()
      play(3)
      return { games = 7, moves = 8 }
    end))
    assert.same({ 7, 8 }, { metrics.games, metrics.moves })
  end)

  it("leave out the games that an agent plays to choose its move", function()
    local metrics = last_metrics(stepping(function()
      play(2, function(pos)
        play(1)
        return pos:candidates()[1]
      end)
    end))
    assert.equal(2, metrics.games)
  end)

  it("include a part's games in a shipped experiment, and no monitor's", function()
    local metrics = last_metrics(coevolution {
      fitness = function()
        play(5)
        return { 1, 2, 3, 4 }
      end,
      monitor = function()
        return { played = #play(100) }
      end,
    })
    assert.same({ 4 * 4 + 2 * 5, 100 }, { metrics.games, metrics.played })
  end)

  it("include only the games that a sequential test used", function()
    local metrics = last_metrics(stepping(function()
      local given = { game = "tictactoe", games = 1000, opening = 0, threads = 8, sprt = "0,200" }
      return { used = golua.match("alphabeta", "random", given).games }
    end))
    assert.equal(metrics.used, metrics.games)
  end)

  it("leave out the end of a batch that was not used", function()
    local metrics = last_metrics(stepping(function()
      counter.keep_only(play(9), 3)
    end))
    assert.same({ 3, play(3):totals().moves }, { metrics.games, metrics.moves })
  end)
end)
