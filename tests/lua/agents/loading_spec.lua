local golua = require "golua"
local manifest = require "golua.internal.manifest"
local support = require "tests.support"
local says = support.says

local PLAIN = "return { move = function(_, pos, rng) return rng:choice(pos:candidates()) end }"

-- Every game's moves, as one text.
local function games_of(black, white, given)
  local batch = { black = black, white = white, game = "go:size=5", pairs = support.times(12), seed = 1 }
  for name, value in pairs(given or {}) do
    batch[name] = value
  end
  return table.concat(support.moves_of(batch), "\n")
end

describe("a module", function()
  it("draws the same numbers in every state, and none from the game's stream", function()
    local scratch <close> = support.scratch()
    scratch:write("first.lua", "return { math.random(1000), math.random(1000), (require 'second')[1] }")
    scratch:write("second.lua", "return { math.random(1000) }")
    scratch:write("late.lua", "return math.random(1000)")
    local agent = scratch:write(
      "mine.lua",
      [[local keys, own = require "first", math.random(1000)
        assert(keys[1] ~= keys[3], "two modules drew the same numbers")
        return { move = function(_, pos)
          local moves, late = pos:candidates(), pos:move_count() > 6 and require "late" or 0
          return moves[(keys[pos:move_count() % 3 + 1] + own + late + math.random(2)) % #moves + 1]
        end }]]
    )
    local expected = games_of(agent, "random", { threads = 1 })
    for _, threads in ipairs { 1, 2, 3 } do
      assert.equal(expected, games_of(agent, "random", { threads = threads }))
    end
  end)

  it("leaves the caller's math.random where it was", function()
    local scratch <close> = support.scratch()
    scratch:write("noise.lua", "return math.random(10)")
    math.randomseed(5)
    local expected = math.random(0)
    math.randomseed(5)
    golua.agent(scratch:write("mine.lua", "require 'noise' math.random() " .. PLAIN))
    assert.equal(expected, math.random(0))
  end)

  it("is reloaded everywhere once it, or a module that it needs, is edited", function()
    local scratch <close> = support.scratch()
    scratch:write("outer.lua", "return require 'inner'")
    scratch:write("inner.lua", "return 'resign'")
    local path = scratch:write("mine.lua", "local move = require 'outer' return { move = function() return move end }")
    local old = golua.agent(path)
    assert.equal("resign", old:move(golua.game "go"))
    local resigned = games_of(old, old, { threads = 2 })
    scratch:write("inner.lua", "return 'pass'")
    for threads = 1, 3 do
      assert.equal(("pass pass"):rep(12, "\n"), games_of(path, path, { threads = threads }))
      assert.equal(resigned, games_of(old, old, { threads = threads }))
    end
    assert.equal("pass", golua.agent(path):move(golua.game "go"))
  end)

  it("is found through the file's own package.path, which no other file sees", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir a b"
    local function entrant(folder, move)
      scratch:write(folder .. "/choice.lua", ("return %q"):format(move))
      local text = "package.path = package.path .. %q local move = require 'choice' "
        .. "return { move = function() return move end }"
      return scratch:write(folder .. ".lua", text:format(";" .. scratch:path(folder) .. "/?.lua"))
    end
    local before = package.path
    assert.equal(("pass"):rep(12, "\n"), games_of(entrant("a", "pass"), entrant("b", "resign")))
    assert.equal(before, package.path)
  end)

  it("is in the manifest, however it is loaded", function()
    local scratch <close> = support.scratch()
    for _, name in ipairs { "deep", "late", "done" } do
      scratch:write(name .. ".lua", "return 1")
    end
    scratch:write("near.lua", "return require 'deep'")
    local agent = scratch:write(
      "mine.lua",
      "require 'near' return { move = function() require('la' .. 'te') dofile 'done.lua' return 'pass' end }"
    )
    for _ = 1, 2 do -- The second time, every state has the modules already.
      local loaded <close> = manifest.open()
      games_of(agent, "random", { threads = 2 })
      local names = {}
      for path in pairs(loaded.hashes) do
        names[#names + 1] = path:match "(%w+)%.lua$"
      end
      assert.equal("deep done late mine near", table.concat(names, " "))
    end
  end)
end)

describe("a file's libraries", function()
  local VANDALS = {
    "function math.min(t) return t[1] end",
    "table.concat, table.insert, string.format, string.find = nil",
    "require('math').floor = nil",
    "golua.patterns, golua.sgf.read = nil",
    "require('golua').opponent = nil",
    "load('math.max = nil; ipairs = nil')()",
    "getmetatable('').__index.format = nil",
    "_G.type, _G.select = nil",
    "package.path = nil",
    "require 'vandal'",
  }
  for _, vandal in ipairs(VANDALS) do
    it("keep to themselves " .. vandal, function()
      local scratch <close> = support.scratch()
      scratch:write("vandal.lua", "math.min, math.max, table.sort = nil, nil, error")
      local victim = scratch:write(
        "victim.lua",
        [[assert(math.min(1, 2) == 1 and math.floor(1.5) == 1 and math.max(1, 2) == 2 and package.path)
          assert(("%d"):format(1) == table.concat { 1 } and golua.sgf.read and golua.opponent and type(ipairs))
          table.sort {} ]] .. PLAIN
      )
      local expected = games_of(scratch:write("plain.lua", PLAIN), { victim, "novice" }, { threads = 1 })
      local agent = scratch:write("mine.lua", vandal .. " " .. PLAIN)
      assert.equal(expected, games_of(agent, { victim, "novice" }, { threads = 1 }))
      assert.is_string(golua.agent(victim):move(golua.game "go"))
    end)
  end

  it("start afresh in each game", function()
    local scratch <close> = support.scratch()
    games_of(scratch:write("mine.lua", "assert(not math.mine) math.mine = true " .. PLAIN), "random", { threads = 1 })
  end)

  it("have what the file and its modules add, as methods of strings too", function()
    local scratch <close> = support.scratch()
    local function entrant(name, move)
      scratch:write(name .. "_extras.lua", ("function string.choice() return %q end math.half = 0.5"):format(move))
      local text = "require '%s_extras' return { move = function() return math.half and ('x'):choice() end }"
      return scratch:write(name .. ".lua", text:format(name))
    end
    assert.equal(("pass"):rep(12, "\n"), games_of(entrant("a", "pass"), entrant("b", "resign"), { threads = 1 }))
    assert.is_nil(("x").choice)
  end)

  it("keep their own default output", function()
    local scratch <close> = support.scratch()
    local text = "io.output(%q) io.write('kept') io.close() " .. PLAIN
    golua.agent(scratch:write("mine.lua", text:format(scratch:path "log")))
    assert.equal("kept", scratch:read "log")
    assert.equal(io.stdout, io.output())
  end)

  for _, ending in ipairs { "os.exit(0)", "require('os').exit(true)", "load('os.exit()')()" } do
    it("make " .. ending .. " a forfeit", function()
      local scratch <close> = support.scratch()
      local agent = scratch:write("mine.lua", "return { move = function() " .. ending .. " end }")
      local result = golua.match(agent, "random", { games = 2 })
      assert.same({ 2, 0 }, result.forfeits_by)
      says(result.forfeit_notes[1], "os.exit")
    end)
  end
end)
