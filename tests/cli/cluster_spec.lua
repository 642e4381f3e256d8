local models = require "tests.support.models"
local processes = require "tests.support.processes"
local support = require "tests.support"
local says, SMALL = support.says, support.small_job

local function experiment(name, flags)
  return ("$G %s %s --seed 3 --generations 3 --out "):format(
    support.word(("%s/experiments/%s.lua"):format(support.root, name)),
    flags
  )
end

local function ranks(count, command)
  return ("mpiexec -n %d %s"):format(count, command)
end

-- Plays at random, and notes which process it is in. Away from the script it first runs `action`.
local function wanderer(action)
  return ([[
    local pid = io.open("/proc/self/stat"):read "n"
    io.open("pid-" .. pid, "w"):close()
    return {
      move = function(_, pos, rng)
        if io.open "armed" and not io.open("home-" .. pid) then
          %s
        end
        return rng:choice(pos:moves())
      end,
    }]]):format(action or "")
end

local MARK_HOME = [[io.open("home-" .. io.open("/proc/self/stat"):read "n", "w"):close() ]]

-- Prints the games of a model in each form that the arena takes, and how many processes played them. A batch that
-- cannot be sent to other ranks is played by rank 0 alone, with the same results.
local MODEL_SCRIPT = [[
  local root, name = ...
  package.path = root .. "/?.lua;" .. package.path
  local models = require "tests.support.models"
  local game = models.first_game(name)
  local family = models.family(name, game)
  local sides, agent = family.sides, family.agents[1]
  local function twice(search, options)
    return { golua.agent(search, options), golua.agent(search, options) }
  end
  sides.agents, sides.mcts = family.agents, twice("mcts", { prior = agent, playouts = 6 })
  if require("golua.models").kinds[name].has_value then
    sides.alphabeta = twice("alphabeta", { evaluate = agent, depth = 2 })
  end
  for form, side in pairs(sides) do
    print(form, models.transcript(side, game, 1, "mine.lua"))
    os.execute "ls pid-* | wc -l >&2; rm pid-*"
  end]]

