-- The source keeps to its layers, and the check of that notices each kind of fault.
local golua = require "golua"
local layers = require "tests.support.layers"
local support = require "tests.support"

local function read_tree()
  local tree = {}
  local paths <close> = assert(io.popen "find core bindings scripts/golua -name '*.lua' -o -name '*.[ch]'")
  for path in paths:lines() do
    tree[path] = support.read(path)
  end
  return tree
end

local TREE = read_tree()
local FAULTS = layers.check(TREE)

-- The faults that the real tree gains from some texts. Each goes at the top of its file, which may be a new one.
local function faults_with(planted)
  local tree, known, faults = {}, {}, {}
  for path, text in pairs(TREE) do
    tree[path] = text
  end
  for path, text in pairs(planted) do
    tree[path] = text .. "\n" .. (TREE[path] or "")
  end
  for _, fault in ipairs(FAULTS) do
    known[fault] = true
  end
  for _, fault in ipairs(layers.check(tree)) do
    if not known[fault] then
      faults[#faults + 1] = fault
    end
  end
  return faults
end

local function assert_reported(planted, ...)
  support.says(table.concat(faults_with(planted), "\n"), ...)
end

local function assert_include_reported(path, header, reason)
  assert_reported({ [path] = ('#include "%s"'):format(header) }, path .. " includes", reason)
end

local PLANTED = "scripts/golua/play/planted.lua"

describe("the source", function()
  it("keeps to its layers", function()
    assert(#FAULTS == 0, "\n" .. table.concat(FAULTS, "\n"))
  end)

  it("has a driver of runs that knows nothing of Zela's method", function()
    local read, mentions = 0, {}
    for path, text in pairs(TREE) do
      if path:find "^scripts/golua/run/" then
        read = read + 1
        for _, word in ipairs { "blueprint", "neuron", "zela", "%f[%a]thesis" } do
          mentions[#mentions + 1] = text:lower():find(word) and path .. " speaks of " .. text:lower():match(word)
        end
      end
    end
    assert.is_true(read > 0)
    assert(#mentions == 0, "\n" .. table.concat(mentions, "\n"))
  end)
end)

-- The paths of golua's own Lua files that one generation calls into.
local function files_entered(run)
  local entered, paths = {}, {}
  debug.sethook(function()
    entered[debug.getinfo(2, "S").source] = true
  end, "c")
  run:step()
  debug.sethook()
  for source in pairs(entered) do
    paths[#paths + 1] = source:match "^[@=].*golua/(.*%.lua)$"
  end
  table.sort(paths)
  return paths
end

describe("an unmonitored generation of golua.coevolve {}", function()
  it("enters at most 28 of golua's Lua files", function()
    local scratch <close> = support.scratch()
    local settings = { seed = 1, size = 5, neurons = 60, blueprints = 10, pretrain = 0, monitor_every = 0 }
    local run <close> = golua.start(golua.coevolve(settings), { out = scratch:path "run" })
    -- A generation that writes a checkpoint enters more, so the fewest of several count.
    local fewest = files_entered(run)
    for _ = 1, 4 do
      local paths = files_entered(run)
      if #paths < #fewest then
        fewest = paths
      end
    end
    assert(#fewest > 0 and #fewest <= 28, ("it enters %d: %s"):format(#fewest, table.concat(fewest, " ")))
  end)
end)

describe("#long the check of C's layers reports", function()
  it("a search, an operator, a learner or the arena that includes a game's header or a particular model's", function()
    for _, part in ipairs { "search", "evolve", "arena", "learn" } do
      for _, folder in ipairs { "core/" .. part, "bindings/" .. part } do
        assert_include_reported(folder .. "/planted.c", "games/grid.h", "a game's header")
        assert_include_reported(folder .. "/planted.h", "models/blueprint/network.h", "a particular model's header")
      end
    end
    assert_include_reported("core/search/alphabeta.c", "games/go/board.h", "a game's header")
    assert_include_reported("core/search/planted.c", "../games/go/board.h", "a game's header")
    assert_reported({ ["core/search/planted.c"] = "#  include <games/go/board.h>" }, "a game's header")
  end)

  it("Go's headers in general code", function()
    for _, path in ipairs { "core/models/planted.c", "bindings/games/planted.c", "bindings/app/planted.c" } do
      assert_include_reported(path, "games/go/board.h", "one of Go's headers")
    end
  end)

  it("an include from a higher layer, or from the part beside it", function()
    assert_include_reported("core/os/planted.c", "base/rng.h", "not in a lower layer")
    assert_include_reported("core/games/planted.c", "search/search.h", "not in a lower layer")
    assert_include_reported("core/search/planted.c", "evolve/genome.h", "not in a lower layer")
    assert_include_reported("core/learn/planted.c", "arena/arena.h", "not in a lower layer")
    assert_include_reported("bindings/arena/planted.c", "bindings/host/golua.h", "not in a lower layer")
    local upward = { ["bindings/os/planted.h"] = "", ["bindings/base/planted.c"] = '#include "bindings/os/planted.h"' }
    assert_reported(upward, "not in a lower layer")
  end)

  it("Lua's headers or the bindings' in the core", function()
    assert_include_reported("core/arena/planted.c", "bindings/base/check.h", "outside the core")
    for _, header in ipairs { "<lua.h>", "<lauxlib.h>", '"lualib.h"', "<lua5.4/lua.h>" } do
      assert_reported({ ["core/base/planted.c"] = "#include " .. header }, "outside the core")
    end
  end)

  it("a cycle, in which a source file and its header are one module", function()
    for folder, prefix in pairs { ["core/base/"] = "base/", ["bindings/games/"] = "bindings/games/" } do
      assert_reported({
        [folder .. "a.h"] = "",
        [folder .. "a.c"] = ('#include "%sb.h"'):format(prefix),
        [folder .. "b.h"] = "",
        [folder .. "b.c"] = ('#include "%sa.h"'):format(prefix),
      }, ("cycle: %sa -> %sb -> %sa"):format(folder, folder, folder))
    end
  end)

  it("a file in no layer", function()
    assert_reported({ ["core/other/planted.c"] = "" }, "core/other/planted.c is in no layer")
    assert_reported({ ["bindings/planted.h"] = "" }, "bindings/planted.h is in no layer")
  end)

  it("nothing that the rules allow", function()
    assert.same({}, faults_with {
      ["core/models/model.h"] = "",
      ["core/search/planted.h"] = '#include <math.h>\n#include "models/model.h"\n/* #include "games/grid.h" */',
      ["core/search/planted.c"] = '#include "search/planted.h"',
      ["core/models/planted/player.c"] = '#include "games/go/board.h"',
      ["bindings/games/go/planted.c"] = '#include <lua.h>\n#include "games/go/board.h"',
    })
  end)
end)

describe("#long the check of Lua's layers reports", function()
  it("a module that takes golua from above, however it is spelt", function()
    for _, code in ipairs {
      'local golua = require "golua"',
      "local golua = require('golua')",
      "local golua = require [[golua]]",
      'local golua = require (\n  "golua.init"\n)',
      'local ok, golua = pcall(require, "golua")',
      'local function later() return require"golua".match end',
    } do
      assert_reported({ [PLANTED] = code }, PLANTED .. ' requires "golua"')
    end
    assert_reported({ [PLANTED] = "local golua = package.loaded.golua" }, "takes the golua table")
  end)

  it("a require of a higher layer, or of the part beside it", function()
    assert_reported({ [PLANTED] = 'require "golua.run.driver"' }, 'requires "golua.run.driver"')
    assert_reported({ [PLANTED] = 'require("golua.cli." .. name)' }, 'requires "golua.cli."')
    assert_reported({ ["scripts/golua/worker.lua"] = 'require "golua.cli.flags"' }, 'requires "golua.cli.flags"')
  end)

  it("a cycle inside one layer, even through a lazy or a computed require", function()
    for _, back in ipairs {
      'require "golua.play.loop.a"',
      'return function() return require("golua.play.loop.a").f() end',
      'return function(name) return require("golua.play.loop." .. name) end',
    } do
      assert_reported({
        ["scripts/golua/play/loop/a.lua"] = 'require "golua.play.loop.b"',
        ["scripts/golua/play/loop/b/init.lua"] = 'require "golua.play.other"',
        ["scripts/golua/play/other.lua"] = back,
      }, "cycle: golua.play.loop.a -> golua.play.loop.b -> golua.play.other -> golua.play.loop.a")
    end
  end)

  it("a module that replaces another's function or method", function()
    local header = 'local core = require "golua.internal.core"\nlocal files = require "golua.internal.files"\n'
    for code, field in pairs {
      ["function files.read() end"] = "golua.internal.files.read",
      ["local function later()\n  files.read, files.other = print, print\nend"] = "golua.internal.files.read",
      ['files["read"] = print'] = "golua.internal.files.read",
      ['rawset(files, "read", print)'] = "golua.internal.files.read",
      ['require("golua.internal.files").read = print'] = "golua.internal.files.read",
      ["core.rng = print"] = "golua.internal.core.rng",
      ['local Position = core.methods["golua.Position"]\nfunction Position:play() end'] = "golua.Position.play",
      ['core.methods["golua.Rng"].int = print'] = "golua.Rng.int",
      ['local Agent = core.methods["golua.Agent"]\nAgent.move = print'] = "golua.Agent.move",
    } do
      assert_reported({ [PLANTED] = header .. code }, field .. " is replaced", PLANTED)
    end
    local heatmap = 'local golua = require "golua"\ngolua.heatmap = print'
    assert_reported({ ["scripts/golua/cli/planted.lua"] = heatmap }, "golua.heatmap is replaced")
  end)

  it("general code that asks whether the game is Go", function()
    for _, code in ipairs { 'return pos:game() == "go"', "return name ~= 'go'", 'return "go" == name' } do
      assert_reported({ [PLANTED] = code }, PLANTED .. " asks whether the game is Go")
    end
  end)

  it("a module in no layer", function()
    assert_reported({ ["scripts/golua/planted.lua"] = "" }, "scripts/golua/planted.lua is in no layer")
  end)

  it("nothing that the rules allow", function()
    assert.same({}, faults_with {
      [PLANTED] = [==[
        -- require "golua"
        --[[ name == "go"
        ]]
        local files = require "golua.internal.files"
        local Position = require("golua.internal.core").methods["golua.Position"]
        function Position:planted() end
        local read, copy = files.read, { read = files.read, same = files.read == print }
        return 'begin with require "golua"']==],
      ["scripts/golua/papers/planted.lua"] = 'return name == "go"',
      ["scripts/golua/cli/planted.lua"] = 'local golua = require "golua"',
    })
  end)
end)
