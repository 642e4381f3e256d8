-- The one loop behind every experiment: start or resume, step, record, and save now and then.
local archive = require "golua.agents.archive"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local metrics = require "golua.run.metrics"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local report = require "golua.report"
local stores = require "golua.run.store"

local driver = {}

---At most this much work, or one generation, is lost to a crash.
local SECONDS_BETWEEN_CHECKPOINTS = 2

---How the executable follows a run. The library prints nothing by itself.
---@class golua.Observer
---@field script? golua.Source the experiment's file
---@field opened? fun(folder: string, plan: golua.Plan) the run is on disk, and can be resumed
---@field progress? fun(phase: "pretrain"|"evolve", done: integer, total: integer, latest: table<string, number>)
---@field warn? fun(message: string)
---@field say? fun(message: string) what the experiment has to tell
---@field in_study? boolean nobody will read its summary, and a finished run is to be left alone

---@class golua.RunResult
---@field folder string
---@field seed integer
---@field generation integer the last one finished
---@field pretrained integer generations of pre-training finished
---@field interrupted boolean
---@field metrics table<string, number> each metric's latest value
---@field champions table<string, golua.Agent> by colour, or as "best"
---@field state any the experiment's
---@field summary? string
---@field report? string its path, if it was written

---@class golua.Run
---@field experiment golua.Experiment
---@field plan golua.Plan
---@field record table<string, golua.StoredSetting> the plan, as it is stored
---@field store golua.Store
---@field observer golua.Observer
---@field save_at number when the next checkpoint is due
local Run = {}
Run.__index = Run

---@param phase string
---@param generation integer
---@return golua.Context
---@return golua.Agent[] crowned
function Run:context(phase, generation)
  local checkpoint, crowned = self.store.checkpoint, {}
  return context.new {
    plan = self.plan,
    fields = self.experiment.settings,
    phase = phase,
    generation = generation,
    state = checkpoint.state,
    champions = checkpoint.champions,
    find_champion = function(number, colour)
      return self.store:champion(number, colour)
    end,
    say = self.observer.say,
    calls = {},
    crowned = crowned,
  }, crowned
end

---Calls one of the experiment's own functions.
---@param name "start"|"pretrain"|"step"|"summary"
---@param ctx golua.Context
---@return any
function Run:call(name, ctx)
  local arguments = name == "start" and { ctx } or { self.store.checkpoint.experiment, ctx }
  local ok, result = core.guard(0, self.experiment[name], table.unpack(arguments))
  if not ok then
    error(result, 0)
  end
  context.check_state(ctx, name)
  return result
end

function Run:save()
  self.store:commit()
  self.save_at = core.wall_seconds() + SECONDS_BETWEEN_CHECKPOINTS
end

---Runs the generations of one phase that are still to do.
---@param phase "pretrain"|"evolve"
---@param total integer
function Run:advance(phase, total)
  local checkpoint, progress = self.store.checkpoint, self.observer.progress or function() end
  local first = checkpoint.tables[phase].rows + 1
  if first <= total then
    progress(phase, first - 1, total, checkpoint.latest)
  end
  for generation = first, total do
    if core.interrupted() then
      return
    end
    local ctx, crowned = self:context(phase, generation)
    local measured = self:call(phase == "pretrain" and "pretrain" or "step", ctx) or {}
    metrics.check(measured)
    local row = options.merge({ games = 0, moves = 0 }, measured, { generation = generation })
    self.store:record(phase, row, crowned)
    checkpoint.settings = self.record
    checkpoint.latest = options.merge(generation > 1 and checkpoint.latest or nil, row)
    -- Saving at once shows early on if the state holds something that cannot be saved.
    if generation < total and (generation == 1 or core.wall_seconds() >= self.save_at) then
      self:save()
    end
    progress(phase, generation, total, checkpoint.latest)
  end
end

function Run:start()
  local checkpoint = self.store.checkpoint
  if not checkpoint.started then
    checkpoint.experiment = self:call("start", (self:context("start", 0)))
    checkpoint.experiment, checkpoint.started = checkpoint.experiment or {}, true
  end
end

---The run itself is safe by now, so a report that fails is only a warning.
---@return string? path
function Run:report()
  local position = self.plan.game and self.plan.game.value
  local given =
    { game = getmetatable(position) == "golua.Position" and position or nil, threads = self.plan.threads.value }
  local written, result = pcall(report.write, self.store.folder, given)
  if not written and not core.interrupted() then
    (self.observer.warn or warn)("no report was written: " .. tostring(result))
  end
  return written and result or nil
