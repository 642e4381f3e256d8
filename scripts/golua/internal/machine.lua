-- What this machine can give a run.
local core = require "golua.internal.core"

local machine = {}

---@type golua.Option
machine.threads_option = { type = "integer", min = 1, max = 1024, help = "by default, one for each core" }

---One for each core.
---@return integer
function machine.threads()
  return math.min(core.cores(), machine.threads_option.max)
end

---@param bytes number
---@return string
local function show(bytes)
  return bytes < 1e9 and ("%.0f MB"):format(bytes / 1e6) or ("%.1f GB"):format(bytes / 1e9)
end

---Why so many bytes cannot be held, if they cannot.
---@param bytes number
---@param causes string the settings to lower
---@return string?
function machine.lacks(bytes, causes)
  local words = "this needs at least %s of memory, and there is %s; lower %s"
  local most = bytes > 1e6 and core.memory() or math.huge -- asking takes longer than a small population does
  return bytes > most and words:format(show(bytes), show(most), causes) or nil
end

return machine
