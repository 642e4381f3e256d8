-- The loop that runs every experiment. It starts or resumes a run, calls `step` for each generation,
-- records the metrics and champions, and writes checkpoints.
local archive = require "golua.agents.archive"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local counter = require "golua.play.arena.counter"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local limits = require "golua.internal.limits"
local manifest = require "golua.internal.manifest"
local measure = require "golua.run.measure"
local metrics = require "golua.run.metrics"
local new_changes = require "golua.run.changes"
local new_pages = require "golua.run.pages"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local report = require "golua.run.report"
local run_settings = require "golua.run.settings"
local stores = require "golua.run.store"

local driver = {}

---@type (fun(): boolean)?
local hit_programs

---Only the executable knows whether an interrupt may have reached the programs that a run has started.
---@param given fun(): boolean
function driver.watch_programs(given)
  hit_programs = given
end

---A crash loses at most this much work, or one generation if that takes longer.
local SECONDS_BETWEEN_CHECKPOINTS = 2

---The length of a run that only its time limit will stop.
local ENDLESS = 1000000000

---`total` is nil while the phase has no known length. `deadline` is by core.wall_seconds.
---@alias golua.OnProgress
---| fun(phase: string, done: integer, total?: integer, latest: table, deadline?: number, beginning?: boolean)

---Callbacks by which the command line follows a run. The library prints nothing by itself.
---@class golua.Observer
---@field script? golua.Source the experiment's file
---@field opened? fun(folder: string, plan: golua.Plan) called once the run is on disk and can be resumed
---@field progress? golua.OnProgress
---@field warn? fun(message: string)
---@field say? fun(message: string) receives the messages of ctx:say
---@field in_study? boolean a study's run needs no summary, and no new report if it had already finished

---@class golua.RunResult
---@field folder string
---@field seed integer
---@field generation integer the last one finished
---@field pretrained integer generations of pre-training finished
---@field interrupted boolean
---@field metrics table<string, number> each metric's latest value
---@field champions table<string, golua.Agent> by colour, or as "best"
---@field state any the experiment's state
---@field summary? string
---@field report? string the report's path, if one was written
---@field verdict? string what the report says was learned

---@class golua.Run
---@field experiment golua.Experiment
---@field plan golua.Plan
---@field record table<string, golua.StoredSetting> the plan, as it is stored
---@field store golua.Store
---@field observer golua.Observer
---@field loaded golua.Manifest what its users' code has read in this process
---@field changes golua.Changes
---@field megabytes? integer its limit of memory
---@field pages golua.RunPages
---@field save_at number when the next checkpoint is due
---@field began number when it would have begun, if it had never been interrupted under a time limit
---@field deadline? number when its time limit runs out; nil once the run's length is known
local Run = {}
Run.__index = Run

---@param phase string
---@param generation integer
---@return golua.Context
---@return golua.Agent[] crowned the list that ctx:crown adds to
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
    is_monitored = phase == "evolve" and self.experiment.monitor ~= nil,
  }, crowned
end

---Calls one of the experiment's own functions.
---@param name "start"|"pretrain"|"step"|"summary"
---@param ctx golua.Context
---@return any
function Run:call(name, ctx)
  local arguments = name == "start" and { ctx } or { self.store.checkpoint.experiment, ctx }
  local result = limits.call_long(self.experiment[name], table.unpack(arguments))
  context.check_state(ctx, name)
  return result
end

---Runs one generation, and then the monitor if it is due. The generation's games and moves are those that the arena
---played, unless it gives counts of its own.
---@param name "pretrain"|"step"
---@param ctx golua.Context
---@return table<string, number> metrics
function Run:generation(name, ctx)
  local games_before, moves_before = counter.read()
  local programs_before = self.loaded.programs
  local measured = self:call(name, ctx) or {}
  metrics.check(measured)
  local games, moves = counter.read()
  local row = options.merge({ games = games - games_before, moves = moves - moves_before }, measured)
  row.generation = ctx.generation
  local monitors_ctx = context.for_monitor(ctx)
  if monitors_ctx then
    measure.monitor(self.experiment.monitor, row, monitors_ctx)
  end
  if self.loaded.programs ~= programs_before and hit_programs and hit_programs() then
    errors.interrupt() -- A program may have died of it, and spoiled this generation.
  end
  return row
