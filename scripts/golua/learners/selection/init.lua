-- Selection schemes for blueprints. Each is a whole step of breeding: it turns a ranked population, whose
-- fitness is set, into the next generation. Parent selection alone is in pick.lua.
local notices = require "golua.learners.notices"
local pick = require "golua.learners.selection.pick"
local sane = require "golua.learners.selection.sane"
local stochastic = require "golua.learners.selection.stochastic"

local selection = {}

---@alias golua.Selection fun(population: golua.Population, ctx: golua.Context)

---The scheme of Zela (2013, chapter 5).
---@type golua.Selection
function selection.sane(population, ctx)
  sane.cross_neurons(population, ctx)
  sane.mutate_neurons(population, ctx)
  sane.immigrate(population, ctx)
  sane.breed_blueprints(population, ctx)
end

selection.rank = stochastic(pick.rank)
selection.tournament = stochastic(pick.tournament)
selection.esp = require "golua.learners.selection.esp"

local by_roulette = stochastic(pick.roulette)

---The evidence of a penalty in each run, by its ctx.state. It is not saved, so a resumed run warns again.
---@type table<table, golua.Evidence>
local evidence = setmetatable({}, { __mode = "k" })

---@type golua.Selection
function selection.roulette(population, ctx)
  local fitness = {}
  for _, value in ipairs(population:fitness()) do
    if value then
      fitness[#fitness + 1] = value
    end
  end
  -- A ctx that the caller has made belongs to no run.
  if ctx.state and ctx.say and fitness[1] then
    evidence[ctx.state] = evidence[ctx.state] or {}
    notices.watch_penalty(evidence[ctx.state], fitness, "set selection to sane, rank or tournament", ctx)
  end
  by_roulette(population, ctx)
end

return selection
