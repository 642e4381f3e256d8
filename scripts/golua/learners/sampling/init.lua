-- Opponent sampling: who plays whom in a generation (Zela 2013, 3.10). A scheme knows only that each side has
-- `ctx.members` members, so it serves any population. It returns one of
--
--   nothing                           every black member plays every white one
--   { { 3, 7 }, ... }                 black 3 plays white 7, and the game counts for both. Pairs that have the same
--                                     third number begin from the same opening. An agent may stand for a member.
--   { black = { 7, champion }, ... }  every black member is evaluated by its games against this panel, of white
--                                     members and other agents; and likewise for White
--
-- Those that read the setting `sample` play about that many games for each member.

---@alias golua.Opponents (integer|golua.Agent)[]
---@alias golua.Sampling fun(ctx: golua.Context): integer[][]|table<golua.Colour, golua.Opponents>|nil

---@type table<string, golua.Sampling>
return {
  all = function()
    return nil
  end,
  random = require "golua.learners.sampling.random",
  bipartite = require "golua.learners.sampling.bipartite",
  mirrored = require "golua.learners.sampling.mirrored",
  tournament = require "golua.learners.sampling.tournament",
  shared = require "golua.learners.sampling.shared",
  nash = require "golua.learners.sampling.nash",
  hall_of_fame = require "golua.learners.sampling.hall_of_fame",
}
