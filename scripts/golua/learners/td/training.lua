-- Games of TD self-play. core/learn/td.h describes the method.
local dispatch = require("golua.play.arena.dispatch").run
local options = require "golua.internal.options"

local training = {}

---@class golua.TdLessons
---@field starts golua.Position[] which the games take in turn
---@field games integer
---@field opening integer
---@field epsilon number
---@field lambda number
---@field rate number
---@field rng golua.Rng
---@field threads integer
---@field batch? integer

---Why TD cannot train a model, if it cannot.
---@param design golua.Design
---@param name string its spec
---@return string?
function training.problem_with(design, name)
  if not (design.kind.has_gradient and design.kind.has_value) then
    return ("%s has no value with a gradient for TD to train; linear, ntuple, mlp and resnet have"):format(name)
  end
end

---@param design golua.Design
---@param weights golua.Genome
---@param lessons golua.TdLessons
---@return golua.TdResult
function training.train(design, weights, lessons)
  local job = { job = "td", model = design.kind.name, shape = design.shape, weights = weights }
  -- The weights are copied for each batch, so a large table needs more games in one.
  job.batch = lessons.batch or design.kind.has_logits and 8 or math.max(32, math.min(design.genes // 1000, 1000))
  return dispatch(options.merge(lessons, job))
end

---@param design golua.Design
---@param members golua.Genome[] each plays all of the lessons' games
---@param lessons golua.TdLessons
---@return golua.TdResult
function training.train_each(design, members, lessons)
  local job = { job = "td_each", model = design.kind.name, shape = design.shape, batch = 1, members = members }
  return dispatch(options.merge(lessons, job))
end

return training
