-- Learns a game from self-play alone, with temporal differences: TD(lambda) (Sutton 1988; Tesauro 1995).
--
-- Both sides play the move whose result the model values most. After each game, the value of each position is moved
-- toward the values that followed it, and toward the result.
--
--   golua experiments/td.lua --game othello --minutes 1      every setting is also a flag; --help lists them
--   golua experiments/td.lua --game connect4 --model mlp:hidden=64
--   golua match runs/NAME/best.agent mcts
--   golua play alphabeta:evaluate=runs/NAME/best.agent
--
-- To try an idea, copy this page and change one line:
--
--   model = "ntuple:tuples=4+2x2",                        -- by default it suits the game, as do games and opening
--   lambda = golua.ramp(0.9, 0.3, 50),                    -- a schedule, for any number
--   monitor = function(ctx) return { mine = ... } end,    -- more columns, from ctx.champions.best
local golua = require "golua"

return golua.td {
  generations = 100,
  game = "othello",

  -- Exploration: the chance that a move is random.
  epsilon = 0.1,

  -- A position's target is the next value at lambda 0, and the game's result at 1.
  lambda = 0.5,

  -- A step removes this share of a position's error. The rate falls, and is half as large after `halving` generations.
  rate = 0.2,
  halving = 20,

  -- The champion is the mean of the weights over the last fifth of the run.
  averaging = 0.2,

  -- The rival is only watched: it teaches nothing, and picks no champion.
  monitor_every = 10,
}
