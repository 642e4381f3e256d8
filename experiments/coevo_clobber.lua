-- Co-evolves Clobber players by the method of coevo_cfsa.lua, which nothing ties to Go.
--
-- A network has an input for each square, and an output for each move of each square. It plays the
-- legal move with the highest output. Any game that declares its inputs can take Clobber's place:
--
--   golua experiments/coevo_clobber.lua --game kolibrat
--   golua experiments/coevo_clobber.lua --game mine.lua
local golua = require "golua"

return golua.coevolve {
  generations = 300,
  game = "clobber:rows=4,cols=5",

  neurons = 2000,
  blueprints = 100,

  -- A game of Clobber is only won or lost, so sharing is mixed with the share of games won.
  fitness = golua.fitness.cfsa_wins,

  -- The champions are measured against a player that sees two moves ahead, and never train on it.
  pretrain = 0,
  judge = "average",
  monitor_every = 10,
  monitor_games = 200,
}
