-- `golua.run`. In the executable, a run that a script starts is saved before Ctrl-C stops the script. In any
-- other host, which has signal handlers of its own, this is just `driver.run`.
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"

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

---Runs an experiment, silently, into the folder `settings.out`, or carries on `settings.resume`.
---@param experiment golua.Experiment
---@param settings? table<string, any>
---@return golua.RunResult
function interruptible.run(experiment, settings)
  if not handler then
    return driver.run(experiment, settings)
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

return interruptible
