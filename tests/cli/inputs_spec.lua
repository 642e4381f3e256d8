-- A run's inputs: whatever its code reads, and what a change to one of them does.
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

local function experiment(top, step)
  return ([[%s
    return golua.experiment {
      settings = { generations = 2, gain = 1, label = "a" },
      start = function() end,
      step = function(_, ctx) %s return { x = ctx.settings.gain * ctx.generation } end,
    }]]):format(top, step or "")
end

local function changes_of(scratch, run)
  return json.decode(scratch:read(run .. "/run.json")).changes
end

describe("data that an experiment reads", function()
  local AGENT = "golua.match('agent.lua', 'random', { games = 1, game = 'tictactoe', isolate = %s })"
  for way, script in pairs {
    ["io.open"] = experiment "io.open 'data':close()",
    ["io.lines, late"] = experiment("", "if ctx.generation == 2 then io.lines 'data' end"),
    ["io.input"] = experiment "io.input 'data'",
    ["a+"] = experiment "io.open('data', 'a+'):close()",
    ["io.open, after making sure that it is there"] = experiment "io.open('data', 'a'):close() io.lines 'data'",
    ["a program"] = experiment("", "io.popen('cat <data'):close()"),
    ["a module"] = experiment "require 'reader'",
    ["an agent, on a worker"] = experiment("", AGENT:format(false)),
    ["an isolated agent"] = experiment("", AGENT:format(true)),
    ["golua.sgf"] = experiment "golua.sgf.read 'data'",
  } do
    local tag = support.long_unless(way == "io.open")
    it(tag .. "by " .. way .. " is an input", function()
      local scratch <close> = support.scratch()
      scratch:write("e.lua", script)
      scratch:write("reader.lua", "io.open('data', 'rb'):close()")
      scratch:write("agent.lua", "return { move = function() io.lines 'data' return 'resign' end }")
      scratch:write("data", "(;SZ[9])\n")
      scratch:ok "touch -d '1 minute ago' data"
      scratch:ok "$G study e.lua --seeds 1 --vary gain=1 --out s && $G e.lua --out run"
      scratch:write("data", "(;SZ[9])\r\n")
      scratch:ok "touch -d '1 minute ago' data"
      scratch:ok "$G study e.lua --seeds 1 --vary gain=1,2 --out s"

      scratch:write("data", "(;SZ[7])\n")
      local refused = scratch:shell "$G study e.lua --seeds 1 --vary gain=3 --out s"
      assert.equal(2, refused.status)
      says(refused.err, "seed-1 was begun before data changed")
      assert.is_false(scratch:has "s/gain=3")
      says(scratch:ok("$G e.lua --resume run --generations 3").err, "data has changed")
      assert.same({ { input = "data", generation = 3 } }, changes_of(scratch, "run"))
    end)
  end

  it("may be a variable of the environment, or a file that is not there", function()
    local scratch <close> = support.scratch()
    scratch:write("e.lua", experiment "os.getenv 'BONUS' io.open 'extra' pcall(dofile, 'local.lua')")
    local study = "$G study e.lua --out s --seeds "
    scratch:ok(study .. 1)
    says(scratch:shell("BONUS=1 " .. study .. 2).err, "before $BONUS changed")
    says(scratch:shell("echo 1 >extra; " .. study .. 2).err, "before extra changed")
    says(scratch:shell("mv extra local.lua; " .. study .. 2).err, "before local.lua changed")
    scratch:ok("rm local.lua; " .. study .. 2)
  end)

  it("is recorded if it changes while the run goes on", function()
    local scratch <close> = support.scratch()
    scratch:write("data", "1")
    local wait = "if ctx.generation == 2 then io.open('ready', 'w'):close() repeat until io.open 'go' end"
    scratch:write("e.lua", experiment("", wait .. " io.lines 'data'"))
    local edit = "(until [ -e ready ]; do sleep 0.02; done; echo 2 >data; touch go) & "
    says(scratch:shell(edit .. "$G study e.lua --generations 4 --seeds 1 --out s").err, "data changed at generation 2")
    assert.same({ { input = "data", generation = 2 } }, changes_of(scratch, "s/baseline/seed-1"))
  end)

  it("is no input if the run changes it: a log, a cache, or a program's output", function()
    local scratch <close> = support.scratch()
    local step = [[
      if io.open "log" then io.open("log", "a"):write "x" end
      local best = io.open("best"):read "n" or 0 io.open("best", "w"):write(best + 1):close()
      os.getenv "SLURM_JOB_ID"
      if not io.open "cache" then io.open("cache", "w"):write(ctx.rng:float()):close() end
      local name = os.tmpname()
      os.execute(("echo %s | tee said >%s"):format(ctx.rng:float(), name))
      io.lines "said" io.lines(name) os.remove(name)
    ]]
    scratch:write("e.lua", experiment("", step))
    scratch:ok "echo heading >log; echo 0 >best"
    for seeds = 2, 3 do
      local result = scratch:ok((("SLURM_JOB_ID=# $G study e.lua --out s --seeds # --generations #"):gsub("#", seeds)))
      assert.is_nil(result.err:find "changed")
    end
  end)
end)

