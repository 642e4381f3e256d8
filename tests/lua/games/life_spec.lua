local golua = require "golua"
local support = require "tests.support"
local raises, says = support.raises, support.says

-- Rows at the top left of a board of 13x13.
local function corner(rows)
  local lines = {}
  for row in rows:gmatch "[^/]+" do
    lines[#lines + 1] = row .. ("."):rep(13 - #row)
  end
  return golua.diagram(table.concat(lines, "/") .. ("/" .. ("."):rep(13)):rep(13 - #lines))
end

local QUICK = { playouts = 2000 }

describe("pos:life", function()
  it("reads small shapes exactly, whichever way the board is turned", function()
    for _, case in ipairs {
      { "..OX/OOOX/XXXX", "C12", "dead" },
      { "...OX/OOOOX/XXXXX", "D12", "unsettled", "B13" },
      { "....OX/OOOOOX/XXXXXX", "E12", "alive" },
      { "XO...OX/XOO.OOX/XXOOOXX/.XXXXX", "B12", "unsettled", "D13" },
      { "XO.XXX.OX/XOOOOOOOX/XXXXXXXXX", "B12", "alive" }, -- a seki
      { "...OX/.OOOX/OOXXX/XXX", "B12", "ko", "B13" },
      { "...O.X/...OXX/OOOOX/XXXXX", "D12", "ko", "B13" },
      { "......./OOOOX/XXXXX", "B12", "dead" },
      { "O...XO....X/OOXXXOOOOXX/.OOOOXXXXX", "G12", "alive" }, -- a race that it leads
    } do
      local pos, images = corner(case[1]):transform(#case[1] % 8)
      local found = pos:life(images[case[2]], QUICK)
      assert.same({ case[3], images[case[4]] }, { found.status, found.kill }, case[1])
      assert.is_true(found.attack.exact and found.defence.exact, case[1])
    end
  end)

  it("says who needs the first threat in a ko", function()
    local found = corner("...OX/.OOOX/OOXXX/XXX"):life("b12", QUICK)
    assert.same({ "good ko", "succeeds" }, { found.attack.result, found.defence.result })
    assert.same({ "B13", "A13", "A12" }, { table.unpack(found.attack.line, 1, 3) })
    says(found, "B13 attacks it with a ko, and B13 makes it live", "the opponent needs the first threat")
  end)

  it("agrees with a plain search of every move, when neither side has a threat", function()
    local inside, rng, seen = { "A13", "B13", "C13", "A12", "B12" }, golua.rng(1), {}

    -- Whether Black can capture. A game that passes end, or that goes round, is White's.
    local function captures(pos, depth, known)
      if not pos:at "C11" or pos:over() or depth == 0 then
        return not pos:at "C11"
      end
      local key, is_black = pos:hash() ~ depth, pos:to_play() == "black"
      if known[key] == nil then
        known[key] = not is_black
        for _, move in ipairs { "pass", table.unpack(inside) } do
          if known[key] ~= is_black and pos:play(move) then
            known[key] = captures(pos, depth - 1, known)
            pos:undo()
          end
        end
      end
      return known[key]
    end

    for _ = 1, 40 do
      local pos = golua.diagram(tostring(corner "...OX/..OOX/OOOXX/XXXX"), { ko = "simple" })
      for _, point in ipairs(inside) do
        pos:set(point, ({ "black", "white" })[rng:int(1, 5)])
      end
      if not pos:chains(nil, 0)[1] then
        local found = pos:life("C11", { playouts = 100 })
        for colour, attempt in pairs { black = found.attack, white = found.defence } do
          pos:set_turn(colour)
          local wins = attempt.result == "succeeds" or attempt.result == "good ko"
          assert.equal(wins == (colour == "black"), captures(pos, 30, {}), tostring(pos))
          seen[found.status] = true
        end
      end
    end
    assert.is_true(seen.alive and seen.dead and seen.unsettled)
  end)

  it("estimates an open fight, and says so", function()
    local found = support.after("go", "E5 C3 G7"):life("E5", { playouts = 200 })
    assert.is_false(found.attack.exact)
    says(found, "of the playouts")
  end)

  it("does not wall in a stone that can run, and captures one that is in atari", function()
    local pos = support.after("go:size=13", "G8 G7 F7 pass H6")
    assert.are_not.equal("dead", pos:life("G7", QUICK).status)
    pos:play("G6", "black")
    assert.equal("H7", pos:life("G7", QUICK).attack.move)
  end)

  it("wants a stone", function()
    raises(function()
      corner("OX"):life "J1"
    end, "a point with a stone")
  end)
end)

describe("pos:dead_stones", function()
  it("leaves a seki in which a sacrifice would join the group to another", function()
    local pos = golua.diagram [[
      X O . X O X . O X
      X O O O O O O O X
      X X X X O X X X X
      . X X X O X X X .
      X X X O O O X X X
      . X O X X X O X .
      X X O . . X O X X
      . X O O O O O X .
      X X X X X X X X X]]
    assert.same({ "D9", "F9" }, pos:dead_stones())
  end)
end)
