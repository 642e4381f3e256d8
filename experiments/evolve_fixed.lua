-- Evolves Go players against one fixed opponent, as Zela (2013, 6.3) did against Wally.
--
-- Black and White each have a population, and they never meet. In every generation each blueprint
-- plays the opponent once, and its fitness is its score.
--
--   golua experiments/evolve_fixed.lua --no-memory              the thesis's control
--   golua experiments/evolve_fixed.lua --opponent mine.lua --games 4 --colour black
--   golua experiments/coevo_thesis.lua --from runs/NAME         co-evolve what it has learned
local golua = require "golua"

return golua.evolve {
  generations = 1000,
  opponent = "novice:seed=1", -- which breaks its ties the same way in every game

  -- The thesis gives 0 for a lost game (unbeaten_score), which leaves no signal until someone wins.
  fitness = golua.fitness.score,
  crossover = 0.5,
  immigration = 2,
  memory = true,

  judge = "novice", -- which varies its play
  monitor_every = 50,
}
