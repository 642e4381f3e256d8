-- What the author of an agent builds with.
local golua = require "golua"
local support = require "tests.support"
local raises = support.raises

describe("agent:evaluate", function()
  local expert = golua.agent "expert"

  it("gives the value for the side to play, and the softmax of the logits over the legal moves", function()
    local pos = support.after("go", "E5 A1 C3 A9 G7")
    local value, priors = expert:evaluate(pos)
    local logits, total = expert:rank(pos), 0
    assert.is_true(value < -0.5 and value >= -1)
    for _, move in ipairs(pos:moves()) do
      total = total + priors[move]
    end
    assert.near(1, total, 1e-9)
    assert.near(logits.G3 - logits.C7, math.log(priors.G3 / priors.C7), 1e-3)
    assert.is_nil(priors.E5)
    pos:set_turn "black"
    assert.is_true(expert:evaluate(pos) > 0.5)
  end)

  it("gives a finished game's result, and names an agent that has no value", function()
    assert.same({ -1, {} }, { expert:evaluate(support.after("go", "E5 pass pass")) })
    raises(function()
      golua.agent("champion"):evaluate(golua.game "go")
    end, "champion has no value")
  end)
end)

describe("pos:playout", function()
  it("gives moves that lead to its result, by either policy", function()
    local lines = {}
    for _, policy in ipairs { "light", "informed" } do
      local pos = support.after("go:size=7,ko=simple", "D4")
      local winner, count, moves = pos:playout(golua.rng(1), { policy = policy })
      for _, move in ipairs(moves) do
        assert(pos:play(move))
      end
      assert.same({ winner, count + 1 }, { pos:winner(), pos:move_count() })
      lines[policy] = moves
    end
    assert.are_not.same(lines.light, lines.informed)
    assert.same(lines.light, select(3, support.after("go:size=7,ko=simple", "D4"):playout(golua.rng(1))))
  end)

  it("needs no stream, and refuses a policy that the game lacks", function()
    assert.is_true(select(2, golua.game("go"):playout { policy = "informed" }) > 40)
    raises(function()
      golua.game("othello"):playout { policy = "informed" }
    end, "othello has no informed playouts")
    raises(function()
      golua.game("go"):playout { policy = "clever" }
    end, "policy")
  end)
end)

describe("pos:transform", function()
  it("gives eight images, each with the game's stones, history and ko", function()
    local pos, seen = support.after("go:size=7,handicap=2", "B1 A1 C2 B2 D1 C1"), {}
    for turn = 0, 7 do
      local turned, images = pos:transform(turn)
      seen[images.B1] = turn
      for _, point in ipairs(pos:points()) do
        assert.equal(pos:at(point), turned:at(images[point]))
      end
      assert.same({ images.C1, "white", #pos:moves() }, { turned:history(1)[1], turned:to_play(), #turned:moves() })
    end
    assert.same({ B1 = 0, F1 = 1, B7 = 2, F7 = 3, A2 = 4, A6 = 5, G2 = 6, G6 = 7 }, seen)
    raises(function()
      pos:transform(8)
    end, "from 0 to 7")
  end)
end)

describe("cursor:play", function()
  local TEXT = "(;SZ[9]AB[aa];W[ee]C[kept];B[cc];W[gg])"

  it("follows the record as far as it can, and adds the rest as a variation", function()
    local cursor = golua.sgf.parse(TEXT)[1]:walk():play "e5 G7, pass"
    assert.same({ "E5", "G7", "pass" }, (cursor:position():history()))
    cursor:back(2):play { "G7", "C3" }
    assert.equal(
      "(;CA[UTF-8]SZ[9]AB[aa];W[ee]C[kept](;B[cc];W[gg])(;B[gc](;W[])(;W[cg])))\n",
      golua.sgf.format(cursor)
    )
  end)

  it("changes nothing if a move is illegal", function()
    local record = golua.sgf.parse(TEXT)[1]
    local cursor, before = record:walk(), golua.sgf.format(record)
    raises(function()
      cursor:play "D4 D4"
    end, "cannot play move 2")
    assert.same({ before, 0 }, { golua.sgf.format(record), cursor:position():move_count() })
  end)
end)
