-- The thesis's first co-evolution (Zela 2013, 6.4.3.1): competitive fitness sharing alone, without
-- the score, carry-over or wide immigrants that coevo_thesis.lua adds. To set CFSA beside it:
--
--   golua study experiments/coevo_cfs.lua --vary fitness=cfs,cfsa --seeds 5 --out runs/sharing
local golua = require "golua"

return golua.coevolve {
  generations = 1000,
  fitness = golua.fitness.cfs,
  carry_over = false,
  immigration = 2,
  immigrant_spread = 0.1,
}
