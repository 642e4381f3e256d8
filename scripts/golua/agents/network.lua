-- A blueprint as an agent, and the .agent file that stores one.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local options = require "golua.internal.options"
local sealed = require "golua.internal.sealed"
local serial = require "golua.internal.serial"

local network = {}

---What a saved network remembers of its training.
network.details = options.declare {
  game = { type = "string" },
  colour = { type = "string", choices = { "black", "white" } },
  generation = { type = "integer", min = 0 },
  spare_eyes = false,
}

---@class golua.NetworkAgent: golua.Agent
---@field population golua.Population one blueprint, with a private copy of its neurons
---@field game? string
---@field colour? golua.Colour
---@field generation? integer
---@field spare_eyes boolean

---@param agent golua.NetworkAgent
---@return table plain data
function network.record(agent)
  local record = { kind = "blueprint", population = core.encode_population(agent.population) }
  for name in pairs(network.details) do
    record[name] = agent[name]
  end
  return record
end

---The contents of its .agent file.
---@param agent golua.NetworkAgent
---@return string
function network.encode(agent)
  return sealed.wrap("agent", serial.encode(network.record(agent), "the agent"))
end

---@param agent golua.NetworkAgent
---@param path string
local function save(agent, path)
  errors.expect(base.is_agent(agent), "self", "an agent", agent)
  errors.expect(type(path) == "string", "path", "a string", path)
  files.write(path, network.encode(agent))
end

---@param single golua.Population
---@param details? table
---@return golua.NetworkAgent
local function new(single, details)
  local agent = options.resolve("network", network.details, details)
  agent.name = agent.generation and ("%s of generation %d"):format(agent.colour or "champion", agent.generation)
    or "network"
  agent.population, agent.save, agent.trusted = single, save, true
  agent.size = math.tointeger(math.sqrt(single:shape().inputs))
  function agent.new_player()
    local compiled = core.network(single, agent.spare_eyes)
    return {
      move = function(_, pos)
        return compiled:move(pos)
      end,
      rank = function(_, pos)
        return compiled:rank(pos)
      end,
    }
  end
  return base.new(agent) --[[@as golua.NetworkAgent]]
end

---@param record table from network.record
---@return golua.NetworkAgent
function network.build(record)
  if record.kind ~= "blueprint" then
    errors.fail("it holds an agent of kind %s, which this golua does not know", errors.show(record.kind))
  end
  local population, details = core.decode_population(record.population), {}
  for name in pairs(network.details) do
    details[name] = record[name]
  end
  return new(core.extract_blueprint(population, 1), details)
end

---@param bytes string
---@param name string the file, for messages
---@return golua.NetworkAgent
function network.decode(bytes, name)
  return sealed.unwrap("agent", bytes, name, function(contents)
    return network.build(serial.decode(contents))
  end)
end

---@class golua.Population
local Population = core.methods["golua.Population"]

---A blueprint as an agent. It has its own copy of the neurons, so later breeding leaves it alone.
---@param blueprint integer
---@param details? { game?: string, colour?: golua.Colour, generation?: integer, spare_eyes?: boolean }
---@return golua.NetworkAgent
function Population:agent(blueprint, details)
  return new(core.extract_blueprint(self, blueprint), details)
end

return network
