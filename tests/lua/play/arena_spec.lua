local golua = require "golua"
local support = require "tests.support"
local raises, says, times = support.raises, support.says, support.times

local function records(games)
  local all = {}
  for k = 1, #games do
    local game = games:get(k)
    all[k] = ("%s %s %s"):format(table.concat(game.moves, " "), game.winner, game.points.black)
  end
  return all
end

local RULES = "go:komi=0,ko=simple,max_moves=243"

describe("the arena", function()
  local black = golua.population({ neurons = 300, blueprints = 5 }, golua.rng(1))
  local white = golua.population({ neurons = 300, blueprints = 11 }, golua.rng(2))

  it("plays networks as their agents would, one move at a time", function()
    local games = golua.arena { game = RULES, black = black, white = white }
    local results, transposed, scores = games:results "black", games:results "white", games:scores "black"
    assert.equal(55, #games)
    for k = 1, #games do
      local game, pos = games:get(k), golua.game(RULES)
      assert.equal(k, (game.black - 1) * 11 + game.white)
      local agents = { black = black:agent(game.black), white = white:agent(game.white) }
      while not pos:over() do
        pos:play(agents[pos:to_play()]:move(pos))
      end
      local result = ({ black = 1, white = -1 })[pos:winner()] or 0
      assert.same(pos:history(), game.moves)
      assert.same({ result, -result }, { results[game.black][game.white], transposed[game.white][game.black] })
      assert.equal(pos:score(), scores[game.black][game.white])
    end
  end)

  it("marks the games that were not played", function()
    local games = golua.arena { black = black, white = { "random", white:agent(1) }, pairs = { { 2, 1 } } }
    local results = games:results "black"
    assert.same({ false, false, "number", false }, { results[1][1], results[1][2], type(results[2][1]), results[2][2] })
  end)

  it("gives the same games with any number of threads, even with math.random, pairs and globals", function()
    local scratch <close> = support.scratch()
    scratch:write("helper.lua", "return { offset = 1 }")
    local path = scratch:write("wild.lua", [[
      local helper = require "helper"
      return { move = function(_, pos, rng)
        _G.turns = (turns or 0) + helper.offset
        if turns % 3 == 0 then
          for move in pairs(pos:liberties_after()) do return move end
        end
        local moves = pos:moves()
        return turns % 3 == 1 and moves[math.random(#moves)] or rng:choice(moves)
      end }]])
    local function play(threads, seed)
      local batch = { game = "go:size=5", black = { path, "novice" }, white = { path, path, "random" } }
      batch.threads, batch.seed = threads, seed
      return records(golua.arena(batch))
    end
    local expected = play(1, 1)
    assert.same(expected, play(2, 1))
    assert.same(expected, play(7, 1))
    assert.not_equal(expected[1], expected[2])
    assert.not_same(expected, play(1, 2))
  end)

  it("runs tables and functions in the caller's state, where they may play games of their own", function()
    local calls = 0
    local function passer()
      calls = calls + #golua.arena { game = "go:size=2", black = "random", white = "random" }
      return "pass"
    end
    local resigner = {
      move = function()
        return "Resign"
      end,
    }
    local games = golua.arena { black = passer, white = resigner, pairs = times(3), threads = 4 }
    assert.equal(3, calls)
    assert.same({ "black", true }, { games:get(3).winner, games:get(3).resigned })
  end)

  it("brings a file home when it needs one of the caller's globals", function()
    local scratch <close> = support.scratch()
    local path = scratch:write("guest.lua", "return { move = function() return only_here() end }")
    local globals = debug.getregistry()[2]
    globals.only_here = function()
      return "pass"
    end
    finally(function()
      globals.only_here = nil
    end)
    for _, forfeits in ipairs { false, true } do
      local games = golua.arena { black = path, white = path, pairs = times(4), forfeits = forfeits }
      assert.same({ black = 0, white = 4, draws = 0, forfeits = 0, moves = 8 }, games:totals())
    end
  end)

  for fault, case in pairs {
    ["loops for ever"] = { "while true do end", "bad.lua:3: stopped after 50000 instructions" },
    ["hides its loop in pcall"] = { "while true do pcall(function() while true do end end) end", "bad.lua:3: stopped" },
    ["loops in a coroutine"] = { "coroutine.wrap(function() while true do end end)()", "stopped after" },
    ["loops over queries"] = { "repeat until not pos:moves()", "bad.lua:3: stopped" },
    ["raises"] = { "error 'oops'", "bad.lua:3: oops" },
    ["raises a table"] = { "error {}", "bad.lua:3: raised a table value" },
    ["overflows its stack"] = { "local function f() string.gsub('a', 'a', f) end f()", "overflow" },
    ["returns a number"] = { "return 7", "bad.lua:1: move returned a number" },
    ["returns nothing"] = { "", "bad.lua:1: move returned nil" },
    ["returns nonsense"] = { "return 'Z99'", 'bad.lua:1: move returned "Z99"' },
    ["moves illegally"] = { "return 'E5'", "bad.lua:1: played E5, but the point is occupied" },
  } do
    it("names an agent that " .. fault .. ", with its line and position", function()
      local scratch <close> = support.scratch()
      local code = "return { move = function(_, pos)\nif pos:move_count() == 0 then return 'E5' end\n%s\nend }"
      local path = scratch:write("bad.lua", code:format(case[1]))
      local batch = { black = path, white = "random", instruction_limit = 50000 }
      raises(function()
        golua.arena(batch)
      end, "agent " .. path .. ", playing black, failed at move 3", case[2], "A B C D E F G H J")
      batch.forfeits, batch.pairs = true, times(3)
      local games = golua.arena(batch)
      says(games:get(2).forfeit, case[2])
      assert.same({ 3, 3 }, { games:totals().forfeits, games:totals().white })
    end)
  end

  it("refuses a batch that is wrong", function()
    for cause, batch in pairs {
      ["bad argument 'white'"] = { black = "random" },
      ["did you mean 'threads'?"] = { black = "random", white = "random", thread = 2 },
      ["from 1 to 1, not 2"] = { black = "random", white = "random", pairs = { { 1, 2 } } },
      ["made for 9x9 cannot play on 5x5"] = { black = black, white = "random", game = "go:size=5" },
    } do
      raises(function()
        golua.arena(batch)
      end, cause)
    end
  end)
end)
