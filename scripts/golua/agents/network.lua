-- A blueprint as an agent.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"

local network = {}

local DETAILS = options.merge(base.origin, options.declare { spare_eyes = false })

---@class golua.NetworkAgent: golua.Agent
---@field population golua.Population one blueprint, with a private copy of its neurons
---@field spare_eyes boolean

---@param agent golua.Agent|golua.NetworkAgent
---@return table plain data
function network.record(agent)
  return { kind = "blueprint", population = core.encode_population(agent.population), spare_eyes = agent.spare_eyes }
end

---@param single golua.Population
---@param details? table
---@return golua.NetworkAgent
local function new(single, details)
  local agent, shape = options.resolve("network", DETAILS, details), single:shape()
  agent.name = agent.generation and ("%s of generation %d"):format(agent.colour or "champion", agent.generation)
    or "network"
  agent.population, agent.trusted = single, true
  agent.size = shape.inputs == shape.outputs and math.tointeger(math.sqrt(shape.inputs)) or nil
  function agent.check(pos)
    local problem = core.network_misfit(single, pos)
    local _ = problem and errors.misuse("%s: %s", agent.name, problem)
  end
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

---@param record table from network.record, perhaps with details of its origin
---@return golua.NetworkAgent
function network.build(record)
  local details = {}
  for name in pairs(DETAILS) do
    details[name] = record[name]
  end
  return new(core.extract_blueprint(core.decode_population(record.population), 1), details)
end

---The arena plays networks itself, so they need a recipe only to be a part of another agent.
---@param agent golua.Agent
---@return table
function network.recipe(agent)
  return options.merge(network.record(agent), { kind = "network" })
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
