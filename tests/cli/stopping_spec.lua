-- Stopping, pausing and failing lose no work.
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

local function wait_for(condition)
  return ("until %s; do sleep 0.02; done"):format(condition)
end

-- It plays `count` games, and in the next leaves the file `ready` and never moves.
local function stalling(count)
  return ([[local counted = false
    return { move = function(_, pos)
      if not counted then counted = io.open("games", "a"):write("x"):close() end
      if #io.open("games"):read "a" > %d then io.open("ready", "w"):close() while true do end end
      return pos:moves()[1]
    end }]]):format(count)
end

for _, signal in ipairs { "INT", "TERM", "HUP" } do
  describe("SIG" .. signal, function()
    local function stop_when(scratch, command, condition)
      local commands = "set -m; %s & %s; kill -%s $!; wait $!"
      return scratch:shell(commands:format(command, wait_for(condition), signal))
    end

    it("leaves the game of golua play saved", function()
      local scratch <close> = support.scratch()
      local command = "mkfifo keys; exec 3<>keys; echo C3 >&3; $G play random --size 5 <keys >screen"
      assert.equal(130, stop_when(scratch, command, "grep -qs ';W' golua-*.sgf").status)
      says(scratch:read "screen", "Saved as golua-")
      says(scratch:ok("cat golua-*.sgf").out, ";B[cc]", ";W[")
    end)

    it("saves a run", function()
      local scratch <close> = support.scratch()
      scratch:write("e.lua", "return golua.experiment { start = function() end, step = function() end }")
      local result = stop_when(scratch, "$G e.lua --generations 100000000 --out=--odd", "grep -qs ^5, ./--odd/*.csv")
      assert.equal(130, result.status)
      says(result.err, "Interrupted, and saved after generation")
      scratch:ok(result.err:match "To resume:\n(.-)\n" .. " --minutes 0")
    end)
  end)
end

it("a game of golua play outlives kill -9, and one that is not Go outlives its terminal", function()
  local scratch <close> = support.scratch()
  local play = "rm -f keys; mkfifo keys; exec 3<>keys; echo %s >&3; $G play random %s <keys & %s; kill -%s $!; wait"
  scratch:shell(play:format("C3", "--size 5", wait_for "grep -qs ';W' golua-*.sgf", "KILL"))
  says(scratch:ok("$G sgf golua-*.sgf --json").out, '"moves": 2')
  scratch:shell(play:format("B2", "--game tictactoe", wait_for "grep -qs \"'B2 \" golua-*.txt", "HUP"))
  says(scratch:ok("cat golua-*.txt").out, "golua play random --game tictactoe --colour black --moves 'B2 ")
  scratch:ok "rm golua-*; printf 'B2\nstop\n' | $G play random --game tictactoe; ! ls golua-*"
  scratch:ok "printf 'C3\nsave mine.sgf\nD4\nstop\n' | $G play novice --size 7; ! ls golua-*"
  says(scratch:read "mine.sgf", ";B[dd]")
end)

it("#long SIGTERM ends the REPL, and code that no hook reaches, and nohup keeps SIGHUP away", function()
  local scratch <close> = support.scratch()
  local touch = "io.open('ready', 'w'):close()"
  local stop = "& " .. wait_for "rm ready 2>/dev/null" .. "; kill -%s $!; %s wait $!"
  scratch:write("line", touch .. "\n")
  local repl = "mkfifo keys; exec 3<>keys; cat line >&3; $G <keys "
  assert.equal(130, scratch:shell(repl .. stop:format("TERM", "")).status)
  scratch:write("stuck.lua", touch .. " local _ = ('a'):rep(60):find(('a*'):rep(20) .. 'b')")
  assert.equal(130, scratch:shell("$G stuck.lua " .. stop:format("TERM", "")).status)
  scratch:write("waits.lua", touch .. " repeat until io.open 'go'")
  assert.equal(0, scratch:shell("nohup $G waits.lua " .. stop:format("HUP", "sleep 0.1; touch go;")).status)
end)

