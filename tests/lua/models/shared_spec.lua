local golua = require "golua"
local support = require "tests.support"

local raises = support.raises

describe("a network with shared weights", function()
  local design = golua.shared { neurons = 10 }
  local genome = golua.reals(design.genes, golua.rng(1), 0.3)

  it("plays in the arena as it does when asked, on any board", function()
    local agent = design:agent(genome)
    local function asked(pos, rng)
      return agent:move(pos, rng)
    end
    for _, rules in ipairs { "size=2", "size=7,ko=simple", "size=13,suicide=true", "size=25,max_moves=40" } do
      local game = "go:" .. rules
      local moves = golua.arena({ game = game, black = agent, white = agent }):get(1).moves
      assert.same(moves, golua.arena({ game = game, black = asked, white = asked }):get(1).moves)
    end
  end)

  it("plays in a cloud as each member does alone, on any threads", function()
    local cloud, members = genome:cloud(3, 0.2, golua.rng(2), "signs"), {}
    for i = 1, #cloud do
      members[i] = design:agent(cloud:get(i))
    end
    local players = design:players(cloud)
    local together = golua.arena { game = "go:size=5", black = players, white = players, threads = 3 }
    local alone = golua.arena { game = "go:size=5", black = members, white = members, threads = 1 }
    local results, leads = together:outcomes()
    assert.equal(36, #together)
    for k = 1, #alone do
      local played = alone:get(k)
      assert.same(played.moves, together:get(k).moves)
      assert.same(
        { played.winner == "black" and 1 or -1, played.points.black - played.points.white },
        { results[k], leads[k] }
      )
    end
  end)

  it("is saved whole, and takes a temperature", function()
    local scratch <close> = support.scratch()
    local pos, agent, chosen = support.play(golua.game "go", "b C4, w F6"), design:agent(genome), {}
    agent:save(scratch:path "a.agent")
    assert.same(agent:rank(pos), golua.agent(scratch:path "a.agent"):rank(pos))
    local warm = golua.agent(scratch:path "a.agent:temperature=5")
    for seed = 1, 20 do
      assert.equal(agent:move(pos, golua.rng(0)), agent:move(pos, golua.rng(seed)))
      chosen[warm:move(pos, golua.rng(seed))] = seed
    end
    assert.is_not_nil(next(chosen, next(chosen)))
  end)

  it("is told only what its senses give", function()
    local pos = support.play(golua.game "go", "b C4, w C5, b D5, w F6")
    local function values(senses)
      return golua.shared({ neurons = 10, senses = senses }):agent(genome):rank(pos)
    end
    assert.same(values "all-eyes-groups-territory", values "Tactics + ladders, recency")
    assert.not_same(values "all", values "all-recency")
    assert.same(values "-recency", values "all-recency")
  end)

  it("says what does not fit", function()
    raises(function() design:agent(golua.reals(3)) end, "genome", design.genes .. " genes")
    raises(function() golua.shared { shape_neurons = 4 } end, "0, 8 or 16")
    raises(function() golua.shared { senses = "ladder" } end, "ladders")
    raises(function() golua.match("champion", "random", { game = "tictactoe" }) end, "plays only go")
    raises(function() golua.match("mcts:prior=champion", "random", { game = "tictactoe" }) end, "plays only go")
    raises(function() golua.agent "champion:heat=1" end, "temperature")
  end)
end)

describe("self-play", function()
  it("#long learns from nothing, and its judge has no say in what", function()
    local scratch <close> = support.scratch()
    local experiment =
      golua.self_play { seed = 1, size = 5, komi = 12.5, neurons = 2, population = 200, generations = 12 }
    local watched =
      golua.run(experiment, { out = scratch:path "watched", monitor_every = 4, monitors = "judge,progress" })
    assert.is_true(watched.metrics.black_past_wins + watched.metrics.white_past_wins > 1)
    golua.run(experiment, { out = scratch:path "alone", monitor_every = 0 })
    assert.equal(scratch:read "watched/champions", scratch:read "alone/champions")
    local first = scratch:path "alone/best.agent:generation=1"
    assert.is_true(golua.match(watched.champions.best, first, { game = "go:size=5,komi=12.5", games = 100 }).wins > 75)
  end)
end)

describe("champion", function()
  it("is small, and beats novice on boards that it never trained on too", function()
    assert.is_true(#support.read "scripts/golua/agents/champion.agent" < 200000)
    assert.is_true(golua.match("champion", "novice", { games = 100 }).wins >= 95)
    assert.is_true(golua.match("champion", "novice", { games = 10, game = "go:size=13" }).wins >= 8)
  end)

  it("passes to win, and plays on while it is behind", function()
    local rows = ".X.O./XX.OO/.X.O./XX.OO/.X.O."
    for komi, passes in pairs { [-0.5] = true, [0.5] = false } do
      local pos = golua.diagram(rows, { komi = komi, to_play = "white" })
      pos:play "pass"
      assert.equal(passes, golua.agent("champion"):move(pos) == "pass")
    end
  end)

  it("#long guides a search to beat the plain one", function()
    assert.is_true(golua.match("mcts:prior=champion,playouts=100", "mcts:playouts=100", { games = 20 }).wins >= 15)
  end)
end)
