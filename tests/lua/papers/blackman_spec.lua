local golua = require "golua"
local panels = require "golua.models.advisers.panel"
local records = require "golua.agents.record"
local support = require "tests.support"

local function advised(advisers, nodes, weights)
  return records.build { kind = "advised", advisers = advisers, nodes = nodes, weights = weights }
end

local raises, says = support.raises, support.says

local function advice(name, pos)
  local adviser = panels.shipped[name]
  return type(adviser) == "table" and adviser.advise(pos) or adviser(pos)
end

-- The values of a board's legal points.
local function legal(pos, board)
  local kept = {}
  for _, move in ipairs(pos:moves()) do
    kept[move] = board[move]
  end
  return kept
end

describe("the advisers", function()
  it("value what the thesis says", function()
    local pos = golua.diagram "...../...../...../.X.../XOO.."
    local followed = { A2 = 0.5, C2 = 1.5, D2 = 0.5, D1 = 1 }
    assert.same(followed, legal(pos, advice("follower", pos)))
    assert.same({ C2 = 0.5, D1 = 0.5 }, advice("capturer", pos))
    assert.same({ C3 = 1 }, advice("opener", pos))
    assert.equal(1, advice("random", pos).E5)

    pos = golua.diagram "...../..X../.X.../...../....."
    assert.same({ D3 = 1, C2 = 1, A4 = 1, B5 = 1 }, advice("tiger", pos))
    pos = golua.diagram "...../...../...../...../X...."
    local extensions = { "A2 B1", "A3 C1", "A4 D1", "A5 E1", "B2", "B3 C2", "B4 D2" }
    for gene, board in ipairs(advice("extender", pos)) do
      assert.equal(extensions[gene], table.concat(require("golua.internal.repeatable").keys(board), " "))
    end
  end)

  it("fade, for the opener", function()
    local pos = golua.game "go"
    assert.is_true(advice("opener", pos).C3 > advice("opener", support.play(pos, "b E5, w G7")).C3)
  end)

  it("give every empty point one shape, which turns with the board", function()
    local function shapes(rows)
      local found = {}
      for gene, board in pairs(advice("shape", golua.diagram(rows))) do
        for point in pairs(board) do
          assert.is_nil(found[point])
          found[point] = gene
        end
      end
      return found
    end
    local one, turned = shapes "XO.../.X.../...../...../.....", shapes "....X/...XO/...../...../....."
    assert.same({ one.C5, one.A4, one.C4, one.A1 }, { turned.E3, turned.D5, turned.D3, turned.A5 })
    assert.not_equal(one.C5, one.A4)
  end)
end)