describe("a cluster", function()
  for name, job in pairs {
    blueprints = SMALL .. "--seed 3 --generations 4 --sampling shared --sample 4 --out ",
    ["shared weights"] = experiment("coevo_shared", "--population 10 --size 5 --monitor-every 2 --monitor-games 2"),
    annealing = experiment("anneal_kolibrat", "--population 4 --games 2 --depth 2 --monitor-every 0"),
    alphazero = experiment("alphazero", "--game go:size=5 --model resnet:channels=16 --games 5 --monitor-every 0"),
    advisers = experiment("multiagent_ga", "--population 6 --games 6 --size 5"),
    ["islands of blueprints"] = SMALL .. "--seed 3 --generations 4 --islands 3 --migration 0.2 --out ",
    ["islands of NEAT"] = experiment(
      "coevo_model",
      "--game go:size=5 --model neat --population 12 --islands 2 --add-node 0.5 --migration 0.3 --monitor-every 0"
    ),
    td = experiment("td", "--game othello:size=4 --games 50 --rival-games 6"),
    ["co-evolution of a model"] = experiment(
      "coevo_model",
      "--game othello:size=4 --population 6 --sample 4 --sampling hall_of_fame --td-games 2 --monitor-every 0"
    ),
  } do
    it(support.long_unless(name == "td") .. "gives one process's bytes on 1, 2 and 3 ranks, for " .. name, function()
      local scratch <close> = support.scratch()
      scratch:ok(job .. "alone")
      for count = 1, 3 do
        local result = scratch:ok(ranks(count, job .. count))
        assert.equal(1, select(2, result.out:gsub("Finished generation", "")))
        scratch:assert_same_run("alone", tostring(count))
      end
    end)
  end

  for _, name in ipairs(models.names) do
    local tag = support.long_unless(name == "blueprint")
    it(tag .. "plays the same games on 1 and 2 ranks, with the model " .. name, function()
      local scratch <close> = support.scratch()
      scratch:write("mine.lua", wanderer())
      scratch:write("s.lua", MODEL_SCRIPT)
      local command = ("$G s.lua %s %s"):format(support.word(support.root), name)
      local alone, shared = scratch:ok(ranks(1, command)), scratch:ok(ranks(2, command))
      says(alone.out, "agents", "mcts")
      assert.equal(alone.out, shared.out)
      assert.matches("^[2\n]+$", shared.err)
    end)
  end

  it("#long resumes a run on other ranks", function()
    local scratch <close> = support.scratch()
    scratch:ok(SMALL .. "--seed 1 --generations 6 --out alone")
    says(scratch:ok(ranks(3, SMALL .. "--seed 1 --generations 2 --threads 1 --out moved")).err, "3 ranks of 1 thread")
    scratch:ok("$G $JOB --resume moved --generations 4 && " .. ranks(2, "$G $JOB --resume moved --generations 6"))
    scratch:assert_same_run("alone", "moved")
  end)

  it("#long shares out a match, with a user's agent and game", function()
    local scratch <close> = support.scratch()
    scratch:write("mine.lua", wanderer())
    scratch:write("nim.lua", support.read "tests/support/nim.lua")
    for _, rest in ipairs { "novice --game go:size=5", "mcts:playouts=5 --game nim.lua" } do
      local match = ("$G match mine.lua %s --games 30 --no-isolate --json | sed 's/.cpu_seconds[^]]*//'"):format(rest)
      local alone = scratch:ok(match .. " && rm pid-*").out
      says(alone, '"games"')
      assert.equal(alone, scratch:ok(ranks(3, match)).out)
      assert.equal(3, processes.count(scratch))
    end
  end)

  it("#long shares out a study", function()
    local scratch <close> = support.scratch()
    local study = SMALL:gsub("%$G", "$G study") .. "--generations 2 --seeds 2 --vary fitness=cfs,cfsa --out "
    scratch:ok(study .. "alone && " .. ranks(2, study .. "shared"))
    assert.equal(scratch:read "alone/values.csv", scratch:read "shared/values.csv")
  end)

  it("gives a slow rank less than its equal share", function()
    local scratch <close> = support.scratch()
    -- The other rank cannot finish its first game until rank 0 has played all that it may.
    scratch:write("mine.lua", [[
      local pid = io.open("/proc/self/stat"):read "n"
      local function played() return #io.open("played"):read "a" end
      return {
        move = function(_, pos)
          if io.open("home-" .. pid) then
            io.open("played", "a"):write("x"):close()
          else
            repeat until played() >= 48
          end
          return pos:moves()[1]
        end,
      }]])
    scratch:write("s.lua", MARK_HOME .. [[
      io.open("played", "w"):close()
      local starts = {}
      for i = 1, 64 do starts[i] = { 1, 1 } end
      print(#golua.arena { black = "mine.lua", white = "random", game = "tictactoe:max_moves=1", pairs = starts,
        threads = 1, instruction_limit = 1 << 50 })]])
    assert.equal("64\n", scratch:ok(ranks(2, "$G s.lua")).out)
    assert.equal(48, #scratch:read "played")
  end)

  it("refuses tasks that srun has started without MPI", function()
    local scratch <close> = support.scratch()
    local result = scratch:shell "SLURM_STEP_NUM_TASKS=4 $G -e 'print(1)'"
    assert.same({ 1, "" }, { result.status, result.out })
    says(result.err, "4 tasks without MPI", "--mpi=pmi2")
    assert.equal("1\n", scratch:ok("SLURM_STEP_NUM_TASKS=1 $G -e 'print(1)'").out)
  end)

  it("notices that Open MPI has bound a rank to one core", function()
    local scratch <close> = support.scratch()
    local launch = "OMPI_COMM_WORLD_SIZE=1 $G -e 'print(1)'"
    local cores = require("golua.internal.core").cores()
    local first_core = "$(awk '/Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)"
    assert.equal("", scratch:ok(launch).err)
    local bound = scratch:ok("taskset -c " .. first_core .. " env " .. launch).err
    assert.equal(cores > 1, bound:find("--bind-to none", 1, true) ~= nil)
  end)

  it("#long keeps at home an agent that is a function", function()
    local scratch <close> = support.scratch()
    scratch:write("s.lua", [[
      local calls = 0
      local result = golua.match(function() calls = calls + 1 return "pass" end, "random", { games = 6 })
      print(calls, result.losses)]])
    assert.equal(scratch:ok("$G s.lua").out, scratch:ok(ranks(2, "$G s.lua")).out)
  end)

  for fault, case in pairs {
    ["an error"] = { "error 'oops'", "rank 1: ", "mine.lua:6: oops" },
    ["a kill"] = { "os.execute('kill -9 ' .. pid)" },
  } do
    it("#long ends on " .. fault .. " in another rank, and loses nothing", function()
      local scratch <close> = support.scratch()
      scratch:write("mine.lua", wanderer(case[1]))
      scratch:write("rate.lua", support.saboteur(MARK_HOME .. "io.open('armed', 'w'):close()"))
      local job = SMALL .. "--seed 1 --generations 8 --judge mine.lua --mutation rate.lua --out "
      local result = scratch:shell(ranks(2, job .. "hit"))
      assert.is_true(result.status ~= 0 and result.status ~= 124 and scratch:has "armed")
      says(result.err, table.unpack(case, 2))
      processes.assert_ended(scratch, 2)
      scratch:ok("rm armed && " .. ranks(3, "$G $JOB --resume hit") .. " && " .. job .. "calm")
      scratch:assert_same_run("calm", "hit")
    end)
  end

  for fault, action in pairs {
    ["an error"] = "error 'oops'",
    ["a kill"] = "os.execute 'kill -9 $PPID'",
    ["os.exit"] = "os.exit(3)",
  } do
    it("#long ends on " .. fault .. " in rank 0", function()
      local scratch <close> = support.scratch()
      scratch:write("mine.lua", wanderer())
      scratch:write("s.lua", 'golua.match("mine.lua", "random", { games = 4 }) io.open("played", "w") ' .. action)
      local status = scratch:shell(ranks(2, "$G s.lua")).status
      assert.is_true(status ~= 0 and status ~= 124 and scratch:has "played")
      processes.assert_ended(scratch, 2)
    end)
  end

  it("#long gives engines none of the launcher's variables", function()
    local scratch <close> = support.scratch()
    local engine = support.word(support.root .. "/tests/support/engine.lua")
    scratch:write("engine.sh", ("env >env-$$; exec $G %s"):format(engine))
    says(scratch:ok(ranks(2, "$G match 'gtp:sh engine.sh' random --games 4 --threads 1")).out, "forfeits     0 by")
    assert.equal("2\n", scratch:ok("grep -l ^JOB= env-* | wc -l").out)
    assert.equal("", scratch:shell("grep -E '^(PMI|HYDRA|MPI|OMPI)' env-*").out)
  end)

  it("#long is refused by a golua without MPI until it is made again, and its library has none", function()
    local scratch <close> = support.scratch()
    scratch:ok(support.copy_source("source") .. " && make -C source MPICC= golua")
    local result = scratch:shell(ranks(2, "source/golua -e 'print(1)'"))
    assert.same({ 1, "" }, { result.status, result.out })
    says(result.err, "built without MPI")
    scratch:ok "unset MAKEFLAGS; make -C source golua"
    assert.equal("1\n", scratch:ok(ranks(2, "source/golua -e 'print(1)'")).out)
    assert.equal(1, scratch:shell(("grep MPI_Init %s/libgolua.*"):format(support.word(support.build))).status)
  end)
end)
