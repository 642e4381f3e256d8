local golua = require "golua"
local support = require "tests.support"
local board, raises = golua.diagram, support.raises

local function choices(agent, pos)
  local seen = {}
  for seed = 1, 40 do
    seen[golua.agent(agent):move(pos, golua.rng(seed))] = true
  end
  return seen
end

describe("random", function()
  it("spares its eyes, and passes only when nothing else is left", function()
    assert.same({ C1 = true, C2 = true }, choices("random", board ". X X / X X . / X X ."))
    assert.same({ pass = true }, choices("random", board ". X X / X X X / X X ."))
  end)
end)

describe("novice", function()
  it("captures the largest chain first", function()
    assert.same({ C5 = true }, choices("novice", board [[
      O O . . .
      X X . . .
      . . . . .
      . . . . X
      . . . . O ]]))
  end)

  it("extends a chain out of atari, unless that is hopeless", function()
    assert.same({ C2 = true }, choices("novice", board [[
      . . . . .
      . . O . .
      . O X O .
      . . . . .
      . . . . . ]]))
    assert.is_nil(choices("novice", board [[
      . . . . .
      . . . . .
      . . . . .
      . . O . .
      . O X . . ]]).D1)
  end)

  it("opens on a 3-3 or 4-4 point", function()
    local corners = { C3 = true, G3 = true, C7 = true, G7 = true, D4 = true, F4 = true, D6 = true, F6 = true }
    assert.same(corners, choices("novice", golua.game "go"))
  end)

  it("breaks ties one way with a seed", function()
    local seen = choices("novice:seed=3", golua.game "go")
    assert.is_nil(next(seen, (next(seen))))
  end)

  it("plays a move that it ranks highest", function()
    local pos, novice, rng = golua.game "go", golua.agent "novice", golua.rng(1)
    while not pos:over() do
      local values, move = novice:rank(pos), novice:move(pos, rng)
      for _, value in pairs(values) do
        assert.is_true(value <= values[move])
      end
      pos:play(move)
    end
  end)

  it("beats random, and plays on every size", function()
    local as_black = golua.arena { black = "novice", white = "random", pairs = support.times(100) }
    local as_white = golua.arena { black = "random", white = "novice", pairs = support.times(100) }
    assert.is_true(as_black:totals().black + as_white:totals().white >= 190)
    for _, size in ipairs { 2, 3, 5, 25 } do
      assert.equal(1, #golua.arena { game = "go:size=" .. size, black = "novice", white = "novice" })
    end
  end)
end)

describe("classic", function()
  it("captures, runs only where a ladder lets it, and follows its book", function()
    assert.same({ B1 = true }, choices("classic", board "..... / ..... / ..... / X.... / O...."))
    local doomed = support.play(golua.game "go", "w C4, w D5, w E5, b D4, w D3")
    assert.is_nil(choices("classic", doomed).E4)
    local values = golua.agent("classic"):rank(support.play(golua.game "go:size=19", "b D4"))
    assert.is_true(values.C6 == values.F3 and values.Q16 > values.C6)
  end)
end)

describe("an agent file", function()
  local FIRST = [[
    return { options = { skip = 0 }, move = function(self, pos)
      local move = pos:moves()[1 + self.options.skip]
      pos:play(move)
      return move
    end }]]

  it("takes options, and leaves the position as it was", function()
    local scratch <close> = support.scratch()
    local path, pos = scratch:write("a:b.lua", FIRST), golua.game "go"
    assert.equal("A1", golua.agent(path):move(pos))
    assert.equal("C1", golua.agent(path .. ":skip=2"):move(pos))
    assert.equal("B1", golua.agent(path, { skip = 1 }):move(pos))
    assert.equal(0, pos:move_count())
    raises(function()
      golua.agent(path .. ":skp=2")
    end, "did you mean 'skip'?")
  end)

  it("has its own modules, which its options leave alone", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir ann bob"
    scratch:write("ann/brain.lua", FIRST)
    scratch:write("bob/brain.lua", (FIRST:gsub("skip = 0", "skip = 4")))
    local ann = scratch:write("ann/a.lua", "return require 'brain'")
    local bob = scratch:write("bob/a.lua", "return require 'brain'")
    local black = { ann .. ":skip=1", ann, bob }
    local games = golua.arena { black = black, white = "random", game = "go:max_moves=1", threads = 1 }
    assert.same({ "B1", "A1", "E1" }, { games:get(1).moves[1], games:get(2).moves[1], games:get(3).moves[1] })
  end)

  it("reads the same however it was saved", function()
    local scratch <close> = support.scratch()
    for name, text in pairs {
      ["crlf.lua"] = "\xef\xbb\xbf\r\n" .. FIRST:gsub("\n", "\r\n"),
      ["UPPER.LUA"] = "#!/usr/bin/env golua\n" .. FIRST,
      ["utf16.lua"] = "\xff\xfe" .. FIRST:gsub(".", "%0\0"),
    } do
      assert.equal("A1", golua.agent(scratch:write(name, text)):move(golua.game "go"))
    end
  end)

  it("is refused with the cause", function()
    local scratch <close> = support.scratch()
    for spec, cause in pairs {
      [scratch:path "absent.lua"] = "No such file",
      [scratch:write("syntax.lua", "\nreturn {")] = "syntax.lua:2:",
      [scratch:write("empty.lua", "return {}")] = "must give a table with a function move",
      novise = "did you mean 'novice'?",
    } do
      raises(function()
        golua.agent(spec)
      end, cause)
    end
  end)
end)

describe("a saved network", function()
  local population = golua.population({ neurons = 100, blueprints = 2 }, golua.rng(1))
  local network = population:agent(2, { game = "go", colour = "white", generation = 7 })

  it("comes back the same", function()
    local scratch <close> = support.scratch()
    network:save(scratch:path "n.agent")
    local loaded, pos = golua.agent(scratch:path "n.agent"), support.play(golua.game "go", "b E5")
    assert.same({ "go", "white", 7 }, { loaded.game, loaded.colour, loaded.generation })
    assert.same(network:rank(pos), loaded:rank(pos))
  end)

  it("is refused when damaged or newer", function()
    local scratch <close> = support.scratch()
    network:save(scratch:path "n.agent")
    local bytes = scratch:read "n.agent"
    for damaged, cause in pairs {
      [bytes:sub(1, -2)] = "is damaged: it holds",
      [bytes:sub(1, 99) .. string.char(bytes:byte(100) ~ 1) .. bytes:sub(101)] = "checksum",
      [bytes:gsub("^golua agent %d+", "golua agent 99")] = "format 99, which is newer",
      [bytes:gsub("\n", "\r\n")] = "line ends have been converted",
      [""] = "not a golua agent file",
    } do
      raises(function()
        golua.agent(scratch:write("bad.agent", damaged))
      end, "bad.agent", cause)
    end
  end)

  it("says which board it was made for", function()
    raises(function()
      network:move(golua.game "go:size=13")
    end, "made for 9x9 cannot play on 13x13")
  end)
end)
