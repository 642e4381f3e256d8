local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"
local raises = support.raises

local walk = golua.experiment {
  settings = { stride = 1, generations = 4 },
  start = function()
    return { at = 0 }
  end,
  step = function(state, ctx)
    state.at = state.at + ctx.settings.stride * ctx.rng:normal() + math.random()
    local row = { at = state.at }
    if ctx.generation >= 3 then
      row.late = 1
    end
    return row
  end,
}

describe("the driver", function()
  it("records the settings, and a row for each generation", function()
    local scratch <close> = support.scratch()
    local result = golua.run(walk, { out = scratch:path "a/b", seed = 5, stride = 0.5, threads = 3 })
    local description = json.decode(scratch:read "a/b/run.json")
    assert.same({ 5, golua.version, 5 }, { description.format, description.version, description.seed })
    assert.same({ 0.5, 3 }, { description.settings.stride, description.settings.threads })
    local rows = scratch:read "a/b/metrics.csv"
    assert.matches("^generation,games,moves,at,late\n1,0,0,[^,]+,\n2,.-\n3,.-\n4,0,0,[^,]+,1\n$", rows)
    assert.same({ 4, false, result.state.at }, { result.generation, result.interrupted, result.metrics.at })
  end)

  it("stops when its minutes are up, with the bytes of a run given that count, and can go on", function()
    local scratch <close> = support.scratch()
    local function assert_like_counted(name, count)
      golua.run(walk, { out = scratch:path(name), seed = 1, generations = count })
      for _, file in ipairs { "/metrics.csv", "/run.json", "/checkpoint" } do
        assert.equal(scratch:read(name .. file), scratch:read("timed" .. file))
      end
    end
    local first = golua.run(walk, { out = scratch:path "timed", seed = 1, minutes = 0 })
    assert.same({ 1, false, true }, { first.generation, first.interrupted, first.report ~= nil })
    assert_like_counted("one", 1)
    local second = golua.run(walk, { resume = scratch:path "timed", minutes = 0.002 })
    assert.is_true(second.generation > 1)
    assert_like_counted("more", second.generation)
    local count = second.generation + 2
    assert.equal(count, golua.run(walk, { resume = scratch:path "timed", minutes = 5, generations = count }).generation)
    assert_like_counted("capped", count)
    assert.equal(count, golua.run(walk, { resume = scratch:path "timed" }).generation)
    raises(function()
      golua.run(walk, { out = scratch:path "bad", minutes = -1 })
    end, "minutes must be a number from 0")
  end)

  it("lifts the default count for minutes, finishes pre-training, and keeps the name for itself", function()
    local scratch <close> = support.scratch()
    local function run(name, settings, given)
      local experiment = golua.experiment {
        settings = settings,
        start = function() end,
        pretrain = function() end,
        step = function(_, ctx)
          assert(ctx.generation ~= 9, "the ninth")
          return { minutes = ctx.settings.minutes }
        end,
      }
      given[scratch:has(name) and "resume" or "out"] = scratch:path(name)
      return golua.run(experiment, given)
    end
    local short = run("short", { pretrain = 3 }, { minutes = 0 })
    assert.same({ 3, 1 }, { short.pretrained, short.generation })
    assert.is_nil(short.metrics.minutes)
    raises(function()
      run("long", { generations = 1 }, { minutes = 5 })
    end, "the ninth")
    assert.equal(2, run("long", { generations = 1 }, {}).generation)
    raises(function()
      run("own", { minutes = 7 }, {})
    end, "a setting cannot be called 'minutes'", "own_minutes")
  end)

  it("trims what came after the checkpoint, and reads metrics that a spreadsheet saved", function()
    local scratch <close> = support.scratch()
    golua.run(walk, { out = scratch:path "straight", seed = 1 })
    golua.run(walk, { out = scratch:path "split", seed = 1, generations = 2 })
    scratch:write("split/metrics.rows", scratch:read "straight/metrics.rows")
    local ahead = scratch:read("straight/metrics.csv"):gsub("\n", "\r\n\r\n")
    scratch:write("split/metrics.csv", "\xef\xbb\xbf" .. ahead)
    scratch:write("split/run.json", "\xef\xbb\xbf" .. scratch:read("split/run.json"):gsub("\n", "\r\n"))
    golua.run(walk, { resume = scratch:path "split", generations = 4 })
    assert.equal(scratch:read "straight/metrics.csv", scratch:read "split/metrics.csv")
    assert.is_false(scratch:has "split/metrics-edited.csv")
  end)

  it("keeps plain values and golua's objects in ctx.state", function()
    local scratch <close> = support.scratch()
    local function fill()
      local state = { 1, 2.0, "\0", [true] = false, [2.5] = math.mininteger, rng = golua.rng(3) }
      state.self, state.novice = state, golua.agent "novice:seed=2"
      state.pos = support.play(golua.game "go:handicap=2", "b A2, b B1, w B2, w C1, w A1")
      state.population = golua.population({ neurons = 30, blueprints = 2 }, state.rng)
      state.network = state.population:agent(1)
      return state
    end
    local kept
    local keeper = golua.experiment {
      start = function(ctx)
        ctx.state.mine = fill()
      end,
      step = function(_, ctx)
        kept = ctx.state.mine
      end,
    }
    golua.run(keeper, { out = scratch:path "run", generations = 0 })
    golua.run(keeper, { resume = scratch:path "run", generations = 1 })
    local function view(s)
      local pos = s.pos
      return { s[1], math.type(s[2]), s[3], s[true], s[2.5], s.self == s, s.rng:float(), tostring(pos), pos:moves(),
        pos:history(), s.novice:move(pos), s.network:rank(pos), s.population:blueprint(2) }
    end
    assert.same(view(fill()), view(kept))
  end)

  it("says what in the state cannot be saved", function()
    local scratch <close> = support.scratch()
    local unsavable = golua.experiment {
      start = function() end,
      step = function(_, ctx)
        ctx.state.cache = { print }
      end,
    }
    raises(function()
      golua.run(unsavable, { out = scratch:path "run" })
    end, "cannot save ctx.state.cache[1]: it is a function")
  end)

  it("refuses to change or damage a run, and leaves it as it was", function()
    local scratch <close> = support.scratch()
    local run = scratch:path "run"
    golua.run(walk, { out = run, seed = 1 })
    local before = scratch:ok("cksum run/*").out
    for cause, settings in pairs {
      ["already holds a run"] = { out = run },
      ["stride is 1 in this run, and cannot become 2"] = { resume = run, stride = 2 },
      ["seed is 1 in this run"] = { resume = run, seed = 2 },
      ["already at generation 4"] = { resume = run, generations = 3 },
      ["give out or resume, not both"] = { resume = run, out = scratch.folder },
      ["holds no run"] = { resume = scratch.folder },
    } do
      raises(function()
        golua.run(walk, settings)
      end, cause)
    end
    raises(function()
      golua.run(golua.coevolve(), { resume = run })
    end, "a run of another experiment")
    assert.equal(before, scratch:ok("cksum run/*").out)
  end)

  it("is not harmed by a resume with the wrong experiment", function()
    local scratch <close> = support.scratch()
    local bare = golua.experiment { start = function() end, step = function() end }
    golua.run(bare, { out = scratch:path "run", generations = 1 })
    -- A run with no settings of its own could be any experiment's, so this fails only for want of its populations.
    raises(function()
      golua.run(golua.coevolve(), { resume = scratch:path "run", generations = 2 })
    end, "no population for black")
    assert.equal(3, golua.run(bare, { resume = scratch:path "run", generations = 3 }).generation)
  end)

  it("gives each call of a part its own random numbers, and a file the same ones as it loads", function()
    local scratch <close> = support.scratch()
    local part = scratch:write("f.lua", "local x = math.random() return function(ctx) return x + ctx.rng:float() end")
    local twice = golua.experiment {
      settings = { f = { type = "function", default = part }, generations = 1, seed = 1 },
      start = function() end,
      step = function(_, ctx)
        return { first = ctx:call "f", second = ctx:call "f" }
      end,
    }
    local drawn = golua.run(twice, { out = scratch:path "a" }).metrics
    assert.not_equal(drawn.first, drawn.second)
    assert.same(drawn, golua.run(twice, { out = scratch:path "b" }).metrics)
  end)

  it("needs a function again on resuming, since it cannot store one", function()
    local scratch <close> = support.scratch()
    golua.run(walk, { out = scratch:path "run", generations = 1, stride = math.abs })
    raises(function()
      golua.run(walk, { resume = scratch:path "run", generations = 2 })
    end, "give stride again")
    assert.equal(2, golua.run(walk, { resume = scratch:path "run", generations = 2, stride = math.abs }).generation)
  end)
end)
