-- The learners that optimise a genome for any fitness function. Each turns a problem into an experiment.
local cma = require "golua.learners.cma"
local es = require "golua.learners.es"
local ga = require "golua.learners.ga"
local problems = require "golua.learners.problem"

local learners = {}

---@param problem golua.Problem
---@return golua.Experiment
function learners.cma(problem)
  return problems.experiment(cma, problem)
end

---@param problem golua.Problem
---@return golua.Experiment
function learners.es(problem)
  return problems.experiment(es, problem)
end

---@param problem golua.Problem
---@return golua.Experiment
function learners.ga(problem)
  return problems.experiment(ga, problem)
end

return learners
