-- The tools of an agent's author.
local support = require "tests.support"
local says = support.says

-- It fails at a move that depends on its state and on both kinds of random number.
local FRAGILE = [[
local total = 0
local function count(rng)
  total = total + math.random(3) + rng:int(1, 3)
  if total > 40 then
    return FAULT
  end
end
return { move = function(_, pos, rng)
  local move = count(rng)
  return move or rng:choice(pos:candidates())
end }]]

describe("a forfeit", function()
  it("shows its traceback, and a command that fails in the same way", function()
    local scratch <close> = support.scratch()
    scratch:write("rival.lua", "return { move = function(_, pos) return pos:candidates()[math.random(5)] end }")
    for fault, match in pairs {
      ["error('at ' .. total)"] = "'my agent.lua' rival.lua --seed 5",
      ["'Z' .. total"] = "champion 'my agent.lua' --epsilon 0.2 --game go:size=7",
      ["(function() while true do end end)()"] = "'my agent.lua' random --instruction-limit 100000 --game hex",
    } do
      scratch:write("my agent.lua", (FRAGILE:gsub("FAULT", fault)))
      local err = scratch:ok("$G match --games 1 " .. match).err
      local reason, command = err:match "forfeit: (.*)\nTo replay that decision: golua ([^\n]*)"
      local replayed = scratch:shell("$G " .. command)
      assert.same({ 1, "golua: " .. reason .. "\n" }, { replayed.status, replayed.err })
      if fault:find "error" then
        says(reason, "at my agent.lua:5, in count\n  at my agent.lua:9", "A B C")
        scratch:write("my agent.lua", (FRAGILE:gsub("FAULT", "'pass'")))
        says(scratch:ok("$G " .. command).out, "my agent.lua chooses pass.")
      end
    end
  end)
end)

describe("golua profile", function()
  it("lists an agent's lines with their code, and refuses an agent that has none", function()
    local scratch <close> = support.scratch()
    scratch:write("a.lua", "return { move = function(_, pos)\n  pos:dead_stones()\n  return 'pass'\nend }")
    local out = scratch:ok("$G profile a.lua --games 1 --game go:size=3").out
    assert.truthy(out:find "a.lua:2 +pos:dead_stones%(%)", out)
    says(scratch:shell("$G profile mcts").err, "no lines to profile")
  end)
end)

describe("the REPL", function()
  it("keeps the last result, takes a pasted diagram, and stays after a script", function()
    local scratch <close> = support.scratch()
    scratch:write("a.lua", "n = tonumber(...) error 'oops'")
    scratch:write("typed", "n + 1\n_ * 2\n$$W\n$$ -----\n$$ | X .\n_:at 'A19'\n")
    local result = scratch:ok "$G -i a.lua 20 <typed"
    assert.truthy(result.out:find "^21\n42\n.*White %(O%) to play\nblack\n$", result.out)
    says(result.err, "a.lua:1: oops")
  end)
end)
