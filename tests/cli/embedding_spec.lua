local support = require "tests.support"

local BUILD = support.word(support.build)
local FLAGS = ("$(PKG_CONFIG_PATH=%s pkg-config --cflags --libs golua)"):format(BUILD)

local function compile(source, flags)
  return ("${CC:-cc} -Wall -Werror %s %s -o host"):format(support.word(support.root .. "/" .. source), flags)
end

describe("embedding", function()
  it("runs the example host, with the shared library and with the static one", function()
    local scratch <close> = support.scratch()
    local shared = scratch:ok(compile("doc/examples/host.c", FLAGS) .. " && ./host").out
    local wins, calls = shared:match "^won (%d+) of 20 games, with 0 forfeits and (%d+) calls into C\n$"
    assert.is_true(tonumber(wins) > 12 and tonumber(calls) > 1000)
    local static = compile("doc/examples/host.c", FLAGS:sub(1, -2) .. " | sed s/-lgolua/-l:libgolua.a/)")
    assert.equal(shared, scratch:ok(static .. " && ! ldd host | grep libgolua && ./host").out)
  end)

  it("runs the example engine without Lua's headers, and cancels its search", function()
    local scratch <close> = support.scratch()
    local flags = ("-I%s/include $(PKG_CONFIG_PATH=%s pkg-config --libs golua)"):format(BUILD, BUILD)
    local out = scratch:ok(compile("doc/examples/engine.c", flags) .. " && ./host").out
    assert.truthy(out:find '^%["E5"%]\n.*interrupted\n.*{"moves": 81, "turn": "white"}\n$', out)
  end)

  it("#long has a short example that trains a policy in Python, which beats random", function()
    local scratch <close> = support.scratch()
    local path = support.root .. "/doc/examples/connect4.py"
    assert.is_true(select(2, support.read(path):gsub("\n", "")) < 60)
    local out = scratch:ok(("PYTHONPATH=%s/python %s %s"):format(BUILD, support.python, support.word(path))).out
    assert.is_true(tonumber(out:match "won (%d+) of 1000 games") >= 900, out)
  end)

  it("keeps two states on two threads apart, and sets no signal handler", function()
    local scratch <close> = support.scratch()
    scratch:write("a.lua", "return { move = function(_, pos, rng) count_call() return rng:choice(pos:moves()) end }")
    local out = scratch:ok(compile("tests/embed/two_states.c", FLAGS) .. " && ./host a.lua").out
    local first, second = out:match "^(0 5 %S+ [1-9]%d+)\n(.-)\n0 handlers\n$"
    assert(first and first == second, out)
  end)

  it("exports only the public names, and has no writable global", function()
    local scratch <close> = support.scratch()
    local public = {}
    for name in support.read("bindings/host/golua.h"):gmatch "\nGOLUA_API [^(]-([%w_]+)%(" do
      public[#public + 1] = name .. "\n"
    end
    table.sort(public)
    for _, list in ipairs { "-D %s/libgolua.so", "-g %s/libgolua.a" } do
      local command = "LC_ALL=C nm --defined-only " .. list .. " | awk 'NF == 3 { print $3 }'"
      assert.equal(table.concat(public), scratch:ok(command:format(BUILD)).out)
    end
    local sections = scratch:ok(("size -A %s/libgolua.a"):format(BUILD)).out
    assert.same({ "0", "0" }, { sections:match "\n%.data +(%d+)", sections:match "\n%.bss +(%d+)" })
  end)

  it("leaves the caller's math.random where it was", function()
    local scratch <close> = support.scratch()
    scratch:write("s.lua", [[
      local golua = require "golua"
      local function player(pos) return pos:moves()[math.random(#pos:moves())] end
      local job = golua.experiment { start = function() end, step = function() return { x = math.random() } end }
      math.randomseed(5)
      local expected = math.random(0)
      math.randomseed(5)
      golua.match(player, "random", { game = "tictactoe", games = 2 })
      golua.tournament({ player, player }, { game = "tictactoe", games = 2 })
      golua.arena { game = "tictactoe", black = player, white = player }
      golua.run(job, { generations = 1, out = "a" })
      golua.start(job, { generations = 1, out = "b" }):step()
      assert(not pcall(golua.run, golua.experiment { start = function() end, step = error }, { out = "c" }))
      print(math.random(0) == expected)]])
    assert.equal("true\n", scratch:ok(("LUA_CPATH=%s/?.so lua5.4 s.lua"):format(BUILD)).out)
  end)

  it("#long loads into the stock interpreter, with the same results", function()
    local scratch <close> = support.scratch()
    scratch:write("s.lua", [[
      local golua = require "golua"
      local settings = { seed = 1, neurons = 50, blueprints = 6, generations = 3, pretrain = 1, out = ... }
      print(golua.match("novice", "classic", { games = 10 }).mean_margin)
      print(golua.run(golua.coevolve(), settings).summary)]])
    local stock = scratch:ok(("LUA_CPATH=%s/?.so lua5.4 s.lua a"):format(BUILD))
    assert.same({ scratch:ok("$G s.lua b").out, "" }, { stock.out, stock.err })
    assert.equal(scratch:read "b/champions", scratch:read "a/champions")
  end)
end)
