-- Othello, Connect Four and Hex, and what a game in Lua may say of its board.
local core = require "golua.internal.core"
local golua = require "golua"
local support = require "tests.support"
local after, amounts, raises = support.after, support.amounts, support.raises

local function sequences(game, depth)
  return golua.check(game, { games = 1, depth = depth }).sequences
end

describe("othello", function()
  -- The discs that a move would turn over, found by walking from its square.
  local function outflanked(inputs, size, cell)
    local found = {}
    for direction = 0, 8 do
      local dx, dy, run = direction % 3 - 1, direction // 3 - 1, {}
      local x, y = (cell - 1) % size + dx, (cell - 1) // size + dy
      local function here()
        return x >= 0 and x < size and y >= 0 and y < size and inputs[y * size + x + 1]
      end
      while here() == -1 do
        run[#run + 1], x, y = y * size + x + 1, x + dx, y + dy
      end
      if here() == 1 then
        table.move(run, 1, #run, #found + 1, found)
      end
    end
    return found
  end

  it("has the published counts of moves", function()
    assert.same({ 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288 }, sequences("othello", 9))
  end)

  it("starts with Black on D5 and E4, and A1 at the top left", function()
    local pos = golua.game "othello"
    assert.same({ "black", "black", "white", "white" }, { pos:at "D5", pos:at "e4", pos:at "D4", pos:at "E5" })
    assert.same({ "D3", "C4", "F5", "E6" }, pos:moves())
    assert.same({ -1, 1 }, { pos:inputs()[28], pos:inputs()[29] })
    local picture = tostring(after("othello:size=4", "B1"))
    support.says(picture, " 1 . X . . 1\n 2 . X X . 2\n 3 . X O . 3", "Black 4, White 1")
  end)

  it("ends at once when a side has no disc, and gives the empty squares to the winner", function()
    local pos = after("othello", "E6 F4 E3 F6 G5 D6 E7 F5 C5")
    assert.same({ true, {}, "black", 64, 0 }, { pos:over(), pos:moves(), pos:winner(), pos:score() })
  end)

  it("has the moves of a plain walk along each line, and passes only when it must, on every size", function()
    local passes = 0
    for seed = 1, 18 do
      local size = 4 + seed % 3 * 2
      local pos, rng = golua.game("othello", { size = size }), golua.rng(seed)
      while not pos:over() do
        local inputs, moves, cells = pos:inputs(), {}, {}
        for cell, input in ipairs(inputs) do
          if input == 0 and #outflanked(inputs, size, cell) > 0 then
            moves[#moves + 1] = string.char(65 + (cell - 1) % size) .. (cell - 1) // size + 1
            cells[moves[#moves]] = cell
          end
        end
        assert.same(moves[1] and moves or { "pass" }, pos:moves())
        local move, expected = rng:choice(pos:moves()), {}
        for cell, input in ipairs(inputs) do
          expected[cell] = cell == cells[move] and -1 or -input
        end
        for _, cell in ipairs(cells[move] and outflanked(inputs, size, cells[move]) or {}) do
          expected[cell] = -1
        end
        passes = passes + (move == "pass" and 1 or 0)
        assert(pos:play(move))
        assert.same(expected, pos:inputs())
      end
      local black, white = pos:score()
      assert.equal(size * size, black + white)
      assert.not_equal("pass", pos:history(1)[1])
    end
    assert.is_true(passes > 3)
  end)

  it("is won by White on 4x4", function()
    assert.equal("white", golua.solve("othello:size=4").winner)
  end)

  it("counts its features for the side to play", function()
    local expected = { discs = -3, mobility = 0, frontier = -3, corners = 0, x_squares = 0 }
    assert.same(expected, amounts(after("othello", "D3")))
    local cornered = amounts(after("othello:size=4", "B1 A1"))
    assert.same({ -1, 2 }, { cornered.corners, cornered.x_squares + 1 })
  end)

  it("says why it refuses a size or a move", function()
    raises(function() golua.game "othello:size=7" end, "must be 4, 6 or 8")
    raises(function() golua.game "othello:size=10" end, "from 4 to 8")
    for move, why in pairs { pass = "if it has no move", D4 = "taken", A1 = "no disc over", J1 = "no such move" } do
      support.says(select(2, golua.game("othello"):play(move)), why)
    end
  end)
end)

describe("connect4", function()
  it("has the published counts of moves", function()
    assert.same({ 7, 49, 343, 2401, 16807, 117649, 823536, 5673234 }, sequences("connect4", 8))
    assert.equal(869, golua.solve("connect4:rows=3,cols=3").states)
  end)

  it("may be won with the last disc", function()
    local moves = ("211131416572345677654327654322345677654321"):gsub(".", function(column)
      return string.char(64 + column) .. " "
    end)
    local pos = after("connect4", moves)
    assert.same({ true, "white", 42 }, { pos:over(), pos:winner(), pos:move_count() })
  end)

  it("finds fours in each direction at the far corner of the largest board, and none round its edge", function()
    local game = "connect4:rows=20,cols=20"
    assert.equal("black", after(game, "U U T T S S R"):winner())
    assert.equal("black", after(game, "U T T S S R S R R A R"):winner())
    assert.equal("black", after(game, "R S S T T U T U U A U"):winner())
    assert.equal("black", after(game, ("U U "):rep(8) .. "U A U A U B U"):winner())
    assert.is_false(after(game, "U U T T S S A"):over())
    assert.equal(19, #after(game, ("U U "):rep(10)):moves())
  end)
end)

describe("hex", function()
  it("is won by joining a side's own two edges, along the short diagonal but not the long one", function()
    assert.equal("black", after("hex:size=3", "C1 A1 B2 B1 A3"):winner())
    assert.is_false(after("hex:size=3", "A1 B1 B2 C1 C3"):over())
    assert.is_false(after("hex:size=3", "A1 A2 B1 B3 C1"):over())
    assert.equal("white", after("hex:size=3", "A1 A2 B1 B2 A3 C2"):winner())
    assert.equal(121, #golua.game("hex"):moves())
    assert.equal("black", golua.solve("hex:size=2").winner)
  end)

  it("shows White the board transposed, and puts its moves there", function()
    local pos = after("hex:size=2", "B1")
    assert.same({ 0, 0, -1, 0 }, pos:inputs())
    assert.same({ cell = 2, index = 1 }, core.move_places(pos).A2)
  end)
end)

describe("the board of a game in Lua", function()
  local HEX, BOXES = "/scripts/golua/games/hex.lua", "/tests/support/boxes.lua"

  it("has every symmetry that follows from those it names", function()
    local scratch <close> = support.scratch()
    for names, count in pairs {
      ["'mirror'"] = 2,
      ["'mirror', 'flip'"] = 4,
      ["'quarter_turn'"] = 4,
      ["'transpose', 'antitranspose'"] = 4,
      ["'mirror', 'transpose'"] = 8,
      ["'quarter_turn', 'flip'"] = 8,
    } do
      local found = 1
      local game = golua.game(scratch:altered_game("game.symmetries = {" .. names .. "}", HEX))
      for _ in pairs(core.game_symmetries(game)) do
        found = found + 1
      end
      assert.equal(count, found, names)
    end
  end)

  it("#long may be oblong and symmetric, with or without places", function()
    local scratch <close> = support.scratch()
    local symmetric = "function game.symmetries() return { 'mirror', 'flip' } end "
    local placed = "function game.place(_, move) return (EDGES[move] - 1) // 5 + 1, (EDGES[move] - 1) % 5 + 1 end"
    assert.equal(80, golua.check(scratch:altered_game(symmetric, BOXES), { games = 10 }).positions)
    assert.equal(80, golua.check(scratch:altered_game(symmetric .. placed, BOXES), { games = 10 }).positions)
  end)

  it("is told what is wrong with it", function()
    local scratch <close> = support.scratch()
    for lines, message in pairs {
      ["game.grid = { 3, 3 }"] = "grid must be a function",
      ["function game.grid() return 3 end"] = "grid must return rows and columns",
      ["function game.grid() return 3, 0 end"] = "not 3 and 0",
      ["function game.grid() return 40, 40 end"] = "of 1 to 1024 cells",
      ["function game.grid() return 2, 2 end"] = "a multiple of 4 numbers, not 9",
      ["function game.grid() return 1, 9 end game.symmetries = { 'transpose' }"] = "only a square grid",
      ["game.symmetries = 8"] = "symmetries must be a list",
      ["game.symmetries = { 'rotate' }"] = "'rotate' is not a symmetry",
      ["game.symmetries = { 'mirror' }"] = "the symmetry mirror",
      ["game.place = {}"] = "place must be a function",
      ["function game.place() return 0, 1 end"] = "for the move A1, place must return nil or a row from 1 to 3",
      ["function game.place() return 5 end"] = "not 5, nil, nil",
      ["function game.place() return 1, 1 end"] = "must give them different kinds",
      ["function game.place(_, m) return tonumber(m:sub(2)), m:byte() % 3 + 1 end"] = "must turn its place too",
      ["local n = 0 function game.inputs() n = 1 - n return { n, 0, 0, 0, 0, 0, 0, 0, 0 } end"] = "outside the state",
    } do
      raises(function() golua.check(scratch:altered_game(lines, HEX) .. ":size=3", { games = 10 }) end, message)
    end
  end)

  it("leaves the names of the extras free in a game without a grid", function()
    local scratch <close> = support.scratch()
    local path = scratch:altered_game("game.symmetries = 3 function game.place() error 'x' end")
    assert.equal(2, golua.check(path, { games = 2 }).games)
  end)
end)
