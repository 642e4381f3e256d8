-- What is particular to ntuple and mlp, and the files in which Othello players are published.
local errors = require "golua.internal.errors"
local golua = require "golua"
local models = require "tests.support.models"
local support = require "tests.support"
local raises = support.raises

local BOXES = support.root .. "/tests/support/boxes.lua"

local function random_agent(spec, game, options)
  local design = golua.model(spec, game)
  local genome = golua.reals(design.genes, golua.rng(1), 0.3)
  return design:agent(genome, options), genome:list()
end

-- Calls `check` with each move's result and value, through one random game.
local function each_result(agent, game, check)
  local pos, rng = golua.game(game), golua.rng(2)
  while not pos:over() do
    local mover = pos:to_play()
    for move, value in pairs(agent:rank(pos)) do
      pos:play(move)
      check(pos, mover, value)
      pos:undo()
    end
    pos:play(rng:choice(pos:moves()))
  end
end

-- The inputs as one colour sees them.
local function seen_by(pos, colour)
  local inputs = pos:inputs()
  for i, input in ipairs(inputs) do
    inputs[i] = pos:to_play() == colour and input or -input
  end
  return inputs
end

describe("an ntuple", function()
  it("has a table for each set of symmetric tuples", function()
    for spec, genes in pairs {
      ["ntuple othello"] = 2511,
      ["ntuple:tuples=1 othello"] = 30,
      ["ntuple:tuples=2 othello"] = 288,
      ["ntuple:tuples=2X2 othello"] = 10 * 81,
      ["ntuple:tuples=1 connect4"] = 24 * 3,
      ["ntuple:tuples=1 hex:size=3"] = 5 * 3,
      ["ntuple:tuples=1 kolibrat"] = 8 * 3 + 2,
      ["ntuple:tuples=1 go:size=5"] = 6 * 3,
      ["ntuple tictactoe"] = 3 * 27 + 81,
      ["ntuple:tuples=[1\t2]+[3/4] tictactoe"] = 9 + 3,
      ["ntuple:tuples=1,levels=2 " .. BOXES] = 15 * 9,
    } do
      assert.equal(genes, golua.model(spec:match "^([^ ]+) (.+)").genes, spec)
    end
  end)

  it("values symmetric positions alike", function()
    local values = random_agent("ntuple:tuples=4+2x3", "othello"):rank(golua.game "othello")
    for _, move in ipairs { "C4", "F5", "E6" } do
      assert.near(values.D3, values[move], 1e-12)
    end
    values = random_agent("ntuple", "connect4"):rank(golua.game "connect4")
    assert.near(values.B, values.F, 1e-12)
    assert.is_true(math.abs(values.B - values.C) > 1e-3)
  end)

  it("reads a cell's first plane that is not 0", function()
    local agent, weights = random_agent("ntuple:tuples=[7 8/]", BOXES, { endings = "weights" })
    each_result(agent, BOXES, function(pos, mover, value)
      local viewer = golua.opponent(pos:to_play())
      local inputs = seen_by(pos, viewer)
      local weight = weights[5 * (2 + inputs[7]) + (2 + 2 * inputs[15 + 8]) + 1]
      assert.equal(viewer == mover and weight or -weight, value)
    end)
  end)

  it("plays alike whether or not its tables are too large for the fast path", function()
    local tuple = "[1 2 3 4 5 6 7 8 9 10/]"
    local agent, weights = random_agent("ntuple:tuples=" .. tuple, "connect4")
    local design = golua.model("ntuple:tuples=" .. tuple .. "+" .. tuple, "connect4")
    for i = #weights + 1, design.genes do
      weights[i] = 0
    end
    local padded = design:agent(golua.reals(weights))
    assert.equal(models.transcript(agent, "connect4"), models.transcript(padded, "connect4"))
  end)

  it("says what is wrong with its spec or its game", function()
    for tuples, message in pairs {
      ["4+"] = "tuples must be lines",
      ["4*2"] = "goes wrong at '*2'",
      ["0"] = "goes wrong at '0'",
      ["2x"] = "tuples must be lines",
      ["[1 2"] = "tuples must be lines",
      ["[]"] = "goes wrong at ']'",
      ["9+2"] = "the tuple 9 does not fit on 8 rows and 8 columns",
      ["[65]"] = "cannot have 65",
      ["[1 2/3]"] = "cannot have an image of 1",
      ["5x5"] = "at most 16 cells",
      ["99999999999"] = "at most 16 cells",
      ["4x4"] = "at most 50000000 weights",
    } do
      raises(function() golua.model("ntuple:tuples=" .. tuples, "othello") end, message)
    end
    raises(function() golua.model("ntuple:tuples=4\0", "othello") end, "tuples", "without a zero byte")
    raises(function() golua.model("ntuple", "tests/support/nim_with_inputs.lua") end, "no function grid", "mlp")
    raises(function() golua.model("ntuple:white=negation", BOXES) end, "one plane", "white=inversion")
  end)
end)

