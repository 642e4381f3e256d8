-- Users' files give one result, on any threads and any processor.
local golua = require "golua"
local source = require "golua.internal.source"
local support = require "tests.support"

local function moves_of(path, threads)
  local batch = { black = path, white = path, game = "connect4", pairs = support.times(12), threads = threads }
  return support.moves_of(batch)
end

local function agent(scratch, top, number)
  local text = "%s return { move = function(_, pos) local all = pos:moves() return all[(%s) %% #all + 1] end }"
  return scratch:write("mine.lua", text:format(top, number))
end

describe("a module", function()
  for kind, module in pairs {
    field = "local m = { n = 0 } function m.next() m.n = m.n + 1 return m.n end return m",
    upvalue = "local n = 0 return { next = function() n = n + 1 return n end }",
    global = "n = 0 return { next = function() n = n + 1 return n end }",
    list = "local seen = { {} } return { next = function() table.insert(seen[1], 1) return #seen[1] end }",
    stream = "local rng = require('golua').rng(1) return { next = function() return rng:int(1, 9) end }",
    coroutine = "return { next = coroutine.wrap(function() for n = 1, math.huge do coroutine.yield(n) end end) }",
    iterator = "local word = ('1 2 3 4 5 6 7 '):rep(99):gmatch '%d' return { next = function() return word() end }",
    file = "local f = io.open(select(2, ...)) return { next = function() return (f:read(1) or ''):byte() or 0 end }",
    ["module of its own"] = "local m = require 'inner' return { next = function() m.n = m.n + 1 return m.n end }",
  } do
    it("that changes a " .. kind .. " begins every game as it loaded", function()
      local scratch <close> = support.scratch()
      scratch:write("inner.lua", "return { n = 0 }")
      scratch:write("counter.lua", module)
      local path = agent(scratch, "local counter = require 'counter'", "counter.next()")
      local first = moves_of(path, 1)
      assert.equal(first[1], first[12])
      assert.same(first, moves_of(path, 3))
    end)
  end

  it("runs again when a file that it read has changed", function()
    local scratch <close> = support.scratch()
    scratch:write("weights.lua", ("return io.open(%q):read 'n'"):format(scratch:path "data"))
    for column, letter in ipairs { "B", "C", "D" } do
      scratch:write("data", tostring(column))
      assert.equal(letter, moves_of(agent(scratch, "local column = require 'weights'", "column"), 2)[12]:sub(1, 1))
    end
  end)

  it("on the search path begins every game as it loaded, though its globals are the state's", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir lib"
    scratch:write("lib/far.lua", "FAR = 0 return function() FAR = FAR + 1 return FAR end")
    local top = ("package.path = %q local far = require 'far'"):format(scratch:path "lib/?.lua")
    local batch = { black = agent(scratch, top, "far()"), white = "greedy", game = "connect4", threads = 1 }
    batch.pairs = support.times(3)
    local games = golua.arena(batch)
    assert.same({ "B", "B" }, { games:get(1).moves[1], games:get(3).moves[1] })
  end)

  it("that does not change is not run again", function()
    local scratch <close> = support.scratch()
    local mark = ("io.open(%q, 'a'):write('x'):close() "):format(scratch:path "runs")
    local uses = "return { f = function(pos) return math.max(1, #pos:match(shapes), #('a'):rep(2)) end }"
    scratch:write("constant.lua", mark .. "local shapes = require('golua').patterns { '* X' } " .. uses)
    local path = agent(scratch, "local constant = require 'constant'", "constant.f(pos)")
    golua.arena { black = path, white = "random", game = "go:size=4", pairs = support.times(20), threads = 1 }
    assert.equal("xx", scratch:read "runs") -- once here, and once on the worker
  end)

  it("that a file has changed is the same one that the file's other modules get", function()
    local scratch <close> = support.scratch()
    scratch:write("config.lua", "return { column = 0 }")
    scratch:write("choose.lua", "local config = require 'config' return function() return config.column end")
    local path = agent(scratch, "require('config').column = 3 local choose = require 'choose'", "choose()")
    for _, moves in ipairs(moves_of(path, 2)) do
      assert.equal("D D D", moves:sub(1, 5))
    end
  end)
end)

it("a seed from the clock leaves math.random as golua seeded it", function()
  local scratch <close> = support.scratch()
  local plain = moves_of(agent(scratch, "", "math.random(7)"), 1)
  assert.not_equal(plain[1], plain[2])
  for _, seed in ipairs { "", "os.time()", "os.time() + 1000" } do
    assert.same(plain, moves_of(agent(scratch, ("math.randomseed(%s)"):format(seed), "math.random(7)"), 2))
  end
end)

describe("next, in a user's file,", function()
  local scratch <close> = support.scratch()
  local own = source.run(source.read(scratch:write("next.lua", "return next")))

  it("visits a small table in order", function()
    local keys = {}
    for key in own, { 1, 2, [4] = 1, [0] = 1, [-0.5] = 1, b = 1, ["a\0"] = 1, a = 1, [true] = 1, [false] = 1 } do
      keys[#keys + 1] = key
    end
    assert.same({ 1, 2, 4, false, true, -0.5, 0, "a", "a\0", "b" }, keys)
    assert.is_nil(own {})
  end)

  it("visits every key of any table once, while keys are cleared and the table is tested for emptiness", function()
    for _, count in ipairs { 1, 511, 512, 513, 3000 } do
      local t, visited = {}, 0
      for i = 1, count do
        t[i % 2 == 0 and i // 2 or "k" .. i] = true
      end
      for key in own, t do
        t[key], visited = nil, visited + 1
        assert.equal(visited == count, own(t) == nil)
      end
      assert.equal(count, visited)
    end
  end)
end)

describe("math, in a user's file,", function()
  local scratch <close> = support.scratch()
  local own = source.run(source.read(scratch:write("math.lua", "return math")))

  it("has the bits of golua.exp and golua.log", function()
    local rng = golua.rng(1)
    for _ = 1, 5000 do
      local x = 30 * rng:normal()
      assert.equal(golua.exp(x), own.exp(x))
      assert.equal(golua.log(math.abs(x)), own.log(math.abs(x)))
    end
  end)

  it("is exact where the answer is", function()
    assert.same({ 3, -1, 29, 5 }, { own.log(1000, 10), own.log(0.5, 2), own.log(1 << 29, 2), own.log(243, 3) })
    assert.same({ math.pi, math.pi, math.pi }, { 4 * own.atan(1), own.acos(-1), 2 * own.asin(1) })
    assert.same({ 1, -1, 0, -math.pi / 2 }, { own.sin(math.pi / 2), own.cos(math.pi), own.tan(0), own.atan(-2, 0) })
  end)
end)

it("each call of ctx:side has a stream of its own", function()
  local scratch <close> = support.scratch()
  local drawn, count = {}, 0
  local function draw(ctx)
    for _, colour in ipairs { "black", "black", "white", "black" } do
      drawn[ctx:side(colour).rng:float()], count = true, count + 1
    end
  end
  local function step(_, ctx)
    draw(ctx)
    draw(ctx:side "black")
    ctx:call "part"
    ctx:call "part"
  end
  local settings = { generations = 2, part = { type = "function", default = draw } }
  golua.run(golua.experiment { settings = settings, start = function() end, step = step }, { out = scratch:path "run" })
  assert.same({ 32, 32 }, { count, #require("golua.internal.repeatable").keys(drawn) })
end)
