local golua = require "golua"
local support = require "tests.support"

describe("board queries", function()
  local pos = support.board [[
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
