-- The main job: linear neurons, their inputs from a file, and the blueprint of blueprints.
local core = require "golua.internal.core"
local golua = require "golua"
local memorise = require("golua.papers.zela.method").memorise
local support = require "tests.support"
local says = support.says

local MAIN = "$G " .. support.word(support.root .. "/experiments/coevo_cfsa.lua") .. " "
local SMALL = MAIN .. "--neurons 60 --blueprints 12 --min-size 3 --max-size 8 --monitor-games 2 --seed 1 "

-- For Connect Four: whether the move wins, how central it is, and a fraction.
local INPUTS = [[return function(pos)
  local inputs = {}
  for k, move in ipairs(pos:moves()) do
    pos:play(move)
    inputs[move] = { pos:over() and 1 or 0, -math.abs(k - 4), 0.25 }
    pos:undo()
  end
  return inputs
end]]

local function population_of(shape, seed)
  shape.neurons, shape.blueprints, shape.min_size, shape.max_size, shape.spread = 12, 3, 2, 9, 1
  return golua.population(shape, golua.rng(seed or 1))
end

describe("a blueprint of blueprints", function()
  it("gives each move the weighted mean of its voters' logits", function()
    local shape, pos = { inputs = "rings", activation = "linear" }, support.after("go", "E5 E4 C3 D4")
    local black, white = population_of(shape, 1), population_of(shape, 2)
    for move, logit in pairs(core.merge_blueprints(black, 2, 0.75, white, 1, 0.25):agent(1):rank(pos)) do
      local mean = (black:agent(1):rank(pos)[move] + black:agent(2):rank(pos)[move]) / 2
      assert.near(0.75 * mean + 0.25 * white:agent(1):rank(pos)[move], logit, 1e-4)
    end
  end)

  it("keeps a second layer, which is not linear", function()
    local population, pos = population_of { inputs = "rings", layers = 2 }, support.after("go", "E5 E4 C3 D4")
    local voter = population:agent(1):rank(pos)
    for move, logit in pairs(core.merge_blueprints(population, 1, 1):agent(1):rank(pos)) do
      assert.near(voter[move], logit, 1e-3)
    end
    local with = population:copy()
    for neuron = 1, 12 do
      local labels, weights = population:neuron(neuron)
      for k, label in ipairs(labels) do
        weights[k] = label > 30 and 0 or weights[k]
      end
      population:set_neuron(neuron, labels, weights)
    end
    assert.are_not.same(with:agent(1):rank(pos), population:agent(1):rank(pos))
  end)

  it("#long learns Go, plays either colour on any board, and guides a search", function()
    local scratch <close> = support.scratch()
    local flags = "--seed 1 --blueprints 400 --neurons 1000 --generations 40 --monitor-every 0 --out r"
    local out = scratch:ok(MAIN .. flags).out
    says(out, "To play against the champion: ", " play r/best.agent\n")
    local best = scratch:path "r/best.agent"
    assert.is_true(golua.match(best, "novice", { games = 100 }).win_rate > 0.6)
    assert.is_true(golua.match(best, "random", { games = 10, game = "go:size=19" }).win_rate > 0.8)
    assert.is_true(golua.match(best, best .. ":generation=3", { games = 100 }).win_rate > 0.8)
    local settings = { games = 20, game = "go:size=7" }
    local search = "mcts:playouts=30,prior="
    assert.is_true(golua.match(search .. best, search .. "none", settings).win_rate > 0.7)
  end)
end)

