-- Sampling schemes: who plays whom in a generation (Zela 2013, 3.10). A scheme returns one of
--
--   nothing                           every black blueprint plays every white one
--   { { 3, 7 }, ... }                 black 3 plays white 7, and the game counts for both
--   { black = { 7, champion }, ... }  every black blueprint is judged by its games against this panel,
--                                     of white blueprints and other agents; and likewise for White
--
-- Those here play about `sample` games for each blueprint of one side.

---@alias golua.Panel (integer|golua.Agent)[]
---@alias golua.Sampling fun(ctx: golua.Context): integer[][]|table<golua.Colour, golua.Panel>|nil

---@type table<string, golua.Sampling>
return {
  all = function()
    return nil
  end,
  random = require "golua.sampling.random",
  bipartite = require "golua.sampling.bipartite",
  tournament = require "golua.sampling.tournament",
  shared = require "golua.sampling.shared",
  hall_of_fame = require "golua.sampling.hall_of_fame",
}
