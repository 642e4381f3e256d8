-- The Lua side of a worker's state: it builds each batch's agents from their records.
local chunks = require "golua.internal.chunks"
local errors = require "golua.internal.errors"
local manifest = require "golua.internal.manifest"
local output = require "golua.internal.output"
local record = require "golua.agents.record"
local repeatable = require "golua.internal.repeatable"
local serial = require "golua.internal.serial"

collectgarbage "generational" -- nearly everything an agent makes is garbage by its next move
repeatable.install()
rawset(_G, "golua", require "golua")

---The names of the globals and modules in the host's state.
local host = { globals = {}, modules = {} }

---An error of this kind makes the arena play the batch again, in the host's state.
---@param names table<string, true>
---@param name string
local function refuse_if_among(names, name)
  if names[name] then
    errors.raise("needs_host", ("%s is only in the host's state"):format(name))
  end
end

rawset(rawget(_G, "os"), "exit", require("golua.internal.standard").refuse_exit) -- package.loaded leads to it
setmetatable(_G, {
  __index = function(_, name)
    refuse_if_among(host.globals, name)
  end,
})
table.insert(package.searchers, function(name)
  refuse_if_among(host.modules, name)
end)

local worker = {}

---What has been read here during the present batch.
---@type golua.Manifest?
local loaded

---@param bytes string
---@return (golua.Agent|false)[]
function worker.begin(bytes)
  local batch, agents = serial.decode(bytes, nil, "message"), {}
  local _ <close> = loaded
  loaded = manifest.open()
  output.divert(batch.silent and output.discard or nil)
  chunks.script_folder(batch.script_folder)
  host, package.path, package.cpath = batch.host, batch.path, batch.cpath
  for i, given in ipairs(batch.records) do
    agents[i] = given and record.build(given)
  end
  return agents
end

---What the host needs for its manifests, after the batch.
---@return string
function worker.loaded()
  return manifest.pack(assert(loaded))
end

return worker
