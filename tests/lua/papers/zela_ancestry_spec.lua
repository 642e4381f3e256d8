local core = require "golua.internal.core"
local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"

local SHAPE = { game = "go:size=5", neurons = 40, links = 70, blueprints = 10, min_size = 3, max_size = 3 }
local SMALL = { seed = 1, size = 5, neurons = 80, links = 9, blueprints = 10, min_size = 3, max_size = 8, pretrain = 0 }
SMALL.monitor_every, SMALL.exchange, SMALL.immigration, SMALL.mutation, SMALL.noise = 0, 0.2, 5, 0.2, 0.1

describe("a population's origins", function()
  it("say what each operator did", function()
    local rng = golua.rng(1)
    local population = golua.population(SHAPE, rng)
    local first, second = population:origin(1), population:origin(2)
    assert.same({ id = 1, parents = {}, generation = 0, operator = "initial", immigrant = 0 }, first)
    population:mutate_neuron(1, 0, rng)
    population:set_neuron(1, population:neuron(1))
    assert.same(first, population:origin(1))
    population:cross_neurons(1, 2, 2, 3, rng)
    assert.same(
      { "crossover", { second.id, first.id } },
      { population:origin(3).operator, population:origin(3).parents }
    )
    population:mutate_neuron(1, 1, rng)
    assert.same({ "mutation", { first.id } }, { population:origin(1).operator, population:origin(1).parents })
    population:set_neuron(1, population:neuron(9))
    assert.equal("set", population:origin(1).operator)
    local parents = { population:blueprint_origin(1).id, population:blueprint_origin(2).id }
    assert(population:cross_blueprints(1, 2, 3, 4, rng))
    assert.same(parents, population:blueprint_origin(3).parents)
  end)

  it("follow immigrants' links through crossover", function()
    local rng = golua.rng(1)
    local population = golua.population(SHAPE, rng)
    for neuron = 1, 40 do -- Only immigrants have weights of 0.
      if neuron % 4 == 0 then
        population:renew_neuron(neuron, 0, rng)
      end
    end
    for _ = 1, 100 do
      population:cross_neurons(rng:int(1, 40), rng:int(1, 40), rng:int(1, 40), rng:int(1, 40), rng)
    end
    for neuron = 1, 40 do
      local zeros = 0
      for _, weight in ipairs(select(2, population:neuron(neuron))) do
        zeros = zeros + (weight == 0 and 1 or 0)
      end
      assert.equal(zeros / 70, population:origin(neuron).immigrant)
    end
  end)

  it("are refused if they are damaged", function()
    local bytes, ancestry = core.encode_population(golua.population(SHAPE, golua.rng(1)))
    for _, damaged in ipairs { ancestry:sub(2), ("\127"):rep(#ancestry) } do
      support.raises(function()
        core.decode_population(bytes, {}, damaged)
      end, "ancestry is unreadable")
    end
  end)
end)

describe("in a run, each neuron", function()
  it("keeps one identity, and the report's tables count them", function()
    local scratch <close> = support.scratch()
    local run <close> = golua.start(golua.coevolve(SMALL), { generations = 12, out = scratch:path "run" })
    local known, made, lived = {}, {}, {}
    for generation = 0, 11 do
      local here = {}
      for _, population in pairs(run:populations()) do
        for neuron = 1, 80 do
          local origin = population:origin(neuron)
          local state = { origin, (population:neuron(neuron)) }
          assert.is_nil(here[origin.id])
          assert.same(known[origin.id] or state, state)
          if not known[origin.id] then
            assert.equal(generation, origin.generation)
            assert.equal(({ crossover = 2, mutation = 1 })[origin.operator] or 0, #origin.parents)
            made[origin.operator] = (made[origin.operator] or 0) + 1
          end
          for _, parent in ipairs(origin.parents) do
            assert.is_true(known[parent][1].generation < origin.generation)
          end
          here[origin.id], lived[origin.operator] = state, (lived[origin.operator] or 0) + 1
        end
      end
      for id, state in pairs(here) do
        known[id] = state
      end
      run:step()
    end
    local sheet = json.decode(scratch:read "run/tables.json").tables[2].sheet
    assert.equal(5, #sheet)
    for row = 2, 5 do
      local operator = sheet[row][1]
      assert.same({ made[operator], lived[operator] / made[operator] }, { sheet[row][2], sheet[row][5] })
    end
    support.says(scratch:read "run/report.html", "How long neurons live", "most valued neurons", "the point ")

    local champion = golua.agent(scratch:path "run/best-white.agent"):population()
    for _, neuron in ipairs(champion:blueprint(1)) do
      assert.same(known[champion:origin(neuron).id][1], champion:origin(neuron))
    end
  end)

  it("of a stored run gets an identity of its own, and no invented past", function()
    local scratch <close> = support.scratch()
    scratch:ok(("cp -r %s/tests/fixtures/format-1/blueprints run"):format(support.word(support.root)))
    local run <close>, seen = golua.start(golua.coevolve {}, { resume = scratch:path "run" }), {}
    for _, population in pairs(run:populations()) do
      for neuron = 1, population:shape().neurons do
        local origin = population:origin(neuron)
        assert.same({ "unknown" }, { origin.operator, seen[origin.id] })
        seen[origin.id] = true
      end
    end
    assert.truthy(next(seen))
  end)
end)
