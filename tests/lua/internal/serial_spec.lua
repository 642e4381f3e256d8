local checksum = require "tests.support.checksum"
local codecs = require "golua.agents.codecs"
local errors = require "golua.internal.errors"
local golua = require "golua"
local serial = require "golua.internal.serial"
local support = require "tests.support"
local values = require "tests.support.values"

-- Stricter than assert.same: 1 is not 1.0, 0.0 is not -0.0, and just the same tables must be shared.
local function assert_copy(value, copy, partners)
  if type(value) ~= "table" then
    assert.equal(("%q"):format(value), ("%q"):format(copy))
  elseif partners[value] or partners[copy] then
    assert(partners[value] == copy and partners[copy] == value, "other tables are shared")
  else
    partners[value], partners[copy] = copy, value
    for _, keys in ipairs { value, copy } do
      for key in next, keys do
        assert_copy(value[key], copy[key], partners)
      end
    end
  end
end

local function assert_refused(bytes, form)
  local ok, _, kind = errors.catch(serial.decode, bytes, codecs, form)
  assert.same({ false, "failure" }, { ok, kind })
end

local function objects()
  local rng = golua.rng(1)
  local genome = golua.reals(3, rng)
  local population = golua.population({ game = "go:size=2", neurons = 30, links = 1, blueprints = 1 }, rng)
  local pos = support.play(golua.game "go:size=3", "b A1, w B2")
  return { rng, genome, golua.bits(3, rng), population:agent(1), pos, golua.agent "novice", again = genome }
end

for _, form in ipairs { "stored", "message" } do
  describe("the serialiser's " .. form .. " form", function()
    it("gives back exactly what it was given", function()
      local rng = golua.rng(1)
      for _ = 1, 300 do
        local value = values.random(rng, rng:int(0, 4))
        assert_copy(value, serial.decode(serial.encode(value, "value", nil, form), nil, form), {})
      end
      assert.is_nil(serial.decode(serial.encode(nil, "value", nil, form), nil, form))
    end)

    it("gives back golua's objects", function()
      local given = objects()
      local copy = serial.decode(serial.encode(given, "value", codecs, form), codecs, form)
      assert.equal(serial.encode(given, "value", codecs), serial.encode(copy, "copy", codecs))
      assert.is_true(rawequal(copy[2], copy.again))
      assert.equal(given[1]:float(), copy[1]:float())
    end)

    it("is refused if it is cut short anywhere, or has more after it", function()
      local rng = golua.rng(2)
      for _, value in ipairs { objects(), values.random(rng, 2), values.random(rng, 3), values.random(rng, 3) } do
        local whole = serial.encode(value, "value", codecs, form)
        for length = 0, #whole - 1 do
          assert_refused(whole:sub(1, length), form)
        end
        assert_refused(whole .. "n", form)
      end
    end)

    it("is refused if its counts, keys, references or depth make no sense", function()
      local ONE, HUGE = ("<I4"):pack(1), "\255\255\255\255"
      for _, bytes in ipairs {
        "?",
        "s" .. HUGE,
        "T" .. HUGE,
        "L" .. HUGE,
        "r" .. ONE,
        "T" .. ONE .. "nt",
        "T" .. ONE .. ("<c1d"):pack("d", 0 / 0) .. "t",
        ("<c1s1"):pack("o", "golua.Nothing") .. "t",
        ("T" .. ONE .. "t"):rep(30000) .. "t",
      } do
        assert_refused(bytes, form)
      end
    end)

    it("says where a value is that it cannot hold", function()
      local deep = {}
      for _ = 1, 10001 do
        deep = { deep }
      end
      for message, value in pairs {
        ["value.a[2]: it is a function"] = { a = { 1, print } },
        ["value['b c']: it is a table with a metatable"] = { ["b c"] = setmetatable({}, {}) },
        ["it is nested too deeply"] = deep,
      } do
        support.raises(function()
          serial.encode(value, "value", codecs, form)
        end, message)
      end
    end)
  end)
end

describe("stored bytes", function()
  it("are those that golua 0.1.0 wrote", function()
    local rng, bytes = golua.rng(3), {}
    for i = 1, 300 do
      bytes[i] = serial.encode(values.random(rng, 4), "value")
    end
    assert.equal("d930d66b188f7067", checksum(table.concat(bytes)))
  end)

  it("pack a genome", function()
    for _, count in ipairs { 1, 7, 8, 9, 1000 } do
      for make, bytes in pairs { [golua.bits] = (count + 7) // 8, [golua.reals] = 8 * count } do
        local genome = make(count, golua.rng(count))
        assert.is_true(#serial.encode(genome, "", codecs) <= bytes + 80)
        local copy = serial.decode(serial.encode(genome, "", codecs), codecs)
        assert.same({ genome:kind(), genome:list() }, { copy:kind(), copy:list() })
      end
    end
    local decode = codecs["golua.Genome"].decode
    assert.same({ 1, 0, 1 }, decode({ kind = "bits", count = 3, packed = "\5" }):list())
    support.raises(function() decode { kind = "bits", count = 9, packed = "\5" } end, "not a genome of that length")
    support.raises(function() decode { kind = "reals", count = 1, packed = ("<d"):pack(0 / 0) } end, "a gene")
  end)

  it("order keys that round to one float by their values", function()
    local keys, wanted = { (1 << 62) + 1, (1 << 62) + 2, math.maxinteger - 1, math.maxinteger, 2.0 ^ 63 }, "T\5\0\0\0"
    local value = {}
    for i, key in ipairs(keys) do
      value[keys[#keys + 1 - i]], wanted = true, wanted .. serial.encode(key, "") .. "t"
    end
    assert.equal(wanted, serial.encode(value, ""))
  end)

  it("never hold a message's lists", function()
    assert_refused(serial.encode({ 1 }, "value", nil, "message"), "stored")
  end)
end)
