-- What an agent gives of itself: its genome or its population, its JSON, and its reasons.
local core = require "golua.internal.core"
local golua = require "golua"
local json = require "golua.internal.json"
local models = require "tests.support.models"
local names = require "golua.games.go.input_names"
local support = require "tests.support"

local GO = "go:size=5"

local function blueprint(shape, details)
  shape.game, shape.neurons, shape.blueprints, shape.spread, shape.max_size = shape.game or GO, 60, 2, 0.5, 30
  return golua.population(shape, golua.rng(1)):agent(2, details)
end

local function of_model(spec, game, options)
  local design = golua.model(spec, game)
  return design:agent(golua.reals(design.genes, golua.rng(1), 0.2), options)
end

local function all_kinds(scratch)
  local file = "return { genes = 2, evaluate = function(self, pos) return self.genes[1] * pos:inputs()[1] end }"
  local sight =
    "return function(pos) local t = {} for i, m in ipairs(pos:moves()) do t[m] = { i % 3, i } end return t end"
  local links =
    { { from = 2, to = 40, weight = 2 }, { from = 40, to = 17, weight = 1 }, { from = 5, to = 17, weight = 1 } }
  return {
    { golua.agent "champion:temperature=1", GO },
    { golua.agent "expert", GO },
    { golua.agent "alphabeta:depth=2,weights=(3,-1,2,1,4)", "othello:size=4", by_name = "alphabeta" },
    { blueprint({}, { spare_eyes = true }), GO },
    { blueprint { inputs = "rings" }, GO },
    { blueprint { inputs = "features", layers = 2 }, GO },
    { blueprint { inputs = "features", game = "othello:size=4" }, "othello:size=4" },
    { blueprint { inputs = scratch:write("sight.lua", sight), game = "tictactoe", links = 3 }, "tictactoe" },
    { of_model(scratch:write("mine.lua", file), "tictactoe"), "tictactoe" },
    { of_model("advised", GO, { draw = true }), GO },
    { of_model("linear", "connect4"), "connect4" },
    { of_model("mlp:hidden=4", "othello:size=4"), "othello:size=4" },
    { of_model("ntuple:tuples=3", "othello:size=4"), "othello:size=4" },
    { of_model("neat", GO), GO },
    {
      golua.model("neat", "othello:size=4"):agent(golua.network { inputs = 16, outputs = 1, links = links }),
      "othello:size=4",
    },
  }
end

