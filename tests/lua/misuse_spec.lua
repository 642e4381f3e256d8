local core = require "golua.internal.core"
local golua = require "golua"
local support = require "tests.support"

describe("misuse", function()
  for calls, tag in pairs { [60] = "", [600] = "#long " } do
    it(tag .. ("of any function, with any arguments, is at worst an error, in %d calls"):format(calls), function()
      local scratch <close> = support.scratch()
      local result = scratch:shell(("$G %s %d"):format(support.word(support.root .. "/tests/support/abuse.lua"), calls))
      assert(result.status == 0, result.err:sub(-3000))
      local functions, accepted = result.err:match "survived (%d+) functions, which accepted (%d+) calls\n"
      assert.is_true(tonumber(functions) > 130 and tonumber(accepted) > 17 * calls)
    end)
  end

  it("of a population's bytes is refused, or gives one that is safe to play", function()
    local shape = { game = "go:size=2", neurons = 3, links = 2, blueprints = 2, min_size = 1, max_size = 3 }
    local rng, refused = golua.rng(1), 0
    local bytes = core.encode_population(golua.population(shape, rng))
    for _ = 1, 1000 do
      local at = rng:int(1, #bytes)
      local damaged = bytes:sub(1, at - 1) .. string.char(rng:choice { 0, 1, 127, 128, 255 }) .. bytes:sub(at + 1)
      local ok, population = pcall(core.decode_population, damaged, {})
      refused = refused + (ok and 0 or 1)
      if ok then
        population:rank()
        pcall(golua.arena, { game = shape.game, black = population, white = population })
      end
    end
    assert.is_true(refused > 200 and refused < 900)
  end)

  it("of the position that an agent is lent does not reach the referee's", function()
    local function vandal(pos)
      local move = pos:moves()[1]
      pos:set("B2", "black")
      pos:undo()
      return move
    end
    local function first(pos)
      return pos:moves()[1]
    end
    local expected = golua.arena({ game = "go:size=3", black = first, white = first }):get(1).moves
    assert.same(expected, golua.arena({ game = "go:size=3", black = vandal, white = vandal }):get(1).moves)
  end)
end)
