-- The Lua side of a worker's state: it rebuilds each batch's agents from their recipes.
local base = require "golua.agents.base"
local repeatable = require "golua.internal.repeatable"
local serial = require "golua.internal.serial"

collectgarbage "generational" -- nearly everything an agent makes is garbage by its next move
repeatable.install()
rawset(_G, "golua", require "golua")

local host = { globals = {}, modules = {} }

---An agent that reaches for something only the host has makes the arena start again, there.
---@param name string
local function need_host(name)
  error(("%s is only in the host's state"):format(name))
end

setmetatable(_G, {
  __index = function(_, name)
    return host.globals[name] and need_host(name) or nil
  end,
})
table.insert(package.searchers, function(name)
  return host.modules[name] and need_host(name) or nil
end)

---@param bytes string
---@return (golua.Agent|false)[]
return function(bytes)
  local batch, agents = serial.decode(bytes), {}
  host, package.path, package.cpath = batch.host, batch.path, batch.cpath
  for i, recipe in ipairs(batch.recipes) do
    agents[i] = recipe and base.rebuild(recipe)
  end
  return agents
end
