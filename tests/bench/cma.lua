-- The evaluations and processor time that golua.cma needs to bring standard functions below 1e-10, from sigma 0.5:
-- `golua tests/bench/cma.lua [SEEDS]`. Each row is of the median run over the seeds, by default 21. Its time includes
-- the fitness function, the run's files and its report.
local golua = require "golua"

local SEEDS, TARGET, MOST_EVALUATIONS = tonumber(arg[1] or 21), 1e-10, 100000

local function sphere(x)
  local sum = 0
  for i = 1, #x do
    sum = sum + x[i] * x[i]
  end
  return sum
end

-- Its condition number is 1e6.
local function ellipsoid(x)
  local sum, weight, ratio = 0, 1, golua.exp(golua.log(1e6) / (#x - 1))
  for i = 1, #x do
    sum, weight = sum + weight * x[i] * x[i], weight * ratio
  end
  return sum
end

local function rosenbrock(x)
  local sum = 0
  for i = 1, #x - 1 do
    local valley, along = x[i] * x[i] - x[i + 1], 1 - x[i]
    sum = sum + 100 * valley * valley + along * along
  end
  return sum
end

-- Each function's name, and the value at which every gene starts.
local FUNCTIONS = { { "sphere", sphere, 1 }, { "ellipsoid", ellipsoid, 1 }, { "rosenbrock", rosenbrock, 0 } }
local VARIANTS = { { "plain", active = false }, { "active" }, { "diagonal", covariance = "diagonal" } }

-- Runs for so many generations, or else until the target is reached. Returns the generations, evaluations and seconds.
local function run(variant, f, start, seed, generations)
  local reached, evaluations, folder = nil, 0, os.tmpname()
  local experiment = golua.cma {
    settings = { active = variant.active, covariance = variant.covariance },
    genome = function()
      return golua.reals(start)
    end,
    fitness = function(genome, ctx)
      if not generations and ((reached and reached < ctx.generation) or evaluations == MOST_EVALUATIONS) then
        error "done"
      end
      local value = f(genome:list())
      evaluations = evaluations + 1
      if value <= TARGET then
        reached = ctx.generation
      end
      return -value
    end,
  }
  os.remove(folder)
  local began = os.clock()
  local settings = { seed = seed, generations = generations or MOST_EVALUATIONS, out = folder }
  local ok, problem = pcall(golua.run, experiment, settings)
  local seconds = os.clock() - began
  os.execute("rm -r " .. folder)
  assert(ok or problem:find "done", problem)
  return reached or math.huge, evaluations, seconds
end

print "variant   function    genes  evaluations  seconds"
for _, variant in ipairs(VARIANTS) do
  for _, case in ipairs(FUNCTIONS) do
    local name, f, gene = table.unpack(case)
    -- A diagonal matrix cannot follow Rosenbrock's curved valley.
    for _, genes in ipairs(variant.covariance and f == rosenbrock and {} or { 10, 20 }) do
      local start, runs = {}, {}
      for i = 1, genes do
        start[i] = gene
      end
      for seed = 1, SEEDS do
        local generations, evaluations = run(variant, f, start, seed)
        runs[seed] = { seed = seed, generations = generations, evaluations = evaluations }
      end
      table.sort(runs, function(a, b)
        return a.evaluations < b.evaluations
      end)
      -- The median run is made again, to its proper end, and timed.
      local median = runs[(SEEDS + 1) // 2]
      local _, _, seconds = run(variant, f, start, median.seed, median.generations)
      print(("%-9s %-11s %5d %12d %8.3f"):format(variant[1], name, genes, median.evaluations, seconds))
    end
  end
end