describe("the main job", function()
  for _, flags in ipairs {
    "--size 5 --layers 2",
    "--size 5 --sampling nash",
    "--size 5 --inputs rings #long",
    "--size 5 --activation sigmoid #long",
    "--size 5 --encoding global --selection esp #long",
    "--game kolibrat #long",
    "--game connect4:rows=4 --inputs mine.lua #long",
  } do
    it("gives the same bytes on any threads and kernel, and after a resume, with " .. flags, function()
      local scratch <close> = support.scratch()
      scratch:write("mine.lua", INPUTS)
      local job = SMALL .. flags:gsub(" #long", "")
      scratch:ok(job .. " --generations 4 --threads 1 --out a")
      scratch:ok("GOLUA_KERNEL=scalar " .. job .. " --generations 2 --threads 3 --out b")
      scratch:ok(MAIN .. "--resume b --generations 4")
      scratch:assert_same_run("a", "b")
    end)
  end

  it("refuses settings that cannot go together", function()
    local scratch <close> = support.scratch()
    for flags, message in pairs {
      ["--layers 2 --activation sigmoid"] = "a second layer needs local neurons with the linear activation",
      ["--voters 0.5 --encoding global"] = "only local neurons with the linear activation can be voters",
      ["--inputs feature"] = "inputs must be features, rings or a FILE.lua",
      ["--game hex --komi 3"] = "give them in its spec",
    } do
      says(scratch:shell(SMALL .. flags).err, message)
    end
    assert.is_false(scratch:has "runs")
  end)

  it("makes neurons of every sight likelier to play the move that they remember, after its opening", function()
    local scratch <close> = support.scratch()
    for _, case in ipairs {
      { "go", "rings", "E5", "E4" },
      { "othello", "features", "F5", "D6" },
      { "connect4", scratch:write("mine.lua", INPUTS), golua.game("connect4"):moves()[1] },
    } do
      local population = population_of { game = case[1], inputs = case[2], activation = "linear" }
      local pos, move = support.after(case[1], case[3]), case[4] or case[3]
      local before = population:agent(1):rank(pos)[move]
      memorise(population, population:blueprint(1), { move }, { colour = "white", settings = { memory_rate = 1 } }, pos)
      assert.is_true(population:agent(1):rank(pos)[move] > before)
    end
  end)
end)

describe("inputs from a file", function()
  it("are weighed as they are, and a saved agent must be given the file again", function()
    local scratch <close> = support.scratch()
    local population = population_of { game = "connect4", inputs = scratch:write("mine.lua", INPUTS), links = 2 }
    population:set_neuron(1, { 1, 2 }, { 2, 8 })
    population:set_neuron(2, { 1, 3 }, { 4, 1 })
    population:set_blueprint(1, { 1, 2 })
    local pos = golua.game "connect4"
    assert.equal((-3 * 6 + 8 * 0.25 + 1) / 2, population:agent(1):rank(pos)[pos:moves()[1]])
    assert.equal(pos:moves()[4], population:agent(1):move(pos))

    population:agent(1):save(scratch:path "a.agent")
    says(scratch:shell("$G match a.agent random").err, "come from mine.lua", "inputs=mine.lua")
    says(scratch:ok("$G match a.agent:inputs=mine.lua random --games 10").out, "win rate")
    says(scratch:ok("$G match mcts:playouts=5,prior=a.agent:inputs=mine.lua random --games 2").out, "win rate")
    says(scratch:shell("$G match champion:inputs=mine.lua random").err, "inputs")
  end)

  it("are the run's own, even if its populations and its judge were made with others", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", INPUTS)
    scratch:write("other.lua", INPUTS:gsub("0.25", "k %% 2"))
    local job = SMALL .. "--game connect4:rows=4 --generations 2 --monitor-every 0 "
    scratch:ok(job .. "--inputs mine.lua --out first")
    scratch:ok(job .. "--from first --inputs mine.lua --out same")
    scratch:ok(job .. "--from first --inputs other.lua --out a")
    scratch:ok(job .. "--from first --inputs other.lua --judge first/best.agent:inputs=mine.lua --out b")
    scratch:assert_same_run("a", "b")
    assert.are_not.equal(scratch:read "same/metrics.csv", scratch:read "a/metrics.csv")
    says(scratch:shell("mkdir x && cp mine.lua x/other.lua && $G monitor a --inputs x/other.lua").err, "as it was")
    says(scratch:shell(job .. "--inputs mine.lua --encoding global").err, "the encoding is global")

    -- The commands that a run prints work from wherever it was resumed.
    local out = scratch:ok("cd x && " .. MAIN .. "--resume ../first --generations 3").out
    scratch:ok("cd x && " .. out:match "To go further: ([^\n]*)" .. " && " .. out:match "the champion: ([^\n]*)")
  end)

  it("are refused with the cause, if they are not a list of numbers for each legal move", function()
    local scratch <close> = support.scratch()
    for code, message in pairs {
      ["return 3"] = "must return a function",
      ["return function() end"] = "must give a table",
      ["return function() return {} end"] = "gives no move to consider",
      ["return function(pos) return { [pos:moves()[1]] = 1 } end"] = "must give a list of 1 to 1024 numbers",
      ["return function() return { Z9 = { 1 } } end"] = "which is not a legal move",
      ["return function(pos) return { [pos:moves()[1]] = { 0 / 0 } } end"] = "within 1e15 of 0, but gives { ",
    } do
      scratch:write("bad.lua", code)
      says(scratch:shell(SMALL .. "--game connect4 --inputs bad.lua --generations 1").err, "bad.lua", message)
    end
  end)
end)
