-- Learns a game from self-play alone, with Gumbel AlphaZero (Danihelka and others 2022).
--
-- In each generation a residual network plays itself, with a small search that improves on its policy.
-- It is then trained to predict the search's moves, the winner, and the board at the end of the game.
--
--   golua experiments/alphazero.lua --minutes 20      every setting is also a flag; --help lists them
--   golua experiments/alphazero.lua --game connect4   or a game of your own: --game mine.lua
--   golua match runs/NAME/best.agent champion
--   golua play puct:model=runs/NAME/best.agent
--
-- The network, search, replay and openings are chosen to suit the game, and a run's run.json shows them.
-- To try an idea, copy this page and add or change one line:
--
--   model = "resnet:blocks=8,channels=32",
--   simulations = golua.ramp(8, 32, 200),                 -- a schedule, for any number
--   targets = function(values, result, ctx) ... end,      -- what the value head learns at each move
--   monitor = function(ctx) return { mine = ... } end,    -- more columns, from ctx.champions.best
local golua = require "golua"

return golua.alphazero {
  generations = 200,
  game = "go",

  -- Self-play: a beginner improves fast, so it plays fewer games between lessons. A run that goes on past 200
  -- generations plays more.
  games = golua.phases { { 200, golua.ramp(10, 100, 200) }, golua.ramp(100, 400, 400) },

  -- The value's target mixes later search values with the result.
  targets = "lambda",
  lambda = 0.9,

  -- Training: the rate falls with the generation, and not with the time that is left, so a run may be stopped or
  -- lengthened at any point.
  rate = golua.phases { { 200, golua.ramp(0.01, 0.002, 200) }, golua.ramp(0.002, 0.0005, 400) },

  -- The opponents are only watched: they teach nothing, and pick no champion.
  monitor_every = 10,
}