end

---@param message string
function Run:warn(message)
  local show = self.observer.warn or warn
  show(message)
end

---@param count integer
function Run:store_length(count)
  self.record.generations = { given = count }
  self.store.checkpoint.settings.generations = self.record.generations
end

---Makes the run one of just the generations that it has done.
function Run:stop_here()
  local done = self.store.checkpoint.tables.evolve.rows
  self.plan.generations, self.deadline = { given = done, value = done }, nil
  self:store_length(done)
end

function Run:save()
  -- A run with a time limit may pass its stored length, and must still be seen to be unfinished.
  local done = self.store.checkpoint.tables.evolve.rows
  if self.deadline and self.plan.generations.value == ENDLESS then
    self:store_length(math.max(self.plan.generations.given, done + 1))
  end
  self.store.checkpoint.timed_seconds = nil
  if self.deadline and done < self.plan.generations.value then
    self.store.checkpoint.timed_seconds = core.wall_seconds() - self.began
  end
  self.changes:update_hashes()
  self.store:commit()
  self.save_at = core.wall_seconds() + SECONDS_BETWEEN_CHECKPOINTS
end

---@param phase "pretrain"|"evolve"
---@param total integer
---@param beginning? boolean no generation has just ended
function Run:show_progress(phase, total, beginning)
  local checkpoint, progress = self.store.checkpoint, self.observer.progress
  if not progress then
    return
  end
  local done = checkpoint.tables[phase].rows
  local deadline = phase == "evolve" and self.deadline or nil
  progress(phase, done, total ~= ENDLESS and total or nil, checkpoint.latest, deadline, beginning)
end

---The generations of pre-training in all, or ENDLESS until the experiment says that they are enough.
---@return integer
---@return string? warning
function Run:pretraining_length()
  local checkpoint, count = self.store.checkpoint, self.plan.pretrain and self.plan.pretrain.value
  local done = checkpoint.tables.pretrain.rows
  if not self.experiment.pretrain or count or not self.experiment.pretrained then
    return self.experiment.pretrain and count or 0
  elseif checkpoint.tables.evolve.rows > 0 then
    return done
  elseif done == 0 then
    return ENDLESS
  end
  local enough, warning = self.experiment.pretrained(checkpoint.experiment, (self:context("pretrain", done)))
  return enough and done or ENDLESS, warning
end

---Runs the generations of one phase that are still to do. The time limit never cuts pre-training short,
---because the result would then be that of no count of generations.
---@param phase "pretrain"|"evolve"
---@param total integer
---@param once? boolean stop after one generation
---@return table<string, number>? metrics of that one
function Run:advance(phase, total, once)
  local checkpoint = self.store.checkpoint
  local first = checkpoint.tables[phase].rows + 1
  if first <= total and not once then
    self:show_progress(phase, total, true)
  end
  for generation = first, total do
    if core.interrupted() then
      return
    end
    local ctx, crowned = self:context(phase, generation)
    local row = self:generation(phase == "pretrain" and "pretrain" or "step", ctx)
    self.store:record(phase, row, crowned)
    checkpoint.settings = self.record
    self.changes:record(phase == "evolve" and generation or 0)
    if generation == 1 then
      checkpoint.latest = {} -- The metrics of pre-training do not carry over.
    end
    checkpoint.latest = options.merge(checkpoint.latest, row)
    if phase == "evolve" and self.deadline and core.wall_seconds() >= self.deadline then
      self:stop_here()
      self:show_progress(phase, generation)
      return row
    end
    local warning
    if phase == "pretrain" then
      total, warning = self:pretraining_length()
    end
    -- Generation 1 is always saved, so that a state which cannot be saved is reported early.
    if generation < total and (generation == 1 or core.wall_seconds() >= self.save_at) then
      self:save()
      self.pages:refresh()
    end
    self:show_progress(phase, total)
    if warning then
      self:warn(warning)
    end
    if once or generation == total then
      return row
    end
  end
