-- An agent is data. One record describes it for files, checkpoints, workers and ranks, and this builds it again.
local base = require "golua.agents.base"
local engine = require "golua.agents.engine"
local errors = require "golua.internal.errors"
local migrate = require "golua.migrate"
local model = require "golua.agents.model"
local models = require "golua.models"
local options = require "golua.internal.options"
local script = require "golua.agents.script"
local script_model = require "golua.agents.script_model"
local search = require "golua.agents.search"
local serial = require "golua.internal.serial"

local record = {}

---Each kind adds fields of its own: its design, and its parameters.
---@class golua.AgentRecord
---@field kind string "search", "script", "script_model", "engine", "broken", or a kind of model
---@field options? table
---@field attached? table users' code, and other agents' records. It goes to workers and ranks, and is never stored.
---@field game? string where a champion comes from, like the next two
---@field colour? golua.Colour
---@field generation? integer

---An entrant that could not be loaded, and so forfeits every game.
---@param given { kind: "broken", name: string, problem: string }
---@return golua.Agent
local function build_broken(given)
  return base.new {
    name = given.name,
    record = given,
    trusted = true,
    new_player = function()
      return errors.fail("%s", given.problem)
    end,
  }
end

---@type table<string, fun(record: any, build: fun(record: golua.AgentRecord): golua.Agent): golua.Agent>
local BUILDERS = {
  search = search.build,
  script = script.build,
  script_model = script_model.build,
  engine = engine.build,
  broken = build_broken,
}

---@param given golua.AgentRecord
---@return golua.Agent
function record.build(given)
  if models.kinds[given.kind] then
    return model.build(given)
  end
  return BUILDERS[given.kind](given, record.build)
end

---The same for a record that was stored, and so may bring no code.
---@param stored golua.AgentRecord
---@return golua.Agent
function record.load(stored)
  if stored.kind ~= "search" and stored.kind ~= script_model.KIND and not models.kinds[stored.kind] then
    errors.fail("it holds an agent of kind %s, which this golua does not know", errors.show(stored.kind))
  end
  local safe = migrate.agent(options.merge(stored))
  safe.attached = nil
  return record.build(safe)
end

---An agent as it would be after being saved and loaded, but with any file that it has been given.
---@param agent golua.Agent one that can be saved
---@param origin? { game?: string, colour?: golua.Colour, generation?: integer } changes to where it comes from
---@return golua.Agent
function record.copy(agent, origin)
  local stored = options.merge(base.stored_record(agent), origin)
  if stored.kind == script_model.KIND then
    return record.build(options.merge(stored, { attached = agent.record.attached }))
  end
  return record.load(stored)
end

---The agent in an .agent file.
---@param bytes string
---@param name string the file, for messages
---@return golua.Agent
function record.decode(bytes, name)
  return serial.unwrap("agent", bytes, name, function(contents)
    return record.load(serial.decode(contents))
  end)
end

return record
