local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

local NIM = support.word(support.root .. "/tests/support/nim.lua")

describe("the commands for any game", function()
  it("solve, check and list", function()
    local scratch <close> = support.scratch()
    assert.equal("none", json.decode(scratch:ok("$G solve tictactoe --json").out).winner)
    says(scratch:ok("$G solve tictactoe --moves 'B2 B1'").out, "Black, the first player", "neither side")
    local refused = scratch:shell "$G solve clobber --memory 5"
    assert.equal(1, refused.status)
    says(refused.err, "too large to solve in 5 MB")
    assert.equal(2, scratch:shell("$G solve tictactoe --moves 'B2 B2'").status)
    says(scratch:ok("$G check kolibrat --games 3 --depth 3").out, "kolibrat passes", "3; 9; 30")
    says(scratch:ok("$G list").out, "kolibrat", "goals=4", "mcts", "novice", "gnugo")
    says(scratch:ok("$G list ucb").out, "c=1.96", "the critical value")
    says(scratch:ok("$G list " .. NIM).out, "heap=7", "features: points")
    assert.equal(0, json.decode(scratch:ok("$G list go --json").out).options.handicap.default)
    says(scratch:shell("$G list mtcs").err, "did you mean 'mcts'")
  end)

  it("list every model", function()
    local scratch <close> = support.scratch()
    for _, command in ipairs { "$G list", "$G list models", "$G list --json" } do
      says(scratch:ok(command).out, table.unpack(require("tests.support.models").names))
    end
    says(scratch:ok("$G list shared").out, "neurons=16", "Its agents take", "temperature=0")
    assert.equal("model", json.decode(scratch:ok("$G list linear --json").out).kind)
  end)

  it("play a game to its end, or stop and say how to go on", function()
    local scratch <close> = support.scratch()
    local play = "$G play alphabeta:depth=9 --game " .. NIM
    says(
      scratch:ok("printf '%s\\n' three hint one one one one | " .. play .. ":heap=4").out,
      "Moves: one two",
      "Illegal",
      "Hint: one",
      "plays"
    )
    says(
      scratch:ok("printf '%s\\n' one two | " .. play .. ":heap=4").out,
      "Result: you win",
      "The moves were: one one two"
    )
    local again = scratch:ok("echo b2 | $G play --game tictactoe").out:match "To go on: golua([^\n]*)"
    says(scratch:ok("echo undo | $G" .. again).out, " 2 . X . 2", " 2 . . . 2")
  end)

  it("stop at the end of input, even in a game with a move called stop", function()
    local scratch <close> = support.scratch()
    scratch:write("stop.lua", (support.read("tests/support/nim.lua"):gsub("one", "stop")))
    says(scratch:ok("$G play random --game stop.lua").out, "Moves: stop two")
  end)

  it("refuse a match that cannot be played, before any game", function()
    local scratch <close> = support.scratch()
    for command, message in pairs {
      ["novice random --game clobber"] = "novice plays only go, not clobber",
      ["random random --game clobber --sgf out"] = "only games of Go",
      ["random random --game clobber:rows=1,cols=1"] = "over before it begins",
    } do
      local result = scratch:shell("$G match " .. command)
      assert.equal(2, result.status)
      says(result.err, message)
    end
  end)

  it("#long play another golua over GTP", function()
    local scratch <close> = support.scratch()
    for _, game in ipairs { "kolibrat:width=2,height=3", NIM } do
      local command = "$G match \"gtp:$G gtp alphabeta:depth=8\" random --games 6 --opening 0 --json --game " .. game
      local result = json.decode(scratch:ok(command).out)
      assert.is_true(result.forfeits == 0 and result.wins >= 3)
    end
  end)
end)

describe("the experiments on other games", function()
  local function assert_repeatable(scratch, job, files)
    scratch:ok(job .. " --seed 3 --generations 4 --threads 1 --out one")
    scratch:ok(job .. " --seed 3 --generations 2 --threads 3 --out two")
    scratch:ok(job:match "^%S+ %S+" .. " --resume two --generations 4")
    for _, name in ipairs { "metrics.csv", "champions", table.unpack(files) } do
      assert(scratch:read("one/" .. name) == scratch:read("two/" .. name), name .. " differs")
    end
  end

  local function experiment(name)
    return ("$G %s "):format(support.word(("%s/experiments/%s.lua"):format(support.root, name)))
  end

  it("#long anneal Kolibrat's weights into an agent that plays its own game", function()
    local scratch <close> = support.scratch()
    assert_repeatable(scratch, experiment "anneal_kolibrat" .. "--population 6 --games 4 --depth 2", { "best.agent" })
    says(scratch:read "one/metrics.csv", "weight_points", "equal_wins")
    local result = json.decode(scratch:ok("$G match one/best.agent:generation=3,depth=4 random --games 20 --json").out)
    assert.same({ "kolibrat", 20 }, { result.game, result.wins })
    says(scratch:shell(experiment "anneal_kolibrat" .. "--population 5").err, "must be even")
  end)

  it("#long anneal a user's game, whose file a saved agent never starts", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", support.read "scripts/golua/games/hex.lua")
    local job = experiment "anneal_kolibrat"
      .. "--game mine.lua:size=4 --population 4 --games 2 --depth 1 --monitor-every 0"
    assert_repeatable(scratch, job, { "best.agent" })
    says(scratch:shell("$G match one/best.agent random").err, "was made for the game in mine.lua")
    scratch:ok "$G match one/best.agent random --game mine.lua --games 2"
  end)

  it("#long never resume with code that only a stored agent's options name", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", "return function() return 0 end")
    local job, judge = experiment "coevo_kolibrat", " --judge a.agent:depth=1,evaluate=mine.lua"
    scratch:ok [[$G -e 'golua.agent("alphabeta"):save "a.agent"']]
    scratch:ok(job .. "--neurons 100 --blueprints 4 --monitor-every 0 --generations 1 --out run" .. judge)
    says(scratch:shell(job .. "--resume run --generations 2").err, "give judge again")
    scratch:ok(job .. "--resume run --generations 2" .. judge)
  end)

  it("#long co-evolve networks for a game in C or in Lua", function()
    for _, game in ipairs { "", "--game clobber --pretrain 1", "--game hex:size=3" } do
      local scratch <close> = support.scratch()
      local job = experiment "coevo_kolibrat"
        .. "--neurons 100 --blueprints 6 --monitor-games 2 --test-players 2 --test-pool 2 "
        .. game
      assert_repeatable(scratch, job, { "best-black.agent", "best-white.agent" })
      says(scratch:read "one/metrics.csv", "black_average_wins")
      assert.equal(0, json.decode(scratch:ok("$G match one/best-black.agent random --games 4 --json").out).forfeits)
    end
    local scratch <close> = support.scratch()
    says(scratch:shell(experiment "coevo_kolibrat" .. "--game " .. NIM).err, "no function inputs")
  end)
end)
