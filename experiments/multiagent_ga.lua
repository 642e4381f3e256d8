-- Blackman's (2003) player: simple advisers, whose opinions a genetic algorithm learns to combine so
-- as to predict recorded moves.
--
--   golua experiments/multiagent_ga.lua --records games/                       the thesis's method
--   golua experiments/multiagent_ga.lua --records games/ --advisers extended   more advisers, real weights
--   golua experiments/multiagent_ga.lua --records games/ --advisers thesis+mine.lua
--   golua play runs/NAME/best.agent
--
-- Without --records it learns from games of golua's own. The thesis's whole comparison is one study:
--
--   golua study experiments/multiagent_ga.lua --records games/ --out blackman --vary population=10,100 \
--     --vary advisers=thesis,random,opener,tiger,follower,extender,capturer,randoms
--
-- The defaults are the thesis's, and --help lists them: three hidden nodes, weights of four bits, roulette
-- selection after linear scaling, one-point crossover at 0.4 and mutation at 0.0333. With real weights
-- they are others, unless you set them here.
local golua = require "golua"

return golua.multiagent {
  generations = 100,

  -- The opener, the tiger's mouth, the capturer, the follower and the extender.
  advisers = "thesis",

  -- The games: those of other sizes are left out, and a fifth are kept back for testing.
  size = 9,
  test_share = 0.2,
}
