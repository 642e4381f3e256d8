-- Co-evolves Kolibrat players by the method of coevo_thesis.lua, which nothing ties to Go.
--
-- A network has an input for each square and for each side's points, and an output for each move. It
-- plays the legal move with the highest output. Any game that declares its inputs can take this
-- one's place:
--
--   golua experiments/coevo_kolibrat.lua --game clobber
--   golua experiments/coevo_kolibrat.lua --game mine.lua
local golua = require "golua"

return golua.coevolve {
  generations = 200,
  game = "kolibrat:goals=2",

  neurons = 2000,
  blueprints = 100,
  fitness = golua.fitness.cfsa_wins, -- chi x CFSA + alpha x the share of games won

  -- The champions are measured against a player that sees two moves ahead, and never train on it.
  pretrain = 0,
  judge = "average",
  monitor_every = 10,
  monitor_games = 200,
}
