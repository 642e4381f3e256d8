local core = require "golua.internal.core"
local golua = require "golua"
local support = require "tests.support"
local raises = support.raises

local WIN = 1e15

local after = support.after

local function minimax(pos, depth, ply)
  if depth == 0 then
    return pos:evaluate()
  end
  local mover, best, values, first = pos:to_play(), -math.huge, {}, nil
  for _, move in ipairs(pos:moves()) do
    pos:play(move)
    local value = pos:over() and (pos:winner() and (pos:winner() == mover and 1 or -1) * (WIN - ply) or 0)
      or (pos:to_play() == mover and 1 or -1) * minimax(pos, depth - 1, ply + 1)
    pos:undo()
    values[move] = value
    if value > best then
      best, first = value, move
    end
  end
  return best, first, values
end

describe("alphabeta", function()
  it("equals plain minimax, with and without its table, in every game", function()
    for spec, depth in pairs {
      tictactoe = 5,
      ["clobber:rows=3,cols=4"] = 4,
      ["kolibrat:goals=2"] = 5,
      ["kolibrat:width=2,height=3,max_moves=14"] = 8,
      ["connect4:rows=4,cols=4"] = 4,
      ["go:size=3,komi=0.5"] = 3,
      ["go:size=2,komi=0"] = 7,
      ["go:size=2,komi=0,ko=simple,max_moves=16"] = 6,
    } do
      local rng, pos = golua.rng(spec), golua.game(spec)
      for _ = 1, 20 do
        local value, move, values = minimax(pos, depth, 1)
        for _, table in ipairs { true, false } do
          local agent = golua.agent("alphabeta", { depth = depth, table = table })
          local found = agent:search(pos)
          assert.same({ value, move, move }, { found.value, found.move, found.line[1] }, tostring(pos))
          assert.same(values, agent:rank(pos))
          local leaf = pos:copy()
          for _, step in ipairs(found.line) do
            assert(leaf:play(step))
          end
          assert.is_true(leaf:over() or value == (leaf:to_play() == pos:to_play() and 1 or -1) * leaf:evaluate())
          assert.is_true(leaf:over() or #found.line == found.depth)
        end
        pos:play(rng:choice(pos:moves()))
        pos = pos:over() and pos:beginning() or pos
      end
    end
  end)

  it("#long is saved work by its table, which stays within its memory", function()
    local pos = golua.game "kolibrat"
    local with, without =
      golua.agent("alphabeta:depth=12"):search(pos), golua.agent("alphabeta:depth=12,table=no"):search(pos)
    assert.is_true(with.nodes < without.nodes and with.table.hits > 0 and without.table.lookups == 0)
    local small, large = golua.agent "alphabeta:depth=19,memory=1", golua.agent "alphabeta:depth=19"
    small, large = small:search(pos), large:search(pos)
    assert.is_true(small.table.entries * 24 <= 1 << 20 and large.table.entries > small.table.entries)
    assert.equal(large.value, small.value)
  end)

  it("breaks ties at random only if asked, and never loses tic-tac-toe", function()
    local pos, first, any = after("tictactoe", "B2"), {}, {}
    for seed = 1, 30 do
      first[golua.agent("alphabeta:depth=9"):move(pos, golua.rng(seed))] = true
      any[golua.agent("alphabeta:depth=9,random_ties=true"):move(pos, golua.rng(seed))] = true
    end
    assert.same({ { A1 = true }, { A1 = true, A3 = true, C1 = true, C3 = true } }, { first, any })
    local result = golua.match("alphabeta:depth=9", "average", { game = "tictactoe", games = 200 })
    assert.same({ 0, 0 }, { result.losses, result.forfeits })
  end)

  it("takes weights in any form, and refuses the wrong ones before a match", function()
    local pos = after("tictactoe", "A1")
    for _, weights in ipairs { "2,0", "ones=2", { 2, 0 }, { ones = 2 } } do
      assert.equal(2, golua.agent("alphabeta:depth=1", { weights = weights }):search(pos).value)
    end
    for weights, message in pairs { ["1,2,3"] = "needs 2 weights", ["twoes=1"] = "'twos'", ["1,ones=2"] = "must be" } do
      raises(function() golua.match("alphabeta:weights=(" .. weights .. ")", "random", { game = pos }) end, message)
    end
  end)
end)

describe("the simple players", function()
  local function moves_of(agent, pos)
    return require("golua.internal.repeatable").keys(golua.agent(agent):rank(pos))
  end

  it("take a win, prevent one, or do both in turn", function()
    local both, threat = after("tictactoe", "A1 A3 B1 B3"), after("tictactoe", "A1 B2 B1")
    assert.same(
      { { "C1" }, { "C1", "C3" }, { "C1" } },
      { moves_of("greedy", both), moves_of("safety", both), moves_of("average", both) }
    )
    assert.same(
      { 6, { "C1" }, { "C1" } },
      { #moves_of("greedy", threat), moves_of("safety", threat), moves_of("average", threat) }
    )
  end)
end)

describe("every search", function()
  local SAMPLERS = { "montecarlo", "amaf", "ucb", "mixed", "mcts" }

  it("#long beats random at every game", function()
    for game in ("clobber:rows=4,cols=5 kolibrat:goals=2 go:size=4,komi=2.5 connect4:rows=4,cols=5"):gmatch "%S+" do
      for _, name in ipairs { "alphabeta:depth=3", table.unpack(SAMPLERS) } do
        local playouts = game:find "connect4" and 25 or 150
        local agent = golua.agent(name, not name:find ":" and { playouts = playouts } or nil)
        local result = golua.match(agent, "random", { game = game, games = 12, opening = 0 })
        assert.is_true(result.forfeits == 0 and result.wins > result.losses, game .. " " .. name)
      end
    end
  end)

  it("gives the same move for the same seed, however the position was reached", function()
    local straight, roundabout = after("go:size=5", "C3 C2 D2"), after("go:size=5", "C3 C2 D2 B3 E5")
    assert(roundabout:undo() and roundabout:undo())
    for _, name in ipairs(SAMPLERS) do
      local agent = golua.agent(name, { playouts = 100 })
      assert.same(agent:search(straight, golua.rng(1)), agent:search(roundabout, golua.rng(1)))
    end
  end)

  it("gives a legal move with no time at all, and uses a clock's time when it has no other limit", function()
    for _, name in ipairs { "alphabeta", "average", table.unpack(SAMPLERS) } do
      local pos = golua.game "go:size=19"
      assert.is_true(pos:play(golua.agent(name):move(pos, golua.rng(1), 0)))
    end
    local player = golua.agent("mcts:clock=10,share=0.1"):present_player()
    assert.is_true(player:allowance() < 0.9 and player:present_settings(golua.game "go", true).playouts > 1e9)
    player.clock = 1
    assert.equal(0, player:allowance())
    player.clock, player.move_time = 10, 0.1
    assert.is_true(player:allowance() < 0.09)
  end)

  it("samples by its formula", function()
    local pos, seen = after("tictactoe", "B2 A1 C1"), nil
    local function search(name, given)
      given.playouts = 600
      function given.best(choices)
        seen = choices
        return choices[1]
      end
      return golua.agent(name, given):search(pos, golua.rng(1))
    end
    local values = search("amaf", { alpha = 0.25 }).values
    for _, choice in ipairs(seen) do
      assert.equal(100, choice.visits)
      assert.is_true(choice.amaf_visits > choice.visits)
      assert.near(0.25 * choice.amaf_wins / choice.amaf_visits + 0.75 * choice.wins / 100, values[choice.move], 1e-12)
    end
    local function bound(choice)
      local w, n = choice.wins / choice.visits, choice.visits
      return w + 1.5 * math.sqrt(w * (1 - w) / n) + 1 / math.sqrt(n)
    end
    assert.same(search("ucb", { c = 1.5 }).values, search("ucb", { value = bound }).values)
    assert.equal("A3", golua.agent("ucb"):move(pos))
  end)

  it("turns to alphabeta in mixed once the end is in sight", function()
    local mixed = golua.agent "mixed:depth=6,playouts=100"
    assert.is_false(mixed:search(after("tictactoe", "B2 B1")).solved)
    local found = mixed:search(after("tictactoe", "B2 B1 A1 C3"))
    assert.same({ true, WIN - 3 }, { found.solved, found.value })
  end)

  it("stops growing its tree when memory is full", function()
    local function depth_with(memory)
      return #golua
        .agent("mcts:playouts=12000,expand=1,policy=light", { memory = memory })
        :search(golua.game "go:size=7").line
    end
    assert.is_true(depth_with(1) < depth_with(64))
  end)
end)

describe("Monte Carlo at the end of a game of Go", function()
  local SETTLED = (". X . X O . O / X X X X O O O / "):rep(3) .. ". . . X O . ."

  local function move_in(diagram, rules, passed)
    local pos = golua.diagram(diagram, rules)
    pos:set_turn(passed and golua.opponent(rules.to_play) or rules.to_play)
    assert(not passed or pos:play "pass")
    return golua.agent("mcts:playouts=1000"):move(pos, golua.rng(1))
  end

  it("passes when the game is decided, whoever leads", function()
    for _, colour in ipairs { "black", "white" } do
      assert.equal("pass", move_in(SETTLED, { komi = 0.5, to_play = colour }))
      assert.equal("pass", move_in(SETTLED, { komi = 0.5, to_play = colour }, true))
    end
  end)

  it("first captures dead stones that would cost it the count, except by territory", function()
    local invaded = SETTLED:gsub("%. %. %. X O %. %.$", "O . . X O . .")
    assert.equal("B1", move_in(invaded, { komi = 4.5, to_play = "black" }, true))
    assert.equal("pass", move_in(invaded, { komi = 3.5, to_play = "black", scoring = "territory" }, true))
  end)

  it("plays on when a pass would lose, or leave a fight open", function()
    assert.are_not.equal("pass", golua.agent("mcts:playouts=300"):move(after("go", "E5 D4 F6 pass")))
    local race = "E4 E2 E3 F2 D2 D3 C3 D4 D5 C4 C2 B3 C5 B4 B2 B5 E5 A2 B1 D1 B6 pass A5 pass"
    assert.are_not.equal("pass", golua.agent("mcts"):move(after("go:size=7,scoring=territory", race)))
  end)
end)

describe("a search's steps", function()
  it("can be the search's own, written in Lua", function()
    local pos = after("clobber:rows=3,cols=4", "A1-A2")
    local function evaluate(at)
      return at:evaluate()
    end
    local plain = golua.agent("alphabeta"):search(pos)
    local hooked = golua.agent("alphabeta", { evaluate = evaluate }):search(pos)
    assert.same({ plain.move, plain.value, plain.depth }, { hooked.move, hooked.value, hooked.depth })
    local function greatest(key)
      return function(choices)
        local best = choices[1]
        for _, choice in ipairs(choices) do
          best = key(choice) > key(best) and choice or best
        end
        return best
      end
    end
    local steps = { playouts = 200, select = greatest(function(choice) return -choice.visits end) }
    steps.best = greatest(function(choice) return choice.wins end)
    function steps.update(_, chosen, result, later)
      assert(later[1] == chosen.move)
      chosen.visits, chosen.wins = chosen.visits + 1, chosen.wins + result
    end
    assert.same(golua.agent("montecarlo:playouts=200"):search(pos), golua.agent("montecarlo", steps):search(pos))
  end)

  it("steer it: a policy, and a prior", function()
    local pos = golua.game "tictactoe"
    local found = golua.agent("montecarlo", { playouts = 90, policy = "alphabeta:depth=9" }):search(pos)
    for _, move in ipairs(pos:moves()) do
      assert.equal(0.5, found.values[move])
    end
    local function prior()
      return { b1 = 5, B2 = 1 }
    end
    assert.equal("B1", golua.agent("mcts", { playouts = 50, prior = prior, prior_weight = 10000 }):move(pos))
    assert.equal("B2", golua.agent("mcts:playouts=3000"):move(pos))
  end)

  it("come from files and saved networks on every core", function()
    local scratch <close> = support.scratch()
    local policy = scratch:write("policy.lua", "return function(pos, rng) return rng:choice(pos:candidates()) end")
    golua.population({ game = "tictactoe", neurons = 40 }, golua.rng(1)):agent(1):save(scratch:path "net.agent")
    local agent = golua.agent(("mcts:playouts=20,policy=%s,prior=%s"):format(policy, scratch:path "net.agent"))
    assert.is_true(pcall(require("golua.internal.serial").encode, agent.record, ""))
    local results = {}
    for threads = 1, 2 do
      results[threads] = golua.match(agent, "random", { game = "tictactoe", games = 20, threads = threads })
      results[threads].cpu_seconds = nil
    end
    assert.same({ results[1], 0 }, { results[2], results[2].forfeits })
    assert.is_true(require("golua.agents").names_code(agent.name))
    raises(function() agent:save(scratch:path "no.agent") end, "cannot be saved")
    raises(function() golua.match(agent, "random", { game = "clobber" }) end, "9 inputs and 9 outputs")
  end)

  it("#long are named when they fail, and cannot upset the search", function()
    local pos = golua.game "tictactoe"
    local function gives(value)
      return function()
        return value
      end
    end
    for _, case in ipairs {
      { "alphabeta", "evaluate", gives(0 / 0), "evaluate must give a number, not NaN" },
      { "alphabeta", "evaluate", function() error "oops" end, "search_spec.lua" },
      { "alphabeta", "evaluate", "random", "must be a function, or a FILE.lua" },
      { "mcts", "policy", gives "B2", "policy must give a legal move, not 'B2'" },
      { "mcts", "policy", "novice", "plays only go" },
      { "mcts", "prior", gives { A1 = "x" }, "prior must give numbers" },
      { "mcts", "prior", gives { 1, 2 }, "whose keys are moves" },
      { "mcts", "prior", { move = print }, "does not rank moves" },
      { "ucb", "value", gives(nil), "value must give a number, not nil" },
      { "ucb", "select", gives(1), "select must give one of the choices" },
      { "ucb", "best", gives {}, "best must give one of the choices" },
      { "amaf", "update", function(_, chosen) chosen.wins = nil end, "finite counts" },
    } do
      raises(function() golua.agent(case[1], { [case[2]] = case[3] }):move(pos) end, case[4])
    end
    local function vandal(own)
      local value = own:evaluate()
      while own:undo() do
        collectgarbage "step"
      end
      return value
    end
    assert.equal(
      golua.agent("alphabeta"):search(pos).value,
      golua.agent("alphabeta", { evaluate = vandal }):search(pos).value
    )
    local endless = golua.agent("alphabeta", { evaluate = function() repeat until core.interrupted() end })
    local result = golua.match(endless, "random", { game = pos, games = 1, opening = 0, instruction_limit = 10000 })
    support.says(result.forfeit_notes[1], "endless loop")
  end)
end)

describe("a saved search", function()
  it("comes back with its options, which a spec can change, and can name no code", function()
    local scratch <close> = support.scratch()
    local path = scratch:path "a.agent"
    golua.agent("alphabeta:depth=2,weights=(1,5)"):save(path)
    local options = golua.agent(path .. ":depth=3").options
    assert.same({ 2, 3, "1,5" }, { golua.agent(path).options.depth, options.depth, options.weights })
    local record = { kind = "search", name = "mcts", options = { policy = "gtp:false" } }
    scratch:write(
      "a.agent",
      require("golua.internal.serial").wrap("agent", require("golua.internal.serial").encode(record, ""))
    )
    raises(function() golua.agent(path) end, "names code")
  end)
end)

it("alphabeta's table changes no value of an evaluation that depends on the history", function()
  local function evaluate(pos)
    return tonumber(core.checksum(table.concat((pos:history()))):sub(1, 4), 16)
  end
  for _, first in ipairs(golua.game("tictactoe"):moves()) do
    local function value(with_table)
      local agent = golua.agent("alphabeta:depth=4", { evaluate = evaluate, table = with_table })
      return agent:search(after("tictactoe", first)).value
    end
    assert.equal(value(false), value(true))
  end
end)
