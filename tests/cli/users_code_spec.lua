local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

-- The start of a user's file. It leaves `noise`, which depends on numbers drawn as it loads and in its modules, and
-- `late()`, which requires another module when it is first called. The seed chooses the order of all that.
local function preamble(scratch, rng, name)
  local draws = ("math.random(1000) + "):rep(rng:int(1, 3))
  scratch:write(name .. "_inner.lua", "return " .. draws .. "0")
  scratch:write(name .. "_outer.lua", ("return %s require %q + math.random(1000)"):format(draws, name .. "_inner"))
  scratch:write(name .. "_late.lua", "return " .. draws .. "0")
  local terms = { "math.random(1000)", "require '" .. name .. "_outer'", "require '" .. name .. "_inner'" }
  local ordered = {}
  for i, term in ipairs(rng:sample(#terms)) do
    ordered[i] = terms[term]
  end
  local text = "local noise = %s\nlocal function late() return (require %q) end\n"
  return text:format(table.concat(ordered, " + "), name .. "_late")
end

local FILES = {
  agent = [[return { move = function(_, pos)
    local moves = pos:candidates()
    return moves[(noise + math.random(2) + (pos:move_count() > 3 and late() or 0)) % #moves + 1]
  end }]],
  evaluation = "return function(pos) return (pos:hash() ~ noise ~ late()) % 100 end",
  prior = [[return function(pos)
    local values = {}
    for i, move in ipairs(pos:moves()) do values[move] = (i * noise + late()) % 17 end
    return values
  end]],
  game = ([[local game = dofile %q
    function game.start() return { heap = 9 + noise %% 7, turn = "black" } end
    function game.play(_, state, move)
      state.heap = math.max(0, state.heap - (move == "one" and 1 or 2 + (noise + late()) %% 2))
      state.turn = state.turn == "black" and "white" or "black"
    end
    return game]]):format(support.root .. "/tests/support/nim.lua"),
  fitness = "return function(ctx) return noise + math.random(1000) + (ctx.generation >= 2 and late() or 0) end",
  adviser = [[return function(pos)
    local advice = {}
    for i, move in ipairs(pos:moves()) do advice[move] = (i * noise + late()) % 17 end
    advice.pass = nil
    return advice
  end]],
  script = [[
    local function digest(black, game, ctx)
      local pairs, sum = { { 1, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 } }, 0
      local games = golua.arena {
        black = black, white = "random", game = game, pairs = pairs, seed = ctx.rng, threads = ctx.settings.threads }
      for i = 1, #games do
        sum = sum + golua.rng(table.concat(games:get(i).moves)):int(0, 999999)
      end
      return sum
    end
    return golua.experiment {
      settings = { fitness = { type = "function", default = "fitness.lua" } },
      start = function() end,
      step = function(_, ctx)
        return {
          script = noise + (ctx.generation >= 2 and late() or 0) + math.random(1000),
          fitness = ctx:call "fitness",
          agent = digest("agent.lua", "go:size=4", ctx),
          evaluation = digest("alphabeta:depth=1,evaluate=evaluation.lua", "tictactoe", ctx),
          prior = digest("mcts:playouts=5,prior=prior.lua", "tictactoe", ctx),
          game = digest("random", "game.lua", ctx),
        }
      end,
    }]],
}

describe("every kind of user's file, with random numbers drawn as it and its modules load,", function()
  for seed = 1, 2 do
    it("#long gives the same run again, on any threads and after a resume: seed " .. seed, function()
      local scratch <close> = support.scratch()
      local rng = golua.rng(seed)
      scratch:ok "mkdir code"
      for name, text in pairs(FILES) do
        local start = preamble(scratch, rng, "code/" .. name):gsub("code/", "")
        scratch:write("code/" .. name .. ".lua", start .. text)
      end
      local record = "(;SZ[5]RE[B+1];B[cc];W[bb];B[dd];W[bd];B[%s])"
      scratch:write("games.sgf", record:rep(4):format("aa", "ab", "ba", "ee"))
      for name, command in pairs {
        script = "$G code/script.lua",
        adviser = "$G experiments/multiagent_ga.lua --advisers code/adviser.lua --records games.sgf --size 5",
      } do
        scratch:ok((([[
          RUN --seed 1 --generations 4 --threads 1 --out NAME-one
          RUN --seed 1 --generations 4 --threads 1 --out NAME-again
          RUN --seed 1 --generations 4 --threads 3 --out NAME-three
          RUN --seed 1 --generations 2 --threads 2 --out NAME-resumed
          RUN --generations 4 --resume NAME-resumed]]):gsub("%u+", { RUN = command, NAME = name })))
        for _, other in ipairs { "again", "three", "resumed" } do
          scratch:assert_same_run(name .. "-one", name .. "-" .. other)
        end
      end
      scratch:ok "$G study code/script.lua --seed 0 --seeds 2 --generations 4 --out study"
      assert.equal(scratch:read "script-one/metrics.csv", scratch:ok("cat study/*/seed-1/metrics.csv").out)
    end)
  end

  it("gives the same moves for a seed under gtp and play", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", preamble(scratch, golua.rng(1), "mine") .. FILES.agent)
    for _, command in ipairs {
      "yes 'genmove b' | head -n 12 | $G gtp mine.lua --seed %d",
      "printf 'A1\\nB1\\nC1\\nD1\\npass\\npass\\n' | $G play mine.lua --seed %d | grep -v sgf",
    } do
      local first = scratch:shell(command:format(1)).out
      assert.equal(first, scratch:shell(command:format(1)).out)
      assert.not_equal(first, scratch:shell(command:format(2)).out)
    end
  end)
end)

describe("a run's files", function()
  local HILL = [[
    %s
    return golua.ga {
      settings = { population = 4, generations = 2 },
      genome = function(ctx) return golua.bits(4, ctx.rng) end,
      fitness = function(genome, ctx) %s return genome:get(1) end,
    }]]
  local MATCH = "golua.match('agent.lua', 'random', { games = 1, game = 'tictactoe' })"
  local WAYS = {
    ["a module"] = HILL:format("require 'target'", ""),
    ["a module's module"] = HILL:format("require 'middle'", ""),
    ["dofile"] = HILL:format("dofile 'target.lua'", ""),
    ["a late require"] = HILL:format("", "if ctx.generation == 2 then require 'target' end"),
    ["an agent's module, on a worker"] = HILL:format("", MATCH),
  }
  for way, script in pairs(WAYS) do
    local tag = support.long_unless(way == "a module")
    it(tag .. "include one that comes by " .. way, function()
      local scratch <close> = support.scratch()
      scratch:write("hill.lua", script)
      scratch:write("middle.lua", "return require 'target'")
      scratch:write("agent.lua", "return { move = function() require 'middle' return 'resign' end }")
      scratch:write("target.lua", "local worth = 1\nreturn worth\n")
      scratch:ok "$G study hill.lua --seeds 1 --out study && $G hill.lua --out run"

      scratch:ok "mkdir moved && cp -r *.lua study run moved && cd moved && sed -zi 's/\\n/\\r\\n/g' *.lua"
      local moved = scratch:ok "cd moved && $G study hill.lua --seeds 2 --out study && $G hill.lua --resume run"
      assert.is_nil(moved.err:find "changed")

      scratch:write("target.lua", "return 100")
      local refused = scratch:shell "$G study hill.lua --seeds 2 --out study"
      assert.equal(2, refused.status)
      says(refused.err, "seed-1 was begun before target.lua changed")
      says(scratch:ok("$G hill.lua --resume run --generations 3").err, "target.lua has changed since this run began")
    end)
  end

  it("stop a study when one is edited between its runs", function()
    local scratch <close> = support.scratch()
    scratch:write("target.lua", "return 1")
    scratch:write("hill.lua", HILL:format("require 'target'", "io.open('target.lua', 'w'):write('return 2'):close()"))
    local result = scratch:shell "$G study hill.lua --seeds 3 --out study"
    assert.equal(1, result.status)
    says(result.err, "target.lua changed during the study")
  end)

  it("do not include one that the run writes before it reads it", function()
    local scratch <close> = support.scratch()
    local rewrite = "io.open('made.lua', 'w'):write('return ' .. ctx.rng:int(1, 99999)):close() dofile 'made.lua'"
    scratch:write("hill.lua", HILL:format("", rewrite))
    assert.is_nil(scratch:ok("$G study hill.lua --seeds 2 --out study").err:find "changed")
    scratch:ok "$G study hill.lua --seeds 3 --out study"
  end)
end)

describe("a script", function()
  local STEP = "return golua.experiment { start = function() end, step = function()\n%s\nend }"

  it("finds agents, games and modules beside itself, whatever its folder is called", function()
    local scratch <close> = support.scratch()
    scratch:ok(("mkdir 'a;b?c' && cp %s/tests/support/nim.lua 'a;b?c'"):format(support.word(support.root)))
    scratch:write("a;b?c/choice.lua", "return 'one'")
    scratch:write("a;b?c/helper.lua", "local move = require 'choice' return { move = function() return move end }")
    scratch:write(
      "a;b?c/mine.lua",
      [[golua.agent("random"):save(arg[0]:gsub("mine.lua", "saved.agent"), nil)
        local result = golua.match("helper.lua", "saved.agent", { game = "nim.lua", games = 2 })
        print(require "choice", result.games, result.forfeits)]]
    )
    assert.equal("one\t2\t0\n", scratch:ok("$G 'a;b?c/mine.lua'").out)
  end)

  it("reads standard input for dofile() and loadfile(), and obeys the order of its package.path", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir first"
    scratch:write("m.lua", "return 'beside'")
    scratch:write("first/m.lua", "return 'first'")
    scratch:write("s.lua", "package.path = 'first/?.lua;' .. package.path print(dofile(), (require 'm'))")
    assert.equal("7\tfirst\n", scratch:ok("echo return 7 | $G s.lua").out)
    assert.equal("8\n", scratch:ok("echo return x | $G -e 'print(loadfile(nil, \"t\", { x = 8 })())'").out)
  end)

  it("loads other files as an agent does: beside itself, as bytecode, and with other globals", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir code"
    scratch:write("code/text.lua", "\xef\xbb\xbf#!/bin/golua\r\nreturn x\r\n")
    scratch:write("code/dumped.lua", string.dump(load "return x"))
    local loads = [[x = 1 local found = { dofile "text.lua", dofile "dumped.lua" }
      found[3], found[4] = loadfile("text.lua", "t", { x = 2 })(), select(2, loadfile "absent.lua")
      print(table.concat(found, " "))]]
    scratch:write("code/script.lua", loads)
    scratch:write("code/agent.lua", loads .. " return { move = print }")
    local printed = scratch:ok("$G code/script.lua").out
    says(printed, "1 1 2 cannot read absent.lua")
    assert.equal(printed, scratch:ok("$G -e 'golua.agent \"code/agent.lua\"'").err)
  end)

  it("is told that it built an experiment and did not return it", function()
    local scratch <close> = support.scratch()
    scratch:write("forgot.lua", "golua.coevolve { generations = 2 }")
    says(scratch:ok("$G forgot.lua").err, "built an experiment but did not return it")
    scratch:write("ran.lua", "golua.run(golua.experiment { start = print, step = function() end }, { out = 'run' })")
    assert.equal("", scratch:ok("$G ran.lua").err)
  end)

  it("cannot break golua by changing the standard library", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", "type, ipairs, math.min, table.insert = 5 print(golua.match('novice', 'random').games)")
    assert.equal("100\n", scratch:ok("$G mine.lua").out)
  end)

  it("may exit, but not from a fitness function or a step", function()
    local scratch <close> = support.scratch()
    assert.equal(7, scratch:shell("$G -e 'os.exit(7)'").status)
    assert.equal(7, scratch:shell("echo 'os.exit(7)' | $G").status)
    scratch:write("step.lua", STEP:format "os.exit(0)")
    scratch:write("ga.lua", "return golua.ga { genome = function() return golua.bits(1) end, fitness = os.exit }")
    for _, name in ipairs { "step.lua", "ga.lua" } do
      local result = scratch:shell("$G " .. name)
      assert.equal(1, result.status)
      says(result.err, "os.exit")
    end
  end)

  it("has a step that stops at the limits that are asked for", function()
    local scratch <close> = support.scratch()
    for _, case in ipairs {
      { "while true do end", "--instruction-limit 100000", "100000 instructions" },
      { "coroutine.wrap(function() while true do end end)()", "--instruction-limit 100000", "100000 instructions" },
      { "local t = {} while true do t[#t + 1] = {} end", "--memory-limit 5", "memory limit of 5 MB" },
    } do
      scratch:write("mine.lua", STEP:format(case[1]))
      local result = scratch:shell("$G mine.lua " .. case[2])
      assert.equal(1, result.status)
      says(result.err, "mine.lua:2:", case[3])
    end
  end)

  it("has a step that SIGTERM stops inside a coroutine", function()
    local scratch <close> = support.scratch()
    local loop = "io.popen('kill $PPID; sleep 0.1; kill $PPID'):close() while true do end"
    local resume = "while true do coroutine.resume(coroutine.create(function() %s end)) end"
    scratch:write("mine.lua", STEP:format(resume:format(loop)))
    local result = scratch:shell "$G mine.lua"
    assert.equal(130, result.status)
    says(result.err, "Interrupted")
  end)
end)

it("standard output holds only results, and the script's own printing", function()
  local scratch <close> = support.scratch()
  local NOISE = "print 'noise' io.write 'noise' io.stdout:write 'noise' io.output():write 'noise' "
    .. "os.execute 'echo noise' "
  scratch:write("module.lua", NOISE)
  scratch:write("mine.lua", NOISE .. "require 'module' return { move = function() " .. NOISE .. "return 'resign' end }")
  for _, flag in ipairs { "", "--isolate" } do
    local result = scratch:ok("$G match mine.lua random --games 2 --json " .. flag)
    assert.equal(2, json.decode(result.out).losses)
    says(result.err, "noise")
  end
  assert.equal("= resign\n\n", scratch:ok("echo 'genmove b' | $G gtp mine.lua").out)
  scratch:write("part.lua", "return function() " .. NOISE .. "end")
  scratch:write(
    "script.lua",
    [[print "top" return golua.experiment { settings = { part = { type = "function", default = "part.lua" } },
      start = function() end, step = function(_, ctx) ctx:call "part" end, summary = function() print "last" end }]]
  )
  local out = scratch:ok("$G script.lua --generations 1").out
  says(out, "top\nlast\n")
  assert.is_nil(out:find "noise")
end)

it("the REPL reloads a module that has been edited", function()
  local scratch <close> = support.scratch()
  scratch:write("outer.lua", "return (require 'inner')")
  scratch:write("inner.lua", "return 111")
  local edit = "io.open('inner.lua', 'w'):write('return 222'):close()"
  scratch:write("input", "(require 'outer')\n" .. edit .. "\n(require 'outer')\n")
  says(scratch:ok("$G <input").out, "111", "222")
end)

it("a script's math and ^ have the same bits on a processor without FMA", function()
  local scratch <close> = support.scratch()
  scratch:write("sums.lua", [[
    local rng, digest = golua.rng(1), 0
    for _ = 1, 5000 do
      local x, m = 3 * rng:float(), math
      for _, y in ipairs { m.exp(x), m.log(x), m.log(x, 2), m.sin(x), m.cos(x), m.tan(x), m.atan(x), x ^ 1.7 } do
        digest = digest * 31 + ("i8"):unpack(("d"):pack(y))
      end
    end
    print(digest)]])
  local without = "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2 $G sums.lua"
  assert.equal(scratch:ok("$G sums.lua").out, scratch:ok(without).out)
end)
