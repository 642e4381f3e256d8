-- A game's rules depend on its state alone, or it is refused before its first use.
local golua = require "golua"
local support = require "tests.support"
local raises = support.raises

-- Nim, with `before` at the top of its file, and `inside` on line 4, in `play`.
local function nim(scratch, before, inside)
  local text = "local game = dofile %q\nlocal play = game.play %s\nfunction game:play(state, move)\n%s\n%s"
  local ending = "return play(self, state, move) end return game"
  return scratch:write("game.lua", text:format(support.root .. "/tests/support/nim.lua", before, inside, ending))
end

describe("a game in Lua", function()
  it("is refused, with the line, if it draws random numbers", function()
    local scratch <close> = support.scratch()
    scratch:write("die.lua", "\n\nreturn function() return (math.random(6)) end")
    for place, lines in pairs {
      ["game.lua:4:"] = { "", "state.luck = math.random(2)" },
      ["game.lua:4: the"] = { "local random = math.random", "math.randomseed(os.time()) state.luck = random()" },
      ["game.lua:2:"] = { "function game.start() return { heap = math.random(9), turn = 'black' } end", "" },
      ["inside a pcall"] = { "", "pcall(math.random)" },
      ["die.lua:3:"] = { "local die = require 'die'", "if state.heap < 3 then die() end" },
    } do
      local path = nim(scratch, lines[1], lines[2])
      raises(function() golua.game(path) end, place, "rules draw random numbers")
    end
  end)

  it("is refused when it draws them in a position that the first check did not reach", function()
    local scratch <close> = support.scratch()
    local count = "state.ones = move == 'one' and (state.ones or 0) + 1 or 0 "
    local pos = golua.game(nim(scratch, "", count .. "if state.ones == 25 then math.random() end") .. ":heap=30")
    raises(function() golua.solve(pos) end, "game.lua:4: the rules draw random numbers")
  end)

  it("is refused if it keeps state outside the state", function()
    local scratch <close> = support.scratch()
    scratch:write("kept.lua", "return {}")
    for _, lines in ipairs {
      { "local plies = 0", "plies = plies + 1 if plies > 400 then state.heap = 2 end" },
      { "last = nil", "if last == move and state.heap > 3 then state.heap = state.heap - 1 end last = move" },
      { "", "self.total = (self.total or 0) + 1 state.odd = self.total % 2" },
      { "local seen = require 'kept'", "state.again = seen[state.heap] seen[state.heap] = true" },
      { "local dice = golua.rng(1)", "state.luck = dice:int(1, 6)" },
      { "", "state.when = os.clock()" },
      { "local n, start = 0, game.start function game:start() n = n + 1 return start(self) end", "state.n = n" },
      { "", "state.luck = golua.rng(os.time()):int(1, 6)" },
      { "local deal = golua.rng(os.time()):int(1, 999)", "state.deal = deal" },
      { "local n = 0 function game.start() n = n + 1 return { heap = 5 + n % 2, turn = 'black' } end", "" },
      {
        "local used function game.start() return { heap = 400, turn = 'black' } end",
        "if state.heap < 9 and not used then used, state.heap = true, 9 end",
      },
    } do
      local path = nim(scratch, "local golua = require 'golua' " .. lines[1], lines[2])
      raises(function() golua.match("mcts", "random", { game = path }) end, "the rules keep state outside the state")
    end
  end)

  it("#long may keep a cache, count its calls, draw as it loads, and draw from a seed of its own", function()
    local scratch <close> = support.scratch()
    local winner = golua.solve(nim(scratch, "", "")).winner
    for _, lines in ipairs {
      { "local cache = {}", "cache[move] = cache[move] or { #move }" },
      { "local calls = 0", "calls = calls + 1" },
      { "local keys = { one = math.random(9), two = math.random(9) }", "state.key = keys[move]" },
      { "", "math.randomseed(state.heap) state.key = math.random(9)" },
    } do
      assert.equal(winner, golua.solve(nim(scratch, lines[1], lines[2])).winner)
    end
  end)
end)
