local golua = require "golua"
local support = require "tests.support"
local after, amounts, raises = support.after, support.amounts, support.raises

local function sorted(list)
  table.sort(list)
  return list
end

describe("every shipped game", function()
  it("passes the conformance check", function()
    for _, spec in ipairs {
      "go:size=3,ko=simple,suicide=true,scoring=territory",
      "clobber",
      "clobber:rows=1,cols=12",
      "kolibrat",
      "kolibrat:width=12,height=12,pieces=30,goals=1",
      "connect4:rows=4,cols=5",
      "connect4:rows=12,cols=6",
      "othello:size=6",
      table.unpack(require("tests.support.models").games),
    } do
      assert.is_true(golua.check(spec, { games = spec:find "12" and 1 or 4 }).positions > 4, spec)
    end
  end)

  it("ends at max_moves, and knows its own spec", function()
    for _, name in ipairs { "tictactoe", "clobber", "kolibrat", "connect4", "othello", "hex" } do
      local pos = golua.game(name .. ":max_moves=2")
      pos:play(pos:moves()[1])
      pos:play(pos:moves()[1])
      assert.same({ true, {}, name .. ":max_moves=2", name }, { pos:over(), pos:moves(), pos:spec(), pos:game() })
      assert.is_nil(pos:winner())
      assert.equal(name, golua.game(name):spec())
    end
    assert.equal("clobber:cols=3,rows=2", golua.game("CLOBBER", { rows = 2, cols = 3 }):spec())
  end)

  it("is copied without a collection for each copy", function()
    local pos, collections = after("othello", "d3 c3 c4 e3"), 0
    local function count_collections()
      setmetatable({}, {
        __gc = function()
          collections = collections + 1
          return pos and count_collections()
        end,
      })
    end
    collectgarbage()
    count_collections()
    for _ = 1, 2000 do
      pos:copy()
    end
    pos = nil
    assert(collections < 10, collections .. " collections")
  end)

  it("names what is wrong with a spec, a move or a query", function()
    raises(function() golua.game "kolibrt" end, "did you mean 'kolibrat'")
    raises(function() golua.game "clobber:rows=13" end, "rows must be a whole number from 1 to 12")
    raises(function() golua.game "tictactoe:size=4" end, "unknown tictactoe option 'size'")
    raises(function() golua.game("clobber"):chains() end, "only Go positions")
    raises(function() golua.game("tictactoe"):at "D1" end, "'D1' is not a point of the 3x3 board")
    raises(function() golua.game("connect4"):at "4,1" end, "'4,1' is not a point of the 7x6 board")
    for _, beyond in ipairs { "A0", "A7", "H1" } do
      assert.is_nil(after("connect4", "a b c d e f g"):at(beyond))
    end
    local pos = after("kolibrat", "b1 b4")
    for move, why in pairs {
      B2 = "own side's row",
      B1 = "taken",
      ["B1-B2"] = "cannot step, attack or jump",
      ["B4-A3"] = "no piece there",
      ["B1-off"] = "cannot step",
      ["A1-C3"] = "no such move",
      ["A1-"] = "no such move",
      pass = "no such move",
    } do
      support.says(select(2, pos:play(move)), why)
    end
    support.says(select(2, pos:play("A4", "white")), "other side's turn")
    assert.is_true(pos:play("b1a2", "black"))
    assert.same({ "black", "white" }, { pos:at "a2", pos:at "B4" })
  end)
end)

