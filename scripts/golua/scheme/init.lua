-- Schemes that evolve a genome for any fitness function. Each turns a problem into an experiment.
local es = require "golua.scheme.es"
local frame = require "golua.scheme.frame"
local ga = require "golua.scheme.ga"

local scheme = {}

---@param problem golua.Problem
---@return golua.Experiment
function scheme.es(problem)
  return frame.experiment(es, problem)
end

---@param problem golua.Problem
---@return golua.Experiment
function scheme.ga(problem)
  return frame.experiment(ga, problem)
end

return scheme
