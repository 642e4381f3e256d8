local golua = require "golua"
local support = require "tests.support"

describe("board queries", function()
  local pos = golua.diagram [[
    . X . . .
    X X O . .
    O O X . .
    X O X . X
    . . . X . ]]

  it("list chains with their liberties", function()
    assert.same({ { colour = "black", stones = { "A2" }, liberties = { "A1" } } }, pos:chains("black", 1))
    assert.same({ colour = "white", stones = { "B2", "A3", "B3" }, liberties = { "B1" } }, pos:chain "a3")
    assert.equal(7, #pos:chains())
    assert.is_nil(pos:chain "A1")
  end)

  it("say what each move captures, and the liberties it keeps", function()
    assert.same({ B1 = 3 }, pos:captures())
    assert.same({ A1 = 1 }, pos:captures "white")
    local black, white = pos:liberties_after(), pos:liberties_after "white"
    assert.same({ 3, 1, 1 }, { black.B1, black.A1, black.A5 })
    assert.same({ 2 }, { white.A1, white.A5, white.E1 })
  end)

  it("tell eyes from false ones", function()
    assert.same({ A5 = true, E1 = true }, pos:eyes "black")
    local spoiled = pos:copy()
    spoiled:set("D2", "white")
    assert.same({ A5 = true }, spoiled:eyes "black")
  end)

  it("know the geometry", function()
    assert.same({ "B1", "A2" }, pos:neighbours "A1")
    assert.same({ 4, 2 }, { pos:coordinates "d2" })
    assert.same({ "D2" }, { pos:point(4, 2), pos:point(6, 1) })
  end)
end)

describe("ladders", function()
  it("are read to the edge, in the direction that works", function()
    local pos = support.play(golua.game "go", "b C4, b D5, b E5, w D4")
    assert.same({ D3 = 1 }, (pos:ladders "black"))
    pos:play("D3", "black")
    assert.same({}, select(2, pos:ladders "white"))
  end)

  it("fail against a stone in their path, on the largest board", function()
    local pos = support.play(golua.game "go:size=25", "b C4, b D3, b E3, w D4")
    assert.equal(1, pos:ladders("black").D5)
    pos:play("V20", "white")
    local hash = pos:hash()
    assert.is_nil(pos:ladders("black").D5)
    assert.equal(hash, pos:hash())
    pos:play("D5", "black")
    assert.same({ E4 = 1 }, select(2, pos:ladders "white"))
  end)

  it("are escaped by capturing a chaser", function()
    local pos = support.play(golua.game "go", "b C4, b D5, b E4, b E3, w D4, w C5, w B4")
    assert.equal(1, select(2, pos:ladders "white").C3)
  end)
end)

describe("dead stones", function()
  it("are those that cannot live, and not those in seki", function()
    local pos = golua.diagram [[
      . X . X O . O . O
      X X X X O O O O O
      . O . X O . X . O
      X X X X O O O O O
      O O O O O O O O O
      O O O O O O O O .
      X X X X X X O O O
      X X X X X X O O .
      . O O O . X O O O ]]
    assert.same({ "B7", "G7" }, pos:dead_stones())
  end)
end)

describe("a diagram", function()
  it("is read from one line, or from a printed board", function()
    local pos = golua.diagram("X.. / .o. / ..#", { to_play = "white", komi = 0 })
    assert.same({ "black", "white", "black", "white" }, { pos:at "A3", pos:at "B2", pos:at "C1", pos:to_play() })
    local played = support.play(golua.game "go:size=19", "b D4, w Q16, b K10")
    assert.equal(played:hash(), golua.diagram(tostring(played)):hash())
  end)

  it("is refused with the cause", function()
    for diagram, cause in pairs { ["X. / ."] = "row 2", ["X? / .."] = "has '?'", ["XO / O."] = "A2 has no liberty" } do
      support.raises(function()
        golua.diagram(diagram)
      end, cause)
    end
  end)
end)

describe("a heat map", function()
  it("scales an agent's values from 0 to 9, or counts its choices", function()
    local pos = golua.diagram "X. / .."
    local ranker = { name = "mine", move = print }
    function ranker.rank()
      return { a1 = -1, B1 = 0.5, B2 = 2, A2 = 99 }
    end
    local expected = "    A  B\n 2  X [9] 2\n 1  0  4  1\n    A  B\nmine, for black: B2 2, B1 0.5, A1 -1"
    assert.equal(expected, golua.heatmap(ranker, pos))
    support.says(golua.heatmap(load "return 'B1'", pos), "[9] 1", "(share of 20 tries): B1 1")
  end)
end)

describe("patterns", function()
  it("match in all eight symmetries, for the side to play", function()
    local pos = support.play(golua.game "go", "b E5")
    local knight = golua.patterns { "X . . / . . *" }
    assert.same({ "D3", "F3", "C4", "G4", "C6", "G6", "D7", "F7" }, (pos:match(knight, "black")))
    assert.same({}, (pos:match(knight)))
  end)

  it("see the edge, take sets, and report the first diagram that fits", function()
    local pos = support.play(golua.game "go:size=3", "w B2")
    local moves, diagrams = pos:match(golua.patterns { "# * / # #", "[O#] * [O#]" })
    assert.same({ "A1", "B1", "C1", "A2", "C2", "A3", "B3", "C3" }, moves)
    assert.same({ 1, 2, 1, 2, 2, 1, 2, 1 }, diagrams)
    support.play(pos, "w B1")
    assert.same({ "A3", "C3" }, (pos:match(golua.patterns { "# * / # #" }, "black", 2)))
  end)

  it("name the diagram that is wrong", function()
    for diagram, cause in pairs {
      ["X X"] = "must mark one move",
      ["* Z"] = "'Z' is none of",
      ["* X / X"] = "row 2 has 1 cells",
      ["* ? ? ? ? X"] = "more than 4 points",
    } do
      support.raises(function()
        golua.patterns { "*", diagram }
      end, "pattern 2", cause)
    end
  end)
end)