describe("the published counts", function()
  it("hold for tic-tac-toe", function()
    local pos, below = golua.game "tictactoe", {}
    local function games()
      if not below[pos:hash()] then
        local count = pos:over() and 1 or 0
        for _, move in ipairs(pos:moves()) do
          pos:play(move)
          count = count + games()
          pos:undo()
        end
        below[pos:hash()] = count
      end
      return below[pos:hash()]
    end
    assert.equal(255168, games())
    local solution = golua.solve "tictactoe"
    assert.same({ "none", 5478 }, { solution.winner, solution.states })
  end)

  it("hold for sequences of moves in Clobber and Kolibrat", function()
    assert.same({ 49, 2116, 80063 }, golua.check("clobber", { games = 1, depth = 3 }).sequences)
    assert.same({ 3, 9, 30, 100, 404, 1648, 7236 }, golua.check("kolibrat:goals=1", { games = 1, depth = 7 }).sequences)
  end)

  it("#long hold for the legal positions of Go", function()
    for size, legal in pairs { [2] = 57, [3] = 12675 } do
      local queue, seen = { golua.game("go:ko=simple", { size = size }) }, {}
      seen[queue[1]:hash()] = true
      for i = 1, math.huge do
        for _, colour in ipairs(queue[i] and { "black", "white" } or {}) do
          for _, point in ipairs(queue[i]:points()) do
            local pos = not queue[i]:at(point) and queue[i]:copy()
            if pos and pos:play(point, colour) then
              pos:set(point, colour) -- forgets the history, and the ko
              pos:set_turn "black"
              queue[#queue + 1] = not seen[pos:hash()] and pos or nil
              seen[pos:hash()] = true
            end
          end
        end
        if not queue[i] then
          break
        end
        queue[i] = false
      end
      assert.equal(legal, #queue)
    end
  end)

  it("bound Kolibrat's states as Lindberg's table 3.1 does", function()
    local function choose(n, k)
      return k == 0 and 1 or choose(n - 1, k - 1) * n // k
    end
    local function placements(squares, pieces)
      local sum = 0
      for black = 0, pieces do
        for white = 0, pieces do
          sum = sum + choose(squares, black) * choose(squares - black, white)
        end
      end
      return sum
    end
    local counts = { placements(4, 2), placements(12, 4), placements(12, 5), placements(12, 6) }
    assert.same({ 63, 170019, 343467, 460815 }, counts)
    assert.same({ 3149, 8500949 }, { counts[1] * 50 - 1, counts[2] * 50 - 1 })
    assert.is_true(golua.solve("kolibrat:width=2,height=2,pieces=2").states < 3149)
  end)

  it("#long name Kolibrat's winners at one goal", function()
    for rules, winner in pairs { ["width=2,height=2,pieces=2"] = "white", ["height=3"] = "black", [""] = "black" } do
      assert.equal(winner, golua.solve("kolibrat:goals=1," .. rules).winner)
    end
  end)

  it("put Kolibrat's mean branching, which depends on the players, near Lindberg's 3.2", function()
    local player, choices, turns = "alphabeta:depth=4,random_ties=true", 0, 0
    local games = golua.arena { game = "kolibrat", black = player, white = player, pairs = support.times(50) }
    for k = 1, #games do
      local pos = golua.game "kolibrat"
      for _, move in ipairs(games:get(k).moves) do
        choices, turns = choices + #pos:moves(), turns + 1
        pos:play(move)
      end
    end
    assert.near(3.2, choices / turns, 0.5)
  end)
end)

describe("Kolibrat", function()
  local SECOND = support.root .. "/tests/support/kolibrat.lua:"

  it("#long agrees with a second reading of its rules, skipped turns and deadlocks included", function()
    local rng, skips, deadlocks = golua.rng(1), 0, 0
    for _, rules in ipairs { "width=2,height=2,pieces=2", "width=2,height=3", "", "width=4,height=6,pieces=7" } do
      local start, second = golua.game("kolibrat:max_moves=1000000," .. rules), golua.game(SECOND .. rules)
      for _ = 1, 25 do
        local pos, other = start:copy(), second:copy()
        while not pos:over() do
          assert(table.concat(sorted(pos:moves())) == table.concat(sorted(other:moves())), tostring(pos))
          local mover, move = pos:to_play(), rng:choice(pos:moves())
          assert(pos:play(move) and other:play(move))
          skips = skips + (pos:to_play() == mover and 1 or 0)
        end
        assert.same({ true, pos:winner(), pos:score() }, { other:over(), other:winner(), other:score() })
        deadlocks = deadlocks + (math.max(pos:score()) < 4 and 1 or 0)
      end
    end
    assert.is_true(skips > 0 and deadlocks > 0)
    local rules = "width=2,height=3,goals=2"
    local solved, again = golua.solve("kolibrat:" .. rules), golua.solve(SECOND .. rules)
    assert.same({ solved.winner, solved.states, #solved.line }, { again.winner, again.states, #again.line })
  end)

  it("has Lindberg's eleven features", function()
    -- 4  . O .    Black to play. Black's moves: A1, C1, B1-A2, B1-C2, B2-B3, B2-off, B2-A3, B2-C3.
    -- 3  . O .    White's would be: A4, C4, B4-A3, B4-C3, B3-B2, B3-off, B3-A2, B3-C2.
    -- 2  . X .
    -- 1  . X .
    local pos = after("kolibrat", "A1 A4 A1-B2 A4-B3 B1 B4")
    local even =
      { home = 0, advance = 0, middle = 0, line = 0, moves = 0, points = 0, insert = 0, far = 0, majority = 0 }
    even.exposed, even.turn = 1, 1
    assert.same(even, amounts(pos))
    pos:play "B2-B3" -- White has B4 alone, with A4, C4, two steps, an attack and a jump; Black has 8 moves.
    assert.same({
      home = 0, advance = -2, middle = -1, exposed = 1, line = 0, moves = -2,
      points = 0, turn = 1, insert = 0, far = 0, majority = -1,
    }, amounts(pos))
    assert.same({ -4, -6, 0 }, { pos:evaluate "equal", pos:evaluate { advance = 3 }, pos:evaluate "points=1" })
    pos = after("kolibrat:pieces=2", "A1 C4 A1-B2 C4-B3 B2-A3 B3-C2 A3-B4 C2-B1 B4-off A4")
    assert.same({ -1, 1, 1 }, { amounts(pos).far, amounts(pos).points, amounts(pos).insert })
    assert.equal(-1, amounts(after("kolibrat", "A1 A4 A1-B2 C4 B1")).line)
  end)
end)
