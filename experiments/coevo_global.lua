-- Global fitness (Zela 2013, 6.5): the best configuration for 2100 generations, with its champions
-- judged by `novice` and by GNU Go, which must be installed. To look for a scheme that forgets less:
--
--   golua study experiments/coevo_global.lua --vary sampling=all,hall_of_fame --seeds 5 --out runs/long
local golua = require "golua"

return golua.coevolve {
  generations = 2100,
  monitors = "judge,gnugo,progress",
  monitor_every = 50,
  gnugo_level = 10,
  gnugo_games = 2,
}
