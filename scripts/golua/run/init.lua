-- Opening a run: starting a new one, or resuming one. run/driver.lua then takes it forward.
local archive = require "golua.agents.archive"
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local limits = require "golua.internal.limits"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local run_settings = require "golua.run.settings"
local stores = require "golua.run.store"

local runs = {}

---A host may follow every run that a script of its state starts.
---@type golua.Observer
runs.observer = {}

---Saves the settings that a resumed run was given, and checks its archive of champions.
---@param run golua.Run
local function resume_run(run)
  -- The caller may have resumed with the wrong script or file. So a setting that the checkpoint lacks, or
  -- whose file has been edited, is stored only after a generation has succeeded.
  local stored_settings = run.store.checkpoint.settings
  for name, stored in pairs(stored_settings) do
    if stored.hash == run.record[name].hash then
      stored_settings[name] = run.record[name]
    end
  end
  local done = run.store.checkpoint.tables.evolve.rows
  if run.store.checkpoint.stopped and run.observer.in_study then
    run:stop_here()
  elseif run.store.checkpoint.stopped and run.plan.generations.value > done then
    run:consult_stop((run:context("summary", done))) -- It may have been changed, to let the run go on.
  end
  run:save()
  if not run.observer.in_study then
    local intact, problem = errors.try(archive.verify, run.store.folder)
    if not intact then
      run.warn(tostring(problem))
    end
  end
end

---Starts a new run. If that fails, its files are removed, so that the corrected command can use the same folder.
---@param run golua.Run
local function start_run(run)
  local started, problem, kind = errors.catch(run.start, run)
  if not started then
    run.store:abandon()
    errors.raise(kind, problem)
  end
  run.citation:update(run.loaded) -- The files may be edited before the first generation ends.
end

---@param experiment golua.Experiment
---@param given table<string, any>
---@param store golua.Store
---@param warn fun(message: string)
---@return golua.Plan
local function plan_resumption(experiment, given, store, warn)
  local checkpoint = store.checkpoint
  local plan, done = plans.resume(experiment, given, checkpoint, store.folder), checkpoint.tables.evolve.rows
  if plan.generations.value < done then
    errors.misuse("%s is already at generation %d, past %d", store.folder, done, plan.generations.value)
  elseif checkpoint.version ~= core.version then
    warn(("this run began under golua %s, so %s may carry it on differently"):format(checkpoint.version, core.version))
  end
  return plan
end

---Starts a run or resumes one, up to its next generation. The caller must close it.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@param observer golua.Observer
---@return golua.Run
function runs.open(experiment, settings, observer)
  errors.expect(experiments.is_experiment(experiment), "experiment", "what golua.experiment returns", experiment)
  errors.expect(settings == nil or type(settings) == "table", "settings", "a table", settings)
  local given, warn = options.merge(settings), observer.warn or warn
  local out, resume = given.out, given.resume
  given.out, given.resume = nil, nil
  local stop = experiment.stop
  if type(given.stop) == "function" and not experiment.settings.stop then
    stop, given.stop = given.stop, nil
  end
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
  local plan = not resume and plans.new(experiment, given)
  local store = plan and stores.create(out, plans.record(plan), observer.script, observer.runs)
    or stores.open(resume)
  local unless_opened = store ---@type golua.Store?
  local _ <close> = errors.finally(function()
    local _ <close> = unless_opened
  end)
  plan = plan or plan_resumption(experiment, given, store, warn)
  store:trim(warn)
  core.limits(plan.instruction_limit.value)
  if seconds and given.generations == nil then
    plan.generations.value = driver.ENDLESS
  end

  local run = driver.new {
    experiment = experiment,
    plan = plan,
    stop = stop,
    record = plans.record(plan),
    store = store,
    observer = observer,
    warn = warn,
    loaded = loaded,
    megabytes = megabytes,
    began = began - (store.checkpoint.timed_seconds or 0),
    deadline = seconds and began + seconds,
  }
  if resume then
    resume_run(run)
  else
    start_run(run)
  end
  if observer.opened then
    observer.opened(store.folder, plan)
  end
  unless_opened = nil
  return run
end

---Opens a run, and takes it to its end.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@param observer golua.Observer
---@return golua.RunResult
function runs.drive(experiment, settings, observer)
  local run <close> = runs.open(experiment, settings, observer)
  return run:finish()
end

---golua.run, which prints nothing. In the executable, the run is saved before Ctrl-C stops the script that started it.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@return golua.RunResult
function runs.run(experiment, settings)
  local interrupts = driver.interrupts
  if not interrupts then
    return runs.drive(experiment, settings, runs.observer)
  end
  interrupts.defer(true)
  local ok, result, kind = errors.catch(runs.drive, experiment, settings, runs.observer)
  interrupts.defer(false)
  errors.unwrap(ok, result, kind)
  if result.interrupted then
    interrupts.saved(result.folder)
  end
  if core.interrupted() then
    errors.interrupt()
  end
  return result
end

---golua.start, which opens a run for its caller to take forward.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@return golua.SteppedRun
function runs.start(experiment, settings)
  return driver.stepped(runs.open(experiment, settings, runs.observer))
end

return runs
