-- Co-evolves a Go player from random weights by the method of Zela (2013), taken on as its last chapter proposes.
--
-- Black and White each have a population of neurons, and blueprints that assemble neurons into networks. Beating an
-- opponent that few others beat earns most (CFSA); the fittest then breed, and new neurons immigrate. The best
-- blueprints of both sides and of many generations vote as one player, best.agent.
--
--   golua experiments/coevo_cfsa.lua --help      every setting is also a flag
--   golua play runs/NAME/best.agent
--
-- doc/methods.md lists where this departs from the thesis, whose own configuration is coevo_thesis.lua.
-- To try an idea, copy this page and change one line:
--
--   inputs = "mine.lua",                           -- what a neuron sees of each move, in any game
--   fitness = function(results, ctx) ... end,      -- a number for each row of results[i][j]
--   selection = function(population, ctx) ... end, -- breed the ranked population in place
--   noise = function(generation) return 1 / (20 + generation) end, -- a schedule, for any rate
--
-- or keep the function in a file that returns it, and pass `--fitness mine.lua`.
local golua = require "golua"

return golua.coevolve {
  generations = 400,

  -- The games: each blueprint plays one, after up to six random moves.
  size = 9,
  komi = 7.5,
  ko = "positional",
  opening = 6,
  sampling = golua.sampling.random,
  sample = 1,

  -- The players. The same neurons score every move, from its features and the 20 nearest points.
  inputs = "features",
  activation = "linear",
  neurons = 4000,
  links = 70,
  spread = 0.4,
  blueprints = 1000,
  dynamic_sizing = true, -- a blueprint has 24 to 100 neurons, and crossover changes how many

  -- Who is fit: chi x CFSA + (1 - chi) x the share of the board held.
  fitness = golua.fitness.cfsa_score,
  chi = 0.25,
  carry_over = true, -- the best blueprints keep half of their last fitness

  -- Who breeds.
  selection = golua.selection.sane,
  crossover = 1,
  noise = 0.05, -- in each weight of a child
  mutation = 0.03,
  immigration = 0.2, -- beta: about 0.3% of the worse neurons are replaced, more on the winning side
  exchange = 0.2, -- of the neurons change sides
  memory = true, -- the opening of the champion's game is reinforced, if it won

  -- The blueprint of blueprints: the better half of each side, over about the last tenth of the run.
  averaging = 0.1,

  -- `novice` only judges: it teaches nothing, and picks no champion.
  pretrain = 0,
  monitors = "judge,progress,opening,diversity",
  monitor_every = 10,
}
