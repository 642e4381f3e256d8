-- The cores and memory that this machine can give a run.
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

---@param bytes number
---@return string
local function show(bytes)
  return bytes < 1e9 and ("%.0f MB"):format(bytes / 1e6) or ("%.1f GB"):format(bytes / 1e9)
end

---A message if so many bytes would not fit in memory, and otherwise nil.
---@param bytes number
---@param causes string the settings to lower
---@return string?
function machine.memory_shortage(bytes, causes)
  -- Small requests are not checked, because asking the system takes longer than making a small population.
  local available = bytes > 1e6 and core.memory() or math.huge
  if bytes > available then
    local message = "this needs at least %s of memory, and there is %s; lower %s"
    return message:format(show(bytes), show(available), causes)
  end
  return nil
end

return machine
