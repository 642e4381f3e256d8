local golua = require "golua"
local statistics = require "golua.play.match.statistics"

local function gap(points, i, j)
  local ratings = statistics.ratings(points)
  return ratings[i] - ratings[j]
end

describe("ratings", function()
  it("are reckoned from an anchor, and so are their margins", function()
    local points = { { 0, 30, 0 }, { 10, 0, 20 }, { 0, 20, 0 } }
    local ratings, margins = statistics.ratings(points, 1)
    local function variance(games, rate)
      return (1.959964 * 400 / math.log(10)) ^ 2 / (games * rate * (1 - rate))
    end
    assert.same({ 0, 0 }, { ratings[1], margins[1] })
    assert.near(statistics.elo(0.25), ratings[3], 1e-6)
    assert.near(math.sqrt(variance(40, 0.25)), margins[2], 1e-3)
    assert.near(math.sqrt(variance(40, 0.25) + variance(40, 0.5)), margins[3], 1e-3)
  end)

  it("differ by what a match gives", function()
    assert.near(400, gap({ { 0, 20 }, { 2, 0 } }, 1, 2), 1e-6)
    local sweeps = 0
    for _, pair in ipairs { { "greedy", "random" }, { "alphabeta:depth=4", "random" }, { "random", "alphabeta" } } do
      local settings = { game = "clobber:rows=4,cols=4", games = 6, seed = 1, opening = 0 }
      local outcome = golua.tournament(pair, settings)
      local by_entrant = {}
      for _, standing in ipairs(outcome.standings) do
        by_entrant[standing.entrant] = standing.elo
      end
      local overall = golua.match(pair[1], pair[2], settings).overall
      assert.near(overall.elo, by_entrant[1] - by_entrant[2], 1e-6)
      sweeps = sweeps + (overall.wins * overall.losses == 0 and 1 or 0)
    end
    assert.is_true(sweeps > 0 and sweeps < 3)
  end)

  it("need no extra draw for a sweep, if other games bound it", function()
    local ratings = statistics.ratings { { 0, 10, 0 }, { 0, 0, 10 }, { 1, 9, 0 } }
    local function rate_against(j)
      return 1 / (1 + 10 ^ ((ratings[j] - ratings[1]) / 400))
    end
    assert.near(10, 10 * rate_against(2) + rate_against(3), 1e-9)
  end)

  it("are not moved apart or together by an entrant that wins or loses every game", function()
    local points = { { 0, 0, 0, 0 }, { 22, 0, 20, 0 }, { 22, 2, 0, 0 }, { 22, 22, 22, 0 } }
    assert.near(400, gap(points, 2, 3), 1e-6)
    assert.near(statistics.elo(22.5 / 23), gap(points, 4, 2), 1e-6)
    assert.near(statistics.elo(22.5 / 23), gap(points, 3, 1), 1e-6)
  end)

  it("keep a long ladder in order, and allow entrants who have not met", function()
    local points = {}
    for i = 1, 150 do
      points[i] = {}
      for j = 1, 150 do
        points[i][j] = i > j and 1000 or 0
      end
    end
    local ratings = statistics.ratings(points)
    for i = 2, 150 do
      assert.near(statistics.difference(1, 1000), ratings[i] - ratings[i - 1], 1e-3)
    end
    assert.near(400, gap({ { 0, 20, 0 }, { 2, 0, 0 }, { 0, 0, 0 } }, 1, 2), 1e-6)
  end)

  it("give each entrant the points that it scored, however one-sided the games", function()
    local rng = golua.rng(1)
    for _ = 1, 200 do
      local count, points = rng:int(2, 8), {}
      for i = 1, count do
        points[i] = {}
        for j = 1, count do
          points[i][j] = i == j and 0 or rng:choice { 0, 0, 0, 0.5, 3, 100000 }
        end
        points[i][i % count + 1] = points[i][i % count + 1] + 0.5
      end
      local ratings = statistics.ratings(points)
      for i = 1, count do
        local excess = 0
        for j = 1, count do
          excess = excess + points[i][j] - (points[i][j] + points[j][i]) / (1 + 10 ^ ((ratings[j] - ratings[i]) / 400))
        end
        assert.near(0, excess, 1e-4)
      end
    end
  end)
end)

describe("a tournament's Nash mixture", function()
  -- Its first move shows its hand. Black then plays on if it has the better one or the same, and White resigns.
  local function hand(own, beaten)
    return function(pos)
      local moves = pos:history()
      if #moves < 2 then
        return (#moves == 0 and "A" or "C") .. own
      end
      local other = tonumber(moves[pos:to_play() == "black" and 2 or 1]:sub(2))
      return #moves == 2 and (beaten[other] or other == own) and pos:moves()[1] or "resign"
    end
  end

  local function mixture(agents)
    local shares = {}
    for _, standing in ipairs(golua.tournament(agents, { game = "go:size=5", games = 2, opening = 0 }).standings) do
      shares[standing.entrant] = math.floor(100 * standing.nash + 0.5)
    end
    return shares
  end

  it("shares a cycle equally, and gives nothing for beating only the weak", function()
    local rock, paper, scissors = hand(1, { [3] = 1, [4] = 1 }), hand(2, { 1, [4] = 1 }), hand(3, { [2] = 1 })
    assert.same({ 33, 33, 33, 0 }, mixture { rock, paper, hand(3, { [2] = 1, [4] = 1 }), hand(4, {}) })
    assert.same({ 100, 0 }, mixture { rock, scissors })
  end)

  it("gives entrants that play alike equal shares", function()
    assert.same({ 0, 50, 50 }, mixture { hand(2, {}), hand(1, { [2] = 1 }), hand(1, { [2] = 1 }) })
  end)
end)
