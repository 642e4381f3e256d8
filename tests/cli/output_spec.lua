-- Results that cannot be written, and files that git has converted.
local golua = require "golua"
local support = require "tests.support"

-- No file can grow under this limit, as on a full disk. The output goes through a pipe, which the limit spares.
local function on_full_disk(command)
  return ("set -o pipefail; (ulimit -f 0; %s) 2>&1 | cat"):format(command)
end

describe("on a full disk", function()
  it("golua play shows the game that it cannot save, and leaves no file", function()
    local scratch <close> = support.scratch()
    local result = scratch:shell(on_full_disk [[printf 'C3\nsave my.sgf\nstop\n' | $G play random --size 5 --seed 1]])
    assert.equal(1, result.status)
    support.says(result.out, "cannot write my.sgf", "cannot write golua-", "--moves 'C3 ")
    local moves = golua.sgf.parse(result.out:match "%(;.*%)")[1]:moves()
    assert.same({ 2, "C3" }, { #moves, moves[1] })
    assert.equal("", scratch:ok("ls").out)
  end)

  it("#long no other result leaves an empty file, or harms an older one", function()
    local scratch <close> = support.scratch()
    scratch:ok [[echo old > old.agent; mkdir games
      $G -e 'golua.run(golua.experiment { start = function() end, step = function() end }, { out = "run" })']]
    local before = scratch:ok("find * -type f | sort | xargs cksum").out
    for _, command in ipairs {
      "$G match random random --games 2 --sgf games",
      [[$G -e 'golua.agent "mcts":save "old.agent"']],
      [[$G -e 'golua.sgf.write("new.sgf", golua.game "go")']],
      "$G report run",
      "$G report run --out new.html",
    } do
      local result = scratch:shell(on_full_disk(command))
      assert.equal(1, result.status)
      support.says(result.out, "cannot write")
      assert.equal(before, scratch:ok("find * -type f | sort | xargs cksum").out)
    end
  end)
end)

it("a result that is saved to a pipe goes through it", function()
  local scratch <close> = support.scratch()
  local command = [[mkfifo pipe; cat pipe & $G -e 'golua.sgf.write("pipe", golua.game "go")'; wait; test -p pipe]]
  support.says(scratch:ok(command).out, "SZ[9]")
end)

describe("standard output that cannot be written", function()
  for _, command in ipairs {
    "$G --version",
    "$G list",
    "$G match random random --games 2 --json",
    "echo name | $G gtp random",
    "echo stop | $G play random",
    "echo 1 | $G",
    "$G -e 'print(1)'",
    "$G -e 'io.write(1) os.exit()'",
    "$G -e 'print(1) os.exit(true, true)'",
  } do
    it("fails " .. command, function()
      local scratch <close> = support.scratch()
      local result = scratch:shell(command .. " > /dev/full")
      assert.equal(1, result.status)
      support.says(result.err, "cannot write the output")
    end)
  end

  it("leaves alone a script's own status, and a script that prints nothing", function()
    local scratch <close> = support.scratch()
    assert.equal(3, scratch:shell("$G -e 'print(1) os.exit(3)' > /dev/full").status)
    assert.equal(1, scratch:shell("$G -e 'os.exit(false)'").status)
    assert.equal(0, scratch:shell("$G -e 'os.exit(true)' > /dev/full").status)
  end)
end)

describe("after a checkout that ends lines with CRLF", function()
  local CONVERT = [[grep -rIl '' * | xargs sed -i 's/$/\r/']]
  local FLAGS = " --records games --size 5 --population 4 --advisers lines+capturer --threads 1 --generations "

  local function prepare()
    local scratch = support.scratch()
    scratch:ok "mkdir games"
    for i, point in ipairs { "aa", "bb", "cc" } do
      scratch:write(("games/%d.sgf"):format(i), ("(;SZ[5]\n;B[%s]\n;W[dd])\n"):format(point))
    end
    scratch:write("mine.lua", "local golua = require 'golua'\nreturn golua.multiagent {}\n")
    return scratch
  end

  it("#long a study goes on to the same values", function()
    local scratch <close> = prepare()
    local study = "$G study mine.lua --seeds 2" .. FLAGS
    scratch:ok(("%s 3 --out straight && cp straight/values.csv .values && %s 2 --out s"):format(study, study))
    scratch:ok(CONVERT)
    support.says(scratch:read "s/values.csv", "\r\n")
    assert.not_matches("changed", scratch:ok(study .. "3 --out s").err)
    assert.equal(scratch:read ".values", scratch:read "s/values.csv")
  end)

  it("#long a run resumes to the same bytes, with no warning", function()
    local scratch <close> = prepare()
    local run = "$G mine.lua --seed 1" .. FLAGS
    scratch:ok(("%s 2 --out split && %s && %s 3 --out straight"):format(run, CONVERT, run))
    assert.not_matches("warning", scratch:ok(run .. "3 --resume split").err)
    scratch:assert_same_run("straight", "split")
    assert.equal(scratch:read "straight/run.json", scratch:read "split/run.json")
  end)
end)
