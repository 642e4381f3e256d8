-- A run as the Python package holds it. After an error or a cancelled step, it goes on from its last checkpoint.
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"
local golua = require "golua"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local runs = require "golua.run"
local scripts = require "golua.run.scripts"
local stores = require "golua.run.store"

local hosted = {}

---@class golua.HostedRun
---@field folder string
---@field best? golua.Genome an optimiser's latest champion
---@field private experiment golua.Experiment
---@field private script? golua.Source
---@field private settings table
---@field private run? golua.SteppedRun nil while it is closed, or its step is in progress
---@field private ended? golua.RunResult
local Run = {}
Run.__index = Run

---@package
function Run:open()
  self.run = driver.stepped(runs.open(self.experiment, self.settings, { script = self.script }))
  self.folder = self.run.folder
  self.settings.out, self.settings.resume = nil, self.folder
end

---@return table<string, number>? metrics nil at the end
function Run:step()
  if self.ended then
    return nil
  elseif not self.run then
    collectgarbage() -- A cancelled run has its lock until it is collected.
    self:open()
  end
  local run = assert(self.run)
  self.run = nil
  local row = run:step()
  self.run, self.ended = run, run.result
  return row
end

function Run:close()
  local _ <close> = self.run
  self.run = nil
end

---Each metric's value in each generation so far, or false where it was not measured.
---@return table<string, (number|false)[]>
function Run:metrics()
  local recorded, lists = history.read(self.folder), json.object { generation = {} }
  for generation = 1, recorded.generations do
    lists.generation[generation] = generation
    for name, column in pairs(recorded.columns) do
      lists[name] = lists[name] or {}
      lists[name][generation] = column[generation] or false
    end
  end
  return lists
end

---What golua.run returns, without the state, and with the champions' files in their place.
---@return table?
function Run:result()
  local result = self.ended and options.merge(self.ended, { champions = json.object {} }) --[[@as table?]]
  if result then
    result.state = nil
    for side in pairs(self.ended.champions) do
      result.champions[side] = self.folder .. "/" .. stores.champion_file(side)
    end
  end
  return result
end

---@param path string of a script that returns an experiment
---@param settings table
---@return golua.HostedRun
function hosted.of_script(path, settings)
  local script = scripts.read(path)
  local self = { script = script, experiment = scripts.load_experiment(path, script), settings = settings }
  Run.open(setmetatable(self, Run))
  return self
end

local METHODS = { "cma", "es", "ga" }

---@class golua.HostedProblem
---@field method string
---@field fitness function of a whole generation
---@field genes integer|number[] how many, or those to start from
---@field lower? number|number[]
---@field upper? number|number[]

---@param given golua.HostedProblem
---@param settings table
---@return golua.HostedRun
function hosted.of_problem(given, settings)
  local self = setmetatable({ settings = settings }, Run)
  local function note(genome)
    self.best = genome
  end
  local problem = { judge = given.fitness, lower = given.lower, upper = given.upper, champion = note, summary = note }
  core.reals(given.genes) -- A mistake in them should show before a folder is made.
  function problem.genome(ctx)
    return core.reals(given.genes, ctx.rng)
  end
  local learner = ({ cma = golua.cma, es = golua.es, ga = golua.ga })[given.method]
  self.experiment = (learner or errors.unknown("method", given.method, METHODS))(problem)
  self:open()
  return self
end

return hosted