describe("an edit in the middle of a run", function()
  it("is in its record and its report, and keeps it out of a study even when it has been undone", function()
    local scratch <close> = support.scratch()
    local study = "$G study e.lua --seeds 2 --out s --generations "
    scratch:write("e.lua", experiment "")
    scratch:ok(study .. 2)
    scratch:write("e.lua", experiment("", "ctx.settings.gain = 5"))
    scratch:ok "$G e.lua --resume s/baseline/seed-2"
    assert.is_nil(changes_of(scratch, "s/baseline/seed-2"))
    scratch:ok "$G e.lua --resume s/baseline/seed-1 --generations 4"
    assert.same({ { input = "e.lua", generation = 3 } }, changes_of(scratch, "s/baseline/seed-1"))
    says(scratch:read "s/baseline/seed-1/report.html", "e.lua changed at generation 3")

    scratch:write("e.lua", experiment "")
    local refused = scratch:shell(study .. 4)
    assert.equal(1, refused.status)
    says(refused.err, "s/baseline/seed-1, e.lua changed at generation 3")
    scratch:ok("mv s/baseline/seed-1 aside && " .. study .. 4)
  end)

  it("is recorded for a file that a setting names", function()
    local scratch <close> = support.scratch()
    scratch:write("e.lua", experiment "")
    scratch:write("gain.lua", "return function() return 1 end")
    scratch:ok "$G e.lua --gain gain.lua --out run"
    scratch:write("gain.lua", "return function() return 2 end")
    scratch:ok "$G e.lua --gain gain.lua --resume run --generations 3 && $G e.lua --resume run --generations 4"
    assert.same({ { input = "gain.lua", generation = 3 } }, changes_of(scratch, "run"))
  end)
end)

it("a study keeps the runs of its earlier commands, and holds them to the present one's settings", function()
  local scratch <close> = support.scratch()
  scratch:write("e.lua", experiment "")
  scratch:ok "$G study e.lua --vary gain=1,2 --seeds 2 --out s && $G study e.lua --vary gain=3 --seeds 1 --out s"
  local rows = "gain=3,1,3,0,0,6\ngain=1,1,1,0,0,2\ngain=1,2,1,0,0,2\ngain=2,1,2,0,0,4\ngain=2,2,2,0,0,4\n"
  assert.equal("arm,seed,gain,games,moves,x\n" .. rows, scratch:read "s/values.csv")
  says(scratch:shell("$G study e.lua --vary gain=4 --label b --out s").err, "has label 'a', where this study has 'b'")
  scratch:write("e.lua", experiment "-- edited")
  says(scratch:shell("$G study e.lua --vary gain=4 --out s").err, "a script that has changed")
end)

it("a study does not pool runs that gave one file different options", function()
  local scratch <close> = support.scratch()
  scratch:write("mine.lua", "return { options = { depth = 1 }, move = print }")
  scratch:write("e.lua", (experiment(""):gsub("gain = 1", "gain = 1, foe = { type = 'agent' }")))
  scratch:ok "$G study e.lua --foe mine.lua:depth=2 --seeds 1 --out s"
  scratch:ok "$G study e.lua --foe ./mine.lua:depth=2 --seeds 2 --out s"
  says(scratch:shell("$G study e.lua --foe mine.lua:depth=3 --out s").err, "mine.lua:depth=2', where")
end)

describe("under MPI #ranks", function()
  local AGENT = "return { move = function(_, pos) local all = pos:moves() return all[%s %% #all + 1] end }"
  local MATCH = "$G match mine.lua random --game tictactoe --games 400 --json"

  it("#long a relative path means what it does on rank 0", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", AGENT:format "dofile 'n.lua'")
    scratch:ok "mkdir away && echo 'return 1' >n.lua && echo 'return 2' >away/n.lua"
    local spread = scratch:ok(("mpiexec -n 1 %s : -n 1 -wdir away %s"):format(MATCH, MATCH)).out
    assert.same(json.decode(scratch:ok(MATCH).out).overall, json.decode(spread).overall)
  end)

  it("a rank that reads something else is an error", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", AGENT:format "os.getenv 'N'")
    local result = scratch:shell(("mpiexec -n 1 env N=1 %s : -n 1 env N=2 %s"):format(MATCH, MATCH))
    assert.not_equal(0, result.status)
    says(result.err, "rank 1 and rank 0 do not see the same $N")
  end)

  it("#long so is a rank with another build", function()
    local scratch <close> = support.scratch()
    local result = scratch:shell "cp $G other; echo >>other; mpiexec -n 1 $G match random random : -n 1 ./other"
    assert.not_equal(0, result.status)
    says(result.err, "another build of golua")
  end)
end)

it("a file without an end, or a huge one, is refused at a stated size", function()
  local scratch <close> = support.scratch()
  scratch:ok "ln -s /dev/zero zero.lua && ln -s /dev/zero zero.agent && truncate -s 2G huge.lua huge.agent"
  for command, limit in pairs {
    ["zero.lua"] = "64 MB",
    ["match zero.agent random"] = "64 MB",
    ["solve huge.lua"] = "64 MB",
    ["match huge.agent random"] = "1024 MB",
  } do
    local result = scratch:shell("$G " .. command)
    assert.equal(1, result.status)
    says(result.err, "too large", limit)
  end
end)
