local golua = require "golua"
local support = require "tests.support"
local raises = support.raises

local NIM = support.root .. "/tests/support/nim.lua"

-- Nim, with some lines more.
describe("a game in Lua", function()
  it("is a position like any other", function()
    local pos = golua.game(NIM .. ":heap=3")
    assert.same({ "one", "two" }, pos:moves())
    assert.is_true(pos:play "TWO")
    support.says(select(2, pos:play "two"), "not legal here")
    assert.equal("o\nWhite (O) to play", tostring(pos))
    local copy = pos:copy()
    assert.is_true(pos:play "one")
    assert.same({ "white", 0, 1 }, { pos:winner(), pos:score() })
    assert.same({ { "two", "one" }, { "black", "white" } }, { pos:history() })
    assert.is_true(pos:undo() and pos:hash() == copy:hash())
    assert.same({ NIM .. ":heap=3", 3 }, { pos:spec(), pos:rules().heap })
  end)

  it("hashes equal states alike, however their tables were filled", function()
    local a, b = golua.game "hex", golua.game "hex"
    for _, moves in ipairs { { "A1", "C1" }, { "B1", "B1" }, { "C1", "A1" } } do
      assert.is_true(a:play(moves[1]) and b:play(moves[2]))
    end
    assert.equal(a:hash(), b:hash())
    assert.same({ "black", "white" }, { a:at "c1", a:at "B1", a:at "B2" })
  end)

  it("gives a copy of its state", function()
    local pos = support.after(NIM .. ":heap=5", "two")
    assert.same({ 3, "white" }, { pos:state().heap, pos:state().turn })
    pos:state().heap = 1
    assert.equal(3, pos:state().heap)
    raises(function() golua.game("othello"):state() end, "only a game in Lua has a state")
  end)

  it("gives the same games on any number of cores, and is read only once", function()
    local scratch <close> = support.scratch()
    local start, moves = golua.game(scratch:altered_game("") .. ":heap=20"), {}
    os.remove(scratch:path "game.lua")
    for _, threads in ipairs { 1, 3 } do
      local batch = { game = start, black = "mcts:playouts=30", white = "average", pairs = support.times(6) }
      batch.threads = threads
      local games = golua.arena(batch)
      moves[threads] = {}
      for k = 1, #games do
        moves[threads][k] = games:get(k).moves
      end
    end
    assert.same(moves[1], moves[3])
  end)

  it("may use what only its host has, and run in a coroutine", function()
    local scratch <close> = support.scratch()
    local path = scratch:altered_game("function game.winner(_, state) return HOST_WINNER(state) end")
    rawset(_G, "HOST_WINNER", function(state)
      return state.heap == 0 and "black"
    end)
    local ok, result =
      coroutine.wrap(pcall)(golua.match, "alphabeta", "random", { game = path, games = 4, threads = 2 })
    rawset(_G, "HOST_WINNER", nil)
    assert(ok, result)
    assert.same({ 2, 2, 0 }, { result.wins, result.losses, result.forfeits })
  end)

  it("may have a state that is no table", function()
    local scratch <close> = support.scratch()
    local path = scratch:altered_game([[
      function game.start() return "" end
      function game.moves(_, state) return #state < 2 and { "one" } or {} end
      function game.play(_, state) return state .. "x" end
      function game.to_play() return "black" end
      function game.winner() end
      function game.draw(_, state) return state end]])
    assert.same({ "one", "one" }, golua.solve(path).line)
  end)

  it("is told what is wrong with it", function()
    local scratch <close> = support.scratch()
    for lines, message in pairs {
      ["game.play = nil"] = "play must be a function, not nil",
      ["game.evaluate = 3"] = "evaluate must be a function",
      ["function game.all_moves() return { 'a', 'A' } end"] = "may not have 'A' twice",
      ["function game.all_moves() return { 1 } end"] = "each of all_moves must be a string",
      ["function game.moves() return { 'three' } end"] = "'three', which is not in all_moves",
      ["function game.moves() end"] = "what moves returns must be a list",
      ["function game.to_play() return 1 end"] = "the side to play must be 'black' or 'white'",
      ["function game.to_play() return 'white' end"] = "the first to play must be 'black'",
      ["function game.winner() return 'X' end"] = "the winner must be",
      ["function game.play(_, state) state.f = print end"] = "not a function",
      ["function game.play(_, state) state.me = state end"] = "may not hold itself",
      ["function game.play(_, state) error 'oops' end"] = "game.lua:36: oops",
      ["function game.evaluate() return 0 / 0 end"] = "evaluate must return 1 finite",
      ["function game.inputs() return { 9 } end"] = "whole numbers from -8 to 8",
      ["function game.play(_, s) s.a = {} s.b = s.a end"] = "one table in two places",
      ["function game.moves() return { one = true } end"] = "without holes or other keys",
      ["function game.moves() return {} end"] = "over before it begins",
      ["game.features = { 'a' }"] = "since it has features",
      ["game.options.heaps = { 3, 4 }"] = "the option heaps must be a number",
      ["function game.draw() end"] = "the picture must be a string",
      ["game.features = { 'a' } game.weights = {} function game.evaluate() return 1 end"] = "the weight of a",
      ["local n = 0 function game.draw() n = n + 1 return 'x' .. n end"] = "must be the same after",
      ["local n = 0 function game.play(_, state) n = n + 1 state.n = n end"] = "same state",
      ["function game.moves() return { 'one', 'one' } end"] = "must not be listed twice",
    } do
      raises(function() golua.check(scratch:altered_game(lines), { games = 2 }) end, message)
    end
  end)

  it("fails a match, not the agent that met the fault, and leaves the position whole", function()
    local scratch <close> = support.scratch()
    local path =
      scratch:altered_game("local play = game.play function game.play(_, s, m) assert(s.heap > 3) play(_, s, m) end")
    for _, agent in ipairs { "random", "alphabeta:depth=9" } do
      raises(function() golua.match(agent, agent, { game = path, opening = 0 }) end, "the game failed", "game.lua:36")
    end
    local pos = golua.game(path .. ":heap=3")
    raises(function() pos:play "one" end, "assertion failed")
    assert.same({ 0, { "one", "two" } }, { pos:move_count(), pos:moves() })
  end)

  it("cannot upset its own position, nor hide an agent's endless loop", function()
    local scratch <close> = support.scratch()
    rawset(_G, "ITSELF", golua.game(scratch:altered_game("function game.play() ITSELF:undo() end")))
    raises(function() _G.ITSELF:play "one" end, "its own game's code cannot use it")
    rawset(_G, "ITSELF", nil)
    local function dither(pos)
      while pos:play "one" do
        pos:undo()
      end
    end
    local result = golua.match(
      dither,
      "random",
      { game = NIM, games = 1, opening = 0, instruction_limit = 100000, colour = "black" }
    )
    support.says(result.forfeit_notes[1], "endless loop")
  end)
end)

