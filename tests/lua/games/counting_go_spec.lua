-- Finished games of Go, as people count them.
local golua = require "golua"
local support = require "tests.support"

local function sorted(points)
  table.sort(points)
  return table.concat(points, " ")
end

-- The groups at the top have no eyes, and share two liberties.
local SEKI = [[
  O X . O X . X
  O X . O X X .
  O X X O X . X
  O O O X X X X
  . O O O X . .
  O . O X X X .
  . O O X . . .]]

-- The groups at the top have an eye each, and share one liberty.
local SEKI_WITH_EYES = [[
  . X . O . O X
  X X X O O O X
  O O O X X X X
  . . O X . . .
  O O O X X X X
  . O . O X . .
  O O O O X . .]]

-- White's stone is dead, and capturing it would cost Black the game.
local DEAD_INSIDE = [[
  . X . X X O . O .
  X X X X X O O O O
  . O . X X O . . O
  . . . X X O O O O
  X X X X X O . O .
  X . X X X O O O O
  X X X X X O . . O
  . X . X X O O O O
  X X X X X O . O .]]

describe("counting Go", function()
  it("leaves both sides of a seki alive, and lists them", function()
    local pos = golua.diagram(SEKI_WITH_EYES)
    assert.same({}, pos:dead_stones())
    assert.equal("A6 B6 B7 C6 D6 D7 E6 F6 F7", sorted((select(4, pos:count()))))
    assert.same({}, golua.diagram(SEKI):dead_stones())
  end)

  it("gives eyes in seki by area, and not by territory", function()
    assert.same({ 25, 23 }, { table.unpack({ golua.diagram(SEKI_WITH_EYES, { komi = 0 }):count() }, 1, 2) })
    local pos = golua.diagram(SEKI_WITH_EYES, { komi = 0, scoring = "territory" })
    assert.same({ 7, 4 }, { table.unpack({ pos:count() }, 1, 2) })
  end)

  it("has a referee who lets a seki stand", function()
    local pos = golua.diagram(SEKI_WITH_EYES, { komi = 0, scoring = "territory" })
    local function pass()
      return "pass"
    end
    local played = golua.arena({ black = pass, white = "mcts:playouts=1000", game = pos, seed = 1 }):get(1)
    assert.same({ "black", 7, 4 }, { played.winner, played.points.black, played.points.white })
  end)

  it("finds a large eyeless group dead inside a wide territory", function()
    local pos, dragon = golua.game "go:size=19", {}
    for y = 1, 19 do
      pos:set(pos:point(11, y), "black")
      pos:set(pos:point(12, y), "white")
      pos:set(pos:point(16, y), y % 2 == 0 and "white" or nil)
    end
    for i = 3, 10 do
      dragon[#dragon + 1] = pos:point(i, 10)
      pos:set(pos:point(i, 10), "white")
      pos:set(pos:point(i - 1, 7), "black")
      pos:set(pos:point(i - 1, 13), "black")
    end
    for y = 8, 12 do
      pos:set(pos:point(2, y), "black")
    end
    assert.equal(sorted(dragon), sorted(pos:dead_stones()))
  end)

  it("takes nothing for dead in an opening", function()
    assert.same({}, support.after("go", "E5 C3 G3 C7 G7"):dead_stones())
  end)

  it("has players that leave a dead stone where capturing it costs the game", function()
    local pos = golua.diagram(DEAD_INSIDE, { komi = 0.5, scoring = "territory", to_play = "white" })
    pos:play "pass"
    for _, agent in ipairs { "expert", "puct:model=expert,resign=0.02" } do
      local played = golua.arena({ black = agent, white = agent, game = pos }):get(1)
      assert.same({ { "pass" }, "black" }, { played.moves, played.winner })
    end
  end)
end)

describe("a ladder", function()
  it("counts the stones that a capture saves, and not those beside them that stay caught", function()
    local pos = golua.diagram "......./......./.OO..../.OX..../.XO..../.OXXO../..OO..."
    assert.equal(#pos:chain("C2").stones, select(2, pos:ladders "black").D3)
    assert.is_nil(select(2, pos:ladders "black").A3)
  end)
end)