describe("the games that were played are the result", function()
  local function interrupted(scratch, command)
    local commands = "set -m; %s --game tictactoe --threads 1 --no-isolate --json & %s; kill -INT -- -$!; wait $!"
    local result = scratch:shell(commands:format(command, wait_for "[ -e ready ]"))
    assert.equal(130, result.status)
    says(result.err, "these are the games so far")
    return json.decode(result.out)
  end

  it("of a match that is interrupted in the middle of a batch", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", stalling(3))
    local result = interrupted(scratch, "$G match mine.lua random --instruction-limit 1000000000000")
    assert.same({ 3, true }, { result.games, result.unfinished })
  end)

  it("#long of a tournament that is interrupted", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", stalling(3))
    local command = "$G tournament random greedy mine.lua safety --games 10 --instruction-limit 1000000000000"
    local result = interrupted(scratch, command)
    assert.same({ 10, 3 }, { result.matches[1].games, result.matches[2].games })
    assert.same({ 3, true }, { #result.standings, result.unfinished })
  end)

  it("when the disk is full", function()
    local scratch <close> = support.scratch()
    for _, command in ipairs { "match", "tournament" } do
      local limited = "set -o pipefail; (ulimit -f 0; $G %s random novice --sgf games --json) 2>&1 | cat"
      local result = scratch:shell(limited:format(command))
      assert.equal(1, result.status)
      says(result.out, '"win_rate"', '"unfinished": true', "cannot write games/game-0001.sgf")
    end
  end)
end)

it("#long an engine that never gets ready has lost no game", function()
  local scratch <close> = support.scratch()
  scratch:write("dies.sh", "echo 'loading' >&2; echo 'no such network' >&2; exit 1")
  scratch:write("small.sh", "while read -r line; do printf '? unacceptable size\\n\\n'; done")
  local wrapper = "local engine = golua.agent 'gtp:sh dies.sh' return { move = function(_, pos) engine:move(pos) end }"
  scratch:write("wraps.lua", wrapper)
  says(scratch:ok("$G tournament wraps.lua random novice --games 1").out, "by forfeit")
  for command, message in pairs {
    ["match random wraps.lua --sprt"] = "no such network",
    ["match random 'gtp:sh dies.sh' --sprt"] = "loading\nno such network",
    ["match 'gtp:sh small.sh' random --isolate"] = "refused 'boardsize 9': unacceptable size",
    ["tournament 'gtp:sh dies.sh' random novice"] = "no such network",
  } do
    local result = scratch:shell("$G " .. command)
    assert.same({ 1, "" }, { result.status, result.out })
    says(result.err, "never got ready", message)
  end
end)

describe("Ctrl-C, which reaches a whole process group,", function()
  local function interrupt(scratch, command)
    return scratch:shell(("set -m; (%s) & %s; kill -INT -- -$!; wait"):format(command, wait_for "[ -e ready ]"))
  end

  for name, call in pairs { popen = "io.popen(command):close()", execute = "os.execute(command)" } do
    it("spoils no generation by killing a program that it has started by " .. name, function()
      local scratch <close> = support.scratch()
      scratch:write("e.lua", ([[return golua.experiment { start = function() end, step = function(_, ctx)
        local command = ctx.generation == 3 and "[ -e ready ] || { touch ready; exec sleep 100; }" or "true"
        return { worked = %s and 1 or 0 } end }]]):format(call))
      says(interrupt(scratch, "$G e.lua --generations 4 --out run").err, "Interrupted")
      scratch:ok "$G e.lua --resume run"
      assert.equal("1\n1\n1\n1\n", scratch:ok("tail -n +2 run/metrics.csv | cut -d, -f4").out)
    end)
  end

  it("leaves the work saved, though the rest of the pipeline has gone", function()
    local scratch <close> = support.scratch()
    scratch:write("e.lua", [[return golua.experiment { start = function() end, step = function(_, ctx)
      if ctx.generation == 5 then
        io.open("ready", "w"):close()
        repeat until require("golua.internal.core").interrupted()
        repeat until not io.stderr:write "."
      end end }]])
    interrupt(scratch, "$G e.lua --out run 2>&1 | cat >/dev/null")
    scratch:ok(wait_for "[ ! -e run/.golua-lock ]")
    assert.equal(5, require("golua.run.store").peek(scratch:path "run").tables.evolve.rows)
  end)
end)

describe("Ctrl-Z", function()
  local STOPPED = "grep -qs '^State:.T' /proc/%s/status"

  it("pauses the runs of a study", function()
    local scratch <close> = support.scratch()
    scratch:write("e.lua", [[return golua.experiment { start = function() end, step = function(_, ctx)
      io.open("pid" .. ctx.settings.seed, "w"):write(io.open("/proc/self/stat"):read "n"):close()
      repeat until io.open "go"
    end }]])
    scratch:ok(table.concat({
      "set -m; $G study e.lua --seeds 2 --side-by-side 2 --generations 1 --out s & study=$!; set +m",
      wait_for "[ -s pid1 -a -s pid2 ]",
      "kill -TSTP -- -$study",
      wait_for(STOPPED:format "$(cat pid1)" .. " && " .. STOPPED:format "$(cat pid2)"),
      "touch go; kill -CONT -- -$study",
      wait_for "[ -e s/values.csv ]",
    }, "\n"))
  end)

  it("#long costs no agent its time", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", [[return { move = function()
      io.open("ready", "w"):close() repeat until io.open "go" return "resign" end }]])
    local result = scratch:ok(table.concat({
      "set -m; $G match mine.lua random --games 1 --move-time 1 --isolate --json & match=$!; set +m",
      wait_for "[ -e ready ]",
      "kill -TSTP -- -$match; sleep 2.2; touch go; kill -CONT -- -$match",
      wait_for "grep -qs games .out",
    }, "\n"))
    assert.equal(0, json.decode(result.out).forfeits)
  end)
