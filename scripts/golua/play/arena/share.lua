-- Runs a job in this process: all of it, or the share that its dealer gives.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local machine = require "golua.internal.machine"
local manifest = require "golua.internal.manifest"

---Arenas that are not in use. There is more than one only if an agent plays games of its own. They are kept by
---process, because an isolated agent's fork has none of their threads.
---@type table<integer, golua.Arena[]>
local idle_in = {}

---@param description golua.Job
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
return function(description)
  local idle = idle_in[core.process_id()] or {}
  idle_in[core.process_id()] = idle
  local arena = table.remove(idle) or core.arena()
  description.threads = machine.within_limit(description.threads)
  local ok, result, kind = errors.catch(arena[description.job], arena, description)
  idle[#idle + 1] = arena
  for _, bytes in ipairs(ok and arena:loaded() or {}) do
    manifest.add(manifest.unpack(bytes))
  end
  return ok, result, kind
end