describe("the summation network", function()
  -- The thesis's best weights, and some for the extender's shapes.
  local WEIGHTS = { 12, 15, 13, 11, 8, 15, 10, 15, 14, 10, 3, 1, 5, 0, 13, 11, 15, 3, 9, 14, 2, 0, 7, 11, 4 }

  local function normalise(board)
    local total = 0
    for _, value in pairs(board) do
      total = total + value
    end
    if total > 0 then
      for point, value in pairs(board) do
        board[point] = value / total
      end
    end
    return board
  end

  local function add(sum, weight, board)
    for point, value in pairs(board) do
      sum[point] = (sum[point] or 0) + weight * value
    end
    return sum
  end

  -- Section 3.6, step by step.
  local function literally(pos)
    local boards, output = { [5] = {} }, {}
    for n, name in ipairs { "opener", "tiger", "capturer", "follower" } do
      boards[n] = legal(pos, advice(name, pos))
    end
    for gene, board in ipairs(advice("extender", pos)) do
      add(boards[5], WEIGHTS[18 + gene], board)
    end
    for k = 1, 3 do
      local node = {}
      for n = 1, 5 do
        add(node, WEIGHTS[3 * (n - 1) + k], boards[n])
      end
      add(output, WEIGHTS[15 + k], normalise(node))
    end
    return normalise(output)
  end

  it("computes what the thesis describes, and its accuracy counts the moves that it would play", function()
    local advisers, rng, pos, expected = panels.read "thesis", golua.rng(1), golua.game "go", 0
    local agent, panel = advised(advisers, 3, WEIGHTS), panels.new(advisers, 3)
    for _ = 1, 60 do
      local values, wanted, best = agent:rank(pos), literally(pos), nil
      for _, move in ipairs(pos:moves()) do
        assert.near(wanted[move] or 0, values[move] or 0, 1e-6)
        if (values[move] or 0) > (values[best] or -1) then
          best = move
        end
      end
      local played = rng:int(1, 2) == 1 and best or rng:choice(pos:candidates())
      panel:add_example(pos, played)
      if played == best then
        expected = expected + 1
      end
      pos:play(played)
    end
    local population = {}
    for i = 1, 40 do
      population[i] = i % 13 == 1 and WEIGHTS or golua.reals(#WEIGHTS, rng):list()
    end
    local hits = panel.examples:count_hits(population, 1, 60, 3)
    assert.same({ expected, expected, expected }, { hits[1], hits[27], hits[40] })
    assert.same(hits, panel.examples:count_hits(population, 1, 60, 1))
  end)

  it("takes the first highest point, or draws, even with no weight at all", function()
    local scratch <close> = support.scratch()
    local pos, drawn = golua.game "go:size=3", {}
    assert.equal("A1", advised(panels.read "random", 1, { 0, 0 }):move(pos))
    local full = golua.diagram(".XX/XXX/XX.", { to_play = "white" })
    assert.equal("pass", advised(panels.read "random", 1, { 1, 1 }):move(full))
    advised(panels.read "random", 1, { 1, 1 }):save(scratch:path "a.agent")
    assert.equal("A1", golua.agent(scratch:path "a.agent"):move(pos))
    local agent = golua.agent(scratch:path "a.agent:draw=true")
    for _ = 1, 900 do
      local move = agent:move(pos)
      drawn[move] = (drawn[move] or 0) + 1
    end
    for _, point in ipairs(pos:points()) do
      assert.near(100, drawn[point], 35)
    end
  end)
end)

describe("the multi-agent experiment", function()
  local JOB = "$G " .. support.word(support.root .. "/experiments/multiagent_ga.lua") .. " --population 8 "

  local function with_games(scratch)
    scratch:ok "$G match champion:temperature=1 novice --game go:size=5,max_moves=16 --games 12 --sgf games"
    return JOB .. "--size 5 --seed 1 --generations 3 --records games "
  end

  it("#long names every record that it leaves out, and learns the same without them", function()
    local scratch <close> = support.scratch()
    local job = with_games(scratch)
    scratch:ok(job .. "--out clean")
    scratch:ok "mkdir games/more && cat games/game-000[12].sgf >games/more/TWO.SGF && rm games/game-000[12].sgf"
    scratch:write("games/big.sgf", "(;SZ[19];B[dd])(;SZ[5])")
    scratch:write("games/bad.sgf", "(;SZ[5];B[aa];W[zz])")
    scratch:write("games/notes.txt", "")
    scratch:write("games/rubbish.sgf", "<html>")
    scratch:ok "ln -s . games/again"
    local result = scratch:ok(job .. "--out untidy")
    says(result.err, "Read 12 games", "big.sgf (19x19)", "big.sgf, game 2", "bad.sgf", "notes.txt", "rubbish.sgf")
    says(result.out, "1 game of another size", "2 records that cannot be read", "10 training games", "2 test games")
    assert.equal(scratch:read "clean/metrics.csv", scratch:read "untidy/metrics.csv")
    says(scratch:read "untidy/metrics.csv", "test_accuracy,train_accuracy")
  end)

  it("#long resumes from any folder, but not on other games", function()
    local scratch <close> = support.scratch()
    scratch:ok(with_games(scratch) .. "--out run")
    scratch:ok("cd run && " .. JOB .. "--resume . --generations 4")
    says(scratch:shell("mv games moved; " .. JOB .. "--resume run --generations 5").err, "give records again")
    scratch:ok(JOB .. "--resume run --records moved/*.sgf; mv moved games")
    scratch:ok(JOB .. "--resume run --records games")
    says(scratch:shell("rm games/game-0001.sgf; " .. JOB .. "--resume run --generations 5").err, "no longer those")
    says(scratch:shell(JOB .. "--records games --out none").err, "not 0", "11 games of another size")
    says(scratch:shell(JOB .. "--records missing --out none").err, "missing")
  end)

  it("reads records in the character set that it is given", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", "(;SZ[5]C[\x83\x5c];B[aa])(;SZ[5]C[\x83\x5c];B[bb])")
    says(scratch:ok(JOB .. "--size 5 --generations 1 --charset SJIS --out run --records a.sgf").err, "Read 2 games")
  end)

  it("#long keeps copies of a game in the same set", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", ("(;SZ[5];B[aa])"):rep(4) .. "(;SZ[5];B[bb])(;SZ[5];B[cc])(;SZ[5];B[dd])")
    for seed = 1, 10 do
      local given = { out = scratch:path(tostring(seed)), records = scratch:path "a.sgf", seed = seed, size = 5 }
      local summary = golua.run(golua.multiagent { generations = 1, population = 2, test_share = 0.5 }, given).summary
      local sizes = ("%s %s"):format(summary:match "(%d) training games.*(%d) test games")
      assert(sizes == "5 2" or sizes == "2 5", summary)
    end
    says(scratch:read "1/report.html", "Moves predicted in the test games")
  end)

  it("#long takes a user's adviser with genes, which its files never run by themselves", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", [[io.open("ran", "w"):close()
      return { genes = 2, advise = function(pos) return { { C3 = 1 }, pos:captures() } end }]])
    scratch:ok(with_games(scratch) .. "--advisers follower+mine.lua --out run && rm ran")
    says(scratch:shell("$G report run && $G match run/best.agent random").err, "advisers=mine.lua")
    says(scratch:shell(JOB .. "--resume run --generations 4").err, "give advisers again")
    assert.is_false(scratch:has "ran")
    assert.is_true(require("golua.agents").names_code "run/best.agent:advisers=mine.lua+follower")
    scratch:ok(JOB .. "--resume run --generations 4 --advisers follower+mine.lua")
    says(scratch:ok("$G match run/best.agent:advisers=mine.lua random --games 4 --json").out, '"forfeits": 0')
  end)

  it("#long notices an edited adviser or other records, and takes no file's name for the set `extended`", function()
    local scratch <close> = support.scratch()
    scratch:write("my-extended.lua", "return function() return { C3 = 1 } end")
    local job = with_games(scratch) .. "--advisers my-extended.lua "
    local study = job:gsub("^%$G", "$G study") .. "--vary nodes=1 --out study --seeds "
    scratch:ok(job .. "--out run && " .. study .. "1")
    says(scratch:read "run/run.json", '"bits"', '"roulette"')
    says(scratch:shell("mv games/game-0001.sgf . && " .. study .. "2").err, "another records")
    scratch:write("my-extended.lua", "return { genes = 2, advise = function() return {} end }")
    says(scratch:shell("mv game-0001.sgf games && " .. study .. "2").err, "another advisers")
    local resumed = scratch:shell(JOB .. "--resume run --generations 4 --advisers my-extended.lua")
    says(resumed.err, "has changed", "now need 8 genes")
    assert.is_true(panels.names_set({ "opener", "tiger+Extended" }, "extended"))
  end)

  it("holds an adviser in play to the instruction limit, and refuses a damaged panel", function()
    local function slow()
      for _ = 1, 1000000 do
      end
      return {}
    end
    local record = advised(panels.read(slow), 1, { 1, 1 }).record
    record.attached = panels.read(slow)
    raises(function()
      local agent = records.build(record)
      golua.arena { game = "go:size=2", black = agent, white = "random", instruction_limit = 10000 }
    end, "instructions")
    local tiger = { name = "tiger" }
    for _, damage in ipairs { { weights = { 1, "x" } }, { weights = { nil, 1 } }, { advisers = { nil, tiger } } } do
      raises(function()
        records.build(require("golua.internal.options").merge(record, damage))
      end, "a list of weights")
    end
  end)

  it("says which adviser is at fault", function()
    local function consult(adviser)
      return function()
        panels.new(panels.read { "opener", adviser }, 1):add_example(golua.game "go", "E5")
      end
    end
    raises(consult(function() return { E5 = -1 } end), "(a function) gives -1 to 'E5'")
    raises(consult(function() return { Z9 = 1 } end), "Z9")
    raises(consult(function() end), "must return a table")
    raises(consult { genes = 1, advise = function() return { {}, {} } end }, "has 1 gene")
    raises(consult "folower", "follower")
  end)

  it("#long makes its own games and says so, and its champion plays on any board", function()
    local scratch <close> = support.scratch()
    local result = scratch:ok(JOB .. "--advisers extended --size 5 --games 10 --generations 2 --out run")
    says(result.err, "No records were given")
    says(scratch:read "run/run.json", '"tournament"', '"real"')
    assert.equal(0, golua.match(scratch:path "run/best.agent", "random", { games = 2, game = "go:size=7" }).forfeits)
  end)
end)
