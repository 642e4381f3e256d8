-- What a review claims, given what its judge has said.
local golua = require "golua"
local json = require "golua.internal.json"
local losses = require "golua.play.review.losses"
local mistakes = require "golua.play.review.mistakes"
local page = require "golua.play.review.page"
local review = require "golua.play.review"
local support = require "tests.support"
local words = require "golua.play.review.words"

-- Each row is a move's point, the judge's better one, and Black's lead after the move.
local function judged(rows, root)
  local reviewed = { record = golua.sgf.parse(root or "(;SZ[9])")[1], judge = {}, start = { score = 0 }, moves = {} }
  for i, row in ipairs(rows) do
    local one = { move = i, colour = i % 2 == 1 and "black" or "white", played = row[1], best = row[2], score = row[3] }
    one.hoped, one.prior, one.follows = { score = i > 1 and rows[i - 1][3] or 0 }, row.prior or 0, i > 1
    one.second_look = row.again
    reviewed.moves[i] = one
  end
  losses.assess(reviewed)
  mistakes.name(reviewed, mistakes.choose(reviewed))
  return reviewed
end

local function named(reviewed)
  local numbers = {}
  for i, one in ipairs(reviewed.worst) do
    numbers[i] = one.move
  end
  return numbers
end

local function run(text)
  local chosen = { visits = 32, threads = 1 }
  return review.run(review.new(golua.sgf.parse(text)[1], chosen), chosen, function() end)
end

describe("a loss", function()
  it("is the least by either search", function()
    assert.equal(9, judged({ { "A1", "E5", -9 } }).moves[1].loss)
    local again = { { best = { score = -3 }, played = { score = -12 } } }
    assert.equal(6, judged({ { "A1", "E5", -9, again = again } }).moves[1].loss)
    again[2] = { best = { score = 4 }, played = { score = -5 } }
    assert.equal(2, judged({ { "A1", "E5", -9, again = again } }).moves[1].loss)
  end)

  it("goes if the judge's own reply shows that there was none, but not if the reply was a mistake", function()
    assert.same({}, named(judged { { "A1", "E5", -9 }, { "B2", "B2", -9 }, { "C3", "D4", 0 } }))
    assert.equal(9, judged({ { "A1", "E5", -9 }, { "C3", "B2", 0 } }).moves[1].loss)
  end)

  it("is doubted for a natural move, for a pass, on a large board, and for a strong player there", function()
    assert.near(3, judged({ { "D4", "E5", -9, prior = 0.1 } }).moves[1].loss, 1e-9)
    assert.same({}, named(judged { { "pass", "E5", -9 } }))
    assert.equal(7, judged({ { "A1", "E5", -9 } }, "(;SZ[19]BR[3k]WR[9p])").moves[1].loss)
    for _, rank in ipairs { "9p", "2 dan", "1D", "九段" } do
      assert.same({}, named(judged({ { "A1", "E5", -9 } }, "(;SZ[19]BR[" .. rank .. "])")))
    end
  end)

  it("is doubted if the move before seemed to lose too", function()
    assert.equal(6, judged({ { "A1", "E5", -8 }, { "A2", "E5", 2 } }).moves[2].loss)
  end)

  it("is not made by the passes that end a game, whatever the count", function()
    local walls = "AB[da:di][ba]AW[ea:ei][hh][ab]"
    for _, rules in ipairs { "Japanese", "Chinese" } do
      local reviewed = run("(;SZ[9]KM[0.5]RU[" .. rules .. "]" .. walls .. "AB[bb][bd][bf][bh]AW[gb][gd][gf];B[];W[])")
      assert.same({ 0, 0 }, { reviewed.moves[1].loss, reviewed.moves[2].loss })
    end
  end)
end)

describe("the mistakes", function()
  it("are the largest loss, those that last and those that begin a spell, largest first", function()
    local rows = { { "A1", "E5", -5 }, { "A2", "E5", 1 }, { "A3", "D4", -19 }, { "A4", "D4", -1 }, { "A5", "C3", -16 } }
    assert.same({ 3, 5, 1 }, named(judged(rows)))
    support.says(words.others(judged(rows)), "given back: move 4.")
    rows[6], rows[7] = { "A6", "C3", -2 }, { "A7", "C3", -16 }
    assert.same({ 3, 7, 1 }, named(judged(rows)))
  end)

  it("were missed again only by the same player, until the point was taken", function()
    local rows = { { "A1", "E5", -9 }, { "A2", "E5", -1 }, { "A3", "E5", -8 }, { "E5", "E5", -8 }, { "A4", "E5", -14 } }
    assert.same({ 3 }, judged(rows).moves[1].again)
  end)
end)

describe("a review's page", function()
  local function steps_of(reviewed)
    local html = page(reviewed, "a.sgf")
    return json.decode(html:match '<script type="application/json">(.-)</script>')[1].steps, html
  end

  it("has a step for stones that are set up and for a comment without a move, and the game's conditions", function()
    local root = "(;SZ[9]HA[2]RU[Japanese]DT[2001-02-03]AB[cc][gg]"
    local steps, html = steps_of(run(root .. ";W[ee];C[Look here];AB[aa]B[bb]C[Both])"))
    assert.same({ "After move 1", "Look here" }, { steps[3].title, steps[3].comment })
    assert.same(
      { { A9 = "black" }, { B8 = "black" }, "Both" },
      { steps[4].changes, steps[5].changes, steps[5].comment }
    )
    support.says(html, "handicap 2", "Japanese rules", "2001-02-03", "Judged by expert")
  end)

  it("takes off what a better line captures", function()
    local reviewed = run "(;SZ[9]AB[ba][ab][bc]AW[ca][bb][db][cc];B[ii])"
    reviewed.moves[1].loss, reviewed.moves[1].line = 5, { "C8", "E5", "E4", "B8" }
    local better = steps_of(reviewed)[2].better
    assert.same({ C8 = "black", B8 = "empty" }, better[1].changes)
    assert.same({ "White B8", { B8 = "white", C8 = "empty" } }, { better[4].title, better[4].changes })
  end)
end)
