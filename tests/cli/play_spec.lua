-- `golua play`: its levels, its advice, and the terminal.
local golua = require "golua"
local support = require "tests.support"
local says = support.says

describe("golua play", function()
  it("has levels that are agents, and refuses others", function()
    local scratch <close> = support.scratch()
    says(scratch:ok("$G play --level 1").out, "against expert:temperature=4")
    says(scratch:shell("$G play --level 8").err, "from 1 to 7")
    says(scratch:shell("$G play novice --level 1").err, "not both")
    says(scratch:shell("$G play --game hex --level 1").err, "no levels")
  end)

  it("gives a hint with its reasons, and the score, in plain text", function()
    local scratch <close> = support.scratch()
    local fight = golua.diagram "......./..OO.../.OXX.O./.XOOX../..X.X../......./......."
    golua.sgf.write(scratch:path "a.sgf", fight)
    local out = scratch:ok("printf 'hint\\nscore\\nD3\\n' | $G play --resume a.sgf --level 1 --seed 1").out
    says(out, "Hint: E5\n  It takes C5 out of atari.", "points more than a pass")
    says(out, "chance of winning", "The score so far")
    assert.is_nil(out:find "\27")
  end)

  it("has the dead stones marked when the count begins", function()
    local scratch <close> = support.scratch()
    local pos = golua.diagram(".X.XO.O/XXXXOOO/.O.XO.O/XXXXOOO/.X.XO.O/XXXXOOO/.X.XO.O", { komi = 0.5 })
    golua.sgf.write(scratch:path "a.sgf", support.play(pos, "b pass, w pass"))
    says(scratch:ok("echo done | $G play --resume a.sgf").out, "(O)", "Result: B+6.5")
    says(scratch:ok("printf 'alive b5\\ndone\\n' | $G play --resume a.sgf").out, "Result: B+2.5")
  end)

  it("colours the board on a terminal, and plays where the mouse clicks", function()
    local scratch <close> = support.scratch()
    -- The prompt is on row 24. Above it are the turn, the letters and then row 1, so row 3 is on 19.
    local keys = [[until grep -q 'Your move' seen; do sleep 0.05; done; printf '\033[<0;2;2M\033[<0;14;19M'
      until grep -q 'so far' seen; do sleep 0.05; done; printf 'stoq\177p\n']]
    local play = 'stty rows 24 cols 120; TERM=xterm NO_COLOR= "$G" play random --seed 1'
    scratch:ok(("touch seen; (%s) | script -qfec %s seen"):format(keys, support.word(play)))
    says(scratch:read "seen", "\27[?1000h", "●", "\27[?1000l")
    assert.equal("D3", golua.sgf.read(scratch:path(scratch:ok("ls golua-*").out:match "%S+"))[1]:moves()[1])
  end)
end)
