local core = require "golua.internal.core"
local golua = require "golua"
local models = require "tests.support.models"
local support = require "tests.support"

local function sigmoid(sum)
  return 1 / (1 + golua.exp(-4.9 * sum))
end

local function network(inputs, outputs, list)
  local links = {}
  for i, link in ipairs(list) do
    links[i] = { from = link[1], to = link[2], weight = link[3], enabled = link[4], innovation = link.innovation }
  end
  return golua.network { inputs = inputs, outputs = outputs, links = links }
end

-- The sum that reaches a node, worked out plainly. The network must have no loop.
local function sum_at(links, inputs, node)
  local sum = 0
  for _, link in ipairs(links) do
    if link.to == node and link.enabled then
      local from = link.from
      sum = sum + link.weight * (from == 0 and 1 or inputs[from] or sigmoid(sum_at(links, inputs, from)))
    end
  end
  return sum
end

local function parity(inputs, changes)
  local problem = { inputs = inputs, outputs = 1 }
  function problem.fitness(net, ctx)
    local off, wrong = 0, 0
    for case = 0, (1 << inputs) - 1 do
      local bits, odd = {}, 0
      for i = 1, inputs do
        bits[i], odd = case >> (i - 1) & 1, odd ~ case >> (i - 1) & 1
      end
      local miss = math.abs(net:activate(bits)[1] - odd)
      off, wrong = off + miss * miss, wrong + (miss >= 0.5 and 1 or 0)
    end
    ctx.state.solved = ctx.state.solved or wrong == 0
    return -off
  end
  for name, value in pairs(changes or {}) do
    problem[name] = value
  end
  return problem
end

local function is_solved(_, ctx)
  return ctx.state.solved
end

