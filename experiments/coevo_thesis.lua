-- Co-evolves Go players as Zela (2013) did, in the thesis's best configuration (table 6.11).
--
-- Black and White each have a population of neurons, and blueprints that assemble neurons into
-- networks. In every generation each black blueprint plays each white one. Beating an opponent that
-- few others beat earns most (CFSA); the fittest then breed, and new neurons immigrate.
--
--   golua experiments/coevo_thesis.lua --help      every setting is also a flag
--
-- Its networks are as weak as the thesis's; coevo_cfsa.lua goes on from here to a player that learns Go.
-- To try an idea, copy this page and change one line:
--
--   fitness = function(results, ctx) ... end,      -- a number for each row of results[i][j]
--   selection = function(population, ctx) ... end, -- breed the ranked population in place
--   mutation = function(generation) return 0.1 / generation end, -- a schedule, for any rate
--
-- or keep the function in a file that returns it, and pass `--fitness mine.lua`.
local golua = require "golua"

return golua.coevolve {
  generations = 1000,

  -- The players.
  size = 9,
  neurons = 2000,
  blueprints = 100,
  dynamic_sizing = true, -- a blueprint has 24 to 100 neurons, and crossover changes how many

  -- Who is fit: chi x CFSA + alpha x the share of the board held.
  fitness = golua.fitness.cfsa_score,
  chi = golua.schedule.cycle, -- 0.1, 0.2 ... 0.9, 0 for Black, and the reverse for White
  alpha = golua.schedule.complement, -- 1 - chi
  carry_over = true, -- the best blueprints keep half of their last fitness

  -- Who breeds.
  selection = golua.selection.sane,
  crossover = 0.3,
  mutation = 0.03,
  immigration = 3, -- beta: from 3% to 8% of the worse neurons are replaced, more on the winning side
  immigrant_spread = 0.4,
  memory = true, -- the opening of the champion's best game is reinforced

  -- Each side first learns against `novice`, until its best network has won ten generations running.
  -- Afterwards `novice` only judges the champions.
  monitor_every = 10,
}
