-- The .agent file: a network, a panel of advisers, or a search with its options. It is data, and brings no code.
local advised = require "golua.agents.advised"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local network = require "golua.agents.network"
local options = require "golua.internal.options"
local sealed = require "golua.internal.sealed"
local search = require "golua.agents.search"
local serial = require "golua.internal.serial"
local shared = require "golua.agents.shared"

local saved = {}

---@type table<string, fun(record: table): golua.Agent>
local KINDS = {
  blueprint = network.build,
  shared = shared.build,
  advised = function(record)
    return advised.build(options.merge(record, { seats = false })) -- a stored file may not bring code
  end,
  search = function(record)
    return search.load(record.name, record.options)
  end,
}

---An agent as plain data, or nil if it has code of a user's.
---@param agent golua.Agent
---@return table?
function saved.record(agent)
  local record = agent.population and network.record(agent) or agent.record and options.merge(agent.record)
  for name in pairs(record and base.origin or {}) do
    record[name] = agent[name]
  end
  return record
end

---@param record table from saved.record
---@return golua.Agent
function saved.build(record)
  local build = KINDS[record.kind]
    or errors.fail("it holds an agent of kind %s, which this golua does not know", errors.show(record.kind))
  local agent = build(record)
  for name, field in pairs(base.origin) do
    agent[name] = record[name] ~= nil and options.read(name, field, record[name]) or nil
  end
  return agent
end

---The contents of its .agent file.
---@param agent golua.Agent
---@return string
function saved.encode(agent)
  local record = saved.record(agent)
    or errors.fail("%s cannot be saved: only networks, panels, and searches with no agent in them can", agent.name)
  return sealed.wrap("agent", serial.encode(record, "the agent"))
end

---@param bytes string
---@param name string the file, for messages
---@return golua.Agent
function saved.decode(bytes, name)
  return sealed.unwrap("agent", bytes, name, function(contents)
    return saved.build(serial.decode(contents))
  end)
end

---@class golua.Agent
local Agent = core.methods["golua.Agent"]

---Writes a network, a panel or a search as an .agent file.
---@param path string
function Agent:save(path)
  errors.expect(base.is_agent(self), "self", "an agent", self)
  errors.expect(type(path) == "string", "path", "a string", path)
  files.write(path, saved.encode(self))
end

return saved
