-- A search remembers what the moves of a game in Lua led to, and plays it out without encoding its states. Neither may
-- show.
local golua = require "golua"
local support = require "tests.support"

local function search(pos, options)
  local found = golua.agent("mcts", options):search(pos, golua.rng(1))
  return { found.move, found.nodes, found.values }
end

local function assert_plays_out_as_positions_do(spec)
  for seed = 1, 20 do
    local pos, rng, length = golua.game(spec), golua.rng(seed), 0
    local winner, moves = pos:playout(golua.rng(seed))
    while not pos:over() do
      pos:play(pos:moves()[1 + math.floor(rng:float() * #pos:moves())])
      length = length + 1
    end
    assert.same({ pos:winner(), length }, { winner, moves })
  end
end

describe("a search over a game in Lua", function()
  it("plays out the game that its positions would, up to the limit on moves", function()
    for _, spec in ipairs { "four.lua", "four.lua:max_moves=9", "noughts.lua", "nim.lua:waits=black,max_moves=6" } do
      assert_plays_out_as_positions_do(support.root .. "/tests/support/" .. spec)
    end
  end)

  it("finds what it finds in the same game in C", function()
    local own, native = golua.game(support.root .. "/tests/support/noughts.lua"), golua.game "tictactoe"
    assert.same(search(native, { playouts = 3000 }), search(own, { playouts = 3000 }))
  end)

  it("gives play a private copy, even of a table that the rules have put in the state", function()
    local scratch <close> = support.scratch()
    local spec = scratch:altered_game([[
      local play, FRESH = game.play, { uses = 0 }
      function game:play(state, move)
        assert(FRESH.uses == 0, "the constant was changed")
        if state.spare then state.spare.uses = 1 end
        state.spare = FRESH
        play(self, state, move)
      end]])
    assert_plays_out_as_positions_do(spec .. ":heap=30")
  end)

  it("does not take a state at the limit on moves for the same state before it", function()
    -- Waiting leads to the same heaps later.
    local pos = golua.game(support.root .. "/tests/support/nim.lua:heap=4,waits=blackwhite,max_moves=4")
    local plain = golua.agent "alphabeta:depth=4,table=false"
    local function value()
      if pos:over() then
        return ({ black = 1, white = -1 })[pos:winner()] or 0
      end
      local sign, best = pos:to_play() == "black" and 1 or -1, -1
      for _, move in ipairs(pos:moves()) do
        pos:play(move)
        best = math.max(best, sign * value())
        pos:undo()
      end
      return sign * best
    end
    local found = plain:search(pos, golua.rng(1)).value
    assert.equal(value(), found > 0 and 1 or found < 0 and -1 or 0)
  end)

  it("#long reports the rules' mistakes and endless loops deep in a playout", function()
    local scratch <close> = support.scratch()
    for action, message in pairs {
      ["state.turn = 'red'"] = "the side to play",
      ["state.self = state"] = "a state may not",
      ["while true do end"] = "endless loop",
    } do
      local spec = scratch:altered_game(([[
        local play = game.play
        function game:play(state, move)
          play(self, state, move)
          if state.heap < 50 then %s end
        end]]):format(action))
      local batch = { black = "mcts:playouts=2", white = "random", game = spec .. ":heap=99" }
      batch.instruction_limit = 100000
      support.raises(function() golua.arena(batch) end, message)
    end
  end)

  it("counts each move of a playout against the instruction limit by itself", function()
    local scratch <close> = support.scratch()
    scratch:write("nim.lua", support.read "tests/support/nim.lua")
    scratch:write("s.lua", [[
      require("golua.internal.core").limits(1000)
      print(select(2, golua.game("nim.lua:heap=900"):playout(golua.rng(1))) > 450)]])
    assert.equal("true\n", scratch:ok("$G s.lua").out)
  end)
end)
