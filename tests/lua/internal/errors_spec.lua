local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local golua = require "golua"
local support = require "tests.support"
local says = support.says

local KINDS = { "failure", "misuse", "illegal_move", "memory", "interrupted", "game", "limit", "needs_host" }

local function kind_of(f, ...)
  local ok, message, kind = errors.catch(f, ...)
  assert(not ok, "expected an error")
  return kind, message
end

-- Nim, with more code.
local function agent_that(scratch, action)
  local code = "return { move = function(_, pos, rng) %s return rng:choice(pos:moves()) end }"
  return scratch:write("agent.lua", code:format(action))
end

local function batch(agent, game, threads)
  local pairs = support.times(3)
  return { black = agent, white = "random", game = game, pairs = pairs, threads = threads or 2, forfeits = true }
end

describe("an error's kind", function()
  it("comes with the message from catch and guard", function()
    for _, kind in ipairs(KINDS) do
      assert.same({ false, "why", kind }, { errors.catch(errors.raise, kind, "why") })
      if kind ~= "misuse" then
        assert.equal(kind, select(3, core.guard(1000, errors.raise, kind, "why")))
      end
    end
    assert.same({ true, 1, nil, 3 }, { errors.catch(table.unpack, { 1, nil, 3 }, 1, 3) })
    assert.equal("failure", kind_of(error, "plain"))
    assert.equal("failure", kind_of(error, {}))
    assert.equal("misuse", kind_of(golua.game, "no_such_game"))
    assert.equal("interrupted", kind_of(errors.interrupt))
    assert.equal("limit", select(3, core.guard(1000, load "while true do end")))
  end)

  it("is failure when it is a user's code that misuses golua", function()
    assert.equal("failure", select(3, core.guard(100000, golua.game, "no_such_game")))
    for _, kind in ipairs(KINDS) do
      assert.equal(kind == "misuse" and "failure" or kind, kind_of(errors.explain, kind, "in %s", "there"))
    end
  end)

  it("decides what try lets through", function()
    for _, kind in ipairs(KINDS) do
      local caught = errors.catch(errors.try, errors.raise, kind, "why")
      assert.equal(kind ~= "memory" and kind ~= "interrupted", caught)
    end
  end)

  it("survives coroutines, a pcall that raises it again, and a close handler's own errors", function()
    local function fail()
      errors.raise("game", "why")
    end
    assert.equal("game", kind_of(coroutine.wrap(fail)))
    assert.equal("game", kind_of(function()
      error("while thinking: " .. select(2, xpcall(fail, debug.traceback)))
    end))
    assert.equal("game", kind_of(function()
      local handler = {
        __close = function()
          errors.catch(errors.misuse, "another")
          core.guard(1000, errors.interrupt)
        end,
      }
      local _ <close> = setmetatable({}, handler)
      fail()
    end))
    local thread = coroutine.wrap(function()
      return kind_of(function()
        coroutine.yield()
        fail()
      end)
    end)
    thread()
    assert.equal("game", thread())
  end)

  it("does not pass from an error that was caught to the next", function()
    for _, kind in ipairs(KINDS) do
      for _, catch in ipairs { pcall, errors.catch } do
        local function fail_twice()
          catch(errors.raise, kind, "the first")
          errors.catch(type, 1)
          error "the second"
        end
        assert.equal("failure", kind_of(fail_twice))
        assert.equal("failure", select(3, core.guard(100000, fail_twice)))
      end
    end
  end)

  it("tells a game's failure from that of an agent which has caught one", function()
    local scratch <close> = support.scratch()
    local game = scratch:altered_game('function game.evaluate() error "no evaluation" end')
    local kind, message = kind_of(golua.arena, batch(agent_that(scratch, "pos:evaluate()"), game))
    assert.equal("game", kind)
    says(message, "the game failed", "no evaluation")
    local games = golua.arena(batch(agent_that(scratch, 'pcall(pos.evaluate, pos) error "its own"'), game))
    says(games:get(1).forfeit, "its own")
  end)
end)

for _, text in ipairs { "not enough memory", "interrupted", "the game failed: x", "x is only in the host's state" } do
  for level = 0, 1 do
    local raise = ("error(%q, %d)"):format(text, level)

    describe(raise, function()
      it("in an agent or a hook only forfeits, and nothing is played again", function()
        local scratch <close> = support.scratch()
        local note = ("local log <close> = io.open(%q, 'a') log:write 'x' "):format(scratch:path "calls")
        local hook = scratch:write("hook.lua", ("return function() %s end"):format(note .. raise))
        local agents = {
          agent_that(scratch, note .. raise),
          load(note .. raise),
          golua.agent("alphabeta", { evaluate = hook }),
          golua.agent("mcts", { policy = hook }),
          golua.agent("mcts", { prior = load(note .. raise) }),
        }
        for _, agent in ipairs(agents) do
          scratch:write("calls", "")
          local games = golua.arena(batch(agent, "tictactoe"))
          assert.same({ 3, 3, "xxx" }, { games:totals().forfeits, games:totals().white, scratch:read "calls" })
          says(games:get(3).forfeit, text)
          agent = golua.agent(agent)
          assert.equal("failure", kind_of(agent.move, agent, golua.game "tictactoe"))
        end
      end)

      it("as an agent's file loads is that file's failure", function()
        local scratch <close> = support.scratch()
        local kind, message = kind_of(golua.agent, scratch:write("agent.lua", raise))
        assert.equal("failure", kind)
        says(message, text)
      end)

      it("in a game is the game's failure", function()
        local scratch <close> = support.scratch()
        local game = scratch:altered_game(("function game.play() %s end"):format(raise))
        for _, agent in ipairs { "random", "alphabeta", agent_that(scratch, "pos:play 'one'") } do
          local kind, message = kind_of(golua.arena, batch(agent, game))
          assert.equal("game", kind)
          says(message, "the game failed", text)
        end
      end)

      it("in a fitness function is the run's failure", function()
        local scratch <close> = support.scratch()
        local problem = {
          genome = function()
            return golua.reals(1)
          end,
          fitness = load(raise),
        }
        local small = { size = 3, neurons = 30, blueprints = 2, pretrain = 0, fitness = load(raise) }
        for name, experiment in pairs { es = golua.es(problem), zela = golua.coevolve(small) } do
          local kind, message = kind_of(golua.run, experiment, { out = scratch:path(name), generations = 1 })
          assert.equal("failure", kind)
          says(message, "fitness failed in generation 1", text)
        end
      end)
    end)
  end
