local golua = require "golua"
local history = require "golua.run.report.history"
local options = require "golua.internal.options"
local support = require "tests.support"
local raises = support.raises

local SMALL = { size = 5, neurons = 80, blueprints = 8, pretrain = 0, generations = 4, monitor_every = 0, seed = 1 }

local function run(scratch, name, settings, experiment)
  local result =
    golua.run((experiment or golua.coevolve)(), options.merge(SMALL, settings, { out = scratch:path(name) }))
  return history.read(result.folder).columns, result
end

describe("a sampled generation", function()
  it("shows each side only the games that it asked for", function()
    local scratch <close> = support.scratch()
    local shapes, novice = {}, golua.agent "novice"
    local columns = run(scratch, "run", {
      generations = 2,
      sampling = function(ctx)
        return { black = { 3, novice }, white = { 5, 1, ctx:champion(1, "black") } }
      end,
      fitness = function(results, ctx)
        shapes[#shapes + 1] = #results .. "x" .. #results[1]
        local pos = golua.game "go:size=5,komi=0,ko=simple,max_moves=75"
        for _, move in ipairs(ctx.game(4, #results[1])) do
          assert(pos:play(move))
        end
        assert.equal(select(ctx.colour == "black" and 1 or 2, pos:score()), ctx.scores[4][#results[1]])
        return golua.fitness.cfs(results)
      end,
    })
    assert.same({ "8x2", "8x2", "8x2", "8x3" }, shapes)
    assert.same({ 16 + 16 - 2, 16 + 24 - 2 }, columns.games)
  end)

  it("#long with 20 opponents has at most a fifth of the games, but for the tournament's own rounds", function()
    local scratch <close> = support.scratch()
    for _, name in ipairs { "random", "bipartite", "shared", "hall_of_fame", "tournament" } do
      local games = run(scratch, name, { sampling = name, blueprints = 100, size = 3, generations = 2 }).games
      assert.is_true(games[2] >= 1900 and games[2] <= (name == "tournament" and 2700 or 2000), name)
    end
  end)

  it("names what is wrong with a scheme's answer", function()
    for answer, message in pairs {
      [{}] = "nothing, pairs, or a panel",
      [{ { 1, 9 } }] = "pair 1 must be { black, white }, each a member from 1 to 8",
      [{ black = { 1 } }] = "white's panel must be a list",
      [{ black = { true }, white = { 1 } }] = "opponent 1 of black's panel must be an agent",
    } do
      local scratch <close> = support.scratch()
      raises(function() run(scratch, "run", { sampling = function() return answer end }) end, message)
    end
  end)
end)

describe("monitors", function()
  local WATCHED =
    { monitor_every = 2, monitor_games = 2, test_players = 3, test_pool = 3, gnugo_level = 0, gnugo_games = 1 }

  it("#long change nothing in a run, and give the same numbers afterwards", function()
    local scratch <close> = support.scratch()
    local live = run(scratch, "watched", options.merge(WATCHED, { sampling = "hall_of_fame", monitor = "gnugo" }))
    run(scratch, "plain", options.merge(WATCHED, { sampling = "hall_of_fame", monitor_every = 0 }))
    assert(scratch:read "watched/champions" == scratch:read "plain/champions")
    local listed = scratch:ok("$G monitor plain --monitor gnugo --monitor-every 2").out:match ": (.*)"
    local names, later = {}, history.read(scratch:path "plain").columns
    for name in listed:gmatch "[%w_]+" do
      names[#names + 1] = name
    end
    assert.equal(18, #names)
    for _, name in ipairs(names) do
      if name:find "diversity" then -- a run keeps only its last populations, as they were after breeding
        assert.near(live[name][4], later[name][4], 0.05)
      else
        assert.same(live[name], later[name], name)
      end
    end
  end)

  it("cannot reach the run through its game or its champions", function()
    local scratch <close> = support.scratch()
    local function meddle(ctx)
      ctx.settings.game:play(ctx.champions.black:move(ctx.settings.game))
      ctx.champions.black.record.spare_eyes, ctx.champions.black.generation = true, 99
    end
    run(
      scratch,
      "watched",
      { size = 9, game = "clobber:rows=3,cols=3", monitors = "none", monitor = meddle, monitor_every = 1 }
    )
    run(scratch, "plain", { size = 9, game = "clobber:rows=3,cols=3" })
    assert(scratch:read "watched/champions" == scratch:read "plain/champions")
  end)

  it("follow rules that changed during the run, afterwards too", function()
    local scratch <close> = support.scratch()
    local settings = { komi = golua.ramp(0, 6, 4), monitors = "judge", monitor_games = 2, monitor_every = 1 }
    local live, later = run(scratch, "run", settings), {}
    scratch:ok "$G monitor run"
    require("golua.internal.csv").read_table(scratch:path "run/monitors.csv", later)
    assert.same(live.white_novice_score, later.white_novice_score)
  end)

  it("are refused in any letter case where they cannot work", function()
    local scratch <close> = support.scratch()
    local settings = { monitors = "Judge,Diversity", out = scratch:path "run" }
    raises(function() golua.run(golua.self_play(), settings) end, "unknown monitor 'diversity'")
  end)

  it("measure progress and openings as the games show them", function()
    local scratch <close> = support.scratch()
    local columns = run(scratch, "run", { monitor_every = 4, monitors = "progress, OPENING" })
    local champions = { black = {}, white = {} }
    for champion in golua.champions(scratch:path "run") do
      champions[champion.colour][champion.generation] = champion
    end
    local games = golua.arena { game = champions.black[4].game, black = champions.black[4], white = champions.white }
    local wins, lines = 0, {}
    for k = 1, 3 do
      if games:get(k).winner == "black" then
        wins = wins + 1
      end
    end
    for turn = 1, 13, 2 do
      local move = games:get(4).moves[turn]
      if move == "C3" then
        lines[#lines + 1] = 3
      elseif move ~= "pass" then
        lines[#lines + 1] = move:find "[AE15]" and 1 or 2
      end
    end
    assert.near(wins / 3, columns.black_past_wins[4], 1e-9)
    assert.near(golua.statistics.estimate(lines).mean, columns.black_opening_line[4], 1e-9)
    assert.is_nil(columns.black_novice_score)
  end)

  it("keep a test set on disk, and refuse one of another kind", function()
    local scratch <close> = support.scratch()
    local kept = options.merge(WATCHED, { monitors = "generalization", test_set = scratch:path "set" })
    local first = run(scratch, "first", kept)
    run(scratch, "other", options.merge(WATCHED, { monitors = "generalization", test_players = 2 }))
    assert.same(first.white_generalization, run(scratch, "again", kept).white_generalization)
    raises(function() run(scratch, "wrong", options.merge(kept, { test_players = 4 })) end, "has 3 players", "needs 4")
    raises(function() run(scratch, "typo", { monitors = "progres", monitor_every = 1 }) end, "did you mean 'progress'")
  end)

  it("estimate diversity closely from a sample", function()
    local population = golua.population({ neurons = 600 }, golua.rng(1))
    assert.near(population:diversity(), population:diversity("signed", 200), 0.005)
    assert.equal(population:diversity(), population:diversity("signed", 5000))
  end)
end)

describe("a run", function()
  it("can start from another's populations, without pre-training", function()
    local scratch <close> = support.scratch()
    local fixed = options.merge(SMALL, { colour = "white", out = scratch:path "fixed" })
    fixed.pretrain = nil
    local trained = golua.run(golua.evolve(), fixed).state.white
    local given = options.merge(fixed, { from = fixed.out, generations = 0, out = scratch:path "heir" })
    given.colour = nil
    local heir = golua.run(golua.coevolve(), given)
    assert.same(
      { 0, trained:blueprint(3), { trained:neuron(7) } },
      { heir.pretrained, heir.state.white:blueprint(3), { heir.state.white:neuron(7) } }
    )
    assert.is_not_nil(heir.state.black)
    raises(function()
      run(scratch, "few", { from = fixed.out, neurons = 90 })
    end, "have neurons 80, and this run has 90")
    raises(function() run(scratch, "size", { from = fixed.out, size = 6 }) end, "made for 5x5 cannot play on 6x6")
    raises(function() run(scratch, "none", { from = scratch:path "nowhere" }) end, "holds no run")
    assert.is_false(scratch:has "none/checkpoint")
  end)

  it("rounds a schedule's value for a whole-numbered setting", function()
    local scratch <close> = support.scratch()
    assert.same({ 8, 16, 24, 24 }, run(scratch, "run", { sampling = "random", sample = golua.ramp(1, 3.4, 4) }).games)
  end)

  it("has a report that is little more than its rows however long it is, and never replaces another file", function()
    local scratch <close> = support.scratch()
    run(scratch, "run", {})
    local rows = { "Generation, Black Wins, WHITE_WINS, huge, flat" }
    for generation = 1, 10000 do
      rows[#rows + 1] = ("%d,%d,%d,%g,7"):format(
        generation,
        generation % 97,
        generation % 89,
        (-1) ^ generation * 1e308
      )
    end
    scratch:write("run/metrics.csv", "\xef\xbb\xbf" .. table.concat(rows, "\r\n") .. "\r\n\r\n")
    local page = support.read(golua.report(scratch:path "run"))
    support.says(page, "Wins for each side", "mean of up to 67 generations", "Champion against champion")
    local drawn, tables = page:gsub('<script type="application/json">.-</script>', "")
    assert.is_true(tables > 0 and #page - #drawn < 2 * #scratch:read "run/metrics.csv")
    assert.is_true(
      #drawn < 120000 and not page:find "%Anan%A" and not page:find '[ ,"]%-?inf[ ,"]' and not page:find '[fc]="https?:'
    )
    raises(function()
      golua.report(scratch:path "run", { out = scratch:path "run/run.json" })
    end, "no report of golua's")
  end)
end)
