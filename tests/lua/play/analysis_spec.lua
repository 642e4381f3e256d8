-- The questions that people ask of a position.
local golua = require "golua"
local support = require "tests.support"
local raises, says = support.raises, support.says

-- White's five stones are in atari at E2.
local FIGHT = [[
  . . . . . . . . .
  . . . . . . . . .
  . . O . . . O . .
  . . . . . . . . .
  . . . X X X . . .
  . . X O O O X . .
  . . X O O X . O .
  . . . X . X . . .
  . . . . . . . . .]]

describe("pos:analyse", function()
  it("gives Black's figures, the best moves with legal lines, and ownership", function()
    for _, colour in ipairs { "black", "white" } do
      local pos = golua.diagram(FIGHT, { to_play = colour })
      local found = pos:analyse { visits = 64 }
      assert.is_true(found.win_rate > 0.7 and found.score > 0)
      assert.is_true(found.ownership.E4 > 0.5 and found.ownership.C7 < 0)
      assert.equal(found.best, found.moves[1].line[1])
      for _, move in ipairs(found.moves[1].line) do
        assert(pos:play(move))
      end
      says(found, "(O)", "Black's chance of winning is", found.best)
    end
  end)

  it("counts a finished game", function()
    local found = support.after("go:size=5", "C3 pass pass"):analyse()
    assert.same({ 1, 17.5, {} }, { found.win_rate, found.score, found.moves })
  end)

  it("has no score from a model that forecasts none", function()
    local design = golua.model("mlp", "connect4")
    local found = golua.game("connect4"):analyse { agent = design:agent(golua.reals(design.genes)), visits = 8 }
    assert.is_nil(found.score)
    assert.is_nil(tostring(found):find "expected score")
  end)

  it("names what cannot analyse", function()
    raises(function()
      golua.game("go"):analyse { agent = "novice" }
    end, "novice cannot analyse")
    raises(function()
      golua.game("hex"):analyse()
    end, "no model for hex")
  end)
end)

describe("a heat map of a table", function()
  it("takes numbers, a set or a list, on any point", function()
    local pos = support.after("go:size=5", "C3")
    says(golua.heatmap({ c3 = 2, A1 = -2, B1 = 0 }, pos), " 1  0  4  .", "[9]", "highest: C3 2, B1 0, A1 -2")
    assert.equal(golua.heatmap({ "A1", "B2" }, pos), golua.heatmap({ A1 = true, B2 = true, B3 = false }, pos))
    raises(function()
      golua.heatmap({ Z9 = 1 }, pos)
    end, "on the board")
  end)
end)

describe("pos:move_features", function()
  it("names what the networks see", function()
    local moves, points, whole = golua.diagram(FIGHT):move_features()
    assert.is_true(moves.E2.capture > 0 and moves.A1.capture == 0)
    assert.same({ "their_stone_1", "alive" }, { points.E4, points.E5 })
    assert.is_number(whole.phase)
  end)
end)

describe("a diagram from Sensei's Library", function()
  it("is placed by its edges, and has its numbered moves played", function()
    local pos = golua.diagram "$$Wc13 A title\r\n$$ . . a . |\r\n$$ . B 1 . |\r\n$$ , W 2 . |\r\n$$ --------+\r\n"
    assert.same({ 13, "black", "white", "white" }, { pos:size(), pos:at "L2", pos:at "L1", pos:to_play() })
    assert.same({ { "M2", "M1" }, { "white", "black" } }, { pos:history() })
  end)

  it("has the size of a whole board, with or without a first line", function()
    local board = "$$ +-------+\n$$ | X . . |\n$$ | . . . |\n$$ | . . O |\n$$ +-------+\n$$ [a|link]"
    for _, heading in ipairs { "", "$$\n", "$$B\n", "$$ Black to play\n" } do
      assert.equal(golua.diagram("X../.../..O"):hash(), golua.diagram(heading .. board):hash())
    end
    assert.equal(golua.diagram(board):hash(), golua.diagram("\xff\xfe" .. board:gsub(".", "%0\0")):hash())
    raises(function() golua.diagram "../..\nRed to play" end, "must be Black or White, not 'red'")
    raises(function() golua.diagram "\xfe\xff$$" end, "diagram")
    raises(function()
      golua.diagram((board:gsub("X", "!")))
    end, "row 1 of the diagram has '!'")
  end)
end)
