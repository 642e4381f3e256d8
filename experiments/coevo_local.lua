-- Zela's (2013) co-evolution with one change: a neuron looks at a point's surroundings, and the same
-- neurons score every point. What a network learns in one place then holds everywhere, so there is no
-- need for pre-training, and `novice` only judges.
--
--   golua experiments/coevo_local.lua --minutes 5
local golua = require "golua"

return golua.coevolve {
  generations = 1000,
  encoding = "local",
  pretrain = 0,

  -- A local network takes longer over a move, so each blueprint meets only some of the other side's.
  sampling = golua.sampling.random,
  sample = 10,
}
