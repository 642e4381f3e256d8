local golua = require "golua"
local json = require "golua.internal.json"
local processes = require "tests.support.processes"
local support = require "tests.support"
local says = support.says

-- Leaves a file for the process that runs it, and for a child that would outlive it.
local MARK = [[os.execute "touch pid-$PPID; sleep 100 & touch pid-$!" ]]

local function moving(body)
  return "return { move = function(self, pos, rng) " .. body .. " end }"
end

local FINALISER = "setmetatable({}, { __gc = function() while true do end end })"

-- Ways to misbehave that nothing inside one process could contain, and what each is told.
local VANDALS = {
  { "return {", "could not be loaded" },
  { "debug.getregistry()._LOADED.os.exit = nil " .. MARK .. "os.execute 'kill -SEGV $PPID'", "signal 11" },
  { moving(MARK .. "os.execute 'kill -KILL $PPID'"), "signal 9" },
  { moving(MARK .. "os.exit(0)"), "os.exit" },
  { moving "local t = {} debug.sethook() while true do t[#t + 1] = pos:copy() end", "memory limit" },
  { moving "while true do end", "endless loop" },
  { moving "debug.getmetatable(pos).__index.candidates = nil debug.getmetatable('').__index = nil", "returned nil" },
  { "local kept = " .. FINALISER .. moving "return kept and 'Z9'", "no move" },
  { moving "print 'noise' io.stdout:write 'noise' error 'not enough memory'", "not enough memory" },
  { moving "io.open('/dev/fd/4', 'w'):write(('x'):rep(20000)):flush() return 'A1'", "nonsense" },
}

