-- What every model must do. The suite runs over the list of models, so a new one needs no edit here.
local base = require "golua.agents.base"
local errors = require "golua.internal.errors"
local golua = require "golua"
local kinds = require("golua.models").kinds
local models = require "tests.support.models"
local serial = require "golua.internal.serial"
local support = require "tests.support"
local transcript = models.transcript

-- nim.lua has no inputs, and boxes.lua has a grid but none of the extras.
local GAMES = { "tests/support/nim.lua", "tests/support/nim_with_inputs.lua", table.unpack(models.games) }
GAMES[#GAMES + 1] = "tests/support/boxes.lua"

-- The unfinished positions of some random games.
local function positions_in(game, count)
  local rng, positions = golua.rng(1), {}
  while #positions < count do
    local pos = golua.game(game)
    while not pos:over() and #positions < count do
      positions[#positions + 1] = pos:copy()
      assert(pos:play(rng:choice(pos:candidates())))
    end
  end
  return positions
end

local function after(pos, move)
  local copy = pos:copy()
  assert(copy:play(move))
  return copy
end

-- The value of a move for its mover. `value_of` gives an unfinished position's value for its side to play.
local function value_of_move(pos, move, value_of, win)
  local result = after(pos, move)
  if not result:over() then
    return result:to_play() == pos:to_play() and value_of(result) or -value_of(result)
  elseif not result:winner() then
    return 0
  end
  return result:winner() == pos:to_play() and win or -win
end

local WIN = 1e15

local function negamax(pos, depth, leaf)
  if depth == 0 then
    return leaf(pos)
  end
  local best = -math.huge
  for _, move in ipairs(pos:moves()) do
    best = math.max(best, value_of_move(pos, move, function(result)
      return negamax(result, depth - 1, leaf)
    end, WIN))
  end
  return best
end

-- Alpha-beta takes the length of a win off its value, which a plain negamax does not.
local function without_length(value, win)
  if math.abs(value) < WIN / 2 then
    return value
  end
  return value > 0 and win or -win
end

local function alphabeta(agent, depth)
  return golua.agent("alphabeta", { evaluate = agent, depth = depth, memory = 1 })
end

local function assert_refused(game, f, ...)
  local ok, message, error_kind = errors.catch(f, ...)
  assert(not ok, "it was not refused on " .. game)
  assert(error_kind == "misuse" or error_kind == "failure", message)
  local names_game = message:find(golua.game(game):game(), 1, true) or message:find "this game"
  assert(names_game, "no reason in: " .. message)
end

local function check_play(agent, game)
  local pos, rng = golua.game(game), golua.rng(1)
  while not pos:over() do
    local legal, before = {}, pos:hash()
    for _, move in ipairs(pos:moves()) do
      legal[move] = true
    end
    for move, score in pairs(agent:rank(pos)) do
      assert(legal[move] and score == score, ("it gave %s the score %s in\n%s"):format(move, score, pos))
    end
    local move = agent:move(pos, rng)
    assert.equal(before, pos:hash())
    assert(legal[move] and pos:play(move), move)
  end
  assert.same({}, agent:rank(pos))
end

local function check_saving(agent, game)
  local scratch <close> = support.scratch()
  agent:save(scratch:path "first.agent")
  local loaded = golua.agent(scratch:path "first.agent")
  assert.equal(transcript({ agent, agent }, game), transcript({ loaded, loaded }, game))
  loaded:save(scratch:path "second.agent")
  assert(scratch:read "first.agent" == scratch:read "second.agent", "it saved other bytes")
end

-- Parameters are stored as a string of bytes or as a list of numbers.
local function damaged_forms(stored)
  if type(stored) == "string" then
    return { stored:sub(1, -2), stored:sub(1, -9), stored .. ("\0"):rep(8), "", 7, {} }
  end
  local rest = table.move(stored, 2, #stored, 1, {})
  return { rest, { 0, table.unpack(stored) }, { 0 / 0, table.unpack(rest) }, { "x", table.unpack(rest) }, {}, 7 }
end

local function check_damage(agent, game)
  local scratch <close> = support.scratch()
  local function load_and_move(bytes)
    return golua.agent(scratch:write("x.agent", bytes)):move(golua.game(game))
  end
  local whole = base.encode(agent)
  load_and_move(whole)
  local middle = #whole // 2
  support.raises(function()
    load_and_move(whole:sub(1, middle - 1) .. string.char(whole:byte(middle) ~ 1) .. whole:sub(middle + 1))
  end, "is damaged")

  -- These files have sound checksums.
  local record = base.stored_record(agent)
  local field = record.population and "population" or "weights"
  for i, damaged in ipairs(damaged_forms(record[field])) do
    record[field] = damaged
    local ok, message = pcall(load_and_move, serial.wrap("agent", serial.encode(record, "record")))
    assert(not ok, ("damage %d was accepted"):format(i))
    assert(message:find "is damaged" or message:find "weights", message)
  end
end

local function check_resuming(agent, game)
  local scratch <close> = support.scratch()
  local experiment = golua.experiment {
    settings = { seed = 1, generations = 2 },
    start = function()
      return { agent = agent }
    end,
    step = function(state, ctx)
      ctx:crown(state.agent)
      state.games = transcript({ state.agent, state.agent }, game)
    end,
  }
  local straight = golua.run(experiment, { out = scratch:path "straight" })
  golua.run(experiment, { out = scratch:path "split", generations = 1 })
  local resumed = golua.run(experiment, { resume = scratch:path "split", generations = 2 })
  assert.equal(straight.state.games, resumed.state.games)
  assert(base.encode(agent) == base.encode(resumed.state.agent), "the checkpoint changed it")
  scratch:assert_same_run("straight", "split")
end

-- A search of depth 2 must be one step of negamax over searches of depth 1, whose values depend on the model.
local function check_evaluation(family, game)
  local shallow, deep = alphabeta(family.agents[1], 1), alphabeta(family.agents[1], 2)
  local other = alphabeta(family.agents[3], 1)
  local function leaf(pos)
    return without_length(shallow:search(pos).value, WIN)
  end
  local models_differ = false
  for _, pos in ipairs(positions_in(game, 6)) do
    assert.equal(negamax(pos, 1, leaf), without_length(deep:search(pos).value, WIN))
    models_differ = models_differ or shallow:search(pos).value ~= other:search(pos).value
  end
  assert(models_differ, "the search's values do not depend on the model")
  assert.equal(transcript({ shallow, shallow }, game, 1), transcript({ shallow, shallow }, game, 3))
end

local function check_greedy(agent, game)
  local search, rng, extra_turns = alphabeta(agent, 1), golua.rng(1), 0
  for _, pos in ipairs(positions_in(game, 30)) do
    local values, ranking, best = search:rank(pos), {}, -math.huge
    for _, move in ipairs(pos:candidates()) do
      ranking[move] = without_length(values[move], math.huge)
      best = math.max(best, ranking[move])
      local result = after(pos, move)
      if not result:over() and result:to_play() == pos:to_play() then
        extra_turns = extra_turns + 1
      end
    end
    assert.same(ranking, agent:rank(pos))
    assert.is_true(ranking[agent:move(pos, rng)] >= best - 1e-6)
  end
  assert(extra_turns > 0 or not game:find "^kolibrat", "no side moved twice")
end

local function check_in_mcts(family, game)
  for _, step in ipairs { "prior", "policy" } do
    local function games_with(model, threads)
      return transcript(golua.agent("mcts", { [step] = model, playouts = 6, memory = 1 }), game, threads)
    end
    local games = games_with(family.agents[1], 1)
    assert.equal(games, games_with(family.agents[1], 3))
    assert.not_equal(games, games_with(nil, 1), "the model made no difference as the " .. step)
  end
end

for _, name in ipairs(models.names) do
  local kind, families, fitting, others = kinds[name], {}, {}, {}
  for _, game in ipairs(GAMES) do
    local fits, family = errors.try(models.family, name, game)
    families[game] = fits and family
    table.insert(fits and fitting or others, game)
  end

  describe("the model " .. name, function()
    local first = models.first_game(name)
    local agent = families[first].agents[1]

    it("is refused, with a reason, on the games that it does not fit", function()
      for _, game in ipairs(others) do
        assert_refused(game, models.family, name, game)
        assert_refused(game, golua.match, agent, "random", { game = game, games = 2 })
        assert_refused(game, agent.move, agent, golua.game(game))
        assert_refused(game, transcript, golua.agent("mcts", { prior = agent, playouts = 2 }), game)
        for _, side in pairs(families[first].sides) do
          assert_refused(game, transcript, side, game)
        end
      end
    end)

    it("refuses damaged weights", function()
      check_damage(agent, first)
    end)

    it("survives a checkpoint", function()
      check_resuming(agent, first)
    end)

    it("serves as mcts's prior and policy", function()
      check_in_mcts(families[first], first)
    end)

    if not kind.has_value then
      it("is refused as alphabeta's evaluation", function()
        support.raises(function()
          alphabeta(agent, 1)
        end, "gives positions no value")
      end)
    end

    for _, game in ipairs(fitting) do
      local family = families[game]

      describe(support.long_unless(game == first) .. "on " .. game, function()
        it("plays a legal game, and ranks only legal moves", function()
          check_play(family.agents[1], game)
        end)

        it("plays the same once saved and loaded, and saves the same bytes", function()
          check_saving(family.agents[1], game)
        end)

        it("plays the same on 1 and 3 threads, singly or as a family", function()
          local expected = transcript(family.agents, game, 1)
          assert.equal(expected, transcript(family.agents, game, 3))
          for form, side in pairs(family.sides) do
            assert.equal(expected, transcript(side, game, 1), form)
            assert.equal(expected, transcript(side, game, 3), form)
          end
        end)

        it("plays the same when it is rebuilt from what it gives", function()
          local own = family.agents[1]
          local rebuilt = own:genome() and golua.model(name, game):agent(own:genome()) or own:population():agent(1)
          assert.equal(transcript(own, game), transcript(rebuilt, game))
        end)

        if family.agents[1].model.has_value then
          it("evaluates for alphabeta", function()
            check_evaluation(family, game)
          end)
        end

        if not family.agents[1].model.has_scores then
          it("plays the move whose result it values most", function()
            check_greedy(family.agents[1], game)
          end)
        end
      end)
    end
  end)
end

describe("the linear model's value", function()
  it("#long is the weighted sum of pos:inputs(), in its own play and in alphabeta", function()
    for _, game in ipairs { table.unpack(GAMES, 2) } do
      local family = models.family("linear", game)
      local agent, weights = family.agents[1], family.genomes[1]:list()
      local function weighted_sum(pos)
        local sum = 0
        for i, input in ipairs(pos:inputs()) do
          sum = sum + weights[i] * input
        end
        return sum
      end
      local search = alphabeta(agent, 2)
      for _, pos in ipairs(positions_in(game, 30)) do
        assert.equal(negamax(pos, 2, weighted_sum), without_length(search:search(pos).value, WIN))
        for move, value in pairs(agent:rank(pos)) do
          assert.equal(value_of_move(pos, move, weighted_sum, math.huge), value)
        end
      end
    end
  end)

  it("leaves equal moves to be drawn by lot", function()
    local agent, rng, seen = golua.model("linear", "tictactoe"):agent(golua.reals(9)), golua.rng(1), {}
    local pos = golua.game "tictactoe"
    for _ = 1, 100 do
      seen[agent:move(pos, rng)] = true
    end
    for _, move in ipairs(pos:moves()) do
      assert.is_true(seen[move])
    end
  end)
end)
