-- Users' code on several cores: a parallel fitness function, and a study's runs.
local processes = require "tests.support.processes"
local support = require "tests.support"
local says = support.says

local MARK = [[io.open("pid-" .. io.open("/proc/self/stat"):read "n", "w"):close()]]

local function problem(learner, body, parallel)
  return ([[
    local scale, calls = 3, 0
    return golua.%s {
      parallel = %s,
      settings = { population = 12, generations = 4, jitter = 0.5 },
      genome = function(ctx) return golua.reals(5, ctx.rng) end,
      fitness = function(genome, ctx)
        calls = calls + 1
        %s
        return ctx.settings.jitter * (ctx.rng:float() + math.random()) - scale * genome:size()
      end,
      summary = function() return "calls: " .. calls end,
    }]]):format(learner, parallel ~= false, body)
end

describe("a parallel fitness function", function()
  for _, learner in ipairs { "ga", "es", "cma" } do
    local tag = support.long_unless(learner == "es")
    it(tag .. "gives golua." .. learner .. " the same bytes on any threads, with its games counted", function()
      local scratch <close> = support.scratch()
      local play = "golua.match('random', 'random', { game = 'tictactoe', games = 2, seed = 1, threads = 2 })"
      scratch:write("p.lua", problem(learner, play .. MARK))
      scratch:write("jitter.lua", "return function() return math.random() end")
      for threads = 1, 3 do
        scratch:ok(("$G p.lua --seed 1 --jitter jitter.lua --threads %d --out %d"):format(threads, threads))
      end
      scratch:assert_same_run("1", "2")
      scratch:assert_same_run("1", "3")
      says(scratch:read "1/metrics.csv", "\n4,24,")
      processes.assert_ended(scratch, 4 * (1 + 2 + 3))
    end)
  end

  it("keeps nothing, whereas one that does not ask keeps its state", function()
    local scratch <close> = support.scratch()
    scratch:write("p.lua", problem("ga", "genome:set(1, 1e9)"))
    says(scratch:ok("$G p.lua --threads 2 --out a").out, "calls: 0")
    scratch:write("p.lua", problem("ga", "", false))
    says(scratch:ok("$G p.lua --threads 2 --out b").out, "calls: 48")
  end)

  for action, message in pairs {
    ["error 'oops'"] = "fitness failed in generation 3: p.lua:8: oops",
    ["return 'high'"] = "the fitness of member 1 in generation 3",
    ["while true do end"] = "endless loop",
    ["os.execute 'kill -9 $PPID'"] = "fitness failed in generation 3: its process was killed",
    ["ctx:crown(golua.agent 'champion')"] = "a parallel fitness cannot crown",
  } do
    it("fails clearly on " .. action .. ", and the run resumes", function()
      local scratch <close> = support.scratch()
      local body = ("%s if ctx.generation == 3 and io.open 'armed' then %s end"):format(MARK, action)
      scratch:write("p.lua", problem("ga", body))
      local job = "$G p.lua --seed 1 --threads 2 --instruction-limit 1000000 "
      local result = scratch:shell("touch armed && " .. job .. "--out hit")
      assert.equal(1, result.status)
      says(result.err, message)
      processes.assert_ended(scratch, 6)
      scratch:ok("rm armed && $G p.lua --resume hit && " .. job .. "--out calm")
      scratch:assert_same_run("calm", "hit")
    end)
  end

  it("is refused if it depends on its earlier calls", function()
    local scratch <close> = support.scratch()
    for _, noise in ipairs { "local noise", "noise" } do
      scratch:write("noisy.lua", noise .. [[ = golua.rng(1)
        return golua.es { parallel = true, genome = function() return golua.reals(1) end,
          fitness = function() return noise:float() end }]])
      says(scratch:shell("$G noisy.lua --generations 2").err, "depends on its earlier calls")
    end
  end)

  it("is refused with judge", function()
    local golua = require "golua"
    support.raises(function() golua.ga { genome = print, judge = print, parallel = true } end, "judge is called once")
  end)
end)

local TOY = [[
  return golua.experiment {
    settings = { generations = 6, gain = 1 },
    start = function() ]] .. MARK .. [[ end,
    step = function(_, ctx)
      ctx:say "a message"
      local fault = ctx.settings.seed == 2 and ctx.settings.gain == 1 and ctx.generation == 4 and io.open "fault"
      if fault then assert(load(fault:read "a"))() end
      return { x = ctx.settings.gain * ctx.rng:float() }
    end,
  }]]

local STUDY = "$G study toy.lua --vary gain=1,2 --seeds 3 "

local function assert_same_study(scratch, a, b)
  scratch:ok(("diff -r -x report.html -x citation.json %s %s"):format(a, b))
end

describe("a study's runs", function()
  for name, command in pairs {
    ["on one machine"] = STUDY .. "--side-by-side 3",
    ["on three ranks #ranks #long"] = "mpiexec -n 3 " .. STUDY,
  } do
    it("go side by side " .. name .. ", and give what they give in turn", function()
      local scratch <close> = support.scratch()
      scratch:write("toy.lua", TOY)
      local in_turn = scratch:ok(STUDY .. "--side-by-side 1 --json --out a")
      assert.equal(1, processes.count(scratch))
      local together = scratch:ok(command .. " --json --out b")
      assert.same({ in_turn.out, 1 }, { together.out, select(2, together.err:gsub("a message", "")) })
      assert_same_study(scratch, "a", "b")
      processes.assert_ended(scratch, 1 + 6)
    end)

    for fault, outcome in pairs {
      ["error 'oops'"] = { 1, "b/gain=1/seed-2: ", "oops" },
      ["os.execute 'kill -9 $PPID'"] = { 1, "b/gain=1/seed-2: its process was killed" },
      ["io.popen('kill -INT $PPID'):close()"] = { 130, "Interrupted" },
    } do
      it("stop " .. name .. " at " .. fault .. ", and go on from there", function()
        local scratch <close> = support.scratch()
        scratch:write("toy.lua", TOY)
        scratch:write("fault", fault)
        local result = scratch:shell(command .. " --out b")
        assert.equal(outcome[1], result.status)
        says(result.err, table.unpack(outcome, 2))
        processes.assert_ended(scratch, 3)
        scratch:ok("rm fault && " .. command .. " --out b && " .. STUDY .. "--side-by-side 1 --out a")
        if outcome[1] == 130 then -- That run was saved after it had read the fault, so its inputs are not the same.
          scratch:ok "rm {a,b}/gain=1/seed-2/checkpoint"
        end
        assert_same_study(scratch, "a", "b")
      end)
    end
  end

  it("#long stay on rank 0 if the other ranks cannot see the folder #ranks", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    scratch:ok(("mkdir away && cp toy.lua away && mpiexec -n 1 %s : -n 1 -wdir away %s"):format(
      STUDY .. "--out b", STUDY .. "--out b"))
    assert.is_false(scratch:has "away/b")
    scratch:ok(STUDY .. "--out a")
    assert_same_study(scratch, "a", "b")
  end)

  it("end when the study is killed", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    scratch:write("fault", "io.open('ready', 'w'):close() while true do os.execute 'sleep 0.1' end")
    scratch:shell(STUDY .. "--side-by-side 2 --out b & until [ -e ready ]; do sleep 0.05; done; kill -9 $!")
    processes.assert_ended(scratch, 3)
  end)
end)