describe("a network", function()
  it("works its nodes out in order, whatever the order of its links", function()
    local net =
      network(2, 2, { { 9, 3, 2 }, { 7, 9, -1 }, { 1, 7, 0.5 }, { 0, 9, 0.25 }, { 2, 3, 5, false }, { 2, 4, 1 } })
    assert.same({ inputs = 2, outputs = 2, hidden = 2, links = 6 }, net:shape())
    local outputs = net:activate { 0.3, -0.2 }
    assert.near(sigmoid(2 * sigmoid(0.25 - sigmoid(0.15))), outputs[1], 1e-15)
    assert.near(sigmoid(-0.2), outputs[2], 1e-15)
    assert.same(outputs, golua.network({ inputs = 2, outputs = 2, links = net:links() }):activate { 0.3, -0.2 })
  end)

  it("remembers through a loop, until it is reset or copied", function()
    local net = network(1, 1, { { 2, 2, 1 } })
    assert.same({ 0.5, sigmoid(0.5) }, { net:activate({ 0 })[1], net:activate({ 0 })[1] })
    assert.equal(0.5, net:copy():activate({ 0 })[1])
    net:reset()
    assert.equal(0.5, net:activate({ 0 })[1])
  end)

  it("refuses bad links and inputs", function()
    for message, link in pairs {
      ["must go to an output or a hidden node"] = { 0, 1, 1 },
      ["within 1e15"] = { 1, 2, 1e16 },
      ["from, to and weight"] = { 1, 2 },
      ["higher innovation"] = { 1, 2, 1, innovation = 0 },
    } do
      support.raises(function()
        network(1, 1, { link })
      end, "link 1", message)
    end
    for _, inputs in ipairs { {}, { 1, 2 }, { 0 / 0 }, { 1e16 }, "1" } do
      assert.has_error(function()
        network(1, 1, {}):activate(inputs)
      end)
    end
  end)

  it("is compared and crossed by innovation numbers", function()
    local a = network(1, 1, { { 1, 2, 1 }, { 0, 2, 2 }, { 1, 3, 7, innovation = 5 } })
    local b = network(1, 1, { { 1, 2, -1 }, { 0, 2, 3 }, { 1, 4, 9 }, { 4, 2, 9 } })
    assert.near(3 + 0.4 * 1.5, core.network_distance(a, b, 0.4), 1e-12)
    local rng, first = golua.rng(1), {}
    for _ = 1, 20 do
      local links = core.cross_networks(a, b, rng):links()
      assert.same({ 3, a:links()[3] }, { #links, links[3] })
      first[links[1].weight] = true
    end
    assert.same({ [1] = true, [-1] = true }, first)
  end)
end)

describe("golua.neat", function()
  it("grows what parity needs, and stops", function()
    local scratch <close> = support.scratch()
    for seed = 1, 2 do
      local result = golua.run(golua.neat(parity(2, { stop = is_solved })), { seed = seed, out = scratch:path(seed) })
      assert.is_true(result.stopped)
      assert.equal(150 * result.generation, result.metrics.evaluations)
    end
  end)

  it("gives each innovation number one meaning on all islands, keeps its best, and makes no loop", function()
    local scratch <close> = support.scratch()
    local settings = { seed = 1, population = 40, islands = 2, migration = 0.2, add_node = 0.3, species = 4 }
    settings.out = scratch:path "run"
    local run <close>, meanings, best, species = golua.start(golua.neat(parity(3)), settings), {}, -math.huge, 0
    for _ = 1, 25 do
      local metrics, count = run:step(), 0
      assert.is_true(metrics.max_fitness >= best)
      best, species = metrics.max_fitness, math.max(species, metrics.species)
      for _, island in ipairs(run:populations()) do
        for _, net in ipairs(island) do
          local links = net:links()
          for _, link in ipairs(links) do
            meanings[link.innovation] = meanings[link.innovation] or link.from .. ">" .. link.to
            assert.equal(meanings[link.innovation], link.from .. ">" .. link.to)
          end
          assert.near(sigmoid(sum_at(links, { 1, 0, 1 }, 4)), net:activate({ 1, 0, 1 })[1], 1e-12)
          count = count + 1
        end
      end
      assert.equal(40, count)
    end
    assert.is_true(#meanings > 50 and species > 4)
  end)

  it("goes by the order of fitness alone, on any threads and across a resume", function()
    local scratch <close> = support.scratch()
    local function champion(name, scale, given)
      local problem = parity(2, { parallel = true, settings = { seed = 1, population = 20, recurrent = true } })
      local fitness = problem.fitness
      problem.fitness = function(net)
        return scale * fitness(net, { state = {} })
      end
      given[given.resume and "resume" or "out"] = scratch:path(name)
      return golua.run(golua.neat(problem), given).state.champion:links()
    end
    local straight = champion("a", 1, { generations = 8, threads = 1 })
    champion("b", 1, { generations = 3, threads = 3 })
    assert.same(straight, champion("b", 1, { generations = 8, resume = true }))
    scratch:assert_same_run("a", "b")
    assert.same(straight, champion("c", 2 ^ -300, { generations = 8 }))
  end)

  it("learns to remember, if it is recurrent", function()
    local scratch <close> = support.scratch()
    local function recall(net, ctx)
      local off = 0
      for bit = 0, 1 do
        net:reset()
        net:activate { bit }
        off = off + math.abs(net:activate({ 0 })[1] - bit)
      end
      ctx.state.solved = ctx.state.solved or off < 0.2
      return -off
    end
    local experiment = golua.neat { inputs = 1, outputs = 1, fitness = recall, stop = is_solved }
    assert.is_true(golua.run(experiment, { seed = 1, recurrent = true, out = scratch:path "a" }).stopped)
    assert.is_false(golua.run(experiment, { seed = 1, generations = 10, out = scratch:path "b" }).stopped)
  end)

  it("names what a problem lacks", function()
    local scratch <close> = support.scratch()
    support.raises(function()
      golua.neat { outputs = 1, fitness = print }
    end, "inputs")
    support.raises(function()
      golua.run(golua.neat(parity(2, { outputs = 0 })), { out = scratch:path "a" })
    end, "outputs must be a whole number from 1")
  end)
end)

describe("the model neat", function()
  local function grown(design, rng)
    local inputs, list = design.genes - 1, {}
    for _, ends in ipairs { { 0, inputs + 1 }, { 1, 900 }, { 900, 901 }, { 901, inputs + 1 }, { 900, inputs + 1 } } do
      list[#list + 1] = { ends[1], ends[2], 3 * rng:normal() }
    end
    for from = 1, inputs do
      list[#list + 1] = { from, inputs + 1, rng:normal() }
      list[#list + 1] = { from, 900 + from % 2, 0.03 * rng:normal() }
    end
    return network(inputs, 1, list)
  end

  it("scores Go's moves as its network does their inputs, and plays the best", function()
    local design, rng, pos, compared = golua.model("neat", "go:size=7"), golua.rng(1), golua.game "go:size=7", 0
    local net = grown(design, rng)
    local agent, links = design:agent(net), net:links()
    for _ = 1, 40 do
      local ranks, sums, scale, best = agent:rank(pos), {}, { 0, 0 }, -math.huge
      for move, score in pairs(ranks) do
        sums[move] = sum_at(links, core.local_inputs("features", pos, core.move_number(pos, move)), design.genes)
        scale, best = { scale[1] + score * sums[move], scale[2] + score * score }, math.max(best, score)
      end
      for move, score in pairs(ranks) do
        assert.near(sums[move], score * scale[1] / scale[2], 1)
        compared = compared + 1
      end
      assert.equal(best, ranks[agent:move(pos, rng)])
      assert(pos:play(rng:choice(pos:candidates())))
    end
    assert.is_true(compared > 500)
  end)

  it("values another game's positions as its network does their inputs", function()
    local design, pos = golua.model("neat", "connect4"), support.after("connect4", "D D")
    local net = grown(design, golua.rng(1))
    for move, value in pairs(design:agent(net):rank(pos)) do
      local after = pos:copy()
      after:play(move)
      assert.near(-sum_at(net:links(), after:inputs(), design.genes), value, 1e-9)
    end
  end)

  it("plays the same as a family, as agents, and once saved", function()
    local scratch <close> = support.scratch()
    for _, game in ipairs { "go:size=5", "othello:size=4" } do
      local design, rng, nets, saved = golua.model("neat", game), golua.rng(1), {}, {}
      for i = 1, 3 do
        nets[i] = grown(design, rng)
        design:agent(nets[i]):save(scratch:path "x.agent")
        saved[i] = golua.agent(scratch:path "x.agent")
        assert.same(nets[i]:links(), saved[i]:genome():links())
      end
      assert.equal(models.transcript(saved, game, 1), models.transcript(design:players(nets), game, 3))
      support.raises(function()
        design:agent(network(2, 1, {}))
      end, ("a network with %d inputs"):format(design.genes - 1))
    end
  end)

  it("co-evolves by NEAT, goes on from a champion, and is refused by the others once grown", function()
    local scratch <close> = support.scratch()
    local experiment = golua.coevolve_model { game = "tictactoe", population = 10, generations = 3, monitor_every = 0 }
    local result = golua.run(experiment, { model = "neat", seed = 1, add_node = 1, out = scratch:path "a" })
    local from = scratch:path "a/best.agent"
    assert.equal(result.metrics.hidden_nodes, golua.agent(from):genome():shape().hidden)
    local further = golua.run(experiment, { from = from, seed = 1, generations = 1, out = scratch:path "b" })
    assert.equal(result.metrics.links, further.metrics.links)
    support.raises(function()
      golua.run(experiment, { from = from, optimizer = "es", out = scratch:path "c" })
    end, "only NEAT can go on")
    support.raises(function()
      golua.run(experiment, { optimizer = "neat", out = scratch:path "c" })
    end, "needs the model neat")
  end)
end)