end

---Makes the experiment's first state, unless the checkpoint already has one.
function Run:start()
  local checkpoint = self.store.checkpoint
  if not checkpoint.started then
    checkpoint.experiment = self:call("start", (self:context("start", 0))) or {}
    checkpoint.started = true
  end
end

---Starts a new run. If that fails, the run's files are removed, so that the corrected command can use the
---same folder.
function Run:start_or_abandon()
  local started, problem, kind = errors.catch(self.start, self)
  if not started then
    self.store:abandon()
    errors.raise(kind, problem)
  end
end

---Saves the settings that a resumed run was given, and checks its archive of champions.
function Run:resume()
  -- The caller may have resumed with the wrong script or file. So a setting that the checkpoint lacks, or
  -- whose file has been edited, is stored only after a generation has succeeded.
  local stored_settings = self.store.checkpoint.settings
  for name, stored in pairs(stored_settings) do
    if stored.hash == self.record[name].hash then
      stored_settings[name] = self.record[name]
    end
  end
  self:save()
  if not self.observer.in_study then
    local intact, problem = errors.try(archive.verify, self.store.folder)
    if not intact then
      self:warn(tostring(problem))
    end
  end
end

---Puts the run's limits in force and notes the files that are loaded, until the result is closed. Between the steps of
---a run, its caller may do other work.
---@return table
function Run:enter()
  local loaded = manifest.reopen(self.loaded)
  local imposed = limits.impose { memory_limit = self.megabytes, instruction_limit = self.plan.instruction_limit.value }
  return setmetatable({}, {
    __close = function()
      local _ <close> = loaded
      local _ <close> = imposed
    end,
  })
end

---Frees the run's folder, without saving.
function Run:close()
  local _ <close> = self.store
  local _ <close> = self.pages
end
Run.__close = Run.close

---Runs one generation, after any pre-training that is due, and finishes the run if that was its last.
---@return table<string, number>? metrics nil if there was none to run, or if it was interrupted
---@return golua.RunResult?
function Run:step()
  local row
  do
    local _ <close> = self:enter()
    self:start()
    self:advance("pretrain", (self:pretraining_length()))
    row = self:advance("evolve", self.plan.generations.value, true)
  end
  if self.store.checkpoint.tables.evolve.rows < self.plan.generations.value or core.interrupted() then
    return row
  end
  return row, self:finish()
end

---Runs all the generations that remain, and then writes the report and the summary.
---@return golua.RunResult
function Run:finish()
  local _ <close>, checkpoint, plan, in_study = self:enter(), self.store.checkpoint, self.plan, self.observer.in_study
  local was_finished = checkpoint.started and checkpoint.tables.evolve.rows == plan.generations.value
  self:start()
  self:advance("pretrain", (self:pretraining_length()))
  self:advance("evolve", plan.generations.value)
  self:save()

  local generation, pretrained = checkpoint.tables.evolve.rows, checkpoint.tables.pretrain.rows
  ---@type golua.RunResult
  local result = {
    folder = self.store.folder,
    seed = plan.seed.value,
    generation = generation,
    pretrained = pretrained,
    interrupted = generation < plan.generations.value or pretrained < self:pretraining_length(),
    metrics = checkpoint.latest,
    champions = checkpoint.champions,
    state = checkpoint.experiment,
  }
  if result.interrupted then
    return result
  end
  local has_report = in_study and was_finished and core.file_kind(self.store:path(report.FILE))
  if not has_report then
    result.report, result.verdict = self.pages:finish()
  end
  if self.experiment.summary and not in_study then
    result.summary = self:call("summary", (self:context("summary", generation))) or nil
  end
  return result
