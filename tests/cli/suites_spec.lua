local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

local SUITE = [[
# A comment.
loadsgf games/three.sgf
1 owl_attack A8
#? [1 B9]
2 dragon_status A8
#? [critical (A9|B9) b9]*
3 reg_genmove black
#? [!E5|D4]
black B9
4 owl_defend A8
#? [0]
5 attack A8
#? [1 .*]
6 restricted_genmove white F5 J1
#? [F5]&
trymove white C9
7 reg_genmove black
#? [E5]
loadsgf games/three.sgf 1
8 reg_genmove white
#? [E5]
]]

local function prepare(scratch, suite)
  scratch:ok "mkdir -p 'a suite/games'"
  scratch:write("a suite/games/three.sgf", "(;SZ[9]AW[ab:db][da]AB[ea:ec][ac:dc])")
  scratch:write("a suite/s.tst", suite)
  scratch:write("centre.lua", 'return { move = function() return "E5" end }')
end

describe("golua test", function()
  it("counts the right answers, shows the wrong ones, and skips what cannot be asked", function()
    local scratch <close> = support.scratch()
    prepare(scratch, "\xef\xbb\xbf" .. SUITE:gsub("\n", "\r\n"))
    local shown = scratch:ok("$G test centre.lua 'a suite/s.tst'").out
    says(shown, "s.tst:7: 3 reg_genmove black gave 'E5', not [!E5|D4]", "4 of 5 passed; 2 skipped")
    local result = json.decode(scratch:ok("$G test centre.lua 'a suite/s.tst' --json").out)
    assert.same({ 4, 1, 2, "1 B9" }, { result.passed, result.failed, result.skipped, result.questions[1].answer })
  end)

  it("lets an outside engine answer for itself, and an agent choose among moves", function()
    local scratch <close> = support.scratch()
    prepare(scratch, "loadsgf games/three.sgf\nplay w E5\nname\n#? [other]\nrestricted_genmove b J1 B9 A1\n#? [B9]\n")
    says(scratch:ok([[$G test "gtp:$G gtp expert --name other" a*/s.tst]]).out, "2 of 2 passed")
  end)

  it("runs no program and writes no file for a suite", function()
    local scratch <close> = support.scratch()
    prepare(scratch, "printsgf made\n#? [.*]\nsetplayer b gtp:touch made\nreg_genmove b\n#? [.*]\n")
    says(scratch:ok("$G test random a*/s.tst").out, "2 skipped")
    assert.is_false(scratch:has "made")
  end)

  it("names the line of a faulty suite", function()
    local scratch <close> = support.scratch()
    for suite, message in pairs {
      ["loadsgf lost.sgf\nreg_genmove b\n#? [A1]"] = "line 1: 'loadsgf lost.sgf' failed",
      ["\nreg_genmove b\n#? [(A1]"] = "line 3: expected one answer",
      ["reg_genmove b"] = "has no questions",
    } do
      prepare(scratch, suite)
      local result = scratch:shell "$G test random a*/s.tst"
      assert.equal(1, result.status)
      says(result.err, message)
    end
  end)
end)

describe("golua move", function()
  it("asks about a position of a record", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", "(;SZ[5]AW[aa];B[cc];W[bb];B[dd])")
    scratch:write("count.lua", 'return { move = function(_, pos) return "A" .. #pos:chains() end }')
    says(scratch:ok("$G move count.lua a.sgf").out, "White (O) to play", "chooses A4")
    says(scratch:ok("$G move count.lua a.sgf --after 1 --colour black").out, "Black (X) to play", "chooses A2")
    says(scratch:shell("$G move count.lua a.sgf --after 9").err, "only 3 moves")
  end)
end)

describe("golua profile", function()
  it("charges a call into one of golua's agents to the line that made it", function()
    local scratch <close> = support.scratch()
    local head = 'local inner = require("golua").agent "novice"\nreturn { move = function(_, pos, rng)\n'
    for call, line in pairs { ["return (inner:move(pos, rng))"] = 3, ["return inner:move(pos, rng)"] = 2 } do
      scratch:write("wrap.lua", head .. call .. " end }")
      local shown = scratch:ok("$G profile wrap.lua --games 1").out
      says(shown, "wrap.lua:" .. line)
      assert.is_nil(shown:find "golua/agents", shown)
    end
  end)
end)
