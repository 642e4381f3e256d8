-- The variants of Zela (2013, 6.4.4 and 6.4.5), which ask what keeps neurons diverse and champions
-- general. Here sharing is mixed evenly with the share of games won. The thesis's other arms:
--
--   golua study experiments/coevo_wins.lua --seeds 5 --out runs/diversity --metric diversity \
--     --vary fitness=cfsa_wins,cfsa_score --vary immigration=2,3 --vary immigrant_spread=0.1,0.2,0.4
local golua = require "golua"

return golua.coevolve {
  generations = 1000,
  fitness = golua.fitness.cfsa_wins,
  chi = 0.5, -- or golua.schedule.cycle
  immigration = 3,
  immigrant_spread = 0.2,

  monitors = "judge,generalization,diversity",
  diversity_sample = 0, -- of all the neurons
  monitor_every = 50,
}
