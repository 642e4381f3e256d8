-- What a report says was learned.
local golua = require "golua"
local history = require "golua.run.report.history"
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
    says(
      verdict_on(90, function(generation)
        return agents[generation]
      end),
      "has learned nothing",
      "against novice",
      "Try next"
    )
    for _, stay in ipairs { 1, 3 } do
      says(
        verdict_on(90, function(generation)
          return circle[generation // stay % 3 + 1]
        end),
        "This run cycles"
      )
    end
  end)

  it("#long tells improving from level, from worse and from too short", function()
    local function weak_until(change, weak, strong)
      return function(generation)
        return golua.agent(generation < change and weak or strong)
      end
    end
    local weak, strong = "montecarlo:playouts=1", "mcts:playouts=30"
    says(verdict_on(40, weak_until(30, weak, strong)), "was still improving")
    says(verdict_on(40, weak_until(8, weak, strong)), "has learned, but", "since its middle")
    says(verdict_on(40, weak_until(30, strong, weak)), "has got worse")
    says(verdict_on(3, weak_until(2, weak, strong)), "too short")
  end)

  it("#long finds nothing in runs whose fitness is noise, though their champions drift", function()
    local scratch <close> = support.scratch()
    local settings = { size = 4, neurons = 60, blueprints = 6, pretrain = 0, monitor_every = 0, memory = false }
    settings.fitness = function(results, ctx)
      return golua.reals(#results, ctx.rng, 1):list()
    end
    local nothing, by_luck = 0, 0
    for seed = 1, 15 do
      local run = { out = scratch:path("run" .. seed), seed = seed, generations = 30 }
      local verdict = golua.run(golua.coevolve(settings), run).verdict
      nothing = nothing + (verdict:find "learned nothing" and 1 or 0)
      by_luck = by_luck + (verdict:find "luck" and 1 or 0)
    end
    assert.is_true(nothing >= 14 and by_luck >= 3, nothing .. " " .. by_luck)
  end)

  it("#long finds nothing in noise with a model of few weights, or an agent file", function()
    local scratch <close> = support.scratch()
    local file = scratch:write(
      "few.lua",
      [[return { genes = 2, evaluate = function(self, pos)
        local cell = pos:inputs()
        return self.genes[1] * cell[5] + self.genes[2] * (cell[1] + cell[3] + cell[7] + cell[9]) end }]]
    )
    for number, model in ipairs { "linear", file } do
      local settings = { game = "tictactoe", model = model, population = 8, sample = 1, monitor_every = 0 }
      local nothing = 0
      settings.fitness = function(results, ctx)
        return golua.reals(#results, ctx.rng, 1):list()
      end
      for seed = 1, 12 do
        local run = { out = scratch:path(number .. "-" .. seed), seed = seed, generations = 30, rival_games = 0 }
        nothing = nothing + (golua.run(golua.coevolve_model(settings), run).verdict:find "learned nothing" and 1 or 0)
      end
      assert.is_true(nothing >= 11, model .. " " .. nothing)
    end
  end)

  it("starts from the untrained player, and speaks of the summary's judge alone", function()
    local scratch <close> = support.scratch()
    local settings = { game = "othello:size=6", generations = 12, games = 300, judge = "greedy", seed = 1 }
    settings.out = scratch:path "run"
    local result = golua.run(golua.td(), settings)
    says(result.verdict:gsub("%s+", " "), "This run has learned", "the player that it began with", "against greedy")
    says(result.summary, "Against greedy")
    assert.is_nil((result.verdict .. result.summary):find "mcts")

    local stages, champion = history.read(result.folder).strength.stages, scratch:path "run/best.agent"
    assert.same({ 0, 12 }, { stages[1].last, stages[#stages].last })
    assert.is_true(golua.match(champion, champion .. ":generation=0", { games = 200 }).win_rate > 0.75)
    local last, measured = stages[#stages], golua.match(champion, "alphabeta:depth=2,random_ties=true", { games = 400 })
    assert.near(measured.elo, last.elo - history.read(result.folder).strength.known[3].elo, 150)
  end)

  it("#long has one scale for every run of a game, with its known players", function()
    local scratch <close> = support.scratch()
    local job = "$G $JOB --size 5 --neurons 50 --blueprints 4 --pretrain 0 --monitor-every 0 "
    scratch:ok(job .. "--generations 12 --threads 1 --seed 1 --out 1")
    scratch:ok(job .. "--generations 24 --threads 2 --seed 2 --out 2")
    local known = history.read(scratch:path "1").strength.known
    assert.same(known, history.read(scratch:path "2").strength.known)
    assert.same({ "random", "novice", "champion", 0 }, { known[1].name, known[2].name, known[3].name, known[1].elo })
    assert.is_true(known[2].elo > 200 and known[3].elo > known[2].elo + 200)
    local saved = scratch:read "1/strength"
    scratch:ok "echo spoiled >1/strength; $G report 1 --threads 3"
    assert(saved == scratch:read "1/strength")
  end)

  it("finds no rise in a fitness that is noise", function()
    local of_fitness, rng, risen = require("golua.run.strength.verdict").of_fitness, golua.rng(1), 0
    for trial = 1, 200 do
      local best = golua.reals(12 + trial, rng, 1):list()
      risen = risen + (of_fitness({ max_fitness = best }).kind == "nothing" and 0 or 1)
    end
    assert.is_true(risen <= 8, risen)
    assert.not_equal("nothing", of_fitness({ max_fitness = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1 } }).kind)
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