end)

it("#long without flock, a run starts, refuses a second writer, and goes on after a crash", function()
  local scratch <close> = support.scratch()
  scratch:write("none.c", "#include <errno.h>\nint flock(int file, int how) { errno = ENOSYS; return -1; }\n")
  scratch:write("e.lua", [[return golua.experiment { start = function() end, step = function()
    io.open("ready", "w"):close() repeat until io.open "go" end }]])
  scratch:ok "cc -shared -fPIC none.c -o none.so"
  local WITHOUT = "env LD_PRELOAD=$PWD/none.so "
  for number, case in ipairs { { WITHOUT, WITHOUT }, { WITHOUT, "" }, { "", WITHOUT } } do
    local result = scratch:ok((table.concat({
      "rm -f ready go; FIRST$G e.lua --out RUN &",
      wait_for "[ -e ready ]",
      "SECOND$G e.lua --resume RUN && exit 1",
      "kill -9 $!; wait; touch go; SECOND$G e.lua --resume RUN --generations 2",
    }, "\n"):gsub("%u%u+", { FIRST = case[1], SECOND = case[2], RUN = "run" .. number })))
    says(result.err, "in use by another golua")
    assert.is_false(scratch:has(("run%d/.golua-lock"):format(number)))
  end
end)

it("#long users' text cannot command the terminal", function()
  local scratch <close> = support.scratch()
  local FAIL = [[error "\27[2Jgone\7\xc2\x9b\x9b"]]
  scratch:write("a\27[1m.lua", "return { move = function() " .. FAIL .. " end }")
  local start = "function(ctx) ctx:say '\\27[0m' " .. FAIL .. " end"
  scratch:write("e.lua", "return golua.experiment { step = print, start = " .. start .. " }")
  for _, command in ipairs {
    "$G match a*.lua random --games 2",
    "$G tournament a*.lua random greedy --games 2",
    "$G move a*.lua",
    "$G list a*.lua; $G profile a*.lua",
    "$G play a*.lua --colour white",
    "echo 'genmove b' | $G gtp a*.lua",
    "$G e.lua",
    "echo 'golua.agent(...):move(golua.game())' | sed \"s/[.][.][.]/'$(echo a*.lua)'/;s/game()/game 'go'/\" | $G",
  } do
    local result = scratch:shell(command)
    says(result.out .. result.err, "gone")
    assert(not (result.out .. result.err):find "[\7\27\x9b]", command)
  end
  local replay = scratch:shell("$G match a*.lua random --games 1").err:match "decision: golua([^\n]*)"
  says(scratch:shell("$G" .. replay).err, "gone")
end)
