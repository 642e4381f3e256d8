-- Turkish has a decimal comma, sorts "a" before "B", has letters above 127, and does not make "I" into "i".
local golua = require "golua"
local support = require "tests.support"

local BUILD = support.word(support.build)

local AGENT = [[
  return { move = function(_, pos)
    local plain = tostring(0.5) == "0.5" and "B" < "a" and not ("\xe7"):find "%a" and ("i"):upper() == "I"
    return plain and pos:moves()[1]
  end }]]

local GAME = [[
  local game = {}
  function game:start() return { turns = 0 } end
  function game:all_moves() return { "a", "B" } end
  function game:moves(s) return { "B" < "a" and "B" or "a" } end
  function game:to_play(s) return s.turns % 2 == 0 and "black" or "white" end
  function game:play(s) s.turns = s.turns + 1 end
  function game:winner(s) return s.turns == 2 and "draw" or nil end
  function game:draw(s) return tostring(s.turns + 0.5) end
  return game]]

-- It returns everything that it has seen, as one text.
local WORK = [[
  local golua, out, seen = require "golua", ..., {}
  local function see(value) seen[#seen + 1] = tostring(value) end
  local pos = golua.game("go:size=5", { komi = 6.5 })
  see(pos:spec())
  see(pos)
  see(golua.agent("MIXED", { time = 0.5 }))
  see(golua.agent("mcts:playouts=9,c=0.5"):move(pos, golua.rng(1)))
  see(golua.heatmap(golua.agent "champion", pos))
  see(golua.game "rules.lua":moves()[1])
  see(golua.game "rules.lua")
  see(select(2, pcall(golua.game, "go:komi=0.3,size=2.5")))
  see(golua.match("plain.lua", "random", { game = "tictactoe", games = 20, threads = 2 }).forfeits)
  see(golua.sgf.format(pos))
  see(golua.sgf.games "game.sgf"():position():spec())
  local settings = { seed = 1, generations = 3, population = 2, size = 5, komi = 6.5, monitors = "none", out = out }
  do
    local run <close> = golua.start(golua.self_play {}, settings)
    run:step()
  end
  see(golua.run(golua.self_play {}, { resume = out }).champions.best.game)
  see(golua.champions(out)())
  return table.concat(seen, "\n")]]

describe("a locale", function()
  local scratch, expected
  local IN_TURKISH = "env LOCPATH=$PWD LC_ALL=comma "

  setup(function()
    scratch = support.scratch()
    scratch:ok "localedef -i tr_TR -f ISO-8859-9 ./comma"
    scratch:write("plain.lua", AGENT)
    scratch:write("rules.lua", GAME)
    scratch:write("game.sgf", "(;SZ[5]KM[2.5]RU[CHINESE];B[cc])")
    scratch:write("work.lua", WORK)
    expected = scratch:ok(("LUA_CPATH=%s/?.so lua5.4 -e 'print(loadfile \"work.lua\" \"c\")'"):format(BUILD)).out
    support.says(expected, "komi=6.5", "time=0.5", "\nB\n0.5", "\n0\n", "KM[6.5]")
  end)

  teardown(function()
    scratch:__close()
  end)

  it("of the stock interpreter shows in no result, and stays its own", function()
    for out, start in pairs { before = "", after = 'require "golua"' } do
      local code = '%s assert(os.setlocale "") print(loadfile "work.lua" "%s") io.stderr:write(0.5)'
      local command = ("LUA_CPATH=%s/?.so lua5.4 -e '%s'"):format(BUILD, code:format(start, out))
      local result = scratch:ok(IN_TURKISH .. command)
      assert.same({ expected, "0,5" }, { result.out, result.err })
      scratch:assert_same_run("c", out)
    end
  end)

  it("that a script sets shows in no result", function()
    scratch:write("script.lua", 'assert(os.setlocale "") print(loadfile "work.lua" "scripted")')
    assert.equal(expected, scratch:ok(IN_TURKISH .. "$G script.lua").out)
    scratch:assert_same_run("c", "scripted")
  end)

  it("of an engine's host shows in no result, and stays its own", function()
    local source = support.word(support.root .. "/tests/embed/in_locale.c")
    scratch:ok(("${CC:-cc} %s $(PKG_CONFIG_PATH=%s pkg-config --cflags --libs golua) -o host"):format(source, BUILD))
    local result = scratch:ok(IN_TURKISH .. [[./host '{ loadfile "work.lua" "engine" .. "\n", 0.5 .. "" }']])
    assert.same({ expected, "0.5" }, require("golua.internal.json").decode(result.out))
    assert.equal(("0,5\n"):rep(5), result.err)
    scratch:assert_same_run("c", "engine")
  end)

  it("in a stored agent's game does not keep it from playing", function()
    local stored = require("golua.agents.record").copy(golua.agent "champion", { game = "go:komi=(6,5),size=5" })
    stored:save(scratch:path "comma.agent")
    local result = golua.match(scratch:path "comma.agent", "random", { games = 2 })
    assert.same({ "go:komi=6.5,size=5", 0 }, { result.game, result.forfeits })
  end)
end)
