local support = require "tests.support"

describe("a large population that plays few games", function()
  for _, flags in ipairs {
    "coevo_model.lua --game tictactoe --sample 4 --population 4000 --fitness pareto",
    "coevo_thesis.lua --size 3 --blueprints 4000 --min-size 2 --max-size 4 --sampling random --sample 2 --pretrain 0",
  } do
    it("#long needs little memory: " .. flags, function()
      local scratch <close> = support.scratch()
      local short = " --generations 1 --monitor-every 0 --threads 1 --out run"
      scratch:ok("ulimit -v 200000; $G experiments/" .. flags .. short)
      assert.is_true(#scratch:read "run/checkpoint" < 4e6)
    end)
  end
end)

describe("a setting that memory cannot hold", function()
  for flags, cause in pairs {
    ["coevo_thesis.lua --blueprints 3000"] = "blueprints",
    ["coevo_thesis.lua --neurons 1000000 --size 19"] = "neurons",
    ["coevo_thesis.lua --test-players 100000 --size 19"] = "test_players",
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