local function honest(number)
  return ([[local keys = require "keys"
    return { move = function(_, pos, rng)
      local moves = pos:candidates()
      return moves[(keys[%d] * pos:move_count() + math.random(%d) + rng:int(0, 1)) %% #moves + 1]
    end }]]):format(number, number % 3 + 1)
end

local function without_times(result)
  result.cpu_seconds, result.entrants = nil, nil
  return result
end

describe("isolation", function()
  it("#long keeps five honest entrants' games as they are among ten that misbehave, and leaves no process", function()
    local scratch <close> = support.scratch()
    scratch:write("keys.lua", "local keys = {} for i = 1, 20 do keys[i] = math.random(100) end return keys")
    local good, all = {}, {}
    for i = 1, 5 do
      good[i] = ("good%d.lua"):format(i)
      scratch:write(good[i], honest(i))
      all[#all + 1] = good[i]
      for k = 2 * i - 1, 2 * i do
        all[#all + 1] = ("bad%d.lua"):format(k)
        scratch:write(all[#all], VANDALS[k][1])
      end
    end
    local function matches(entrants, flags)
      local command = "$G tournament --game go:size=3 --games 1 --instruction-limit 1000000 --memory-limit 2 --json "
        .. "--no-withdraw "
      local out, by_names = scratch:ok(command .. table.concat(entrants, " ") .. " " .. flags).out, {}
      for _, result in ipairs(json.decode(out).matches) do
        by_names[result.a .. " " .. result.b] = without_times(result)
      end
      return by_names
    end

    local plain = matches(good, "--no-isolate")
    for _, flag in ipairs { "", "--isolate" } do
      local mixed, compared = matches(all, flag), 0
      for names, result in pairs(plain) do
        assert.same(result, mixed[names])
        compared = compared + 1
      end
      assert.equal(10, compared)
      for i, vandal in ipairs(VANDALS) do
        local result = mixed[("good1.lua bad%d.lua"):format(i)]
        assert.same({ 0, 1 }, result.forfeits_by)
        says(result.forfeit_notes[1], vandal[2])
      end
    end
    processes.assert_ended(scratch, 90)
  end)

  it("#long stops what no hook can", function()
    local scratch <close> = support.scratch()
    scratch:write("pattern.lua", moving "local _ = ('a'):rep(60):find(('a*'):rep(20) .. 'b')")
    scratch:write("loading.lua", "debug.sethook() while true do end")
    scratch:write("finaliser.lua", moving(FINALISER .. " collectgarbage() return pos:moves()[1]"))
    local out = scratch:ok [[
      $G match pattern.lua random --games 1 --move-time 0.01 2>&1 &
      $G match finaliser.lua random --games 1 --move-time 0.02 2>&1 &
      $G match loading.lua random --games 1 --isolate --instruction-limit 1000 2>&1; wait]].out
    says(out, "stopped after 1.01 seconds", "stopped after 1.02 seconds")
    says(out, "could not be loaded: its process was stopped after 2 seconds")
  end)

  it("#long does not hurry a search whose steps each keep to their limit", function()
    local scratch <close> = support.scratch()
    scratch:write("slow.lua", "return function() os.execute 'sleep 0.25' return 0 end")
    local match = "$G match alphabeta:depth=1,evaluate=slow.lua random --game clobber:rows=3,cols=3,max_moves=2 "
    local out = scratch:ok(match .. "--opening 0 --games 1 --instruction-limit 100000 --json").out
    assert.equal(0, json.decode(out).forfeits)
  end)

  it("lets no entrant of a command into golua's own process", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", moving "require 'golua.internal.app' os.execute 'kill -KILL $PPID'")
    says(scratch:ok("$G match mine.lua random --games 2").err, "signal 9")
  end)

  it("leaves no process when golua is killed", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", moving(MARK .. "io.open('ready', 'w'):close() debug.sethook() while true do end"))
    scratch:ok "$G match mine.lua random & until [ -e ready ]; do sleep 0.02; done; kill -KILL $!"
    processes.assert_ended(scratch, 2)
  end)

  it("plays searches with steps, Lua games, dead stones and functions as one process does", function()
    local scratch <close> = support.scratch()
    local noisy = scratch:write("noisy.lua", "return function() return math.random() end")
    local claims = scratch:write(
      "claims.lua",
      [[return {
        move = function(_, pos, rng) return pos:move_count() < 8 and rng:choice(pos:candidates()) or "pass" end,
        dead_stones = function(_, pos) return pos:dead_stones() end }]]
    )
    local function plain(pos)
      return pos:moves()[math.random(2) % #pos:moves() + 1]
    end
    for _, case in ipairs {
      { "alphabeta:depth=1,evaluate=" .. noisy, plain, support.root .. "/tests/support/nim.lua" },
      { claims, claims, "go:size=5" },
    } do
      local apart = golua.match(case[1], case[2], { game = case[3], games = 6, isolate = true })
      assert.equal(0, apart.forfeits)
      for _, given in ipairs { { game = case[3], games = 6 }, { game = case[3], games = 6, isolate = false } } do
        assert.same(without_times(golua.match(case[1], case[2], given)), without_times(apart))
      end
    end
  end)

  it("#long lets no entrant change its opponent's moves", function()
    local scratch <close> = support.scratch()
    scratch:write("common.lua", "return { shift = 0 }")
    local VICTIM = "local all = pos:candidates() return all[(math.random(9) + common.shift + ('a'):len()) % #all + 1]"
    scratch:write("victim.lua", "local common = require 'common' " .. moving(VICTIM))
    local results = {}
    for i, trick in ipairs {
      "",
      "math.randomseed(1) math.random()",
      "require('common').shift = pos:move_count()",
      "debug.getmetatable('').__index.len = function() return 5 end",
      "package.loaded.string.len = function() return 5 end",
    } do
      scratch:write("sly.lua", moving(trick .. " return rng:choice(pos:candidates())"))
      local out = scratch:ok("$G match sly.lua victim.lua --game go:size=4 --games 6 --json").out
      results[i] = without_times(json.decode(out))
      assert.same(results[1], results[i])
    end
    assert.equal(0, results[1].forfeits)
  end)

  it("keeps what an agent writes to a file, once, and blames no agent for a game's error", function()
    local scratch <close> = support.scratch()
    scratch:write("logs.lua", moving "io.open('log', 'a'):write 'x' error 'oops'")
    scratch:ok "$G match logs.lua random --games 10"
    assert.equal(("x"):rep(10), scratch:read "log")
    local faulty = "local g = dofile %q function g.inputs(_, s) return { assert(s.heap > 3) and 1 } end return g"
    scratch:write("game.lua", faulty:format(support.root .. "/tests/support/nim.lua"))
    scratch:write("looks.lua", moving "pos:inputs() return 'one'")
    local result = scratch:shell "$G match looks.lua looks.lua --game game.lua"
    assert.equal(1, result.status)
    says(result.err, "the game failed")
  end)

  it("lets an agent play games of its own", function()
    local scratch <close> = support.scratch()
    local own = "golua.match('random', 'random', { games = 4, threads = 2, game = 'tictactoe' }) "
    golua.match("random", "random", { games = 4, threads = 2 })
    local agent = scratch:write("mine.lua", own .. moving(own .. "return 'resign'"))
    assert.equal(2, golua.match(agent, "random", { games = 2, isolate = true }).losses)
  end)

  it("makes an entrant for another game, or a damaged one, forfeit", function()
    local scratch <close> = support.scratch()
    local other = scratch:write("other.lua", "return { plays = 'kolibrat', move = print }")
    local entrants = { other, "random", scratch:write("x.agent", "?") }
    local result = golua.tournament(entrants, { games = 2, withdraw = false })
    assert.equal("random", result.standings[1].name)
    assert.equal(4, result.standings[1].overall.wins)
    says(result.matches[1].forfeit_notes[1], "plays only kolibrat")
    local standings = golua.tournament(entrants, { games = 2 }).standings
    says(standings[2].withdrawn .. standings[3].withdrawn, "plays only kolibrat", "x.agent is damaged")
  end)
end)

it("a tournament names every entrant that is not there, and plays no game", function()
  local scratch <close> = support.scratch()
  local result = scratch:shell "$G tournament random absent.lua novice novis"
  assert.same({ 1, "" }, { result.status, result.out })
  says(result.err, "entrant 2, absent.lua,", "entrant 4, novis,")
end)

it("a match with an agent that cannot be loaded has no result", function()
  local scratch <close> = support.scratch()
  scratch:write("broken.lua", "return {")
  scratch:write("killed.lua", "os.execute 'kill -KILL $PPID'")
  for name, message in pairs { ["broken.lua"] = "broken.lua:1:", ["killed.lua"] = "killed.lua: its process was" } do
    local result = scratch:shell("$G match random " .. name)
    assert.same({ 1, "" }, { result.status, result.out })
    says(result.err, message)
  end
end)

it("without close_range, a fork closes only descriptors that may be open", function()
  local scratch <close> = support.scratch()
  scratch:write("old.c", [[
    #define _GNU_SOURCE
    #include <dlfcn.h>
    #include <errno.h>
    #include <sys/stat.h>
    long syscall(long number, ...) { mkdir("refused", 0777); errno = ENOSYS; return -1; }
    int close(int file) {
      if (file > 900) mkdir("too-far", 0777);
      return ((int (*)(int))dlsym(RTLD_NEXT, "close"))(file);
    }]])
  scratch:write("mine.lua", moving "return 'resign'")
  local match = "LD_PRELOAD=$PWD/old.so $G match mine.lua random --games 2 --json"
  assert.equal(2, json.decode(scratch:ok("cc -shared -fPIC old.c -o old.so -ldl && " .. match).out).losses)
  assert.same({ true, false }, { scratch:has "refused", scratch:has "too-far" })
end)
