-- How a command stops. Ctrl-C, SIGTERM and SIGHUP are all an *interrupt*, which is an error wherever it comes, except
-- in work that has something to lose.
local app = require "golua.internal.app"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local messages = require "golua.cli.messages"

local stopping = {}

---The exit status of a command that was interrupted.
stopping.STATUS = 130

---Calls a function that watches core.interrupted, and stops by itself. Only if it takes two seconds over that, or is
---interrupted again, does it get the error. Afterwards the interrupt is over, so that the caller can report.
---@param f function
---@param ... any
---@return boolean interrupted
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
function stopping.gently(f, ...)
  app.patient(true)
  -- That error may be raised twice: by the search that it cancels, and again as it is caught.
  local ok, result, kind = errors.catch(function(...)
    return errors.unwrap(errors.catch(f, ...))
  end, ...)
  local interrupted = app.clear_interrupt() or (not ok and kind == "interrupted")
  app.patient(false)
  return interrupted, ok, result, kind
end

---For such a function, at a point where it has nothing to lose.
function stopping.check()
  if core.interrupted() then
    errors.interrupt()
  end
end

---Ends a command that has shown its results. If it was cut short, this raises the reason.
---@param interrupted boolean
---@param ok boolean
---@param problem any
---@param kind? golua.ErrorKind
---@param shown? string|false what to say if it was cut short, and there were results
function stopping.finish(interrupted, ok, problem, kind, shown)
  if shown and (interrupted or not ok) then
    messages.say("golua: " .. shown)
  end
  if interrupted then
    errors.interrupt()
  end
  errors.unwrap(ok, problem, kind)
end

return stopping
