local golua = require "golua"
local statistics = require "golua.play.match.statistics"
local support = require "tests.support"

local function first_point(pos)
  return pos:moves()[1]
end

local function without_clocks(result)
  result.cpu_seconds = nil
  return result
end

describe("a match", function()
  it("gives one result with any number of threads, and counts every game once", function()
    local result = golua.match("novice", "classic", { games = 31, threads = 1 })
    assert.equal(31, result.wins + result.losses + result.draws + result.forfeits)
    assert.is_true(result.cpu_seconds[1] > 0 and result.cpu_seconds[2] > 0)
    assert.same(without_clocks(result), without_clocks(golua.match("novice", "classic", { games = 31, threads = 3 })))
    assert.not_equal(result.mean_margin, golua.match("novice", "classic", { games = 31, seed = 2 }).mean_margin)
  end)

  it("plays each opening from both sides, and saves games without replacing any", function()
    local scratch <close> = support.scratch()
    local function move(_, pos)
      return first_point(pos)
    end
    local a, b = { name = "A", move = move }, { name = "B", move = move }
    local result = golua.match(a, b, { game = "go:size=4", games = 20, sgf = scratch.folder })
    assert.same({ 10, 10, 0 }, { result.wins, result.losses, result.mean_margin })
    golua.match(a, b, { game = "go:size=4", games = 2, colour = "white", sgf = scratch.folder })
    local seen = {}
    for number = 1, 22 do
      local pos, record = golua.sgf.position(scratch:path(("game-%04d.sgf"):format(number)))
      assert.same({ number % 2 == 1 and number <= 20 and "A" or "B", pos:winner() }, { record.black, record.winner })
      local moves = table.concat(record:moves(), " ")
      if number <= 20 then
        assert.equal(number % 2 == 0 and number - 1 or nil, seen[moves])
      end
      seen[moves] = number
    end
  end)

  it("keeps forfeits apart from losses, and a resignation out of the margin", function()
    local result = golua.match("random", function(pos)
      return pos:to_play() == "white" and "resign" or "nonsense"
    end, { games = 6 })
    assert.same({ 3, 0, 3, { 0, 3 }, 1, 0 }, {
      result.wins, result.losses, result.forfeits, result.forfeits_by, result.win_rate, result.mean_margin })
    support.says(result.forfeit_notes[1], "match_spec.lua", "nonsense")
  end)

  it("stops an agent whose time is up", function()
    local result = golua.match(load "while true do end", "random", {
      games = 1, move_time = 0.01, instruction_limit = math.maxinteger })
    support.says(result.forfeit_notes[1], "ran out of time, with 0.01 seconds allowed")
  end)

  it("#long stops once the sequential test is decided, whatever the batches", function()
    local result = golua.match("novice", "random", { games = 1000, sprt = true, threads = 1 })
    assert.same({ "H1", true }, { result.sprt.accepted, result.games < 60 })
    assert.equal(result.games, golua.match("novice", "random", { games = 1000, sprt = "0,50", threads = 5 }).games)
    assert.equal("H0", golua.match("random", "novice", { sprt = { 0, 100 } }).sprt.accepted)
  end)

  it("#long is won by classic against random, on any size", function()
    assert.is_true(golua.match("classic", "random").wins >= 95)
    for _, size in ipairs { 2, 3, 7, 8, 19 } do
      assert.equal(0, golua.match("classic", "random", { game = "go:size=" .. size, games = 2 }).forfeits)
    end
  end)
end)

describe("a tournament", function()
  it("ranks its agents", function()
    local outcome = golua.tournament({ "random", "novice", first_point }, { games = 10 })
    assert.same({ 3, "novice", 20 }, { #outcome.matches, outcome.standings[1].name, outcome.standings[1].games })
    assert.near(0, outcome.standings[1].elo + outcome.standings[2].elo + outcome.standings[3].elo, 1e-6)
    local broken = { name = "broken", move = error }
    assert.equal("broken", golua.tournament({ broken, "random", "novice" }, { games = 10 }).standings[3].name)
  end)
end)

describe("the statistics", function()
  it("give the textbook values", function()
    local low, high = statistics.interval(81, 263)
    assert.near(0.2553, low, 1e-4)
    assert.near(0.3662, high, 1e-4)
    assert.near(0.1611, select(2, statistics.interval(0, 20)), 1e-4)
    assert.near(400, statistics.elo(10 / 11), 1e-9)
  end)

  it("recover ratings that fit the games exactly", function()
    local ratings = statistics.ratings { { 0, 10, 100 }, { 1, 0, 10 }, { 1, 1, 0 } }
    for i, expected in ipairs { 400, 0, -400 } do
      assert.near(expected, ratings[i], 1e-6)
    end
    local _, margins = statistics.ratings { { 0, 50 }, { 50, 0 } }
    assert.near(1.96 * 400 / math.log(10) / math.sqrt(25) / 2, margins[1], 0.01)
  end)
end)
