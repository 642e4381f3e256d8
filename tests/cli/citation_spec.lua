-- A run that ends by its `stop`, and one that can be cited.
local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

local COUNT = [[
  return require("golua").experiment {
    settings = { seed = 1 },
    start = function() end,
    step = function(_, ctx) return { at = ctx.generation * require "lib.stride" } end,
    stop = function(metrics, ctx) return metrics.at >= %d + ctx.settings.seed end,
  }]]

local function project(goal)
  local scratch = support.scratch()
  scratch:ok "mkdir -p mine/lib"
  scratch:write("mine/lib/stride.lua", "return 1")
  scratch:write("mine/count.lua", COUNT:format(goal))
  return scratch
end

describe("stop", function()
  it("finishes a run, which stays finished until its stop is changed", function()
    local scratch <close> = project(2)
    local out = scratch:ok("$G mine/count.lua --out a").out
    says(out, "Finished generation 3,", "ended by its `stop`")
    assert.is_nil(out:find "resume")
    says(scratch:read "a/report.html", "had finished")
    scratch:ok "$G mine/count.lua --generations 2 --out b && $G mine/count.lua --resume b --generations 100"
    for _, flags in ipairs { "", "--generations 50", "--minutes 1" } do
      says(scratch:ok("$G mine/count.lua --resume b " .. flags).out, "Finished generation 3,")
      scratch:ok "cmp a/checkpoint b/checkpoint && cmp a/run.json b/run.json"
    end
    scratch:write("mine/count.lua", COUNT:format(6))
    says(scratch:ok("$G mine/count.lua --resume b --generations 50").out, "Finished generation 7,")
  end)

  it("gives a study the values at which its runs stopped", function()
    local scratch <close> = project(40)
    for _ = 1, 2 do
      says(scratch:ok("$G study mine/count.lua --seeds 3 --out s").out, "in which it stopped", "42")
      says(scratch:read "s/values.csv", "generations,at,", "baseline,1,41,41,", "baseline,3,43,43,")
    end
  end)

  it("serves a shipped experiment, golua.run and run:step", function()
    local scratch <close> = support.scratch()
    local function at(generation)
      return function(metrics)
        return metrics.generation == generation
      end
    end
    local experiment = golua.td { game = "tictactoe", games = 5, monitor_every = 0, stop = at(2) }
    assert.equal(1, golua.run(experiment, { stop = at(1), out = scratch:path "a" }).generation)
    local run <close> = golua.start(experiment, { out = scratch:path "b" })
    assert.same({ 1, 2 }, { run:step().generation, run:step().generation, (run:step()) })
    assert.same(
      { true, false, scratch:path "b/report.html" },
      { run.result.stopped, run.result.interrupted, run.result.report }
    )
    support.raises(function()
      golua.coevolve { stop = 5 }
    end, "stop", "a function")
  end)
end)

describe("a run's citation", function()
  it("has each command, and copies from which the run repeats", function()
    local scratch <close> = project(50)
    scratch:ok "$G mine/count.lua --generations 2 --out '<a>'"
    scratch:write("mine/lib/stride.lua", "return 2")
    scratch:ok "$G mine/count.lua --resume '<a>' && $G mine/count.lua --resume '<a>' --generations 3 && rm -r mine"
    local cited, commit = json.decode(scratch:read "<a>/citation.json"), require("golua.internal.core").commit
    assert.same({
      {
        generation = 0,
        version = golua.version,
        commit = commit,
        command = "golua mine/count.lua --generations 2 --out '<a>'",
      },
      {
        generation = 2,
        version = golua.version,
        commit = commit,
        command = "golua mine/count.lua --resume '<a>' --generations 3",
      },
    }, cited.commands)
    assert.equal(commit, json.decode(scratch:read "<a>/run.json").commit)
    assert.same({ 3, "lib/stride.lua" }, { #cited.sources, cited.sources[3].path })
    assert.equal("return 2", scratch:read("<a>/" .. cited.sources[3].copy))
    says(scratch:read "<a>/report.html", "--generations 2 --out", "&lt;a&gt;")
    scratch:ok "$G '<a>/sources/mine/count.lua' --generations 2 --out b"
    scratch:ok "head -3 '<a>/metrics.csv' | cmp - b/metrics.csv"
  end)

  it("copies files that settings name, but no data and no variable", function()
    local scratch <close> = support.scratch()
    scratch:write("token.txt", "hush")
    scratch:write("fit.lua", 'io.open("token.txt"):read "a" os.getenv "KEY" return require("golua").fitness.cfs')
    scratch:ok("KEY=hush " .. support.small_job .. "--generations 1 --fitness fit.lua --out a")
    scratch:ok "cmp fit.lua a/sources/fit.lua && cmp $JOB a/sources/coevo_thesis.lua && ! grep -r hush a"
    says(scratch:read "a/citation.json", "token.txt")
  end)

  it("has the script that started the run itself", function()
    local scratch <close> = project(1)
    scratch:write("mine/main.lua", 'golua.run(dofile "mine/count.lua", { out = "a" })')
    scratch:ok "$G mine/main.lua && diff -r mine a/sources/mine"
  end)
end)
