-- `golua.run` and `golua.start`. In the executable, a run that a script starts is saved before Ctrl-C stops the
-- script. Any other host has signal handlers of its own.
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"
local keeping_random = require("golua.internal.repeatable").keeping_random

local interruptible = {}

---@class golua.InterruptHandler
---@field defer fun(deferred: boolean) while deferred, an interrupt only asks the run to stop
---@field saved fun(folder: string) called when an interrupted run has been saved

---@type golua.InterruptHandler?
local handler

---Only the executable has a handler to give.
---@param given golua.InterruptHandler
function interruptible.set_handler(given)
  handler = given
end

---@type golua.Observer
local observer = {}

---For a host that follows every run of this state.
---@param progress golua.OnProgress
function interruptible.set_progress(progress)
  observer.progress = progress
end

---Runs an experiment, silently, into the folder `settings.out`, or carries on `settings.resume`.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@return golua.RunResult
function interruptible.run(experiment, settings)
  if not handler then
    return driver.drive(experiment, settings, observer)
  end
  handler.defer(true)
  local ok, result, kind = errors.catch(driver.run, experiment, settings)
  handler.defer(false)
  if not ok then
    errors.raise(kind, result)
  elseif result.interrupted then
    handler.saved(result.folder)
  end
  if core.interrupted() then
    errors.interrupt()
  end
  return result
end

---A run that its caller takes forward, a generation at a time.
---@class golua.SteppedRun
---@field folder string
---@field result? golua.RunResult once it has ended
---@field private run? golua.Run nil once it has ended, failed or been closed
local Stepped = {}
core.methods["golua.SteppedRun"] = Stepped

---Runs a generation, after any pre-training that is due. After an error, the run's last checkpoint is intact.
---@return table<string, number>? metrics nil at the end
function Stepped:step()
  errors.expect(getmetatable(self) == "golua.SteppedRun", "self", "a run from golua.start", self)
  local run = self.run
  if not run then
    return nil
  end
  self.run = nil
  local ok, row, result = errors.catch(keeping_random(run.step), run)
  if ok and not result then
    self.run = run
    return row or errors.interrupt()
  end
  run:close()
  if not ok then
    errors.raise(result, row)
  end
  self.result = result
  return row
end

---Saves an unfinished run, so that it can be resumed, and frees its folder.
function Stepped:close()
  errors.expect(getmetatable(self) == "golua.SteppedRun", "self", "a run from golua.start", self)
  local run <close> = self.run
  self.run = nil
  if run then
    run:save()
  end
end

local class = { __index = Stepped, __metatable = "golua.SteppedRun" }

---@param run golua.SteppedRun
function class.__close(run)
  run:close()
end

---@param run golua.SteppedRun
---@return string
function class.__tostring(run)
  return "the run in " .. run.folder
end

---Opens a run as `golua.run` does, but runs none of it.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@return golua.SteppedRun
function interruptible.start(experiment, settings)
  local run = driver.open(experiment, settings, observer)
  return setmetatable({ run = run, folder = run.store.folder }, class)
end

return interruptible
