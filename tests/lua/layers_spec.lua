-- Imports point one way: doc/architecture.md has the reasons.
local support = require "tests.support"

-- Lowest first. A part may import itself, and parts of lower layers.
local LUA = {
  "internal",
  "go games",
  "game",
  "picture sgf solve population statistics schedule",
  "fitness sampling selection advisers",
  "agents",
  "agent",
  "arena heatmap",
  "check match",
  "report",
  "run",
  "monitors",
  "scheme",
  "coevolve advice anneal study",
  "gtp",
  "init",
  "cli worker",
}
local C = { "os", "base", "go games", "survey", "net", "search evolve", "arena" }

-- Every import that does not point down, as "file: part".
local function wrong_imports(layers, folder, import)
  local height, wrong, seen = {}, {}, 0
  for i, layer in ipairs(layers) do
    for part in layer:gmatch "%S+" do
      height[part] = i
    end
  end
  local paths <close> = assert(io.popen(("find %s -name '*.lua' -o -name '*.[ch]'"):format(folder)))
  for path in paths:lines() do
    local own = path:sub(#folder + 2):match "^[%w_]+"
    for part in support.read(path):gmatch(import) do
      seen = seen + 1
      if part ~= own and not (height[own] and height[part] and height[part] < height[own]) then
        wrong[#wrong + 1] = path .. ": " .. part
      end
    end
  end
  assert.is_true(seen > 100)
  return wrong
end

describe("the layers", function()
  it("of the Lua library import downward", function()
    assert.same({}, wrong_imports(LUA, "scripts/golua", 'require[ (]"golua%.([%w_]+)'))
  end)

  it("of the core import downward", function()
    assert.same({}, wrong_imports(C, "core", '#include "(%l+)/'))
  end)
end)
