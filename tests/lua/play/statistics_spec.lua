local golua = require "golua"
local results = require "golua.play.match.words"
local simulated = require "tests.support.simulated_matches"
local statistics = require "golua.play.match.statistics"
local support = require "tests.support"
local says = support.says

local function assert_interval(expected, interval, tolerance)
  assert.near(expected[1], interval[1], tolerance or 1e-8)
  assert.near(expected[2], interval[2], tolerance or 1e-8)
end

local function first_move(pos)
  return pos:moves()[1]
end

local function last_move(pos)
  return pos:moves()[#pos:moves()]
end

describe("the SPRT", function()
  it("gives the ratios that fishtest published", function()
    -- Stockfish's commit messages of 2020, when fishtest's bounds were in logistic Elo.
    for commit, test in pairs {
      d21e421ad = { 2.96, -0.25, 1.25, { 2529, 16660, 31735, 16831, 2677 } },
      ["392b529c3"] = { 2.94, 0.25, 1.25, { 85, 4110, 44011, 4423, 87 } },
      ["2deb08a52"] = { 2.95, 0.25, 1.75, { 17, 669, 6429, 785, 16 } },
      af935365e = { 2.95, -0.5, 1.5, { 665, 4806, 9333, 4893, 747 } },
      dd1adce74 = { 2.94, -2, 0, { 2567, 13420, 24118, 13319, 2564 } },
      ["2442ba2b0"] = { 2.99, -0.75, 0.25, { 90, 5525, 69294, 5461, 102 } },
    } do
      assert.near(test[1], statistics.sprt(test[4], test[2], test[3]), 0.005, commit)
    end
  end)

  it("gives what fishtest's formulas do, for single games and for scores that were never made", function()
    local ratio, accepted = statistics.sprt({ 759, 1863, 880 }, 0, 5)
    assert.near(2.9472241137, ratio, 1e-8)
    assert.equal("H1", accepted)
    assert.same({ "H0" }, { select(2, statistics.sprt({ 880, 1863, 759 }, -5, 0)) })
    -- fishtest takes a count of 0 as 0.001.
    assert.near(3.0729, statistics.sprt({ 0, 0, 0, 0, 23 }, 0, 50), 0.01)
    assert.near(-6.1605, statistics.sprt({ 0, 0, 40, 0, 0 }, 0, 50), 0.01)
    assert.near(1.4695, statistics.sprt({ 3, 0, 10, 2, 9 }, 0, 50), 0.01)
  end)

  it("is Wald's test if there are no draws, out to the widest bounds", function()
    assert.near(10 * math.log(20 / 11) + 2 * math.log(2 / 11), statistics.sprt({ 2, 0, 10 }, 0, 400), 1e-8)
    assert.near(3e7 * math.log(1e5), statistics.sprt({ 0, 0, 3e7 }, -2000, 2000), 1)
  end)

  it("#long errs in at most 5% of simulated matches, and is not much more careful than that", function()
    local sum = 0
    for i, kind in ipairs(simulated.kinds) do
      local rate = simulated.sprt_errors(kind, 0, 100, i % 2 * 100, 200)
      assert.is_true(rate < 0.09, kind.name)
      assert.is_true(simulated.sprt_errors(kind, 300, 800, 300, 200) < 0.09, kind.name)
      sum = sum + rate
    end
    assert.near(0.04, sum / #simulated.kinds, 0.02)
  end)
end)

describe("the score interval", function()
  it("is Wilson's without draws, and fishtest's for many pairs", function()
    for _, wins in ipairs { 0, 1, 81, 263 } do
      assert_interval({ statistics.interval(wins, 263) }, { statistics.score_interval { 263 - wins, 0, wins } })
    end
    assert_interval({ 0.50433973, 0.51408513 }, { statistics.score_interval { 194, 1453, 3387, 1676, 210 } }, 1e-5)
  end)

  it("holds the true rate in 95% of simulated matches", function()
    for _, kind in ipairs(simulated.kinds) do
      assert.near(0.955, simulated.coverage(kind, 100, 100, 400), 0.035, kind.name)
      assert.is_true(simulated.coverage(kind, 400, 10, 400) > 0.9, kind.name)
    end
  end)
end)

describe("a forfeit", function()
  -- It plays well with Black, and fails with White.
  local function quitter(pos)
    assert(pos:to_play() == "black", "no idea")
    return golua.agent("novice"):move(pos)
  end

  it("is a loss in the headline, for either side, and the other keys leave it out", function()
    local result = golua.match(quitter, "random", { games = 10 })
    assert.same({ 5, 0, 1, { 0, 0, 5, 0, 0 } }, { result.wins, result.losses, result.win_rate, result.pentanomial })
    assert_interval({ statistics.interval(5, 5) }, result.win_rate_interval)
    assert.same({ 5, 5, 0.5 }, { result.overall.wins, result.overall.losses, result.overall.win_rate })
    says(results.match(result), "5 won, 5 lost (5 by forfeit), 0 drawn", "win rate     50.0%", "Elo          +0")
    says(results.match(golua.match("random", quitter, { games = 10 })), "5 won (5 by forfeit), 5 lost,", "50.0%")
  end)

  it("#long is a loss in the SPRT, even if no game is finished", function()
    assert.equal("H0", golua.match(quitter, "random", { sprt = { 0, 200 } }).sprt.accepted)
    local result = golua.match("random", { move = error }, { sprt = true })
    assert.same({ "H1", 1 }, { result.sprt.accepted, result.overall.win_rate })
    assert.is_nil(result.win_rate)
  end)

  it("is a loss in a tournament's table", function()
    local standings = golua.tournament({ quitter, "random" }, { games = 10 }).standings
    local first = standings[1]
    assert.same({ 5, 0, 5, 1 }, { first.wins, first.losses, first.forfeits, first.win_rate })
    local shown = results.tournament { standings = standings, matches = {} }
    assert.equal(2, select(2, shown:gsub(" 50%.0%% %b() +5 +5 +0 ", "")))
  end)
end)

describe("repeated games", function()
  it("show no more than the distinct ones do", function()
    local function blocker(pos)
      return pos:moves()[pos:move_count() < 2 and 1 or 2]
    end
    local function play(games, colour)
      local settings = { game = "connect4", opening = 0, games = games, colour = colour, sprt = true }
      return golua.match(blocker, last_move, settings)
    end
    for _, case in ipairs { { 2 }, { 1, "black" }, { 1, "white" } } do
      local few, many = play(case[1], case[2]), play(200, case[2])
      assert.same({ 200, case[1] }, { many.games, many.distinct_games })
      assert_interval(few.overall.win_rate_interval, many.overall.win_rate_interval)
      assert_interval(few.win_rate_interval, many.win_rate_interval)
      assert.near(few.sprt.llr, many.sprt.llr, 1e-8)
    end
    says(results.match(play(200)), "; 2 distinct games", "repeats      198")
    assert.not_matches("distinct", results.match(play(2)))
  end)

  it("are noticed when the openings run out, and when the games are forfeited", function()
    local result = golua.match(first_move, last_move, { game = "clobber:rows=2,cols=2", games = 200 })
    assert.is_true(result.distinct_games <= 10)
    result = golua.match({ move = error }, first_move, { opening = 0, sprt = true })
    assert.same({ 100, 2 }, { result.forfeits, result.distinct_games })
  end)

  it("#long leave the rate of random players unbiased, and its interval nearly as it was", function()
    -- The first player scores 64.8% in random games of tic-tac-toe, but 60.4% in the list of all games.
    local result = golua.match("random", "random", { game = "tictactoe", opening = 0, games = 10000, colour = "black" })
    assert.is_true(result.distinct_games > 9000 and result.distinct_games < 10000)
    assert.equal((result.wins + result.draws / 2) / 10000, result.overall.win_rate)
    assert_interval({ 0.639, 0.657 }, result.overall.win_rate_interval, 0.01)
  end)

  it("widen a tournament's margins", function()
    local function standing(games)
      local settings = { game = "connect4", opening = 0, games = games }
      local outcome = golua.tournament({ first_move, last_move, first_move }, settings)
      return outcome.standings, outcome
    end
    local few, many, outcome = standing(2), standing(100)
    for i = 1, 3 do
      assert.same({ 200, 4 }, { many[i].games, many[i].distinct_games })
      assert_interval(few[i].elo_interval, many[i].elo_interval)
      assert_interval(few[i].overall.win_rate_interval, many[i].overall.win_rate_interval)
      assert_interval(few[i].win_rate_interval, many[i].win_rate_interval)
    end
    says(results.tournament(outcome), "distinct games: 6 of 300 games")
  end)

  it("are not hidden by an entrant's varied games", function()
    local settings = { game = "connect4", opening = 0, games = 100 }
    for _, standing in ipairs(golua.tournament({ first_move, last_move, "random" }, settings).standings) do
      local interval = standing.overall.win_rate_interval
      assert.equal(standing.entrant ~= 3, interval[2] - interval[1] > 0.4)
    end
  end)
end)

describe("a game without its pair", function()
  it("counts in the rate and its interval, but not in the SPRT", function()
    local function play(games)
      return golua.match("novice", "classic", { game = "go:size=5", games = games, sprt = true })
    end
    local even, odd, one = play(6), play(7), play(1)
    assert.same({ even.pentanomial, even.sprt }, { odd.pentanomial, odd.sprt })
    assert.equal(odd.wins / 7, odd.overall.win_rate)
    assert.not_same(even.overall.win_rate_interval, odd.overall.win_rate_interval)
    assert.same({ 0, { 0, 0, 0, 0, 0 } }, { one.sprt.llr, one.pentanomial })
    assert_interval({ statistics.interval(one.wins / 2, 0.5) }, one.overall.win_rate_interval)
  end)
end)

describe("a tournament's entrants", function()
  it("have numbers, which tell equal names apart", function()
    local function named(move)
      return { name = "twin", move = function(_, pos) return move(pos) end }
    end
    local outcome = golua.tournament({ named(error), "novice", named(first_move) }, { games = 2 })
    local standings = outcome.standings
    assert.same({ 2, 3, 1 }, { standings[1].entrant, standings[2].entrant, standings[3].entrant })
    assert.same({ "twin", { 1, 3 } }, { standings[3].name, outcome.matches[2].entrants })
    assert.matches("\nnovice  .*\ntwin #3 .*\ntwin #1 ", results.tournament(outcome))
    says(results.tournament(outcome), "twin #1 against twin #3", "novice against twin #3")
  end)
end)
