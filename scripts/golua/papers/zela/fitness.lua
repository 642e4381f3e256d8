-- The thesis's fitness functions, by name. Sharing and the mixtures, which are its own, are in method.lua.
local context = require "golua.run.context"
local results = require "golua.learners.results"
local sparse = require "golua.internal.sparse"
local zela = require "golua.papers.zela.method"

---@type table<string, golua.Fitness>
local fitness = {
  cfs = zela.cfs,
  cfsa = zela.cfsa,
  cfs_wins = zela.mixed(zela.cfs, false),
  cfsa_wins = zela.mixed(zela.cfsa, false),
  cfs_score = zela.mixed(zela.cfs, true),
  cfsa_score = zela.mixed(zela.cfsa, true),
  pareto = require "golua.papers.zela.pareto",
}

---The mean points of each row's games.
function fitness.score(_, ctx)
  context.expect(ctx, "the fitness score", "", "scores")
  return (results.means(assert(ctx).scores))
end

---The mean points, counting a lost game as 0. It is the fitness against a fixed opponent in 5.13.1.
function fitness.unbeaten_score(matrix, ctx)
  context.expect(ctx, "the fitness unbeaten_score", "", "scores")
  return (results.means(matrix, function(result, i, j)
    return result == -1 and 0 or assert(ctx).scores[i][j] --[[@as number]]
  end))
end

---The phantom parasite (Rosin 1997; 3.10.5) is an imaginary extra opponent. It beats every player who won all their
---games, and loses to every player who lost one. Under sharing this keeps a niche for beatable players, from whom the
---other side can still learn.
function fitness.phantom(matrix, ctx)
  results.tally(matrix)
  local with_phantom = {}
  for i, row in ipairs(matrix) do
    local worst = 1
    for _, j in ipairs(results.columns(row)) do
      worst = math.min(worst, row[j] or 1)
    end
    with_phantom[i] = sparse.join { row, { -worst } }
  end
  return zela.cfs(with_phantom, ctx)
end

return fitness