describe("an agent of every kind", function()
  it("plays the same when it is rebuilt from what it gives, and not with other genes", function()
    local scratch <close> = support.scratch()
    for _, case in ipairs(all_kinds(scratch)) do
      local agent, game = case[1], case[2]
      local genome, population = agent:genome(), agent:population()
      assert.is_true((genome == nil) ~= (population == nil))
      local rebuilt = genome and agent:with_genome(genome) or population:copy():agent(1)
      assert.equal(models.transcript(agent, game), models.transcript(rebuilt, game), agent.name)
      if getmetatable(genome) == "golua.Genome" then
        local pos = golua.game(game)
        pos:play(pos:moves()[1])
        genome:mutate(1, golua.rng(1))
        assert.not_same(agent:rank(pos), agent:with_genome(genome):rank(pos))
        assert.same(agent:rank(pos), rebuilt:rank(pos))
      end
    end
  end)

  it("explains a move by its lead over the best other", function()
    local scratch <close> = support.scratch()
    for _, case in ipairs(all_kinds(scratch)) do
      local agent, pos, rng = case[1], golua.game(case[2]), golua.rng(2)
      for _ = 1, 3 do
        pos:play(rng:choice(pos:candidates()))
      end
      local found, ranks = agent:explain(pos), agent:rank(pos)
      assert.equal(ranks[found.move] - ranks[found.rival], found.lead)
      assert.truthy(found.lead == 0 or found.inputs[1] or found.neurons[1] or found.stones[1], agent.name)
      support.says(found, found.move, found.rival, agent.name)
    end
  end)

  it("is exported as JSON that rebuilds it", function()
    local scratch <close> = support.scratch()
    for _, case in ipairs(all_kinds(scratch)) do
      local agent, game = case[1], case[2]
      if agent.trusted and not case.by_name then
        agent:save(scratch:path "x.agent")
        local given = json.decode(scratch:ok("$G export x.agent --json").out)
        if given.model then
          local genome = given.genes and golua.reals(given.genes) or golua.network(given.network)
          local rebuilt = golua.model(given.model, game):agent(genome, given.options)
          assert.equal(models.transcript(agent, game), models.transcript(rebuilt, game), agent.name)
        else
          assert.same({ agent:population():neuron(2) }, { given.neurons[2].labels, given.neurons[2].weights })
          assert.equal(given.shape.inputs, #given.inputs)
        end
      end
    end
    support.says(scratch:shell("$G export x.agent").err, "give --json")
    support.says(scratch:shell("$G export novice --json").err, "no weights")
  end)
end)

describe("an agent without weights", function()
  it("says so", function()
    support.says(select(2, golua.agent("novice"):genome()), "novice has no genome")
    support.says(select(2, golua.agent("champion"):population()), "not a blueprint")
    support.raises(function()
      golua.agent("random"):explain(golua.game(GO))
    end, "nothing to explain")
  end)
end)

describe("an explanation", function()
  local atari = golua.diagram "..... / ..X.. / .XO.. / ..X.. / ....."

  it("finds the one input, neuron and stone that a move depends on", function()
    local shape = { game = GO, inputs = "features", neurons = 2, links = 1, blueprints = 1, min_size = 2, max_size = 2 }
    local population, label = golua.population(shape, golua.rng(1)), {}
    for i, name in ipairs(names.features()) do
      label[name] = i - 1
    end
    population:set_blueprint(1, { 1, 2 })
    population:set_neuron(1, { label["takes a ko"] }, { 0 })
    population:set_neuron(2, { label["captures one stone"] }, { 1 })
    local found = population:agent(1):explain(atari, "d3")
    assert.same({ { name = "captures one stone", effect = found.lead, about = "at D3" } }, found.inputs)
    assert.same({ 1, "neuron 2", found.lead }, { #found.neurons, found.neurons[1].name, found.neurons[1].effect })
    assert.equal(3, #found.stones)
    support.says(found, "+X  O [1]", "above the next best")
  end)

  it("looks past a move's mirror images", function()
    local found = golua.agent("champion"):explain(golua.game "go", "C3")
    assert.same({ 3, true }, { found.ties, found.lead ~= 0 and found.inputs[1] ~= nil })
    support.says(found, "level with 3 other moves")
  end)

  it("gives a linear model's terms", function()
    local agent = golua.model("linear", "tictactoe"):agent(golua.reals { 1, 0, 0, 0, 3, 0, 0, 0, 0 })
    local found = agent:explain(golua.game "tictactoe", "A1")
    assert.same({ "B2", -2 }, { found.rival, found.lead })
    assert.same({ { name = "the point B2", effect = -3 }, { name = "the point A1", effect = 1 } }, found.inputs)
  end)

  it("silences all of each neuron of shared weights", function()
    local agent = of_model("shared:neurons=16,shape_neurons=16", GO)
    local left = agent:genome()
    for _, part in ipairs(require "golua.play.explain.parts"(agent, atari).neurons) do
      for gene, value in ipairs(part.without():genome():list()) do
        left:set(gene, value == 0 and 0 or left:get(gene))
      end
    end
    assert.equal(0, left:size())
  end)

  it("refuses an illegal move, and says when a move is not weighed", function()
    support.raises(function()
      golua.agent("champion"):explain(atari, "C3")
    end, "C3")
    support.says(golua.agent("champion"):explain(atari, "pass"), "does not consider pass")
    support.says(of_model("linear", "tictactoe"):explain(support.after("tictactoe", "A1 A2 B1 B2")), "ends the game")
  end)

  it("knows a pass by rule, a move that is never played, and a board that is turned", function()
    support.says(
      golua.agent("champion"):explain(support.after(GO .. ",komi=0", "C3 pass")),
      "plays pass by a fixed rule"
    )
    local population = golua.population({ game = "go:size=3", neurons = 1, links = 1, min_size = 1 }, golua.rng(1))
    population:set_neuron(1, { 9 }, { 1 }) -- It wants only A1, which is its own eye.
    local pos = golua.diagram "... / XX. / .X."
    assert.not_equal("A1", population:agent(1, { spare_eyes = true }):explain(pos).rival)
    assert.matches("^input %d+$", of_model("linear", "hex:size=5"):explain(golua.game "hex:size=5").inputs[1].name)
  end)

  it("has the right names for Go's inputs", function()
    local function named(sees, pos, move)
      local list = {}
      for i, input in ipairs(core.local_inputs(sees, pos, core.move_number(pos, move))) do
        list[#list + 1] = input ~= 0 and names[sees]()[i] or nil
      end
      return "|" .. table.concat(list, "|") .. "|"
    end
    local pos = support.after("go", "C3 C4 D4 pass B4 G7")
    assert.same({ 347, 30 }, { #names.features(), #names.rings() })
    local features = named("features", pos, "C5")
    support.says(features, "|on the 3rd line|", "|diagonal to the last own move|")
    support.says(
      features,
      "|beside an opposing chain with 1 liberty|",
      "|captures one stone",
      "|opposing stones in atari beside it|"
    )
    support.says(
      features,
      "|own stones on its diagonals|",
      "|the shape XOX along one side|",
      "|the shape .XO round a diagonal|"
    )
    support.says(
      named("features", pos, "A1"),
      "|on a corner point|",
      "|the stone would have 2 liberties|",
      "|the edge beside it|"
    )
    support.says(named("rings", pos, "G8"), "|the last opposing stone beside it|", "|the edge a jump away|")
  end)
end)
