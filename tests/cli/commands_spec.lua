local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

describe("golua match and tournament", function()
  it("report in words or in JSON", function()
    local scratch <close> = support.scratch()
    says(scratch:ok("$G match novice random --games 10").out, "10 won, 0 lost", "100.0% (56.6 to 100.0)", "CPU time")
    local result = json.decode(scratch:ok("$G match --sprt random novice --json --colour WHITE").out)
    assert.same({ "H0", true, { 0, 0 } }, { result.sprt.accepted, result.games < 100, result.forfeits_by })
    assert.matches("\nnovice .*\nrandom ", scratch:ok("$G tournament random novice --games 4").out)
  end)

  it("take a saved network's size, and name an agent that is too slow", function()
    local scratch <close> = support.scratch()
    golua.population({ game = "go:size=5" }, golua.rng(1)):agent(1):save(scratch:path "n.agent")
    says(scratch:ok("$G match n.agent random --games 2").out, "2 of go:size=5")
    scratch:write("slow.lua", "return { move = function() os.execute 'sleep 0.6' return 'pass' end }")
    says(scratch:ok("$G match slow.lua random --games 1 --move-time 0.01").err, "slow.lua:1: took", "with 0.01 allowed")
  end)

  it("refuse wrong usage", function()
    local scratch <close> = support.scratch()
    for arguments, cause in pairs {
      novice = "too few arguments",
      ["novice randum"] = "did you mean 'random'?",
      ["novice random --games 0"] = "games must be a whole number from 1",
      ["novice random --color black"] = "did you mean --colour?",
      ["novice random --sprt=5,1"] = "sprt must be two rising",
    } do
      local result = scratch:shell("$G match " .. arguments)
      assert.equal(2, result.status)
      says(result.err, cause)
    end
  end)
end)

describe("golua sgf", function()
  it("reports every game it can, and each that it cannot", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", "(;SZ[3]PB[\27x];B[aa];W[])(;SZ[3];B[dd])(;SZ[5]AW[aa:ab])")
    local result = scratch:shell "$G sgf absent.sgf a.sgf --json"
    assert.equal(1, result.status)
    says(result.err, "absent.sgf: No such file", "a.sgf, line 1, column 32: move 1")
    local a, b = result.out:match "^(.-)\n(.-)\n$"
    a, b = json.decode(a), json.decode(b)
    assert.same({ 3, 2, 1, 0 }, { a.size, a.moves, a.black_stones, a.white_stones })
    assert.same({ 3, 2 }, { b.game, b.white_stones })
    local shown = scratch:shell("$G sgf a.sgf --move 1").out
    says(shown, " 3(X). . 3")
    assert.is_nil(shown:find "\27")
  end)
end)

describe("golua play", function()
  local function play(scratch, flags, lines)
    scratch:write("passer.lua", "return { move = function() return 'pass' end }")
    scratch:write("in", lines:gsub("; ", "\r\n"))
    return scratch:ok("$G play " .. flags .. " <in").out
  end

  it("explains an illegal move, hints, undoes, saves and resumes", function()
    local scratch <close> = support.scratch()
    local out = play(scratch, "--colour white --handicap 2 --seed 1", "c3; e5; hint; undo; undo; E4; save a.sgf; stop")
    says(out, "You are White", "c3: the point is occupied", "Hint: ", "no move to take back", "--resume a.sgf")
    local _, record = golua.sgf.position(scratch:path "a.sgf")
    assert.same({ "You", 2, 0.5 }, { record.white, record.handicap, record.komi })
    assert.same({ "E4", 2 }, { record:moves()[1], #record:moves() })
    local before = scratch:read "a.sgf"
    says(play(scratch, "--resume a.sgf", "save a.sgf; resign"), "You are White", "is there already", "Result: B+R")
    assert.equal(before, scratch:read "a.sgf")
    says(scratch:ok("cat golua-*.sgf").out, "RE[B+R]")
  end)

  it("counts with the stones that the user marks dead, and says which count it made", function()
    local scratch <close> = support.scratch()
    scratch:write("end.sgf", "(;SZ[9]KM[7.5]AB[ea:ei]AW[fa:fi][ai])")
    local out = play(scratch, "passer.lua --resume end.sgf", "pass; b1; a1; alive A1; guess; done")
    says(out, "with every stone alive: Black 9, White 44.5", "W+35.5")
    says(out, "no stone at 'b1'", " 1 (O) b  b  b  X  O  w  w  w  1", "1 dead stone taken off", "Result: B+1.5")
    says(play(scratch, "passer.lua --resume end.sgf", "pass; stop"), "To go on: ")
  end)
end)
