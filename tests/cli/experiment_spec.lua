local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

local SMALL = support.small_job

local STATEFUL = [[
local golua = require "golua"
return function(results, ctx)
  local memory = ctx.state[ctx.colour] or { rng = ctx.rng:branch "kept" }
  ctx.state[ctx.colour] = memory
  local values = golua.fitness.cfs(results)
  for i in ipairs(values) do
    memory["row" .. i] = (memory["row" .. i] or 0) + values[i] + math.random() + memory.rng:float()
  end
  local sum, i = 0, 0
  for key, value in pairs(memory) do
    if key ~= "rng" then
      i, sum = i + 1, sum / 3 + value
      values[i] = sum
    end
  end
  return values
end
]]

describe("the main job", function()
  it("reports progress in plain lines, then what it found and where", function()
    local scratch <close> = support.scratch()
    local result = scratch:ok(SMALL .. "--generations 3 --out run")
    says(result.err, "pre-training 2/2", "generation 3/3", "vs novice: B ")
    assert.is_nil(result.err:find "[\r\27]")
    says(result.out, "Finished generation 3", "against novice", "The files are in run:", "best-black.agent")
  end)

  it("#long finishes when --minutes runs out, and shows the time left", function()
    local scratch <close> = support.scratch()
    says(scratch:ok("$G $JOB --help").out, "--minutes N")
    local job = SMALL .. "--seed 1 "
    local out = scratch:ok(("script -qec %s /dev/null"):format(support.word(job .. "--minutes 0.01 --out a"))).out
    says(out, " left", "took ", "against novice", "To go further:", "--resume a --minutes 0.01")
    scratch:ok(("%s --generations %s --out b"):format(job, out:match "Finished generation (%d+)"))
    scratch:assert_same_run("a", "b")
    scratch:ok "cmp a/run.json b/run.json && test -f a/report.html"
  end)

  it("#long draws a bar on a terminal", function()
    local scratch <close> = support.scratch()
    says(scratch:ok(("script -qec %s /dev/null"):format(support.word(SMALL .. "--generations 3"))).out, "3/3 [####")
  end)

  it("#long trains a network to the same bytes with the portable kernel", function()
    local scratch <close> = support.scratch()
    local job = "$G experiments/alphazero.lua --seed 7 --game go:size=5 --model resnet:blocks=1 --games 3 --batch 32"
      .. " --generations 3 --monitor-every 0 --out "
    scratch:ok(job .. "fastest")
    scratch:ok("GOLUA_KERNEL=scalar " .. job .. "scalar")
    scratch:assert_same_run("fastest", "scalar")
  end)

  for fitness, tag in pairs { cfsa_score = "", ["mine.lua"] = "#long " } do
    it(tag .. "gives the same bytes with any threads or kernel, and across a resume, with " .. fitness, function()
      local scratch <close> = support.scratch()
      scratch:write("mine.lua", STATEFUL)
      local job = ("%s --seed 7 --fitness %s --generations "):format(SMALL, fitness)
      scratch:ok(job .. "4 --threads 1 --out one")
      scratch:ok(job .. "4 --threads 2 --out two")
      scratch:ok(job .. "4 --threads 7 --out seven")
      scratch:ok("GOLUA_KERNEL=scalar " .. job .. "4 --out scalar")
      scratch:ok(job .. "2 --out split")
      scratch:ok "mkdir -p elsewhere && cd elsewhere && $G $JOB --resume $OLDPWD/split --generations 4 --threads 3"
      for _, other in ipairs { "two", "seven", "scalar", "split" } do
        scratch:assert_same_run("one", other)
      end
    end)
  end

  it("#long yields a finished run's champions again, and each earlier one", function()
    local scratch <close> = support.scratch()
    scratch:ok(SMALL .. "--seed 1 --generations 4 --out a && cp -r a b && rm b/*.agent b/run.json")
    says(scratch:ok("$G $JOB --resume b").out, "Finished generation 4")
    scratch:assert_same_run("a", "b")
    scratch:ok(SMALL .. "--seed 1 --generations 2 --out c")
    scratch:ok [[$G -e 'golua.agent("a/best-white.agent:generation=2"):save "old.agent"']]
    scratch:ok "cmp old.agent c/best-white.agent"
  end)

  it("#long gives runs begun together their own seeds and folders", function()
    local scratch <close> = support.scratch()
    local folders = scratch:ok(("for i in 1 2; do %s --generations 1 >&2 & done; wait; ls runs"):format(SMALL)).out
    local a, b = folders:match "^(coevo_thesis%S+)\n(%S+)\n$"
    local function seed(folder)
      return assert(json.decode(scratch:read("runs/" .. folder .. "/run.json")).seed)
    end
    assert.not_equal(seed(a), seed(b))
  end)

  for fault, case in pairs {
    ["Ctrl-C"] = { "io.popen('kill -INT $PPID'):close()", 130, "saved after generation 5" },
    ["Ctrl-C in an endless loop"] = { "io.popen 'kill -INT $PPID' while true do end", 130 },
    ["kill -9"] = { "os.execute 'kill -9 $PPID'", 137 },
    ["an error"] = { "error 'oops'", 1, "mutation failed in generation 5, for black: rate.lua:5: oops" },
    ["a full disk"] = { "os.execute 'ln -s /dev/full hit/checkpoint.tmp'", 1, "hit/checkpoint: No space left" },
  } do
    it(support.long_unless(fault == "kill -9") .. "loses nothing to " .. fault, function()
      local scratch <close> = support.scratch()
      local job = SMALL .. "--seed 1 --generations 8 --mutation rate.lua --out "
      scratch:write("rate.lua", support.saboteur(case[1]))
      local result = scratch:shell(job .. "hit; exit $?")
      assert.equal(case[2], result.status)
      says(result.err, case[3] or "")
      local resume = case[2] == 137 and "$G $JOB --resume hit" or result.err:match "To resume:\n  ([^\n]+)"
      scratch:ok(resume .. " && " .. job .. "calm")
      scratch:assert_same_run("calm", "hit")
    end)
  end

  it("#long resumes after kills at arbitrary moments, and files cut short by a size limit", function()
    local scratch <close> = support.scratch()
    scratch:ok(SMALL .. "--seed 1 --generations 60 --out calm; " .. SMALL .. "--seed 1 --generations 0 --out hit")
    local resume = "$G $JOB --resume hit --generations 60"
    local result = scratch:shell("ulimit -f 500; " .. resume)
    assert.equal(1, result.status)
    says(result.err, "cannot write hit/champions: File too large")
    scratch:ok(("for t in 1 2 3 5 8; do timeout -s KILL 0.0$t %s; done; %s"):format(resume, resume))
    scratch:assert_same_run("calm", "hit")
  end)

  it("#long lets one process at a time write a run", function()
    local scratch <close> = support.scratch()
    local intrude = [[os.execute "$G $JOB --resume run 2>second; $G $JOB --out run 2>third"]]
    scratch:write("rate.lua", support.saboteur(intrude))
    scratch:ok(SMALL .. "--generations 5 --mutation rate.lua --out run")
    says(scratch:read "second", "run is in use by another golua")
    says(scratch:read "third", "run is in use by another golua")
  end)

  it("#long reports a changed script, and never runs a changed file unasked", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", STATEFUL)
    scratch:ok("cp $JOB job.lua; JOB=job.lua; " .. SMALL .. "--generations 1 --fitness mine.lua --out run")
    assert.is_nil(scratch:ok("sed -i 's/$/\\r/' job.lua mine.lua; $G job.lua --resume run").err:find "changed")
    says(scratch:ok("echo '-- more' >>job.lua; $G job.lua --resume run").err, "the script has changed")
    scratch:write("mine.lua", "io.open('ran', 'w'):close()\n" .. STATEFUL)
    says(scratch:shell("$G job.lua --resume run").err, "mine.lua, has changed", "give fitness again")
    assert.is_false(scratch:has "ran")
    says(scratch:ok("$G job.lua --resume run --fitness mine.lua").err, "warning: mine.lua has changed")
  end)

  it("#long finds a script's files beside it, and an opponent's again from anywhere", function()
    local scratch <close> = support.scratch()
    scratch:ok(SMALL .. "--generations 2 --out old; mkdir sub; cp old/best-black.agent sub/foe.agent")
    scratch:write("sub/job.lua", "return golua.coevolve { pretrain_opponent = 'foe.agent:spare_eyes=true' }")
    scratch:ok("JOB=sub/job.lua; " .. SMALL .. "--generations 1 --out run; cd run; $G $OLDPWD/$JOB --resume .")
    says(scratch:shell("cp old/best-white.agent sub/foe.agent; $G sub/job.lua --resume run").err, "has changed")
    says(scratch:shell("$G sub/job.lua --size 7").err, "made for 9x9 cannot play on 7x7")
    local damage = "printf XXXX | dd of=old/champions bs=1 seek=999 conv=notrunc; "
    says(scratch:ok(damage .. "$G $JOB --resume old").err, "warning: old/champions is damaged")
  end)

  it("#long saves on Ctrl-C when a script runs it, too", function()
    local scratch <close> = support.scratch()
    scratch:write("rate.lua", support.saboteur "io.popen('kill -INT $PPID'):close()")
    local settings = "{ out = 'run', blueprints = 5, pretrain = 0, mutation = 'rate.lua' }"
    local result = scratch:shell(('$G -e "golua.run(golua.coevolve(), %s) print(1)"'):format(settings))
    assert.same({ 130, "" }, { result.status, result.out })
    says(result.err, "saved run")
    says(scratch:shell("$G $JOB --resume run --generations 4").err, "already at generation 5")
  end)

  it("#long names a damaged or newer file", function()
    local scratch <close> = support.scratch()
    scratch:ok(SMALL .. "--generations 3 --out sound")
    for damage, cause in pairs {
      ["truncate -s -1 checkpoint"] = "run/checkpoint is damaged",
      ["printf XXXX | dd of=checkpoint bs=1 seek=999 conv=notrunc"] = "its checksum does not match",
      ["sed -i '1s/checkpoint 5/checkpoint 9/' checkpoint"] = "run/checkpoint is in format 9, which is newer",
      ["cp best-black.agent checkpoint"] = "is a golua agent file, not a golua checkpoint file",
      ["sed -i '/format/s/5/9/' run.json"] = "run/run.json is in format 9",
      ["truncate -s 30 run.json"] = "run/run.json is damaged",
      ["sed -i 2d metrics.rows"] = "run/metrics.rows is damaged",
      ["truncate -s -25 metrics.rows"] = "run/metrics.rows is damaged",
      ["truncate -s -1 champions"] = "run/champions is damaged",
    } do
      local result = scratch:shell(("rm -rf run; cp -r sound run; (cd run; %s); $G $JOB --resume run"):format(damage))
      assert.equal(1, result.status)
      says(result.err, cause)
    end
  end)

  it("refuses wrong usage before it makes a folder", function()
    local scratch <close> = support.scratch()
    for flags, cause in pairs {
      ["--generatons 5"] = "unknown flag --generatons; did you mean --generations?",
      ["-seed 5"] = "did you mean --seed?",
      ["--size 26"] = "size must be a whole number from 2 to 25, not '26'",
      ["--threads=0"] = "threads must be a whole number from 1",
      ["--mutation -0.5"] = "mutation must be a number from 0 to 1",
      ["--seed"] = "--seed needs a value",
      ["--memory=perhaps"] = "memory must be true or false",
      ["extra"] = "unexpected argument 'extra'",
    } do
      local result = scratch:shell("$G $JOB " .. flags)
      assert.equal(2, result.status)
      says(result.err, cause)
    end
    says(scratch:shell("GOLUA_KERNEL=fast $G $JOB").err, "GOLUA_KERNEL is 'fast'", "scalar")
    assert.is_false(scratch:has "runs")
  end)

  it("lists every setting as a flag, and takes switches in each form", function()
    local scratch <close> = support.scratch()
    local help = scratch:ok("$G $JOB --help").out
    scratch:ok(SMALL .. "--generations 0 --no-memory --carry-over OFF --spare-eyes --out run")
    local settings = json.decode(scratch:read "run/run.json").settings
    assert.same({ false, false, true }, { settings.memory, settings.carry_over, settings.spare_eyes })
    for name in pairs(settings) do
      says(help, "--" .. name:gsub("_", "-") .. " ")
    end
    says(help, "(default: 2000)", "cycle)")
  end)
end)