describe("solve", function()
  it("finds the winner, and a line in which the winner hurries and the loser delays", function()
    local won, lost = golua.solve(NIM .. ":heap=7"), golua.solve(NIM .. ":heap=6,max_moves=1")
    assert.same({ "black", "one", 5, true }, { won.winner, won.line[1], #won.line, won.finished })
    assert.same({ "white", 4, { black = false, white = false } }, { lost.winner, #lost.line, lost.endless })
  end)

  it("tells who can force an endless game", function()
    local both = golua.solve(NIM .. ":heap=6,waits=black+white")
    assert.same({ "none", false, { black = false, white = false } }, { both.winner, both.finished, both.endless })
    assert.equal("white", golua.solve(NIM .. ":heap=7,waits=white").winner)
    local scratch <close> = support.scratch()
    local path =
      scratch:altered_game("function game.moves(_, s) return s.turn == 'white' and { 'wait' } or { 'one', 'wait' } end")
    local solution = golua.solve(path)
    assert.same({ "black", { black = true, white = false } }, { solution.winner, solution.endless })
  end)

  it("starts from any position", function()
    local pos = golua.game "tictactoe"
    assert(pos:play "B2" and pos:play "B1")
    assert.equal("black", golua.solve(pos).winner)
    for _, move in ipairs(golua.solve(pos).line) do
      pos:play(move)
    end
    assert.same({ "black", 1, {} }, { golua.solve(pos).winner, golua.solve(pos).states, golua.solve(pos).line })
  end)

  it("solves Go under its own ko rule: Black leads by 1 on 2x2, and by 9 on 3x3", function()
    for rules, winner in pairs {
      ["size=2,komi=0.5"] = "black",
      ["size=2,komi=1"] = "none",
      ["size=2,komi=1.5"] = "white",
      ["size=2,komi=0.5,ko=simple"] = "none",
      ["size=3,komi=8.5"] = "black",
      ["size=3,komi=9.5,ko=simple"] = "white",
    } do
      assert.equal(winner, golua.solve("go:" .. rules).winner, rules)
    end
    raises(function() golua.solve "go:size=2,scoring=territory" end, "needs scoring=area")
  end)

  it("#long refuses a game that is too large for its memory", function()
    local scratch <close> = support.scratch()
    local endless = scratch:altered_game("function game.play(_, state) state.heap = state.heap + 1 end")
    raises(function() golua.solve(endless) end, "too long to solve")
    for _, spec in ipairs { "go", "clobber", "kolibrat" } do
      raises(function() golua.solve(spec, { memory = 2 }) end, "too large to solve in 2 MB")
    end
  end)
end)
