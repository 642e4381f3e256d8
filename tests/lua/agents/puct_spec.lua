-- The search puct. tests/core/search/puct_test.c has the cases that need a scripted model.
local core = require "golua.internal.core"
local golua = require "golua"
local kinds = require("golua.models").kinds
local models = require "tests.support.models"
local new_server = require "golua.gtp.server"
local new_session = require "golua.gtp.session"
local support = require "tests.support"
local raises = support.raises

local NIM = "tests/support/nim_with_inputs.lua"

-- Nim in which whoever takes two counters moves again.
local AGAIN = [[
local game = dofile "tests/support/nim_with_inputs.lua"
function game.play(_, state, move)
  state.heap, state.last = state.heap - (move == "one" and 1 or 2), state.turn
  if move == "one" then
    state.turn = state.turn == "black" and "white" or "black"
  end
end
function game.winner(_, state)
  return state.heap == 0 and state.last
end
return game]]

-- Nim in which White can only pass, and the counters never run out. Black is better the fewer there are.
local PASSING = [[
local game = dofile "tests/support/nim_with_inputs.lua"
function game.moves(_, state)
  return state.turn == "black" and { "one", "two" } or { "wait" }
end
function game.inputs(_, state)
  local taken = math.min(8, 1000 - state.heap)
  return { state.turn == "black" and taken or -taken }
end
return game]]

local after = support.after

-- A search with a linear model, whose weights are all 0 unless one is given for them all.
local function linear_search(game, options, weight)
  local design = golua.model("linear", game)
  local genome = golua.reals(design.genes, golua.rng(1), 0)
  for i = 1, design.genes do
    genome:set(i, weight or 0)
  end
  options.model = design:agent(genome)
  return golua.agent("puct", options)
end

local function search(spec, pos)
  return golua.agent(spec):search(pos, golua.rng(1))
end

