-- Outside engines as judges. tests/support/judge.lua says what the one here thinks.
local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"
local raises, says = support.raises, support.says

local function engine(flags)
  return ("gtp:'%s' '%s/tests/support/judge.lua' %s"):format(support.program, support.root, flags or "")
end

local function with_judge(flags, command)
  return ("GOLUA_JUDGE=%s %s"):format(support.word(engine(flags)), command)
end

local GAME = "(;SZ[5]KM[0];B[cc];W[aa];B[bb];W[cb])"

describe("an engine as the judge", function()
  it("gives Black's figures, whoever is to play and whoever's it reports", function()
    for _, view in ipairs { "", "black", "white" } do
      for moves, score in pairs { ["B2"] = 10 - 5 - 2.5, ["B2 C2 B3 A1"] = 10 + 5 - 2.5 } do
        local pos = support.after("go:size=5,komi=2.5", moves)
        local found = pos:analyse { agent = engine(view) }
        assert.same({ score, "D4", { "D4", "pass" } }, { found.score, found.best, found.moves[1].line })
        assert.near(0.5 + score / 100, found.win_rate, 1e-9)
        assert.same({ 1, 0 }, { found.ownership.B2, found.ownership.B4 })
        found = pos:analyse { agent = engine("lz " .. view) }
        assert.near(0.5 + score / 100, found.win_rate, 1e-4)
        assert.is_nil(found.score)
      end
    end
  end)

  it("keeps its process, is sent only the new moves, and is told the rules and the handicap", function()
    local scratch <close> = support.scratch()
    local agent = engine("'log=" .. scratch:path "log" .. "'")
    local pos = golua.sgf.parse("(;SZ[9]HA[2]KM[0.5]RU[Chinese]AB[cc][gg];W[ee])")[1]:position()
    assert.equal(10 + 5 - 2.5, pos:analyse({ agent = agent }).score)
    pos:play "C3"
    pos:analyse { agent = agent }
    local log = scratch:read "log"
    says(log, '"friendlyPassOk":true', '"scoring":"AREA"', "set_free_handicap G3 C7", "komi 2.5")
    for _, once in ipairs { "started", "boardsize", "play white E5", "play black C3" } do
      assert.equal(1, select(2, log:gsub(once, "")), once)
    end
  end)

  it("counts the prisoners that were taken before stones were set up", function()
    local pos = support.after("go:size=5,komi=0.5,scoring=territory", "A2 A1 B1")
    pos:set("C3", "black")
    assert.equal(10 - 5 - 0.5 + 1, pos:analyse({ agent = engine() }).score)
  end)

  it("#long takes what an engine has, once that searches no further", function()
    assert.equal(6, golua.game("go"):analyse({ agent = engine "stalls" }).visits)
  end)

  it("names what cannot judge, and what failed", function()
    local pos = golua.game "go"
    raises(function()
      pos:analyse { agent = ("gtp:'%s' '%s/tests/support/engine.lua'"):format(support.program, support.root) }
    end, "neither kata-analyze nor lz-analyze")
    raises(function()
      pos:analyse { agent = engine "dies" }
    end, "exited on 'kata-analyze")
    raises(function()
      golua.game("hex"):analyse { agent = engine() }
    end, "cannot judge hex")
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", GAME)
    says(scratch:shell("GOLUA_JUDGE='katago gtp' $G review a.sgf").err, "GOLUA_JUDGE: ", "follows gtp:")
    says(scratch:shell("GOLUA_JUDGE=gtp:false $G review a.sgf").err, "never got ready to judge")
  end)

  it("reviews a game, in points or by the chance of winning", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", GAME)
    for flags, loss in pairs { white = 10, lz = 0.1 } do
      local lines = {}
      for line in scratch:ok(with_judge(flags, "$G review a.sgf --json")).out:gmatch "[^\n]+" do
        lines[#lines + 1] = json.decode(line)
      end
      assert.same({ 0, loss, 1, "Mock 1.0" }, { lines[1].loss, lines[2].loss, lines[2].mistake, lines[2].judge })
    end
    says(scratch:ok(with_judge("lz", "$G review a.sgf")).out, "Judged by Mock 1.0", "White A5  loses 10%")
    says(scratch:read "a-review.sgf", "Judged by Mock 1.0", "10% of the chance of winning")
    says(scratch:ok(with_judge("", "$G review a.sgf --agent expert --visits 2")).out, "Judged by expert")
  end)

  it("gives the hints and scores of a game, which outlasts its failure", function()
    local scratch <close> = support.scratch()
    local play = "$G play random --size 5 --komi 0 --seed 1 <typed"
    scratch:write("typed", "hint\nscore\nC3\nstop\n")
    says(scratch:ok(with_judge("", play)).out, "scores are by Mock 1.0", "Hint: D4", "about 10 points more", "is B+5.0")
    says(scratch:ok(with_judge("lz", play)).out, "about 10% more of the games")
    says(scratch:ok(with_judge("dies", play)).out, "the engine exited", "random plays")
  end)

  it("may be golua's own server, which does not then ask itself", function()
    local scratch <close> = support.scratch()
    local code =
      [[print(require("golua").diagram("...../.X.X./..X../.X.X./.....", { komi = 0 }):analyse { visits = 8 })]]
    scratch:write("ask.lua", code)
    says(scratch:ok('GOLUA_JUDGE="gtp:$G gtp novice" $G ask.lua').out, "the expected score is B+")
  end)
end)
