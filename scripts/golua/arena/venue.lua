-- Plays a described batch, or one share of it, in this process.
local core = require "golua.internal.core"

---Arenas not in use. There is more than one only if an agent plays games of its own.
---@type golua.Arena[]
local idle = {}

---@param description golua.BatchDescription
---@param share integer counted from 0
---@param shares integer
---@return boolean ok
---@return golua.Games|string games or the error
return function(description, share, shares)
  local arena = table.remove(idle) or core.arena()
  description.share, description.shares = share, shares
  local ok, result = pcall(arena.play, arena, description)
  idle[#idle + 1] = arena
  return ok, result
end
