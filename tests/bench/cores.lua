-- What two cores gain over one for users' Lua, and what a checkpoint and a Pareto ranking cost:
-- `golua tests/bench/cores.lua [study] [fitness] [checkpoint] [pareto]`, from the root of the source.
local core = require "golua.internal.core"
local golua = require "golua"
local support = require "tests.support"

local ROUNDS = 5

-- A fitness of about 2 ms, in plain Lua.
local PROBLEM = [[
  return golua.ga {
    parallel = %s,
    settings = { population = 100, generations = 10 },
    genome = function(ctx) return golua.reals(100, ctx.rng) end,
    fitness = function(genome)
      local genes, sum = genome:list(), 0
      for round = 1, 200 do
        for i = 1, #genes do sum = sum + math.cos(genes[i] * round) end
      end
      return sum
    end,
  }]]

local function seconds(f, ...)
  local start = core.wall_seconds()
  f(...)
  return core.wall_seconds() - start
end

-- The two commands take turns.
local function compare(name, one, two)
  local scratch <close>, ratios = support.scratch(), {}
  scratch:write("serial.lua", PROBLEM:format(false))
  scratch:write("parallel.lua", PROBLEM:format(true))
  for round = 1, ROUNDS do
    local slow = seconds(scratch.ok, scratch, one .. " --out a" .. round)
    ratios[round] = slow / seconds(scratch.ok, scratch, two .. " --out b" .. round)
  end
  table.sort(ratios)
  print(("%s: %.2f times as fast (%.2f to %.2f)"):format(name, ratios[(ROUNDS + 1) // 2], ratios[1], ratios[ROUNDS]))
end

local parts = {}

function parts.study()
  local study = "$G study $JOB --seeds 4 --generations 15 --pretrain 0 --monitor-every 0 --threads 1"
  compare("A study", study .. " --side-by-side 1", study)
end

function parts.fitness()
  compare("A fitness function", "$G serial.lua --seed 1", "$G parallel.lua --seed 1 --threads 2")
end

-- A run that does nothing, and saves once.
function parts.checkpoint()
  for _, kind in ipairs { "bits", "reals" } do
    local scratch <close>, genomes = support.scratch(), {}
    for i = 1, 100 do
      genomes[i] = golua[kind](10000, golua.rng(i))
    end
    local idle = golua.experiment { start = function() return genomes end, step = function() end }
    local least = math.huge
    for round = 1, ROUNDS do
      least = math.min(least, seconds(golua.run, idle, { generations = 1, out = scratch:path("run" .. round) }))
    end
    print(("A million %s: %.0f ms, %.2f MB"):format(kind, 1000 * least, #scratch:read "run1/checkpoint" / 1e6))
  end
end

function parts.pareto()
  local rng, results = golua.rng(1), {}
  for i = 1, 1000 do
    results[i] = {}
    for j = 1, 1000 do
      results[i][j] = i + rng:int(-100, 100) > j and 1 or -1
    end
  end
  print(("Pareto layers of 1000 by 1000: %.2f s"):format(seconds(golua.fitness.pareto, results)))
end

for _, name in ipairs(arg[1] and arg or { "study", "fitness", "checkpoint", "pareto" }) do
  parts[name]()
end
