-- Arguments that a position's methods must neither ignore nor mistake.
local golua = require "golua"
local support = require "tests.support"

describe("pos:undo", function()
  for _, game in ipairs { "go", "tictactoe", "connect4" } do
    it("takes back as many moves of " .. game .. " as it is asked to, or none", function()
      local pos, hashes = golua.game(game), {}
      for i = 1, 4 do
        hashes[i] = pos:hash()
        assert(pos:play(pos:moves()[1]))
      end
      assert.same({ nil, "cannot undo 5 moves, with only 4 played" }, { pos:undo(5) })
      assert.is_true(pos:undo(0))
      assert.equal(4, pos:move_count())
      assert.is_true(pos:undo(3))
      assert.same({ 1, hashes[2] }, { pos:move_count(), pos:hash() })
      assert.is_true(pos:undo())
      assert.same({ nil, "there is no move to undo" }, { pos:undo() })
    end)
  end

  it("refuses what is no count", function()
    for _, count in ipairs { -1, 1.5, "A1" } do
      assert.has_error(function()
        support.after("go", "A1 B2"):undo(count)
      end)
    end
  end)
end)

describe("a position's method", function()
  local pos = golua.game "go:size=3"

  it("refuses an argument that it has no use for", function()
    for name in ("copy hash move_count over score to_play winner size prisoners dead_stones"):gmatch "%S+" do
      support.raises(function()
        pos[name](pos, "white")
      end, "takes no argument")
    end
  end)

  it("that answers for the side to play refuses the other side", function()
    for name in ("candidates features inputs moves"):gmatch "%S+" do
      assert.same(pos[name](pos), pos[name](pos, "black"))
      support.raises(function()
        pos[name](pos, "white")
      end, "only for the side to play")
    end
  end)
end)

it("a direct call to an agent is refused in a game that a match would refuse", function()
  for _, spec in ipairs { "mcts:prior=champion", "mcts:policy=novice", "puct", "champion", "expert", "novice" } do
    local _, refusal = pcall(golua.match, spec, "random", { game = "tictactoe" })
    for _, method in ipairs { "move", "search", "rank" } do
      local agent = golua.agent(spec)
      support.raises(function()
        agent[method](agent, golua.game "tictactoe")
      end, refusal:match "[^:]*$")
    end
  end
end)

describe("the record that golua.sgf.position also returns", function()
  local scratch, path
  setup(function()
    scratch = support.scratch()
    path = scratch:write("game.sgf", "(;SZ[2]PB[Ann];B[aa];W[bb])")
  end)
  teardown(function()
    scratch:__close()
  end)

  local function assert_ignored(call)
    assert.same(call((golua.sgf.position(path))), call(golua.sgf.position(path)))
  end

  it("is not taken for an agent's random stream", function()
    assert_ignored(function(...)
      return { golua.agent "random":move(...), golua.agent "alphabeta:depth=1":search(...).move }
    end)
  end)

  it("is not taken for options", function()
    assert_ignored(function(...)
      return golua.heatmap("alphabeta:depth=1", ...)
    end)
    local finished = scratch:write("finished.sgf", "(;SZ[2];B[aa];W[];B[])")
    assert.equal("black", golua.solve(golua.sgf.position(finished)).winner)
  end)

  it("is not taken for the details of a new record", function()
    assert_ignored(function(...)
      return golua.sgf.format(golua.sgf.record(...))
    end)
  end)
end)
