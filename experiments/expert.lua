-- Trains `expert`: hours of self-play, in which a small network grows into a larger one.
--
--   golua experiments/alphazero.lua --out runs/small
--   golua experiments/expert.lua --from runs/small/best.agent
--
-- alphazero.lua explains the method. This page has only what a long run does differently.
local golua = require "golua"

return golua.alphazero {
  generations = 250,
  game = "go",
  model = "resnet:blocks=8,channels=48",

  games = 200,
  simulations = 24,
  considered = 8,
  doubt = 0.1,
  variety = 0.25,

  -- A strong network changes slowly, so its old games stay useful, and it would learn a few games by heart.
  reuse = 4,
  replay = 600000,
  replay_share = golua.phases { { 60, golua.ramp(1, 0.3, 60) }, golua.ramp(0.3, 0.12, 100) },

  -- A high rate keeps a strong network from settling, so the rate falls nearly to 0. It starts low, while the replay
  -- is small.
  batch = 256,
  rate = golua.phases {
    { 10, golua.ramp(0.001, 0.005, 10) },
    { 20, golua.ramp(0.005, 0.0002, 270) }, -- only the start of this ramp
    golua.ramp(0.0046, 0.0002, 220),
  },
  adam_ratio = 0.2,
  averaging = 0.998,

  contest = 0,
  monitor_every = 0,
}
