local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

describe("the interpreter", function()
  it("runs a line, a script with arguments, or standard input, from any folder", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir sub; cp $G copy; echo 'return 5' >sub/five.lua"
    scratch:write("sub/s.lua", "\xef\xbb\xbfprint(arg[0], require 'five' + 0, ...)\r\n")
    assert.equal("82\n", scratch:ok([[./copy -e 'print(#golua.game("go"):moves())']]).out)
    assert.equal("sub/s.lua\t5\t--x\ty z\n", scratch:ok("./copy sub/s.lua --x 'y z'").out)
    assert.equal("1\n", scratch:ok("echo 'print(1)' | $G -").out)
  end)

  it("exits with 1 for a failure, 2 for wrong usage and 130 for an interrupt", function()
    local scratch <close> = support.scratch()
    scratch:write("bad.lua", "local function f()\n  error 'oops'\nend\nf()")
    for command, expected in pairs {
      ["$G bad.lua"] = { 1, "golua: bad.lua:2: oops\n  at bad.lua:4" },
      ["$G absent.lua"] = { 1, "cannot read absent.lua: No such file" },
      ["$G -e 'x = = 1'"] = { 1, "command line:1:" },
      ["$G -e 'io.write(1)' >/dev/full"] = { 1, "cannot write the output" },
      ["$G bnech"] = { 2, "did you mean 'bench'?" },
      ["$G --verison"] = { 2, "did you mean '--version'?" },
      ["$G -e"] = { 2, "needs a line of Lua" },
      ["$G -e \"io.popen 'kill -INT \\$PPID' while true do end\""] = { 130, "interrupted" },
    } do
      local result = scratch:shell(command)
      says(result.err, expected[2])
      assert.equal(expected[1], result.status)
    end
  end)

  it("#long benchmarks, with the pinned signature, and leaves nothing behind", function()
    local scratch <close> = support.scratch()
    local figures = json.decode(scratch:ok("TMPDIR=. $G bench --json --rounds 1").out)
    assert.equal("9d4218f663f174c9", figures.signature)
    assert.near(111, figures.playout_moves, 2)
    assert.is_true(figures.ns_per_move > 0 and figures.playouts_per_second > 0)
    assert.equal("", scratch:ok("ls").out)
  end)
end)