end

describe("code that needs the host's state", function()
  setup(function()
    rawset(_G, "ONLY_IN_HOST", true)
  end)
  teardown(function()
    rawset(_G, "ONLY_IN_HOST", nil)
  end)

  local function assert_plays_as_usual(agent, game, usual)
    for _, threads in ipairs { 1, 3 } do
      local games = golua.arena(batch(agent, game, threads))
      assert.equal(0, games:totals().forfeits)
      assert.same(usual:get(3).moves, games:get(3).moves)
    end
  end

  it("is played there, if it is an agent's, however the error reaches the arena", function()
    local scratch <close> = support.scratch()
    local usual = golua.arena(batch(agent_that(scratch, ""), "tictactoe"))
    for _, action in ipairs {
      "assert(ONLY_IN_HOST)",
      "assert(coroutine.wrap(function() return ONLY_IN_HOST end)())",
      "assert(coroutine.resume(coroutine.create(function() assert(ONLY_IN_HOST) end)))",
      "assert(xpcall(function() assert(ONLY_IN_HOST) end, debug.traceback))",
    } do
      assert_plays_as_usual(agent_that(scratch, action), "tictactoe", usual)
    end
  end)

  it("is played there, if it is a game's", function()
    local scratch <close> = support.scratch()
    for _, agent in ipairs { "random", "alphabeta:depth=2", agent_that(scratch, "pos:copy():play 'one'") } do
      local usual = golua.arena(batch(agent, scratch:altered_game("")))
      local game = scratch:altered_game("function game.to_play(_, state) assert(ONLY_IN_HOST) return state.turn end")
      assert_plays_as_usual(agent, game, usual)
    end
  end)

  it("is played there, if it is a game's that only a model calls", function()
    local scratch <close> = support.scratch()
    local inputs = "function game.inputs(_, state) %s return { state.heap %% 3 } end"
    local game = scratch:altered_game(inputs:format "")
    local model = golua.model("linear", game):agent(golua.reals { 1 })
    for _, agent in ipairs { model, golua.agent("alphabeta", { evaluate = model, depth = 1 }) } do
      local usual = golua.arena(batch(agent, scratch:altered_game(inputs:format "")))
      assert_plays_as_usual(agent, scratch:altered_game(inputs:format "assert(ONLY_IN_HOST)"), usual)
    end
  end)
end)

describe("the exit status", function()
  local FILES = {
    ["syntax.lua"] = "return {",
    ["three.lua"] = "return 3",
    ["junk.agent"] = "junk",
    ["misuse.lua"] = 'golua.game "nope"',
    ["part.lua"] = 'return function() golua.game "nope" end',
    ["caught.lua"] = [[return golua.experiment {
      start = function() end,
      step = function() pcall(golua.game, "nope") error "another" end,
    }]],
  }
  local SMALL = "$JOB --neurons 100 --blueprints 4 --pretrain 0 --generations 1 --size 3 "

  for status, commands in ipairs {
    {
      "misuse.lua",
      "caught.lua",
      "nope.lua",
      "-e 'x ='",
      [[-e 'golua.game "nope"']],
      [[-e 'error("interrupted", 0)']],
      [[-e 'error("not enough memory", 0)']],
      "match missing.agent random",
      "match junk.agent random",
      "match syntax.lua random",
      "match three.lua random",
      "match misuse.lua random",
      "match random random --game three.lua",
      "match alphabeta:evaluate=three.lua random",
      "match champion random --game tictactoe",
      "sgf missing.sgf",
      "report missing",
      SMALL .. "--fitness part.lua",
      SMALL .. "--mutation part.lua",
    },
    {
      "nope",
      "--nope",
      "-e",
      "match random",
      "match random nope",
      "match random random --games 0",
      "match random random --game go:size=99",
      "match random random --game go:sizes=9",
      "match novice random --game tictactoe",
      "match mcts:prior=champion random --game tictactoe",
      "match champion:temperature=-1 random",
      "match alphabeta:evaluate=novice random",
      "match 'alphabeta:weights=(1,2,3)' random --game tictactoe",
      "solve nope",
      "list nope",
      "$JOB --size 1",
      "$JOB --fitness nope",
      "$JOB --judge nope",
      "$JOB --min-size 50 --max-size 10",
    },
  } do
    it(("is %d for %s"):format(status, status == 1 and "a failure" or "wrong usage"), function()
      local scratch <close> = support.scratch()
      for name, text in pairs(FILES) do
        scratch:write(name, text)
      end
      for _, command in ipairs(commands) do
        local result = scratch:shell("$G " .. command)
        assert.equal(status, result.status, command .. "\n" .. result.err)
        says(result.err, "golua: ")
      end
    end)
  end
end)
