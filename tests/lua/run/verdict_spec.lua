-- What a report says was learned.
local golua = require "golua"
local support = require "tests.support"
local says = support.says

local GAME = "go:size=5,komi=0,max_moves=60"

local function blueprints(count)
  local shape = { game = GAME, neurons = 60, blueprints = count, min_size = 4, max_size = 4 }
  local population, agents = golua.population(shape, golua.rng(1)), {}
  for i = 1, count do
    agents[i] = population:agent(i, { spare_eyes = true })
  end
  return agents
end

-- Three networks, each of which beats the one before it with either colour.
local function rock_paper_scissors()
  local agents = blueprints(30)
  local results = golua.arena({ game = GAME, black = agents, white = agents }):results "black"
  local function beats(a, b)
    return results[a][b] == 1 and results[b][a] == -1
  end
  for a = 1, #agents do
    for b = 1, #agents do
      for c = 1, #agents do
        if beats(b, a) and beats(c, b) and beats(a, c) then
          return { agents[a], agents[b], agents[c] }
        end
      end
    end
  end
end

-- The verdict on a run whose champions are given.
local function verdict_on(generations, champion_of)
  local scratch <close> = support.scratch()
  local experiment = golua.experiment {
    settings = { generations = generations, game = { type = "game", default = GAME } },
    start = function() end,
    step = function(_, ctx)
      ctx:crown(champion_of(ctx.generation))
    end,
  }
  local verdict = golua.run(experiment, { out = scratch:path "run", seed = 1 }).verdict
  says(scratch:read "run/report.html", verdict:match "[^\n]*")
  return verdict
end

describe("the verdict", function()
  it("#long tells a run that learns nothing from one that cycles", function()
    local agents, circle = blueprints(90), rock_paper_scissors()
    says(verdict_on(90, function(generation)
      return agents[generation]
    end), "has learned nothing", "against novice", "Try next")
    for _, stay in ipairs { 1, 3 } do
      says(verdict_on(90, function(generation)
        return circle[generation // stay % 3 + 1]
      end), "This run cycles")
    end
  end)

  it("#long tells improving from level, from worse and from too short", function()
    local function weak_until(change, weak, strong)
      return function(generation)
        return golua.agent(generation < change and weak or strong)
      end
    end
    local weak, strong = "montecarlo:playouts=1", "mcts:playouts=30"
    says(verdict_on(40, weak_until(30, weak, strong)), "is still improving")
    says(verdict_on(40, weak_until(8, weak, strong)), "no clear gain since its middle")
    says(verdict_on(40, weak_until(30, strong, weak)), "has got worse")
    says(verdict_on(3, weak_until(2, weak, strong)), "too short")
  end)

  it("says what the fitness did, where there is no game", function()
    local scratch <close> = support.scratch()
    local function hill(genome)
      return -math.abs(genome:get(1) - 3)
    end
    local function genome()
      return golua.reals(1)
    end
    local experiment = golua.cma { genome = genome, fitness = hill }
    local result = golua.run(experiment, { out = scratch:path "run", seed = 1, generations = 60 })
    says(result.verdict, "The best fitness has risen")
  end)
end)

describe("a running experiment's page", function()
  it("#long refreshes itself, until the run ends or fails", function()
    local scratch <close> = support.scratch()
    scratch:write(
      "slow.lua",
      [[return golua.experiment { settings = { generations = 2 }, start = function() end,
        step = function(_, ctx)
          os.execute(ctx.generation == 1 and "sleep 1.05" or "cp run/report.html live.html")
          assert(ctx.generation == 1 or io.open "mended")
          return { height = 1 }
        end }]]
    )
    assert.equal(1, scratch:shell("$G slow.lua --out run").status)
    says(scratch:read "live.html", 'http-equiv="refresh"', "under way", "height")
    says(scratch:read "run/report.html", "stopped before its end")
    scratch:ok "touch mended; $G slow.lua --resume run"
    assert.is_nil(scratch:read("run/report.html"):find 'http%-equiv="refresh"')
  end)
end)
