-- Tunes an evaluation for Kolibrat by annealing, as Lindberg (2007) did.
--
-- A position is worth a weighted sum of eleven features, which `golua list kolibrat` names. Sixty
-- vectors of weights play in pairs, each guiding the same alpha-beta search. The thirty winners stay,
-- and each adds a copy with every weight perturbed, by less as the run cools.
--
--   golua experiments/anneal_kolibrat.lua --help      every setting is also a flag
--   golua match runs/NAME/best.agent alphabeta:weights=equal
--
-- `--game clobber` or `--game mine.lua` tunes any other game's features in the same way.
local golua = require "golua"

return golua.anneal {
  generations = 100,
  game = "kolibrat",

  -- Who plays.
  population = 60,
  range = 1000,
  depth = 4,

  -- Who wins: the thesis has a single game, which luck often decides.
  games = 20,
  opening = 4,

  -- How far a copy's weights move: up to range x perturbation x cooling^(generation - 1).
  perturbation = 0.4,
  cooling = 0.97,
}