describe("an mlp", function()
  it("has a layer of tanh units", function()
    for game, hidden in pairs { ["othello:size=6"] = 35, [BOXES] = 3 } do
      local agent, weights = random_agent("mlp:hidden=" .. hidden, game)
      each_result(agent, game, function(pos, mover, value)
        local inputs, sum = pos:inputs(), weights[#weights]
        inputs[#inputs + 1] = 1
        for unit = 1, hidden do
          local x = 0
          for i, input in ipairs(inputs) do
            x = x + input * weights[(i - 1) * hidden + unit]
          end
          sum = sum + (1 - 2 / (math.exp(2 * x) + 1)) * weights[#inputs * hidden + unit]
        end
        if not pos:over() then
          assert.near(pos:to_play() == mover and sum or -sum, value, 1e-3)
        end
      end)
    end
  end)

  it("gives finite values, however large its weights", function()
    local design = golua.model("mlp", "othello")
    for _, value in pairs(design:agent(golua.reals(design.genes, golua.rng(1), 1e90)):rank(golua.game "othello")) do
      assert.is_true(errors.is_finite(value))
    end
  end)
end)

describe("a model with only a value", function()
  it("draws lots among values within 1e-6 of the best", function()
    local agent = golua.model("linear", "tictactoe"):agent(golua.reals { 1, 1 - 9e-7, 1 - 11e-7, 0, 0, 0, 0, 0, 0 })
    local seen, rng = {}, golua.rng(1)
    for _ = 1, 40 do
      seen[agent:move(golua.game "tictactoe", rng)] = true
    end
    assert.same({ A1 = true, B1 = true }, seen)
  end)
end)

describe("every model", function()
  it("#long guides puct and mcts, or is refused with what would work", function()
    for _, name in ipairs(models.names) do
      for _, game in ipairs { "go:size=4,max_moves=12", "othello:size=4", BOXES } do
        local fits, family = errors.try(models.family, name, game)
        local function games_with(search, options)
          return models.transcript(golua.agent(search, options), game)
        end
        if name == "advised" and fits then
          raises(function() golua.agent("puct", { model = family.agents[1] }) end, "mcts takes it as a prior")
        elseif fits then
          local games = games_with("puct", { model = family.agents[1], visits = 8, memory = 1 })
          assert.equal(games, games_with("puct", { model = family.agents[1], visits = 8, memory = 1, threads = 2 }))
          assert.is_true(#games_with("mcts", { prior = family.agents[1], playouts = 8, memory = 1 }) > 0)
        else
          assert(name == "shared" or name == "advised", family)
        end
      end
    end
  end)
end)

describe("a published player", function()
  -- Two tables: one of two squares with two images, and one of a single square.
  local PLAYER = [[
{ 2
  { 2 2 { 19 27 } { 44 36 }
    { 1 2.5 -3 4e-1 5.0E+000 -6 7 .8 9 } }
  { 1 1 { 26 } { -20 10 40 } }
}
]]
  local function sum_for(inputs)
    local double, single = { 1, 2.5, -3, 0.4, 5, -6, 7, 0.8, 9 }, { -20, 10, 40 }
    return double[3 * inputs[20] + inputs[28] + 5] + double[3 * inputs[45] + inputs[37] + 5] + single[inputs[27] + 2]
  end

  local function wpc(separator, ending)
    local rows = {}
    for row = 1, 8 do
      rows[row] = ("%d.5 -2 3 4 5 6 7 %d"):format(row, -row):gsub(" ", separator)
    end
    return table.concat(rows, ending) .. ending
  end

  it("in a .player file plays by negation or by inversion, to the very end", function()
    local scratch <close> = support.scratch()
    local path = scratch:write("x.player", PLAYER)
    each_result(golua.agent(path .. ":white=negation"), "othello", function(pos, mover, value)
      assert.near((mover == "black" and 1 or -1) * sum_for(seen_by(pos, "black")), value, 1e-12)
    end)
    each_result(golua.agent(path .. ":white=inversion"), "othello", function(pos, mover, value)
      assert.near(sum_for(seen_by(pos, mover)), value, 1e-12)
    end)
    local pos = support.after("othello", "E6 F4 E3 F6 G5 D6 E7 F5")
    assert.equal(math.huge, golua.agent(path .. ":endings=result,white=negation"):rank(pos).C5)
    local value = golua.agent(path .. ":white=negation"):rank(pos).C5
    assert(pos:play "C5")
    assert.equal(sum_for(seen_by(pos, "black")), value)
  end)

  it("in a .wpc file counts its squares from A1, however the file was saved", function()
    local scratch <close> = support.scratch()
    local agent = golua.agent(scratch:write("x.wpc", wpc(" ", "\n")))
    each_result(agent, "othello", function(pos, mover, value)
      local inputs, sum = seen_by(pos, mover), 0
      for cell, input in ipairs(inputs) do
        local row = (cell + 7) // 8
        sum = sum + input * ({ row + 0.5, -2, 3, 4, 5, 6, 7, -row })[(cell - 1) % 8 + 1]
      end
      assert.equal(sum, value)
    end)
    for _, text in ipairs { wpc(",", "\r\n"), "\xef\xbb\xbf" .. wpc("\t", "\r"), "# mine\n\n" .. wpc("; ", " \n\n") } do
      local typeset, quoted = text:gsub("%-", "\u{2212}"), text:gsub("[%d.-]+", '"%0"')
      for _, variant in ipairs { text, typeset, quoted } do
        assert.equal(agent.record.weights, golua.agent(scratch:write("Y.WPC", variant)).record.weights)
      end
    end
  end)

  it("needs `white`, unless its file says that or it makes no difference", function()
    local scratch <close> = support.scratch()
    local function white_of(text, given)
      return golua.agent(scratch:write("x.player", text), given).record.shape.white
    end
    raises(function() white_of(PLAYER) end, "does not say how White", "x.player:white=inversion")
    assert.equal("inversion", white_of("# white=inversion\n" .. PLAYER))
    assert.equal("negation", white_of("# white=inversion\n" .. PLAYER, { white = "negation" }))
    assert.equal("negation", white_of '"1";"2";"1";"0";"9"\n1,2,−3,4,0,-4,3,-2,-1')
    raises(function() white_of "1 1 1 0 -1 0.5 1" end, "does not say how White")
  end)

  it("is explained without `white`", function()
    local scratch <close> = support.scratch()
    scratch:write("x.player", PLAYER)
    support.says(scratch:ok("$G list x.player").out, "negation, inversion")
  end)

  it("plays Othello unless told otherwise, serves a search, and can be saved", function()
    local scratch <close> = support.scratch()
    local path = scratch:write("x.player", PLAYER) .. ":white=inversion"
    local result = golua.match(("alphabeta:depth=2,evaluate=(%s)"):format(path), path, { games = 2, threads = 2 })
    assert.same({ "othello", 0 }, { result.game, result.forfeits })
    golua.agent(path):save(scratch:path "x.agent")
    assert.equal(models.transcript(path, "othello"), models.transcript(scratch:path "x.agent", "othello"))
    raises(function() golua.match(path, "random", { game = "connect4" }) end, "cannot play connect4")
  end)

  it("is refused if its file is wrong, with the place and the cause", function()
    local scratch <close> = support.scratch()
    for _, case in ipairs {
      { "x.wpc", "", "must have 64 weights, one for each square, not 0" },
      { "x.wpc", wpc(" ", "\n") .. "1", "not 65" },
      { "x.wpc", wpc(";", "\n"):gsub("%.", ","), "write 0.5 for a half" },
      { "x.wpc", wpc(" ", "\n"):gsub("3%.5", "nan"), "x.wpc:3: expected a number" },
      { "x.wpc", wpc(" ", "\n"):gsub("3%.5", "1e999"), "x.wpc:3: expected a number" },
      { "x.player", "", "ends before the count of tables" },
      { "x.player", PLAYER:gsub(" 40.*", ""), "ends before the last weight of table 2" },
      { "x.player", PLAYER:gsub("0 } }\n}", ""), "ends before its last brace" },
      { "x.player", PLAYER .. "1", "x.player:6: there are more numbers" },
      { "x.player", PLAYER:gsub("44", "64"), "x.player:2: a square of table 1 must be a whole number from 0 to 63" },
      { "x.player", PLAYER:gsub("2%.5", "2,5"), "write 0.5 for a half" },
      { "x.player", "1 99 1", "the length of the tuple of table 1 must be" },
    } do
      raises(function() golua.agent(scratch:write(case[1], case[2])) end, case[3])
    end
    raises(function() golua.agent(scratch:write("x.player", PLAYER) .. ":white=both") end, "negation, inversion")
  end)
end)
