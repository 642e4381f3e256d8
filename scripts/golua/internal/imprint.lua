-- An imprint of all that some values lead to, which shows whether users' code has changed any of it since.
local core = require "golua.internal.core"

---@class golua.Imprint
---@field private objects any[]
---@field private kept table<any, true> everything that it has seen, so that no address is used again
---@field private hash? integer
local Imprint = {}
Imprint.__index = Imprint

---@return boolean
function Imprint:is_intact()
  return self.hash ~= nil and core.imprint(self.objects) == self.hash
end

local imprint = {}

---The tables that belong to golua or to the whole Lua state. An imprint stops at them.
---@type table<table, true>
local left_out = setmetatable({ [_G] = true, [package.loaded] = true }, { __mode = "k" })

---@generic T: table
---@param t T
---@return T
function imprint.leave_out(t)
  left_out[t] = true
  return t
end

---@param roots any[]
---@param globals? boolean it also covers the state's globals, where they can be reached
---@return golua.Imprint
function imprint.take(roots, globals)
  local kept = core.copy_table(left_out)
  kept[_G] = not globals or nil
  local objects = core.reachable(roots, kept)
  for t in next, left_out do
    kept[t] = nil
  end
  return setmetatable({ objects = objects, kept = kept, hash = core.imprint(objects) }, Imprint)
end

return imprint
