local csv = require "golua.internal.csv"
local golua = require "golua"
local json = require "golua.internal.json"
local repeatable = require "golua.internal.repeatable"
local serial = require "golua.internal.serial"
local spec = require "golua.internal.spec"
local support = require "tests.support"
local text = require "golua.internal.text"

local function random_text(rng)
  local pieces = {}
  for i = 1, rng:int(0, 5) do
    pieces[i] = rng:choice { '"', ",", "\\", "a", " ", "古", "\1", "😀", "/" }
  end
  return table.concat(pieces)
end

local function random_value(rng, depth)
  local kind = rng:int(1, depth > 0 and 6 or 4)
  if kind <= 4 then
    return ({ rng:int(math.mininteger + 1, math.maxinteger), rng:normal() * 1e9, random_text(rng), true })[kind]
  end
  local value = {}
  for i = 1, rng:int(0, 4) do
    value[kind == 5 and i or random_text(rng)] = random_value(rng, depth - 1)
  end
  return value
end

describe("formats", function()
  it("read back what they write", function()
    local rng = golua.rng(1)
    for _ = 1, 300 do
      local value, cells = random_value(rng, 3), { random_text(rng), random_text(rng), random_text(rng) }
      assert.same(value, serial.decode(serial.encode(value, "value")))
      assert.same(value, json.decode(json.encode(value)))
      assert.same(value, json.decode(json.encode(value, "")))
      assert.same(cells, csv.split(csv.join(cells):sub(1, -2)))
    end
  end)

  it("keep an empty list apart from an empty object", function()
    local pos, both = golua.game "go", '{"list": [], "object": {}}'
    assert.equal(both, json.encode(json.decode(both)))
    assert.equal("[[], [], []]", json.encode { pos:history(), pos:chains(), {} })
    assert.equal("[{}, {}, {}, {}]", json.encode { pos:captures(), pos:eyes(), pos:ladders() })
    assert(pos:play "pass" and pos:play "pass")
    assert.equal("[[], {}]", json.encode { pos:moves(), select(2, golua.agent("expert"):evaluate(pos)) })
  end)

  it("refuse every truncation", function()
    local value = { list = { 1, 2.5, "three" }, yes = true }
    for _, format in ipairs { serial, json } do
      local whole = format.encode(value, " ")
      for length = 0, #whole - 1 do
        assert.is_false((pcall(format.decode, whole:sub(1, length))))
      end
    end
    assert.equal("😀é", json.decode '"\\ud83d\\ude00\\u00e9"')
  end)

  it("nest specs in parentheses", function()
    local name, given = spec.parse "MCTS:prior=(dir/mine.lua:a=1,b=(x:y=2)), playouts=5"
    assert.same({ "mcts", { prior = "dir/mine.lua:a=1,b=(x:y=2)", playouts = "5" } }, { name, given })
    assert.equal("mcts:playouts=5,prior=(dir/mine.lua:a=1,b=(x:y=2))", spec.format(name, given))
    assert.same({ "My.Lua.d/a b.LUA", { n = "1" }, "lua" }, { spec.parse "My.Lua.d/a b.LUA:n=1" })
  end)

  it("write numbers for people", function()
    assert.same({ "100", "1,000", "123,456" }, { text.thousands(100), text.thousands(1000), text.thousands(123456) })
    assert.same({ "0:07", "1:02:03" }, { text.duration(7), text.duration(3723) })
  end)
end)

describe("repeatable Lua", function()
  it("visits keys in order, and skips those removed on the way", function()
    local t, seen = { b = 1, a = 1, c = 1, [2] = 1, [-1.5] = 1, [true] = false }, {}
    for key in repeatable.pairs(t) do
      seen[#seen + 1], t.b = key, nil
    end
    assert.same({ -1.5, 2, "a", "c", true }, seen)
  end)

  it("sorts stably", function()
    local rng, list = golua.rng(1), {}
    for i = 1, 777 do
      list[i] = rng:int(0, 9) * 1000 + i
    end
    repeatable.sort(list, function(a, b)
      return a // 1000 < b // 1000
    end)
    for i = 2, 777 do
      assert.is_true(list[i - 1] < list[i])
    end
  end)

  it("has streams that depend on their keys alone", function()
    local parent = golua.rng(1)
    assert.equal(golua.rng(1, "a", 2):float(), parent:branch("a", 2):float())
    assert.equal(golua.rng(1):float(), parent:float())
    assert.not_equal(golua.rng(1, 2):float(), golua.rng(2, 1):float())
    assert.same({ 3, 1, 4, 2 }, golua.ranking { 1, false, 2, 1 })
    support.raises(function()
      parent:int(2, 1)
    end, "bad argument #2 to 'int'")
  end)
end)