describe("puct", function()
  it("#long plays every game with every model that can, even on one visit", function()
    for _, name in ipairs(models.names) do
      for _, game in ipairs(kinds[name].in_lua and {} or models.games) do
        local fits, family = pcall(models.family, name, game)
        for _, visits in ipairs(fits and { 1, 12 } or {}) do
          local agent = golua.agent("puct", { model = family.agents[1], visits = visits })
          assert.equal(0, golua.match(agent, "random", { game = game, games = 2, threads = 1 }).forfeits)
        end
      end
    end
  end)

  it("plays the model's own move on one visit, or at a temperature near 0", function()
    local pos = after("go", "E5 C4 C3")
    local expected = golua.agent("champion"):move(pos)
    assert.equal(expected, search("puct:model=champion,visits=1", pos).move)
    assert.equal(expected, search("puct:model=champion,visits=20,temperature=0.001,c=1000", pos).move)
  end)

  it("reports what it found, and ranks every legal move", function()
    local pos, agent = after("go:size=5", "C3"), golua.agent "puct:visits=60,stop_early=false"
    local found, total = agent:search(pos, golua.rng(1)), 0
    for _, move in ipairs(pos:moves()) do
      total = total + math.floor(found.values[move])
      assert.is_true(found.values[move] <= found.values[found.move])
    end
    assert.same({ 59, 60, 60, found.move }, { total, found.visits, found.nodes, found.line[1] })
    assert.is_true(found.value >= 0 and found.value <= 1 and #found.line > 1)
    after("go:size=5", "C3 " .. table.concat(found.line, " "))
    assert.same(found, agent:search(pos, golua.rng(1)))
    assert.same(agent:search(pos, golua.rng(0)).values, agent:rank(pos))
    assert.same({}, agent:rank(after("go", "pass pass")))
  end)

  it("needs a model, except in a game that ships one", function()
    for phrase, spec in pairs { ["needs a model for clobber"] = "puct", ["is not one"] = "puct:model=novice" } do
      raises(function()
        golua.match(spec, "random", { game = "clobber" })
      end, phrase)
    end
    raises(function()
      golua.match("puct:model=champion", "random", { game = "clobber" })
    end, "plays only go")
    local pos = golua.game "go:size=5"
    assert.same(search("puct:model=expert,visits=30", pos), search("puct:visits=30", pos))
  end)

  it("proves wins, losses and draws, and takes the quickest win", function()
    local agent = linear_search("tictactoe", { visits = 100000 })
    for moves, value in pairs { ["B2 A2"] = 1, ["B2 A2 A1"] = 0, ["B2 A1 C3"] = 0.5 } do
      agent:reset()
      local found = agent:search(after("tictactoe", moves))
      assert.same({ value, true }, { found.value, found.solved }, moves)
    end
    assert.equal("C3", linear_search("tictactoe", { visits = 1 }):move(after("tictactoe", "B2 A2 A1 B1")))
  end)

  it("#long gives a value to whoever is to play, when a side moves twice or has to pass", function()
    local scratch <close> = support.scratch()
    scratch:write("again.lua", AGAIN)
    for heap = 1, 8 do
      local pos = golua.game(scratch:path "again.lua", { heap = heap })
      local found = linear_search(pos, { visits = 1000 }):search(pos)
      assert.same({ 1, true }, { found.value, found.solved })
      for _, move in ipairs(found.line) do
        assert(pos:play(move))
      end
      assert.equal("black", pos:winner())
    end
    scratch:write("passing.lua", PASSING)
    local pos = golua.game(scratch:path "passing.lua", { heap = 1000 })
    local black = linear_search(pos, { visits = 12 }, 0.2):search(pos)
    assert(pos:play "two")
    local white = linear_search(pos, { visits = 12, stop_early = false }, 0.2):search(pos)
    assert.same({ "two", true, "wait", true }, { black.move, black.value > 0.65, white.move, white.value < 0.35 })
  end)

  it("values endless repetition as a draw for both sides, and ends", function()
    local pos = golua.game(NIM, { heap = 3, waits = "black white" })
    for _ = 1, 2 do
      local found = linear_search(pos, { visits = 1000000, stop_early = false }, 0.3):search(pos)
      assert.same({ "wait", 0.5, true }, { found.move, found.value, found.visits < 1000 })
      assert(pos:play "wait")
    end
  end)

  it("depends on its batch, and not on its threads", function()
    local pos, spec = after("go:size=5", "C3"), "puct:visits=200,stop_early=false,"
    assert.same(search(spec .. "threads=1", pos), search(spec .. "threads=3", pos))
    assert.not_same(search(spec .. "batch=1", pos), search(spec .. "batch=4", pos))
    pos = golua.game "connect4:rows=4,cols=4"
    local function in_lua(threads)
      return linear_search(pos, { visits = 100, threads = threads }, 0.1):search(pos)
    end
    assert.same(in_lua(1), in_lua(3))
  end)

  it("stops early only when its move would be the same", function()
    local pos, saved = golua.game "go:size=5", 0
    for _ = 1, 4 do
      local whole = search("puct:visits=150,stop_early=false", pos)
      local early = search("puct:visits=150", pos)
      assert.equal(whole.move, early.move)
      saved = saved + whole.visits - early.visits
      assert(pos:play(whole.move))
    end
    assert.is_true(saved > 0)
  end)

  it("stops when its memory is full, and when its time is up", function()
    local pos = golua.game "go"
    local full = linear_search(pos, { visits = 1000000, memory = 1, stop_early = false }):search(pos)
    assert.is_true(full.visits > 500 and full.visits < 1100)
    assert(pos:copy():play(golua.agent("puct"):move(pos, golua.rng(1), 0)))
    local timed, began = golua.agent "puct:clock=1,share=0.1,stop_early=false", core.wall_seconds()
    timed:move(pos)
    assert.is_true(core.wall_seconds() - began > 0.05 and timed:present_player().clock < 0.95)
  end)

  it("resigns if asked to, after three hopeless moves, unless it never had hope", function()
    local function resignations(options)
      local pos, agent = golua.game(NIM, { heap = 11 }), linear_search(NIM, options)
      local count = 0
      for move in ("one one two one two one two one"):gmatch "%a+" do
        if pos:to_play() == "black" and agent:move(pos) == "resign" then
          count = count + 1
        end
        assert(pos:play(move))
      end
      return count
    end
    assert.equal(1, resignations({ visits = 5000, resign = 0.05 }))
    assert.equal(0, resignations({ visits = 5000 }))
    local lost = golua.arena {
      game = "go:size=4,komi=50",
      black = "puct:visits=10,resign=0.2",
      white = "random",
    }
    assert.is_true(#lost:get(1).moves > 8)
  end)
end)

describe("the tree that puct keeps", function()
  local SPEC = "puct:visits=80,stop_early=false"

  -- An agent that has searched a position, and the first two moves of the line that it expects there.
  local function searched(pos)
    local agent = golua.agent(SPEC)
    local line = agent:search(pos, golua.rng(1)).line
    return agent, line[1], line[2]
  end

  local function assert_fresh(agent, pos)
    assert.same(search(SPEC, pos), agent:search(pos, golua.rng(1)))
  end

  it("saves visits when the game goes on, whatever was ranked meanwhile", function()
    local pos = after("go:size=5", "C3")
    local agent, first, second = searched(pos)
    agent:rank(golua.game "go:size=4")
    for _, move in ipairs { first, second } do
      assert(pos:play(move))
      local found = agent:search(pos)
      assert.same({ 80, true }, { found.visits, found.nodes < 80 })
    end
    agent = golua.agent(SPEC .. ",reuse=false")
    assert(pos:play(agent:move(pos)))
    assert_fresh(agent, pos)
  end)

  it("is dropped after other rules, an undo, another history or a move out of turn", function()
    local start = after("go:size=5", "C3 B2 D2")
    local _, first, second = searched(start)
    local line = (" %s %s"):format(first, second)
    local out_of_turn = start:copy()
    assert(out_of_turn:play(first, "black"))
    local other_turn = after("go:size=5", "C3 B2 D2" .. line)
    other_turn:set_turn "black"
    for _, pos in ipairs {
      after("go:size=5,komi=0.5", "C3 B2 D2" .. line),
      after("go:size=5,ko=simple", "C3 B2 D2" .. line),
      after("go:size=5", "C3 B2"),
      after("go:size=5", "D2 B2 C3" .. line),
      start,
      out_of_turn,
      other_turn,
    } do
      assert_fresh(searched(start), pos)
    end
  end)

  it("leaves nothing behind after GTP's komi, undo, loadsgf or a move out of turn", function()
    local scratch <close> = support.scratch()
    scratch:write("game.sgf", "(;SZ[5]KM[3];B[bb];W[cc];B[dd];W[db])")
    for _, change in ipairs { "komi -20", "undo;undo", "loadsgf " .. scratch:path "game.sgf", "play b A1" } do
      local replies = {}
      for i, reuse in ipairs { "true", "false" } do
        local agent = golua.agent(SPEC .. ",reuse=" .. reuse)
        local answer = new_server(new_session(agent, golua.game "go:size=5", 1))
        for command in ("play w C3;genmove b;%s;genmove w"):format(change):gmatch "[^;]+" do
          replies[i] = answer(command)
          assert.matches("^=", replies[i])
        end
      end
      assert.equal(replies[1], replies[2])
    end
  end)
end)

it("an analysis forgets the visits of one that had to avoid other moves", function()
  local player, pos, avoid = golua.agent("puct"):present_player(), golua.game "go:size=7", {}
  table.move(pos:moves(), 2, #pos:moves(), 1, avoid)
  assert.equal("A1", player:analyse(pos, { visits = 60, avoid = avoid }).move)
  assert.not_equal("A1", player:analyse(pos, { visits = 20 }).move)
end)
