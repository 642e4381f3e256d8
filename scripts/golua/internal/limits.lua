-- Limits on threads, and on one call into a user's code. Those in force apply wherever no others are given.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"

local limits = {}

---The option that sets the limit of memory, in matches and in runs.
limits.memory_option = options.declare {
  memory_limit = {
    type = "integer",
    min = 1,
    max = 1000000000,
    placeholder = " MB",
    help = ("what a Lua agent may hold in a game, or a function in a call; by default %d"):format(core.memory_limit),
  },
}

---@return integer
function limits.instructions()
  return (core.limits())
end

---Puts limits in force, until the result is closed.
---@param given { instruction_limit?: integer, memory_limit?: integer }
---@return table
function limits.impose(given)
  local instructions, megabytes = core.limits(given.instruction_limit, given.memory_limit)
  return errors.finally(function()
    core.limits(instructions, megabytes)
  end)
end

---Calls a function that may rightly take any time, such as an experiment's `step`. It is limited only if it is a
---user's, and other limits than the defaults are in force.
---@param f function
---@param ... any
---@return any ...
function limits.call_long(f, ...)
  local instructions, megabytes = core.limits()
  if instructions == core.instruction_limit then
    instructions = megabytes == core.memory_limit and 0 or math.maxinteger
  end
  if debug.getinfo(f, "S").source:find "^=golua/" then
    instructions = 0
  end
  return errors.unwrap(core.guard(instructions, f, ...))
end

---For a state of golua's own. Lua counts garbage that has a finaliser, such as a position, as alive for one more cycle,
---so at its usual pause of 200% a loop that copies positions would make the heap grow without end.
function limits.pace_collector()
  collectgarbage("incremental", 160)
end

---@type golua.Option
limits.threads_option = { type = "integer", min = 1, max = 1024, help = "by default, one for each core" }

local most_threads = limits.threads_option.max

---The default number of threads: one for each core.
---@return integer
function limits.threads()
  return math.min(core.cores(), limits.threads_option.max)
end

---Keeps this process to its part of the cores, since others like it have the rest.
---@param threads integer
function limits.limit_threads(threads)
  most_threads = math.min(threads, most_threads)
end

---@param threads integer
---@return integer
function limits.within_limit(threads)
  return math.min(threads, most_threads)
end

return limits
