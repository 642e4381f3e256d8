-- Fitness functions. Each takes a matrix of results, and returns a number for each row; higher is better.
--
-- results[i][j] is row i's outcome against column j: 1 won, -1 lost, 0 drawn, false not played.
--
-- A function may also return a matrix of credit: what each game added to its row's fitness. Zela's memory
-- uses that to pick the champion's best game.
local mixed = require "golua.learners.fitness.mixed"
local score = require "golua.learners.fitness.score"
local sharing = require "golua.learners.fitness.sharing"

---@alias golua.Results (integer|false)[][]
---@alias golua.Fitness fun(results: golua.Results, ctx?: golua.Context): number[], number[][]?

---@type table<string, golua.Fitness>
return {
  cfs = sharing.cfs,
  cfsa = sharing.cfsa,
  cfs_wins = mixed.cfs_wins,
  cfsa_wins = mixed.cfsa_wins,
  cfs_score = mixed.cfs_score,
  cfsa_score = mixed.cfsa_score,
  score = score.mean,
  unbeaten_score = score.unbeaten,
  phantom = require "golua.learners.fitness.phantom",
  pareto = require "golua.learners.fitness.pareto",
}
