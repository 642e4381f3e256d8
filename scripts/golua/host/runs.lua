-- A run as the Python package holds it. After an error or a cancelled step, it goes on from its last checkpoint.
local context = require "golua.run.context"
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local golua = require "golua"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local problems = require "golua.learners.problem"
local repeatable = require "golua.internal.repeatable"
local runs = require "golua.run"
local scripts = require "golua.run.scripts"
local stores = require "golua.run.store"

local hosted = {}

---@class golua.HostedRun
---@field folder string
---@field private experiment golua.Experiment
---@field private script? golua.Source
---@field private settings table
---@field private opened golua.Run
---@field private run? golua.SteppedRun nil while it is closed, or its step is in progress
---@field private ended? golua.RunResult
local Run = {}
Run.__index = Run

---Its folders are absolute, since a notebook may change its working folder between steps.
---@package
function Run:open()
  local here, settings = files.check("find", core.absolute_path "."), self.settings
  for _, name in ipairs { "out", "resume" } do
    if type(settings[name]) == "string" and settings[name]:find "^[^/]" then
      settings[name] = here .. "/" .. settings[name]
    end
  end
  self.opened = runs.open(self.experiment, settings, { script = self.script, runs = here .. "/runs" })
  self.run = driver.stepped(self.opened)
  self.folder = self.run.folder
  settings.out, settings.resume, settings.seed = nil, self.folder, self.opened.plan.seed.value
end

---@return table<string, number>? metrics nil at the end
function Run:step()
  if self.ended then
    return nil
  elseif not self.run then
    self.opened.store:__close() -- A cancelled step could not.
    self:open()
  end
  local run = assert(self.run)
  if self.opened.store:is_in_place() then -- Otherwise the step is refused, and what is there now must not be resumed.
    self.run = nil
  end
  local row = run:step()
  self.run, self.ended = run, run.result
  return row
end

function Run:close()
  local _ <close> = self.run
  self.run = nil
end

---The genes of an optimiser's latest champion.
---@return number[]?
function Run:best()
  local champion = (self.opened.store.checkpoint.experiment or {}).champion
  return getmetatable(champion) == "golua.Genome" and champion:list() or nil
end

---The spec of the latest champion, which later steps do not change.
---@param side? string by default the one that plays both colours, and otherwise Black's
---@return string
function Run:champion(side)
  local champions = self.opened.store.checkpoint.champions
  side = side or champions.best and "best" or "black"
  if not champions[side] then
    errors.misuse("the run has no champion %s; it has %s", errors.show(side), json.encode(repeatable.keys(champions)))
  elseif self.run and not self.ended and self.opened.store:is_in_place() then
    self.opened:save()
  end
  return ("%s/%s:generation=%d"):format(self.folder, stores.champion_file(side), champions[side].generation)
end

---Each metric's value in each generation so far, or false where it was not measured.
---@return table<string, (number|false)[]>
function Run:metrics()
  local recorded, lists = history.read(self.folder), { generation = {} }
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

local LEARNERS = { cma = golua.cma, es = golua.es, ga = golua.ga }

---@class golua.HostedProblem
---@field method string
---@field fitness function of a whole generation
---@field genes integer|number[] how many, or those to start from
---@field lower? number|number[]
---@field upper? number|number[]

---The evolution strategy gives no metric of fitness, since a judge's values need not compare across generations.
---@param fitness function
---@return function
local function with_metrics(fitness)
  return function(members, ctx)
    local values, most, sum = fitness(members), -math.huge, 0
    for _, value in ipairs(values) do
      most, sum = math.max(most, value), sum + value
    end
    context.declare(ctx, problems.METRICS)
    return values, { max_fitness = most, mean_fitness = sum / #values }
  end
end

---@param given golua.HostedProblem
---@param settings table
---@return golua.HostedRun
function hosted.of_problem(given, settings)
  local learner = LEARNERS[given.method] or errors.unknown("method", given.method, repeatable.keys(LEARNERS))
  local sound, first = errors.try(core.reals, given.genes)
  errors.expect(sound, "genes", "a count from 1, or a flat list of finite numbers", given.genes)
  local experiment = learner {
    judge = given.method == "es" and with_metrics(given.fitness) or given.fitness,
    lower = given.lower,
    upper = given.upper,
    genome = function(ctx)
      return core.reals(given.genes, ctx.rng)
    end,
  }
  local self = setmetatable({ experiment = experiment, settings = settings }, Run)
  self:open()
  local best = self:best()
  if best and #best ~= #first then
    self:close()
    errors.misuse("%s has %d genes, not %d", self.folder, #best, #first)
  end
  return self
end

return hosted
