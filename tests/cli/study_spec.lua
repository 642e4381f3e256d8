local core = require "golua.internal.core"
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

-- Its metric is known without running it: gain x generation + seed, and whatever `part` gives.
local TOY = [[
local golua = require "golua"
local runs = 0
return golua.experiment {
  settings = {
    generations = 10,
    gain = 1,
    label = "a",
    part = {
      type = "function",
      default = function()
        return 0
      end,
    },
  },
  start = function() runs = runs + 1 end,
  step = function(_, ctx)
    local marker = ctx.settings.seed == 2 and ctx.generation == 5 and io.open "stop"
    if marker then os.remove "stop" io.popen("kill -INT $PPID"):close() end
    local value = ctx.settings.gain * ctx.generation + ctx.settings.seed
    return { black_x = value, white_x = value + 2, part = ctx:call "part", runs = runs }
  end,
}]]

local function rows_of(result)
  local rows = {}
  for line in result.out:gmatch "[^\n]+" do
    rows[#rows + 1] = json.decode(line)
  end
  return rows
end

describe("golua study", function()
  it("gives each run its minutes, and leaves finished runs as they are", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    local study = "$G study toy.lua --vary minutes=0,5 --generations 12 --seeds 1 --out s --json --metric x"
    for _ = 1, 2 do
      local rows = rows_of(scratch:ok(study))
      assert.same({ 3, 13.5 }, { rows[1].mean, rows[2].mean })
    end
    scratch:ok "$G study toy.lua --minutes 0 --seeds 1 --out t && cp -r t u"
    scratch:ok "$G study toy.lua --minutes 0 --seeds 1 --out t && diff -r -x citation.json t/baseline u/baseline"
    says(scratch:shell("$G study toy.lua --minutes 0 --seeds 1 --out t --window 1-20").err, "comparison needs 20")
    says(scratch:shell("$G study toy.lua --minutes 1 --seeds 2 --out t").err, "the runs in t had --minutes 0")
  end)

  it("gives an interrupted run only the rest of its minutes", function()
    local scratch <close> = support.scratch()
    -- The first generation outlasts the limit of the next command, so the second is the last.
    scratch:write("slow.lua", [[return golua.experiment { start = function() end, step = function(_, ctx)
      if ctx.generation == 1 then io.popen("sleep 0.7; kill -INT $PPID"):close() end end }]])
    assert.equal(130, scratch:shell("$G slow.lua --minutes 1 --seed 1 --out s/baseline/seed-1").status)
    scratch:ok "$G study slow.lua --minutes 0.01 --seeds 1 --out s"
    assert.equal(2, json.decode(scratch:read "s/baseline/seed-1/run.json").settings.generations)
  end)

  it("compares experiments, each with its own modules and the settings that it has", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir one two"
    for folder, bonus in pairs { one = 10, two = 20 } do
      scratch:write(folder .. "/bonus.lua", "return " .. bonus)
    end
    scratch:write("one/toy.lua", (TOY:gsub("value %+ 2", "value + require 'bonus'")))
    scratch:write("two/flat.lua", [[
      local bonus = require "bonus"
      return require("golua").experiment { start = function() end, step = function() return { x = bonus } end }]])
    local study = "$G study two/flat.lua one/toy.lua --vary gain=1,3 --label b --generations 4 --seeds 2 --out s --json"
    for _ = 1, 2 do
      local result, means = scratch:ok(study), {}
      says(result.err, "--gain applies only to toy", "--label applies only to toy")
      for _, row in ipairs(rows_of(result)) do
        means[row.arm] = row.mean
      end
      assert.same({ flat = 20, ["toy,gain=1"] = 10.5, ["toy,gain=3"] = 18.5 }, means)
    end
    says(scratch:read "s/values.csv", "arm,seed,gain,", "\nflat,2,,")
    says(scratch:shell("$G study one/toy.lua one/toy.lua --out t").err, "two of the experiments are called toy")
    says(scratch:shell("$G study one/toy.lua two/flat.lua --out t --gainn 1").err, "did you mean --gain?")
  end)

  it("refuses to compare learners on different games, or against different rivals", function()
    local scratch <close> = support.scratch()
    local study = "$G study experiments/td.lua experiments/alphazero.lua --out s"
    says(scratch:shell(study).err, "td has the game othello, and alphazero has go; give --game")
    says(scratch:shell(study .. " --game othello").err, "give --rival")
    assert.is_false(scratch:has "s")
  end)

  it("runs a grid over seeds, and compares the arms seed by seed", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    local study = "$G study toy.lua --vary gain=1,3 --vary 'label=a,(=b,c)' --seeds 3 --out s "
    says(
      scratch:ok(study).out,
      "x, the last tenth of each run:",
      "gain=3,label=a",
      "+20.00\n",
      "values.csv"
    )
    local rows = rows_of(scratch:ok(study .. "--json --metric x --metric runs --window 1-4"))
    assert.same(
      { 8, "gain=1,label==b,c", 5.5, 3, 1 },
      { #rows, rows[2].arm, rows[1].mean, rows[1].count, rows[8].mean }
    )
    assert.near(5.5 + 4.302652730 / math.sqrt(3), rows[1].interval[2], 1e-8)
    assert.same({ count = 3, mean = 5, deviation = 0 }, rows[3].difference)
    says(
      scratch:read "s/values.csv",
      "arm,seed,gain,label,black_x,games,moves,part,runs,white_x,x\n",
      [[",2,3,"'=b,c",9.5,0,0,0,1,11.5,10.5]]
    )
    rows = rows_of(scratch:ok(study .. "--json --metric black_x --window 9-10 --since 1"))
    assert.same({ 8.5, 25.5 }, { rows[1].mean, rows[4].mean })
    says(scratch:read "s/report.html", "gain=3,label=a", "over its seeds")
  end)

  it("#long takes files as values, one change at a time, and goes on where it stopped", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    scratch:ok "mkdir sub && echo 'return function() return 1 end' >one.lua && sed s/1/2/ one.lua >sub/one.lua"
    local study =
      "$G study toy.lua --each --vary part=one.lua,sub/one.lua --vary gain=1,2 --seeds 2 --json --metric part --out "
    scratch:write("stop", "")
    local stopped = scratch:shell(study .. "split")
    assert.equal(130, stopped.status)
    says(stopped.err, "The same command goes on")
    local rows = rows_of(scratch:ok(study .. "split"))
    assert.same(
      { "baseline", "part=sub/one.lua", "gain=2", 1 },
      { rows[1].arm, rows[2].arm, rows[3].arm, rows[2].difference.mean }
    )
    scratch:ok(study .. "whole")
    -- The column `runs` is left out: it counts starts, and the interrupt may have stopped this run too.
    local columns = "cut -d, -f1-5,7 %s/gain=2/seed-2/metrics.csv"
    assert.equal(scratch:ok(columns:format "whole").out, scratch:ok(columns:format "split").out)
    assert.equal(3, rows_of(scratch:ok(study .. "split --seeds 3 --generations 12"))[1].count)
    says(
      scratch:shell(study .. "split --generations 12 --label b").err,
      "split/baseline/seed-1",
      "where this study has 'b'"
    )
  end)

  it("never pools runs that were made differently, nor replaces the user's work", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    scratch:write("mine.lua", "return function() return 1 end")
    local study = "$G study toy.lua --part mine.lua --out s --seeds "
    scratch:ok(study .. "2 --gain 2 --vary label=a,b")
    says(scratch:shell(study .. "3 --vary label=a,b,c").err, "has gain 2, where this study has 1")
    scratch:ok(study .. "1 --gain 2 --vary label=b")
    assert.same({ 1, 2 }, json.decode(scratch:read "s/study.json").seeds)
    says(scratch:read "s/report.html", "label=a")
    scratch:write("s/values.csv", "my own")
    says(scratch:shell(study .. "2 --gain 2 --vary label=a,b").err, "values.csv is not as this study left it")
    scratch:write("mine.lua", "return function() return 2 end")
    says(scratch:shell(study .. "3 --gain 2 --vary label=a,b").err, "another part than mine.lua is now")
    scratch:write("toy.lua", TOY .. " ")
    says(scratch:shell(study .. "3 --gain 2 --vary label=a,b").err, "a script that has changed")
    assert.is_false(scratch:has "s/label=a/seed-3")
  end)

  it("#long compares what all arms have, by a monitor's last value if need be", function()
    local scratch <close> = support.scratch()
    local study =
      "$G study %s/experiments/evolve_fixed.lua --size 4 --neurons 50 --blueprints 4 --generations 3 --seeds 1 "
    says(
      scratch:ok(study:format(support.word(support.root)) .. "--vary colour=black,both --out s").out,
      "black_novice_score, the"
    )
    says(scratch:read "s/colour=black/seed-1/report.html", "Openings", "against novice:seed=1")
  end)

  it("#long refuses a mistake in any arm before it runs one", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    for flags, message in pairs {
      ["--vary gian=1,2"] = "did you mean 'gain'",
      ["--vary gain=1,x"] = "gain=x: gain must be a number",
      ["--vary gain=1,1"] = "one twice",
      ["--vary gain"] = "SETTING=A,B",
      ["--vary seed=1,2"] = "cannot be varied",
      ["--vary gain=1,2 --gain 3"] = "cannot be given again",
      ["--window 5-20"] = "has 10 generations, and the comparison needs 20",
      ["--window 9-2"] = "such as 501-1000",
    } do
      local result = scratch:shell("$G study toy.lua --out s " .. flags)
      assert.equal(2, result.status, flags)
      says(result.err, message)
    end
    assert.is_false(scratch:has "s")
    says(scratch:ok("$G study toy.lua --help").out, "--vary")
    says(scratch:shell("$G study toy.lua --out s --metric y").err, "unknown metric")
  end)
end)

describe("every shipped experiment", function()
  local SMALL = " --neurons 80 --blueprints 6 --monitor-every 2 --monitor-games 2 --test-players 2 --test-pool 2 "
  local FLAGS = {
    ["alphazero.lua"] = " --game go:size=4 --model resnet:channels=16 --games 4 --rival-games 2 --monitor-games 2 ",
    ["anneal_kolibrat.lua"] = " --population 4 --games 2 --depth 1 --monitor-games 2 ",
    ["coevo_kolibrat.lua"] = SMALL,
    ["coevo_model.lua"] = " --game othello:size=4 --population 6 --monitor-every 2 --rival-games 2 ",
    ["td.lua"] = " --game othello:size=4 --games 20 --monitor-every 2 --rival-games 2 ",
    ["coevo_shared.lua"] = " --size 5 --population 6 --pretrain 1 --monitor-every 2 --monitor-games 2 ",
    ["multiagent_ga.lua"] = " --size 5 --games 6 --population 5 ",
    ["expert.lua"] = " --game go:size=4 --model resnet:channels=16 --games 4 --batch 32 ",
    ["evolve_fixed.lua"] = SMALL .. "--size 5 ",
  }
  local GO = SMALL .. "--size 5 --pretrain 1 --gnugo-level 0 --gnugo-games 1 "

  local function assert_repeatable(name, flags)
    local scratch <close> = support.scratch()
    local job = "$G " .. support.word(support.root .. "/experiments/" .. name)
    scratch:ok(job .. flags .. "--seed 5 --generations 4 --threads 1 --out one")
    scratch:ok(job .. flags .. "--seed 5 --generations 2 --threads 3 --out two")
    scratch:ok(job .. " --resume two --generations 4 --threads 2")
    for _, file in ipairs { "metrics.csv", "champions" } do
      assert(
        scratch:read("one/" .. file) == scratch:read("two/" .. file),
        ("%s differs: %s%s"):format(file, name, flags)
      )
    end
    says(scratch:read "two/report.html", "The champions of generation 4", "Over the generations")
  end

  it("#long gives the same bytes on any threads and across a resume", function()
    for _, name in ipairs(core.list_folder "experiments") do
      assert_repeatable(name, FLAGS[name] or GO)
    end
  end)

  it("#long does so with every scheme", function()
    for _, flags in ipairs {
      "--sampling random --selection rank",
      "--sampling bipartite --selection tournament",
      "--sampling tournament --selection roulette --fitness pareto",
      "--sampling shared --fitness phantom",
      "--sampling hall_of_fame --selection esp",
    } do
      assert_repeatable("coevo_thesis.lua", ("%s--sample 4 %s "):format(GO, flags))
    end
  end)
end)

describe("golua monitor and golua report", function()
  it("#long add to a finished run, and run no file that it merely names", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", "io.open('ran', 'w'):close()\n" .. support.read "scripts/golua/games/hex.lua")
    scratch:write("age.lua", "return function(ctx) return { age = ctx.champions.black.generation } end")
    local job = "$G $JOB --neurons 50 --blueprints 4 --pretrain 0 --generations 4 --monitor-every 0 "
    scratch:ok(job .. "--game mine.lua:size=3 --out r")
    scratch:ok "rm ran; $G report r/"
    says(scratch:read "r/report.html", "as --game")
    says(scratch:shell("$G monitor r").err, "to run that file")
    assert.is_false(scratch:has "ran")
    local monitor = "$G monitor r --game mine.lua:size=3 --monitor-every 2 "
    scratch:ok(monitor .. "--monitors none --monitor age.lua --window 2-9")
    assert.equal("generation,age\n2,2\n4,4\n", scratch:read "r/monitors.csv")
    says(scratch:ok(monitor .. "--monitors judge --judge greedy").out, "black_greedy_wins")
    says(scratch:read "r/monitors.csv", "generation,age,black_greedy_score", "\n1,,", "\n4,4,")
    says(scratch:ok(monitor .. "--monitors judge --judge ucb:playouts=5").out, "black_ucb_wins,judge=ucb:playouts=5")
    says(scratch:read "r/report.html", "Score against greedy", "Champion against champion")
    says(scratch:shell("$G report nowhere").err, "nowhere is no run's or study's folder")
  end)
end)
