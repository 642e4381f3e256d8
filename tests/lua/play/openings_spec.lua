local golua = require "golua"
local history = require "golua.run.report.history"
local options = require "golua.internal.options"
local support = require "tests.support"
local raises = support.raises

local function first_move(_, pos)
  return pos:moves()[1]
end

-- The moves before the first that Black or White is asked for, in each game of a match.
local function openings_of(given)
  local seen = {}
  local function move(_, pos)
    seen[#seen + 1] = table.concat(pos:history(), " ")
    return "resign"
  end
  golua.match({ move = move }, { move = move }, options.merge({ game = "othello", threads = 1 }, given))
  return seen
end

describe("a book", function()
  it("gives a pair of games for each line, in turn and then again", function()
    local scratch <close> = support.scratch()
    local book = scratch:write("book.txt", "F5 D6\nC4 E3 F6\n")
    assert.same({ "F5 D6", "F5 D6", "C4 E3 F6", "C4 E3 F6" }, openings_of { book = book })
    assert.same({ "F5 D6", "C4 E3 F6", "F5 D6" }, openings_of { book = book, colour = "white", games = 3 })
    assert.matches("^F5 D6 %w%w$", openings_of({ book = book, opening = 1 })[1])
    local result = golua.tournament({ "random", "random", "mcts:playouts=2" }, { game = "othello", book = book })
    assert.equal(8, result.standings[1].games)
  end)

  it("is read as people write it", function()
    local scratch <close> = support.scratch()
    for _, text in ipairs {
      "\xef\xbb\xbfF5 D6\r\n\r\nC4 E3\r\n",
      "# two openings\nf5, d6 # perpendicular\n \t\nc4\te3",
      "f5d6\rC4E3\r",
      '"f5","d6"\r\n"",""\r\n"c4 e3";""',
      "1. f5 2. d6\n1.c4 “e3”",
      "\xff\xfe" .. ("F5 D6\nC4 E3"):gsub(".", "%0\0"),
    } do
      assert.same({ "F5 D6", "C4 E3" }, openings_of { book = scratch:write("book.txt", text), colour = "black" })
    end
    local columns = scratch:write("columns.txt", "ddec")
    assert.equal("D D E C", openings_of({ game = "connect4", book = columns })[1])
  end)

  it("may leave out a pass that is forced, as may --moves", function()
    local scratch <close> = support.scratch()
    local before = "F5 F6 D3 G5 H5 H4 F7 H6"
    assert.same({ "pass" }, support.after("othello", before):moves())
    for _, pass in ipairs { "", "pass", "PA", "--" } do
      local book = scratch:write("book.txt", before:gsub(" ", ""):lower() .. pass .. "c5")
      assert.equal(before .. " pass C5", openings_of({ book = book })[1])
    end
    local board = tostring(support.after("othello", before .. " pass C5"))
    support.says(scratch:ok("$G move random --game othello --moves f5f6d3g5h5h4f7h6c5").out, board)
    support.says(scratch:shell("$G solve othello --moves f5d6a1c4").err, "--moves: a1: ")
  end)

  it("is refused before any game, with the line at fault", function()
    local scratch <close> = support.scratch()
    for text, phrases in pairs {
      ["F5\n\nF5 A1\n"] = { "book.txt:3", "A1" },
      ["F5 Z9"] = { "book.txt:1", "Z9" },
      ["E6 F4 E3 F6 G5 D6 E7 F5 C5"] = { "already over" },
      ["# nothing\n"] = { "no openings" },
      ["\xff\xfeF\0005\0\n\0\x3d\xd8\n\0"] = { "line 2 of", "book.txt is not UTF-16LE" },
      ["F5\0"] = { "not a text file" },
      [("\n"):rep(10000001)] = { "10 MB" },
    } do
      raises(function()
        openings_of { book = scratch:write("book.txt", text), games = 2 }
      end, table.unpack(phrases))
    end
  end)

  it("keeps a point's number and a move's comma whole, and does not guess between two readings", function()
    local scratch <close> = support.scratch()
    assert.equal("A10 B2", openings_of({ game = "go:size=13", book = scratch:write("book.txt", "a10b2") })[1])
    local nim = support.read "tests/support/nim.lua"
    local function game(one, two)
      local rules = nim:gsub("one = 1, two", '["one"] = 1, ["two"]'):gsub('"one"', one):gsub('"two"', two)
      return scratch:write(one:match "%w" .. ".lua", rules)
    end
    local quoted = scratch:write("quoted.txt", '"1,1","2,2" 1,1')
    assert.equal("1,1 2,2 1,1", openings_of({ game = game('"1,1"', '"2,2"'), book = quoted })[1])
    raises(function()
      openings_of { game = game('"x"', '"xx"'), book = scratch:write("book.txt", "xxx") }
    end, "x or xx", "spaces")
  end)
end)

describe("epsilon", function()
  it("is the share of each side's moves that it is not asked for", function()
    local asked = { black = 0, white = 0 }
    local function move(_, pos)
      asked[pos:to_play()] = asked[pos:to_play()] + 1
      return pos:moves()[1]
    end
    local batch = { game = "othello", black = { move = move }, white = {}, epsilon = 0.25, threads = 1 }
    for i = 1, 60 do
      batch.white[i] = batch.black
    end
    local moves = golua.arena(batch):totals().moves
    assert.near(0.75, 2 * asked.black / moves, 0.04)
    assert.near(0.75, 2 * asked.white / moves, 0.04)
  end)

  it("varies the games of fixed players, alike on any threads and in isolation", function()
    local scratch <close> = support.scratch()
    local agent = scratch:write("first.lua", "return { move = function(_, pos) return pos:moves()[1] end }")
    local function play(given)
      local result = golua.match(agent, agent, options.merge({ game = "othello", games = 12, opening = 0 }, given))
      result.cpu_seconds = nil
      return result
    end
    assert.equal(2, play({}).distinct_games)
    local result = play { epsilon = 0.2, threads = 1 }
    assert.same({ 12, 0 }, { result.distinct_games, result.forfeits })
    assert.same(result, play { epsilon = 0.2, threads = 3, isolate = true })
    raises(function()
      golua.match({ move = first_move }, "random", { epsilon = 1.5 })
    end, "epsilon", "from 0 to 1")
  end)

  it("reaches two blueprints, which otherwise need no referee", function()
    local population = golua.population({ game = "go:size=5", neurons = 20, blueprints = 1 }, golua.rng(1))
    local function moves(epsilon)
      return golua.arena({ game = "go:size=5", black = population, white = population, epsilon = epsilon }):get(1).moves
    end
    assert.not_same(moves(0), moves(1))
  end)
end)

describe("monitors", function()
  local RUN = "$G $R/experiments/coevo_thesis.lua --size 5 --neurons 40 --blueprints 4 --pretrain 0 --seed 1 "
    .. "--monitor-every 1 --test-players 4 --test-pool 2 --generations "

  it("#long take a book and epsilon, during a run or after it, and never change its course", function()
    local scratch <close> = support.scratch()
    local run = RUN:gsub("%$R", support.word(support.root))
    scratch:write("book.txt", "C3\nB2 C3\nD4\n")
    scratch:ok(run .. "2 --out plain")
    scratch:ok(run .. "1 --out varied --epsilon 0.3 --book book.txt")
    scratch:ok("mkdir elsewhere && cd elsewhere && " .. run .. "2 --resume ../varied")
    assert(scratch:read "plain/champions" == scratch:read "varied/champions")

    local during = history.read(scratch:path "varied").columns
    assert.not_same(history.read(scratch:path "plain").columns.black_novice_score, during.black_novice_score)
    scratch:ok "$G monitor plain --epsilon 0.3 --book book.txt && $G monitor varied"
    local after = history.read(scratch:path "plain").columns
    for _, name in ipairs { "black_novice_score", "white_random_wins", "black_generalization" } do
      assert.same(during[name], after[name .. ",book=book.txt,epsilon=0.3"])
      assert.same(during[name], history.read(scratch:path "varied").columns[name])
    end
    scratch:write("book.txt", "C3 C3\n")
    support.says(scratch:shell(run .. "3 --resume varied").err, "book.txt", "has changed")
    support.says(scratch:shell(run .. "1 --book book.txt").err, "book.txt:1")
  end)
end)
