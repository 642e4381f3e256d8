local gnugo = require "tests.support.gnugo"
local golua = require "golua"
local support = require "tests.support"
local play, raises, says = support.play, support.raises, support.says

local function lists(pos, move)
  return (" " .. table.concat(pos:moves(), " ") .. " "):find(" " .. move .. " ", 1, true) ~= nil
end

describe("the rules of Go", function()
  for i, ko in ipairs { "simple", "positional", "situational" } do
    it(support.long_unless(ko == "positional") .. "agree with GNU Go on random games, with " .. ko .. " ko", function()
      assert.is_true(gnugo.compare(ko, false, 30, golua.rng(i)) > 1500)
    end)

    it("#long agree with GNU Go on random games, with suicide and " .. ko .. " ko", function()
      assert.is_true(gnugo.compare(ko, true, 30, golua.rng(-i)) > 1500)
    end)
  end

  it("tell superko from simple ko, in play and in the move list", function()
    for ko, legal in pairs { positional = false, simple = true } do
      local pos = play(golua.game("go", { ko = ko }), "b B1, b C2, b D1, w A2, w B2, b A1, w C1")
      assert.equal(legal, lists(pos, "B1"))
      assert.equal(legal, pos:play("B1", "black") == true)
    end
  end)

  it("refuse to retake a ko, and change nothing", function()
    for _, ko in ipairs { "simple", "positional", "situational" } do
      local pos = play(golua.game("go", { ko = ko }), "b A2, b B1, w B2, w C1, w A1")
      local picture, hash = tostring(pos), pos:hash()
      local ok, why = pos:play("B1", "black")
      assert.is_nil(ok)
      says(why, "B1", "ko")
      assert.same({ picture, hash }, { tostring(pos), pos:hash() })
    end
  end)

  it("forget undone positions", function()
    local pos = play(golua.game "go", "b A2, w A1, b B1")
    assert.is_true(pos:undo())
    assert.equal("white", pos:at "A1")
    assert.is_true(pos:play("B1", "black"))
  end)

  it("allow suicide only when asked to, and never of one stone", function()
    local moves = "b A2, b B2, b C1, w A1"
    says(select(2, play(golua.game "go", moves):play("B1", "white")), "suicide")
    local pos = play(golua.game "go:suicide=true,ko=simple", moves .. ", w B1")
    assert.same({}, { pos:at "A1", pos:at "B1" })
    assert.same({ 2, 0 }, { pos:prisoners() })
    says(select(2, play(pos, "b B1"):play("A1", "white")), "suicide")
  end)

  it("count every stone alive, unless told which are dead", function()
    local area, territory = golua.game "go", golua.game "go:scoring=territory"
    for _, pos in ipairs { area, territory } do
      for row = 1, 9 do
        play(pos, ("b E%d, w F%d"):format(row, row))
      end
      play(pos, "w A1")
    end
    assert.same({ 9, 44.5 }, { area:score() })
    local black, white, owners = area:count { "a1", "A1" }
    assert.same({ 45, 43.5, "black", "white" }, { black, white, owners.A1, owners.J9 })
    assert.same({ 0, 34.5 }, { territory:score() })
    assert.equal(37, (territory:count { "A1" }))
    raises(function()
      area:count { "B1" }
    end, "item 1 must be a point with a stone")
  end)

  it("end every game between two players who take the first legal point", function()
    for _, ko in ipairs { "simple", "positional", "situational" } do
      for size = 2, 3 do
        local pos = golua.game("go", { size = size, ko = ko })
        for _ = 1, 200 do
          assert(pos:over() or pos:play(pos:moves()[1]))
        end
        assert.is_true(pos:over())
        assert.same({}, pos:moves())
      end
    end
  end)

  it("name a winner only after two passes", function()
    local pos = play(golua.game "go:komi=0", "b E5, w pass")
    assert.is_nil(pos:winner())
    assert.equal("black", play(pos, "b PASS"):winner())
    says(select(2, pos:play "A1"), "the game is over")
    assert.is_nil(play(golua.game "go:komi=0", "b pass, w pass"):winner())
  end)

  it("place handicap stones as GNU Go does, on every size", function()
    local commands, expected = {}, {}
    for size = 7, 19 do
      for stones = 2, (size == 7 or size % 2 == 0) and 4 or 9 do
        local pos = golua.game("go", { size = size, handicap = stones })
        assert.equal("white", pos:to_play())
        table.move({ "boardsize " .. size, "fixed_handicap " .. stones }, 1, 2, #commands + 1, commands)
        expected[#commands] = gnugo.stones(pos, "black")
      end
    end
    local replies = gnugo.ask("", commands)
    for i, stones in pairs(expected) do
      assert.equal(gnugo.sorted(replies[i]), gnugo.sorted(stones))
    end
    assert.equal("black", golua.game("go:handicap=1"):to_play())
  end)
end)

describe("a position", function()
  it("lists moves from A1 along the rows, without I, and pass last", function()
    local moves = golua.game("go:size=25"):moves()
    assert.same({ "A1", "B1", "J1", "Z25", "pass" }, { moves[1], moves[2], moves[9], moves[625], moves[626] })
    assert.equal("E5", golua.game("go"):moves()[41])
  end)

  it("refuses what is not a move, and raises for what is not a string", function()
    local pos = golua.game "go"
    for _, move in ipairs { "", "I5", "K1", "A0", "A10", "A1x", "E 5", "A99999999999" } do
      says(select(2, pos:play(move)), "no such move")
    end
    raises(function()
      pos:play(5)
    end, "bad argument #1 to 'play'")
    raises(function()
      pos:play("E5", "red")
    end, "'black' or 'white', not 'red'")
    says(select(2, pos:undo()), "no move to undo")
  end)

  it("is copied with its history, and apart", function()
    local pos = play(golua.game "go", "b E5, w C3")
    local copy = pos:copy()
    copy:undo()
    assert.same({ { "E5", "C3" }, { "black", "white" } }, { pos:history() })
    assert.same({ "E5" }, (copy:history()))
    assert.same({ "C3" }, (pos:history(1)))
  end)

  it("hashes transpositions alike, and the two turns apart", function()
    local a, b = play(golua.game "go", "b A1, w B2, b C3"), play(golua.game "go", "b C3, w B2, b A1")
    assert.equal(a:hash(), b:hash())
    b:set_turn "black"
    assert.not_equal(a:hash(), b:hash())
  end)

  it("prints as a board", function()
    local expected = "   A B C\n 3 . .(O)3\n 2 . X . 2\n 1 . . . 1\n   A B C\nBlack (X) to play"
    assert.equal(expected, tostring(play(golua.game "go:size=3", "b B2, w C3")))
  end)

  it("knows its own spec", function()
    assert.equal("go", golua.game("go"):spec())
    assert.equal("go:ko=simple,komi=0,size=13", golua.game(" GO: size = 13, ko=Simple,komi=0"):spec())
  end)

  it("goes on after two passes in a worker, if it was resumed", function()
    local pos = play(golua.game "go:size=5", "b C3, w pass, b pass")
    pos:set_turn "white"
    local go = require "golua.games.go"
    local copy = go.restore(go.describe(pos))
    assert.same({ false, "white", pos:history() }, { copy:over(), copy:to_play(), copy:history() })
  end)

  it("is refused with the cause when the spec is wrong", function()
    for spec, cause in pairs {
      ["go:size=26"] = "size must be a whole number from 2 to 25, not '26'",
      ["go:size=9.5"] = "size must be a whole number",
      ["go:sise=9"] = "did you mean 'size'?",
      ["go:ko=super"] = "one of positional, situational, simple",
      ["go:komi=nan"] = "komi must be a number",
      ["go:size"] = "expected key=value",
      ["go:size=9,size=9"] = "given twice",
      ["go:size=(9"] = "parentheses",
      ["go:size=5,handicap=2"] = "at most 0 on a 5x5 board",
      ["chess"] = "unknown game 'chess'",
    } do
      raises(function()
        golua.game(spec)
      end, cause)
    end
  end)
end)
