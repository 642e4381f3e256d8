local support = require "tests.support"

describe("a setting that memory cannot hold", function()
  for flags, cause in pairs {
    ["coevo_cfsa.lua --blueprints 3000"] = "blueprints",
    ["coevo_cfsa.lua --neurons 1000000 --size 19"] = "neurons",
    ["coevo_cfsa.lua --test-players 100000 --size 19"] = "test_players",
    ["coevo_shared.lua --population 1000000 --openings 10"] = "population",
    ["alphazero.lua --replay 100000000"] = "replay",
    ["anneal_kolibrat.lua --population 10000 --games 10000"] = "population",
    ["multiagent_ga.lua --games 100000 --size 19"] = "games",
  } do
    it("is refused before the run starts: " .. flags, function()
      local scratch <close> = support.scratch()
      local result = scratch:shell("ulimit -v 1000000; $G experiments/" .. flags .. " --out run")
      assert.equal(2, result.status)
      support.says(result.err, "this needs at least", "there is 1.0 GB", cause)
      assert.is_false(scratch:has "run")
    end)
  end
end)