end

---@param experiment golua.Experiment
---@param given table<string, any>
---@param store golua.Store
---@param observer golua.Observer
---@return golua.Plan
local function plan_resumption(experiment, given, store, observer)
  local checkpoint, warn = store.checkpoint, observer.warn or warn
  local plan = plans.resume(experiment, given, checkpoint, store.folder)
  local done = checkpoint.tables.evolve.rows
  if plan.generations.value < done then
    errors.misuse("%s is already at generation %d, past %d", store.folder, done, plan.generations.value)
  end
  if checkpoint.version ~= core.version then
    warn(("this run began under golua %s, so %s may carry it on differently"):format(checkpoint.version, core.version))
  end
  return plan
end

---Starts a run or resumes one, up to its next generation. The caller must close it.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@param observer golua.Observer
---@return golua.Run
function driver.open(experiment, settings, observer)
  errors.expect(experiments.is_experiment(experiment), "experiment", "what golua.experiment returns", experiment)
  errors.expect(settings == nil or type(settings) == "table", "settings", "a table", settings)
  local given = options.merge(settings)
  local out, resume = given.out, given.resume
  given.out, given.resume = nil, nil
  local began, seconds, megabytes = core.wall_seconds(), run_settings.take_limits(given)
  local loaded <close> = manifest.open(observer.script and observer.script.loaded)
  local _ <close> = limits.impose { memory_limit = megabytes }
  experiments.note_run()
  errors.expect(out == nil or (type(out) == "string" and out ~= ""), "out", "a folder's name", out)
  errors.expect(resume == nil or type(resume) == "string", "resume", "a run's folder", resume)
  if out and resume and core.absolute_path(out) ~= core.absolute_path(resume) then
    errors.misuse "a resumed run stays in its folder, so give out or resume, not both"
  end
  core.kernel() -- This refuses a bad GOLUA_KERNEL before anything is written.

  -- A new run's settings are checked before its folder is made. A resumed run's depend on its checkpoint.
  local plan, opened
  if resume then
    opened = stores.open(resume)
  else
    plan = plans.new(experiment, given)
    opened = stores.create(out, plans.record(plan), observer.script)
  end
  local store, unless_opened = opened, { opened }
  local _ <close> = setmetatable(unless_opened, {
    __close = function()
      local _ <close> = unless_opened[1]
    end,
  })
  if resume then
    plan = plan_resumption(experiment, given, store, observer)
  end
  store:trim(observer.warn or warn)
  core.limits(plan.instruction_limit.value)
  if seconds and given.generations == nil then
    plan.generations.value = ENDLESS
  end

  local run = setmetatable({
    pages = new_pages(store.folder, plan, observer.warn or warn, not observer.in_study),
    megabytes = megabytes,
    experiment = experiment,
    plan = plan,
    record = plans.record(plan),
    store = store,
    observer = observer,
    loaded = loaded,
    changes = new_changes(store, plan, loaded, observer),
    save_at = core.wall_seconds() + SECONDS_BETWEEN_CHECKPOINTS,
    began = began - (store.checkpoint.timed_seconds or 0),
    deadline = seconds and began + seconds,
  }, Run)
  if resume then
    run:resume()
  else
    run:start_or_abandon()
  end
  if observer.opened then
    observer.opened(store.folder, plan)
  end
  unless_opened[1] = nil
  return run
end

---Runs an experiment as `driver.run` does, and tells an observer of its progress.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@param observer golua.Observer
---@return golua.RunResult
function driver.drive(experiment, settings, observer)
  local run <close> = driver.open(experiment, settings, observer)
  return run:finish()
end

---Runs an experiment silently in the folder `settings.out`, or resumes the run in `settings.resume`.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@return golua.RunResult
function driver.run(experiment, settings)
  return driver.drive(experiment, settings, {})
end

return driver
