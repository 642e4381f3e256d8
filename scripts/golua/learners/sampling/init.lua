-- Opponent sampling: who plays whom in a generation (Zela 2013, 3.10). A sampling scheme returns one of
--
--   nothing                           every black blueprint plays every white one
--   { { 3, 7 }, ... }                 black 3 plays white 7, and the game counts for both
--   { black = { 7, champion }, ... }  every black blueprint is evaluated by its games against this panel,
--                                     of white blueprints and other agents; and likewise for White
--
-- Apart from `all`, the shipped schemes play about `sample` x `blueprints` games in a generation.

---@alias golua.Opponents (integer|golua.Agent)[]
---@alias golua.Sampling fun(ctx: golua.Context): integer[][]|table<golua.Colour, golua.Opponents>|nil

---@type table<string, golua.Sampling>
return {
  all = function()
    return nil
  end,
  random = require "golua.learners.sampling.random",
  bipartite = require "golua.learners.sampling.bipartite",
  tournament = require "golua.learners.sampling.tournament",
  shared = require "golua.learners.sampling.shared",
  hall_of_fame = require "golua.learners.sampling.hall_of_fame",
}