end

---@return golua.RunResult
function Run:finish()
  local checkpoint, plan = self.store.checkpoint, self.plan
  local idle = self.observer.in_study and checkpoint.started and checkpoint.tables.evolve.rows == plan.generations.value
  self:start()
  local pretrain = self.experiment.pretrain and plan.pretrain and plan.pretrain.value or 0
  self:advance("pretrain", pretrain)
  self:advance("evolve", plan.generations.value)
  self:save()

  local generation = checkpoint.tables.evolve.rows
  local interrupted = generation < plan.generations.value or checkpoint.tables.pretrain.rows < pretrain
  local summarise = self.experiment.summary and not interrupted and not self.observer.in_study
  local reported = idle and core.file_kind(self.store:path(report.FILE))
  return {
    folder = self.store.folder,
    seed = plan.seed.value,
    generation = generation,
    pretrained = checkpoint.tables.pretrain.rows,
    interrupted = interrupted,
    metrics = checkpoint.latest,
    champions = checkpoint.champions,
    state = checkpoint.experiment,
    report = not interrupted and not reported and self:report() or nil,
    summary = summarise and self:call("summary", (self:context("summary", generation))) or nil,
  }
end

---@param experiment golua.Experiment
---@param given table<string, any>
---@param store golua.Store
---@param observer golua.Observer
---@return golua.Plan
local function plan_resumption(experiment, given, store, observer)
  local checkpoint, warn = store.checkpoint, observer.warn or warn
  local plan = plans.resume(experiment, given, checkpoint.settings, store.folder, warn)
  local done = checkpoint.tables.evolve.rows
  if plan.generations.value < done then
    errors.misuse("%s is already at generation %d, past %d", store.folder, done, plan.generations.value)
  end
  if observer.script and checkpoint.script and observer.script.hash ~= checkpoint.script.hash then
    warn "the script has changed since this run began; the stored settings stand, but its new functions run"
  end
  if checkpoint.version ~= core.version then
    warn(("this run began under golua %s, so %s may carry it on differently"):format(checkpoint.version, core.version))
  end
  return plan
end

---@param experiment golua.Experiment
---@param settings? table<string, any>
---@param observer golua.Observer
---@return golua.RunResult
function driver.drive(experiment, settings, observer)
  errors.expect(experiments.is_experiment(experiment), "experiment", "what golua.experiment returns", experiment)
  errors.expect(settings == nil or type(settings) == "table", "settings", "a table", settings)
  local given = options.merge(settings)
  local out, resume = given.out, given.resume
  given.out, given.resume = nil, nil
  errors.expect(out == nil or (type(out) == "string" and out ~= ""), "out", "a folder's name", out)
  errors.expect(resume == nil or type(resume) == "string", "resume", "a run's folder", resume)
  if out and resume and core.absolute_path(out) ~= core.absolute_path(resume) then
    errors.misuse "a resumed run stays in its folder, so give out or resume, not both"
  end
  core.kernel() -- a bad GOLUA_KERNEL is refused before anything is written

  local plan = not resume and plans.new(experiment, given)
  local store <close> = plan and stores.create(out, plans.record(plan), observer.script) or stores.open(resume)
  plan = plan or plan_resumption(experiment, given, store, observer)
  local run = setmetatable({ experiment = experiment, plan = plan, store = store, observer = observer }, Run)
  store:trim()
  run.record, run.save_at = plans.record(plan), core.wall_seconds() + SECONDS_BETWEEN_CHECKPOINTS
  if resume then
    -- Settings that the run lacks wait for a generation to succeed: this may be the wrong script.
    -- So does the hash of a file that has been edited.
    for name, stored in pairs(store.checkpoint.settings) do
      store.checkpoint.settings[name] = stored.hash ~= run.record[name].hash and stored or run.record[name]
    end
    run:save()
    local sound, problem = true, nil
    if not observer.in_study then
      sound, problem = errors.try(archive.verify, store.folder)
    end
    if not sound then
      (observer.warn or warn)(tostring(problem))
    end
  else
    -- A run that cannot even start leaves its folder free for the corrected command.
    local started, problem = pcall(run.start, run)
    if not started then
      store:abandon()
      error(problem, 0)
    end
  end
  if observer.opened then
    observer.opened(store.folder, plan)
  end
  return run:finish()
end

---Runs an experiment, silently, into the folder `settings.out`, or carries on `settings.resume`.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@return golua.RunResult
function driver.run(experiment, settings)
  return driver.drive(experiment, settings, {})
end

return driver
