-- Local neurons, and the pre-training that ends by itself.
local golua = require "golua"
local history = require "golua.run.report.history"
local memorise = require("golua.papers.zela.method").memorise
local support = require "tests.support"
local says = support.says

local function local_population(seed)
  local shape = { encoding = "local", neurons = 12, blueprints = 2, min_size = 5, max_size = 9, spread = 0.4 }
  return golua.population(shape, golua.rng(seed))
end

local RINGS = { { 1, 0 }, { 1, 1 }, { 2, 0 } }

-- A point's inputs by label, worked out from the public queries.
local function inputs_at(pos, point)
  local inputs, colour, last = {}, pos:to_play(), {}
  local moves, colours = pos:history(2)
  for i, move in ipairs(moves) do
    last[move] = move ~= "pass" and pos:at(move) == colours[i]
  end
  local function add(label, amount)
    inputs[label] = (inputs[label] or 0) + amount
  end
  local x, y = pos:coordinates(point)
  for ring, offset in ipairs(RINGS) do
    local dx, dy = offset[1], offset[2]
    for _ = 1, 4 do
      local other = pos:point(x + dx, y + dy)
      local chain = other and pos:chain(other)
      if chain then
        add(9 * (ring - 1) + (chain.colour == colour and 0 or 3) + math.min(3, #chain.liberties), 1)
        add(9 * (ring - 1) + (chain.colour == colour and 7 or 8), last[other] and 1 or 0)
      elseif not other then
        add(9 * (ring - 1), 1)
      end
      dx, dy = -dy, dx
    end
  end
  add(27, pos:eyes()[point] and 4 or 0)
  local liberties = not pos:captures()[point] and pos:liberties_after()[point]
  if liberties and liberties <= 2 then
    add(27 + liberties, 4)
  end
  return inputs
end

local function logit(population, inputs)
  local total = 0
  for _, neuron in ipairs(population:blueprint(1)) do
    local sum, output, labels, weights = 0, 0, population:neuron(neuron)
    for k, label in ipairs(labels) do
      sum, output = sum + weights[k] * (inputs[label] or 0), output + (label == 30 and weights[k] or 0)
    end
    total = total + output / (1 + math.exp(-sum))
  end
  return total
end

describe("a network of local neurons", function()
  it("scores each point by its surroundings, as boards of any size change", function()
    local population, rng = local_population(1), golua.rng(1)
    local agent = population:agent(1)
    for _, size in ipairs { 7, 3, 9 } do
      local pos = golua.game("go:size=" .. size)
      while not pos:over() and pos:move_count() < 90 do
        for point, value in pairs(agent:rank(pos)) do
          if point ~= "pass" and rng:int(1, 4) == 1 then
            assert.near(logit(population, inputs_at(pos, point)), value, 0.01)
          end
        end
        pos:play(rng:choice(pos:candidates()))
      end
    end
  end)

  it("is saved whole, and plays only Go", function()
    local scratch <close> = support.scratch()
    local agent, pos = local_population(2):agent(1), support.after("go", "E5 C3")
    agent:save(scratch:path "a.agent")
    assert.same(agent:rank(pos), golua.agent(scratch:path "a.agent"):rank(pos))
    support.raises(function()
      agent:move(golua.game "hex")
    end, "plays only Go")
    says(scratch:shell("$G $JOB --encoding local --game kolibrat").err, "rings are for Go")
  end)

  it("is made likelier by memory to play the moves that it remembers", function()
    local population, pos = local_population(3), support.after("go", "E5")
    local before = population:agent(1):rank(pos).E4
    local ctx = { colour = "white", settings = { encoding = "local", size = 9, komi = 0, memory_rate = 0.5 } }
    memorise(population, population:blueprint(1), { "E5", "E4" }, ctx)
    assert.is_true(population:agent(1):rank(pos).E4 > before)
  end)

  it("#long evolves alike on any threads and kernel", function()
    local scratch <close> = support.scratch()
    local job = support.small_job .. "--encoding local --size 5 --generations 3 --seed 1 "
    scratch:ok(job .. "--out a --threads 1; GOLUA_KERNEL=scalar " .. job .. "--out b --threads 3")
    scratch:assert_same_run("a", "b")
    says(scratch:shell("$G $JOB --size 5 --neurons 200 --blueprints 12 --from a").err, "another encoding")
  end)
end)

describe("pre-training", function()
  local JOB = "$G $JOB --size 5 --neurons 200 --blueprints 20 --generations 2 --monitor-every 0 --seed 1 "

  it("#long goes on for each side until its best network has won ten generations running", function()
    local scratch <close> = support.scratch()
    assert.is_nil(scratch:ok(JOB .. "--out a").err:find "warning")
    local columns = history.read(scratch:path "a").pretraining
    for _, colour in ipairs { "black", "white" } do
      local streaks = columns[colour .. "_streak"]
      assert.equal(10, streaks[#streaks])
      for generation = 1, #streaks do
        assert.is_true(generation == #streaks or streaks[generation] < 10)
        assert.is_true(generation <= #streaks - 10 or columns[colour .. "_wins"][generation] > 0)
      end
    end
    says(scratch:read "a/report.html", "Pre-training", "wins running")

    scratch:write("fails.lua", support.saboteur "error 'stop'")
    assert.equal(1, scratch:shell(JOB .. "--out b --mutation fails.lua").status)
    scratch:ok "$G $JOB --resume b"
    scratch:assert_same_run("a", "b")
  end)

  it("#long warns at its limit, and takes a count as exact", function()
    local scratch <close> = support.scratch()
    says(scratch:ok(JOB .. "--out a --pretrain-limit 3").err, "warning: pre-training stopped at its limit of 3")
    assert.is_nil(scratch:ok(JOB .. "--out b --pretrain 4 --pretrain-limit 3").err:find "warning")
    assert.equal(4, #history.read(scratch:path "b").pretraining.white_wins)
  end)
end)
