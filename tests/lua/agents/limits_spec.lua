local golua = require "golua"
local support = require "tests.support"
local says = support.says

-- The reason for which an agent with this body of `move` forfeits, or nil. The body is on line 2.
local function forfeit_of(body, given, before)
  local scratch <close> = support.scratch()
  local text = ("%s return { move = function(self, pos, rng)\n%s\nreturn 'pass' end }"):format(before or "", body)
  given.games, given.game, given.isolate = 1, given.game or "go:size=5", false
  local result = golua.match(scratch:write("mine.lua", text), "random", given)
  assert.equal(0, result.forfeits_by[2])
  return result.forfeit_notes and result.forfeit_notes[1]
end

local ENDLESS = {
  "while true do pos:dead_stones() end",
  "xpcall(function() while true do end end, function() while true do end end)",
  "xpcall(error, function() while true do end end)",
  "while true do pcall(function() while true do end end) end",
  "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
  "while true do coroutine.wrap(function() for _ = 1, 90 do end end)() end",
  "coroutine.wrap(function() local _ <close> = setmetatable({}, { __close = function() while true do end end }) "
    .. "while true do end end)()",
  "while true do local _ = ('x'):rep(1000000) end",
  "local other = golua.agent(function() for _ = 1, 5000 do end return 'pass' end) while true do other:move(pos) end",
  "local other = golua.agent 'mcts:playouts=100' while true do other:move(pos) end",
  "local other = golua.agent 'puct:visits=10' while true do other:move(pos) end",
  "local other = golua.agent 'expert' while true do other:rank(pos) end",
  "while true do golua.match('random', 'random', { games = 20, threads = 1 }) end",
  "local start = golua.game 'tictactoe' while true do golua.solve(start) end",
  "local genes = golua.reals(100000) while true do genes:mutate(1, rng) end",
  "while true do rng:sample(100000, 100000) end",
}

describe("an endless loop", function()
  for _, body in ipairs(ENDLESS) do
    local tag = support.long_unless(not body:find ":rep")
    it(tag .. "is stopped at the limit of instructions: " .. body, function()
      says(forfeit_of(body, { instruction_limit = 500000 }), "mine.lua:2:", "endless loop")
    end)
  end

  for _, body in ipairs { ENDLESS[1], ENDLESS[2], ENDLESS[9] } do
    it("is stopped by the clock: " .. body, function()
      says(forfeit_of(body, { move_time = 0.001, instruction_limit = 1 << 60 }), "mine.lua:2:", "ran out of time")
    end)
  end

  it("in an evaluation is stopped by the clock", function()
    local scratch <close> = support.scratch()
    local agent = "alphabeta:evaluate=" .. scratch:write("mine.lua", "return function()\nwhile true do end end")
    local result = golua.match(agent, "random", { games = 1, move_time = 0.01, instruction_limit = 1 << 60 })
    says(result.forfeit_notes[1], "mine.lua:2:", "ran out of time")
  end)

  it("in a game's rules is stopped at the limit that was asked for", function()
    local scratch <close> = support.scratch()
    local text = "local game = dofile %q\nfunction game.play() while true do end end return game"
    local game = scratch:write("mine.lua", text:format(support.root .. "/tests/support/nim.lua"))
    for _, opening in ipairs { 0, 2 } do
      support.raises(function()
        golua.match("random", "random", { game = game, opening = opening, instruction_limit = 123456 })
      end, "mine.lua:2:", "123456 instructions")
    end
  end)
end)

describe("the limit of memory", function()
  local GROWING = {
    "local t = {} while true do t[#t + 1] = pos:copy() end",
    "local t = {} while true do t[#t + 1] = {} end",
    "local s = 'x' while true do s = s .. s end",
    "local _ = ('x'):rep(1 << 30)",
    "golua.reals(50000000)",
    "local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(100000) end) end",
    "self[#self + 1] = ('x'):rep(3000000) if true then return rng:choice(pos:candidates()) end",
  }
  for _, body in ipairs(GROWING) do
    it("stops " .. body, function()
      says(forfeit_of(body, { memory_limit = 8 }), "memory limit of 8 MB")
    end)
  end

  it("counts the history of a position in a Lua game", function()
    local game = support.root .. "/tests/support/nim.lua:waits=black white"
    local body = "for _ = 1, 900 do pos:play 'wait' end local t = {} for i = 1, 2000 do t[i] = pos:copy() end"
    says(forfeit_of(body, { memory_limit = 8, game = game }), "memory limit of 8 MB")
    assert.is_nil(forfeit_of(body:gsub("t%[i%]", "t[1]") .. " do return 'one' end", { memory_limit = 8, game = game }))
  end)

  it("stops a search whose evaluation keeps what it makes", function()
    local scratch <close> = support.scratch()
    local hog = scratch:write("hog.lua", "local t = {} return function() t[#t + 1] = ('x'):rep(100000) return 0 end")
    local result = golua.match("alphabeta:depth=2,evaluate=" .. hog, "random", { games = 1, memory_limit = 8 })
    says(result.forfeit_notes[1], "memory limit of 8 MB")
  end)

  it("#long does not count garbage, or what the opponent holds", function()
    local scratch <close> = support.scratch()
    local move = "return { move = function(_, pos, rng) %s return rng:choice(pos:candidates()), kept end }"
    local hog = scratch:write("hog.lua", "local kept = ('x'):rep(3e6) .. 'x' " .. move:format "")
    local litter = scratch:write("litter.lua", move:format "for _ = 1, 100 do pos:copy() local _ = ('x'):rep(1e4) end")
    local result = golua.match(hog, litter, { games = 4, game = "go:size=5", memory_limit = 4, threads = 1 })
    assert.equal(0, result.forfeits)
  end)

  it("lets no module grow from game to game", function()
    local scratch <close> = support.scratch()
    scratch:write("hoard.lua", "return {}")
    local agent = scratch:write(
      "mine.lua",
      [[local hoard = require "hoard"
        hoard[#hoard + 1] = ("x"):rep(1000000)
        assert(#hoard < 12, "the module is still growing")
        return { move = function() return "resign" end }]]
    )
    assert.equal(0, golua.match(agent, "random", { games = 30, memory_limit = 8, threads = 1 }).forfeits)
  end)
end)
