-- The cores that this machine can give a run.
local core = require "golua.internal.core"

local machine = {}

---@type golua.Option
machine.threads_option = { type = "integer", min = 1, max = 1024, help = "by default, one for each core" }

local most_threads = machine.threads_option.max

---The default number of threads: one for each core.
---@return integer
function machine.threads()
  return math.min(core.cores(), machine.threads_option.max)
end

---Keeps this process to its part of the cores, since others like it have the rest.
---@param threads integer
function machine.limit_threads(threads)
  most_threads = math.min(threads, most_threads)
end

---@param threads integer
---@return integer
function machine.within_limit(threads)
  return math.min(threads, most_threads)
end

return machine
