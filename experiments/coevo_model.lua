-- Evolves any model on any game. Its members play each other, or a fixed opponent, and nothing else teaches them.
--
--   golua experiments/coevo_model.lua --game othello --minutes 2      every setting is also a flag; --help lists them
--   golua experiments/coevo_model.lua --game connect4 --model mlp --optimizer cma
--   golua experiments/coevo_model.lua --game go --model neat         NEAT, whose networks grow
--   golua experiments/coevo_model.lua --model mine.lua --opponent random
--   golua match runs/NAME/best.agent mcts
--
-- To try an idea, copy this page and change one line:
--
--   fitness = "cfsa", sampling = "shared",                -- Zela's fitness sharing, with shared sampling
--   sampling = "hall_of_fame",                            -- past champions are half of the opponents
--   optimizer = "ga", td_games = 10,                      -- co-evolutionary TD (Szubert and others 2009)
--   fitness = function(results, ctx) ... end,             -- a number for each row of results
local golua = require "golua"

return golua.coevolve_model {
  generations = 500,
  game = "othello",

  -- By default the model, the population and sigma suit the game, and the optimizer is an evolution strategy.
  -- Each member meets a few others at random, with each colour, after some random moves.
  sampling = "random",

  -- Its fitness is its mean result, mixed with its lead in points.
  fitness = "result",
  margin = 0.5,

  -- The rival is only watched: it teaches nothing, and picks no champion.
  monitor_every = 50,
}
