-- Evolves a Go player from random weights, by self-play alone. One small network scores every point
-- with the same weights, and an evolution strategy plays each perturbation against its mirror image.
--
--   golua experiments/coevo_shared.lua --help      every setting is also a flag
--   golua match runs/NAME/best.agent novice
--   golua play mcts:prior=runs/NAME/best.agent
--
-- The shipped `champion` is a longer run of this; doc/results.md has the command.
local golua = require "golua"

return golua.self_play {
  generations = 300,
  size = 9,
  komi = 7.5,

  -- The network: what it is told of each move, and how many of its neurons also see the points round it.
  senses = "all",
  neurons = 16,

  -- The games: 1024 pairs, each on both colours of an opening of up to six random moves.
  population = 2048,
  opening = 6,
  margin = 0.2,

  -- The strategy: how far each weight is perturbed, and how far it then moves.
  sigma = 0.2,
  step = 0.4,
  halving = 150,
  decay = 0.03,
  averaging = 0.2,

  -- The judge is only watched: it gives no fitness, and picks no champion.
  monitor_every = 25,
}
