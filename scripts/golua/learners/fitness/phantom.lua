-- The phantom parasite (Rosin 1997; Zela 2013, 3.10.5) is an imaginary extra opponent. It beats every player
-- who won all their games, and loses to every player who lost one. Under fitness sharing this keeps a niche
-- for beatable players, from whom the other side can still learn.
local matrix = require "golua.learners.fitness.matrix"
local sharing = require "golua.learners.fitness.sharing"
local sparse = require "golua.internal.sparse"

---@type golua.Fitness
return function(results, ctx)
  matrix.check(results)
  local with_phantom = {}
  for i, row in ipairs(results) do
    local worst = 1
    for _, j in ipairs(sparse.columns(row)) do
      worst = math.min(worst, row[j] or 1)
    end
    with_phantom[i] = sparse.join { row, { -worst } }
  end
  return sharing.cfs(with_phantom, ctx)
end
