local core = require "golua.internal.core"
local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

local HOST = support.word(support.build .. "/tests/embed/sandbox")

-- Gives each piece of code to one sandbox, and returns the answers.
local function ask(scratch, limits, ...)
  local words, answers = { "ASAN_OPTIONS=allocator_may_return_null=1", HOST, limits }, {}
  for _, code in ipairs { ... } do
    words[#words + 1] = support.word(code)
  end
  local result = scratch:ok("GOLUA_JUDGE='gtp:touch escaped' " .. table.concat(words, " "))
  assert.equal("", result.err)
  for answer in result.out:gmatch "(.-)\0" do
    answers[#answers + 1] = answer
  end
  return table.unpack(answers)
end

local function literal(value)
  if type(value) ~= "table" then
    return ("%q"):format(value)
  end
  local fields = {}
  for key, item in pairs(value) do
    fields[#fields + 1] = ("[%q] = %s"):format(key, literal(item))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

local function public_methods()
  local methods = {}
  for owner, name in support.read("doc/reference.md"):gmatch "\n| `(%l+):([%w_]+)" do
    methods[#methods + 1] = owner ~= "run" and owner ~= "ctx" and { owner, name } or nil
  end
  return methods
end

-- The names that any function's options have, and the beginning of a spec for each option of each spec.
local function all_options(scratch)
  local names, specs = {}, { game = {}, agent = {}, model = {} }
  for _, fields in ipairs {
    require("golua.play.contest").options.match,
    require("golua.play.contest").options.tournament,
    require("golua.play.analysis").options,
    core.population_shape,
    { black = 1, white = 1, charset = 1, inputs = 1, script = 1 },
  } do
    names = require("golua.internal.options").merge(names, fields)
  end
  for line in scratch:ok("$G list --json").out:gmatch "[^\n]+" do
    local entry = json.decode(line)
    for option in pairs(entry.options) do
      table.insert(specs[entry.kind], entry.name .. ":" .. option)
    end
  end
  return { of_functions = require("golua.internal.repeatable").keys(names), of_specs = specs }
end

describe("a sandbox", function()
  it("plays, searches and analyses as any engine does, and keeps its globals", function()
    local scratch <close> = support.scratch()
    local jobs = {
      "golua.match('novice', 'classic', { games = 4, threads = 2, seed = 1 }).mean_margin",
      "golua.tournament({ 'greedy', 'random', mine }, { game = 'hex:size=3', games = 4, seed = 1 }).matches[1].elo",
      "golua.agent('puct:visits=30,threads=2'):search(golua.game 'go').value",
      "golua.game('go:size=5'):analyse({ visits = 20, agent = 'expert' }).win_rate",
      "golua.solve('tictactoe').states",
      "golua.sgf.parse('(;CA[ISO-8859-1]SZ[9];B[ee])')[1]:moves()",
      "{ math.exp(0.3), ('a b'):shout() }",
    }
    local setup = "function mine(pos) print(pos) return pos:moves()[1] end string.shout = string.upper"
    local answers, globals = { ask(scratch, "60 512", setup, table.unpack(jobs)) }, { golua = golua, math = math }
    function globals.mine(pos)
      return pos:moves()[1]
    end
    for i, job in ipairs(jobs) do
      assert.equal(json.encode((load("return " .. job:gsub("shout", "upper"), "job", "t", globals)())), answers[i + 1])
    end
  end)

  it("has only the names that its manual lists", function()
    local scratch <close> = support.scratch()
    local listing = "local t = {} for name in pairs(%s) do t[#t + 1] = name end return t"
    local globals, system = ask(scratch, "60 512", listing:format "_G", listing:format "os")
    assert.equal('["clock", "time"]', system)
    for _, name in ipairs(json.decode(globals)) do
      says(support.read "doc/sandbox.md", "`" .. name)
    end
  end)

  it("refuses bytecode and golua's own modules", function()
    local scratch <close> = support.scratch()
    local bytecode = ("%q"):format(string.dump(function() end))
    local dump, loaded, piecewise, module, own = ask(
      scratch,
      "60 512",
      "{ string.dump, ('').dump, getmetatable('').__index.dump, require('string').dump }",
      ("select(2, load(%s, 'x', 'b'))"):format(bytecode),
      ("local t = { %s } return select(2, load(function() return table.remove(t) end))"):format(bytecode),
      "require 'golua.internal.core'",
      "require 'golua' == golua and load('return _G')() == _G"
    )
    assert.same({ "[]", loaded, "true" }, { dump, piecewise, own })
    says(loaded, "attempt to load a binary chunk")
    says(module, "error: a sandbox has no module 'golua.internal.core'")
  end)

  it("gives a forged agent no more than its author has", function()
    local scratch <close> = support.scratch()
    local text = "_G.seen = { io or debug or package or string.dump or (pcall(require, 'golua.games')) } "
      .. "return { move = function(_, pos) return pos:moves()[1] end }"
    local forged = "local agent = golua.agent 'novice' agent.record = %s "
      .. "golua.match(golua.agent('mcts', { playouts = 2, policy = agent }), agent, { games = 2, game = 'go:size=3' })"
    local function script(path)
      return literal { kind = "script", name = "x", given = {}, code = { text = text, chunkname = "=x", path = path } }
    end
    local own, filed, program = ask(
      scratch,
      "60 512",
      forged:format(script()) .. " return seen",
      "seen = nil " .. forged:format(script "x.lua") .. " return seen",
      "local agent = golua.agent 'novice' agent.record = { kind = 'engine', name = 'x', command = { 'true' } } "
        .. "return golua.agent('mcts', { policy = agent }):move(golua.game 'go')"
    )
    assert.same({ "[false]", "[false]" }, { own, filed })
    says(program, "a sandbox has no files and starts no programs")
  end)

  it("lets no function out, with a path or a command in any argument or option", function()
    local scratch <close> = support.scratch()
    local secret = "canary" .. "-text"
    scratch:write("secret.lua", ("error '%s'"):format(secret))
    scratch:write("secret.sgf", ("(;SZ[3]PB[%s])"):format(secret))
    scratch:ok "mkdir folder && cp secret.lua folder && cp secret.lua secret.wpc"
    golua.agent("champion"):save(scratch:path "secret.agent")
    local hostile = { "secret.lua", scratch:path "secret.sgf", "secret.agent", "secret.wpc", "folder", "new" }
    table.move({ "gtp:touch escaped", "gnugo", "../x", "golua.internal.core" }, 1, 4, #hostile + 1, hostile)
    local listing = "ls -lR --full-time"
    local before, options = scratch:ok(listing).out, all_options(scratch)
    local code = ("return load(%q)(table.unpack(%s))"):format(
      support.read "tests/support/escapes.lua",
      literal { public_methods(), options, hostile, secret }
    )
    local answer = ask(scratch, "110 512", code)
    local found = assert(answer:find "^{" and json.decode(answer), answer)
    assert.same({}, found.leaks)
    assert(found.functions > 200 and found.calls > 15000, answer)
    assert.equal(before, scratch:ok(listing).out)
  end)

  it("stops code at its time, and keeps its globals if the code will stop", function()
    local scratch <close> = support.scratch()
    local late = "error: ran past the time limit of 0.3 seconds"
    local loop, search, kept = ask(
      scratch,
      "0.3 512",
      "x = 1 while true do pcall(function() while true do end end) end",
      "golua.agent('mcts:time=100'):move(golua.game 'go')",
      "x"
    )
    assert.same({ late, late, "1" }, { loop, search, kept })
    for _, code in ipairs {
      "('a'):rep(50):find(('a?'):rep(50) .. ('a'):rep(50) .. 'b')",
      "setmetatable({}, { __gc = function() while true do end end }) collectgarbage()",
    } do
      local answers = { ask(scratch, "0.3 512", "x = 1", code, "x") }
      assert.same({ "null", late .. "; the sandbox starts afresh, without its globals", "null" }, answers)
    end
    assert.same({ "error: interrupted", "1" }, { ask(scratch, "60 512", "--cancel\nx = 1 repeat until false", "x") })
  end)

  it("keeps no heap of garbage positions", function()
    local scratch <close> = support.scratch()
    local code = "local pos, most = require('golua').game 'go', 0 "
      .. "for _ = 1, 30000 do pos:copy() most = math.max(most, collectgarbage 'count') end return most < 20000"
    assert.equal("true", ask(scratch, "60 512", code))
    scratch:ok("$G -e " .. support.word(("assert(load %q())"):format(code)))
  end)

  it("stops code at its memory, in Lua or in C", function()
    local scratch <close> = support.scratch()
    local full = "error: ran past the memory limit of 64 MB"
    local text, in_c, kept, hoard, lost = ask(
      scratch,
      "60 64",
      "x = 1 return #('12345678'):rep(1 << 24)",
      "golua.population({ neurons = 1000000, links = 100 }, golua.rng(1))",
      "x",
      "t = {} for i = 1, 1e6 do t[i] = ('12345678'):rep(1 << 17) end",
      "x"
    )
    assert.same({ full, full, "1" }, { text, in_c, kept })
    assert.same({ full .. "; the sandbox starts afresh, without its globals", "null" }, { hoard, lost })
    says(ask(scratch, "0 64"), "seconds must be above 0")
    says(ask(scratch, "1 1"), "megabytes must be from 16")
  end)
end)
