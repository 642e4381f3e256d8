local BLUNDER = require "tests.support.blunder"
local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

describe("golua review", function()
  it("names the blunder, and annotates a copy that keeps the variations and comments", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", BLUNDER)
    says(scratch:ok("$G review a.sgf --visits 32").out, "The worst mistakes:\n  move 7  Black A1", "a-review.html")
    local cursor = golua.sgf.read(scratch:path "a-review.sgf")[1]:walk():forward(4)
    assert.same({ "D4", "C4" }, { table.unpack(cursor:variations(), 1, 2) })
    assert.equal("or here", cursor:next(2):comment())
    says(cursor:back():next():comment(), "<b>solid</b>\n\ngolua: ")
    says(cursor:next():next(2):comment(), "better than A1")
    assert.is_true(cursor:forward():position():move_count() >= 7)
    assert.is_nil(scratch:read("a-review.html"):find "<img")
    assert.equal(BLUNDER, scratch:read "a.sgf")
  end)

  it("writes a line of JSON for each move and nothing else, whatever the threads", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", BLUNDER)
    local out, moves = scratch:ok("$G review a.sgf --json --visits 32 --threads 1").out, {}
    for line in out:gmatch "([^\n]*)\n" do
      moves[#moves + 1] = json.decode(line)
    end
    assert.same({ 8, 7, "A1" }, { #moves, moves[7].move, moves[7].played })
    assert.is_true(moves[7].loss > 5 and moves[7].win_rate < moves[6].win_rate and moves[7].score < moves[6].score)
    assert.equal(out, scratch:ok("$G review a.sgf --json --visits 32 --threads 3").out)
    assert.is_false(scratch:has "a-review.sgf")
  end)

  it("takes a folder, goes on after a bad file, and replaces nothing", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir -p in/deep empty"
    scratch:write("in/a.sgf", "(;SZ[5];B[zz])")
    scratch:write("in/b.SGF", "(;SZ[5];B[cc];W[];B[];B[bb];AW[aa]W[dd])")
    scratch:write("in/deep/b.sgf", "(;SZ[5])")
    for _ = 1, 2 do
      local result = scratch:shell "$G review in --out in --visits 8"
      assert.equal(1, result.status)
      says(result.err, "in/a.sgf, line 1", "move 5/5")
    end
    assert.equal("4\n", scratch:ok("ls in/*.html | wc -l").out)
    says(scratch:shell("$G review empty").err, "no .sgf files")
  end)
end)
