local golua = require "golua"
local support = require "tests.support"

local function of_gene(bound, i, far)
  return type(bound) == "table" and bound[i] or bound or far
end

-- The champion's greatest distance from the best that is allowed. Every member must be within the bounds.
local function miss(learner, lower, upper, top, settings)
  local scratch <close> = support.scratch()
  local function allowed(gene, i)
    return math.max(of_gene(lower, i, -math.huge), math.min(gene, of_gene(upper, i, math.huge)))
  end
  local function squares(genome, target)
    local sum = 0
    for i, gene in ipairs(genome:list()) do
      assert(gene == allowed(gene, i), "out of bounds")
      sum = sum + (gene - target(i)) ^ 2
    end
    return sum
  end
  local experiment = golua[learner] {
    lower = lower,
    upper = upper,
    genome = function()
      return golua.reals { 0.5, 0.5, 0.5, 0.5, 0.5 }
    end,
    fitness = function(genome)
      return -squares(genome, function()
        return top
      end)
    end,
  }
  settings.out = scratch:path "run"
  return math.sqrt(squares(golua.run(experiment, settings).state.champion, function(i)
    return allowed(top, i)
  end))
end

describe("bounds", function()
  for seeds, tag in pairs { [2] = "", [20] = "#long " } do
    it(tag .. ("let CMA-ES find a top inside them, or on them, for %d seeds"):format(seeds), function()
      for seed = 1, seeds do
        for _, top in ipairs { 0.9, 1, 1.5, 0 } do
          assert.is_true(miss("cma", 0, 1, top, { seed = seed }) < 1e-3)
        end
      end
    end)
  end

  for learner, near in pairs { cma = 1e-3, es = 0.03, ga = 0.05 } do
    it("hold in " .. learner .. ", on one side, by gene, and when they are narrower than its steps", function()
      assert.is_true(miss(learner, 0, nil, -1, { seed = 1 }) < near)
      assert.is_true(miss(learner, { 0, 0.95, 2, -math.huge, 0 }, { 1, 1, 2, 0, 0.5 }, 0.9, { seed = 1 }) < near)
      assert.is_true(miss(learner, 0, 1e-3, 0.9e-3, { seed = 1 }) < near * 1e-3)
      assert.is_true(miss(learner, 0, 1, 1, { seed = 1, islands = 2 }) < 2 * near)
    end)
  end

  it("#long hold on a plateau, however long it is", function()
    local scratch <close> = support.scratch()
    local function flat(genome)
      return assert(genome:get(1) >= 0 and genome:get(1) <= 1) and 0
    end
    local problem = { lower = 0, upper = 1, fitness = flat }
    function problem.genome()
      return golua.reals(2)
    end
    assert.equal(800, golua.run(golua.cma(problem), { seed = 1, generations = 800, out = scratch:path "a" }).generation)
  end)

  it("are refused if they make no sense", function()
    for message, bounds in pairs {
      ["is above its upper bound"] = { 1, 0 },
      ["each of the 5 genes; it has 2"] = { { 0, 0 }, 1 },
      ["upper must be a number"] = { 0, 0 / 0 },
      ["lower must be a number"] = { "low", 1 },
    } do
      support.raises(function()
        miss("cma", bounds[1], bounds[2], 0, {})
      end, message)
    end
  end)
end)
