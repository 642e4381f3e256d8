-- From an agent's spec to the agent.
local archive = require "golua.agents.archive"
local base = require "golua.agents.base"
local engine = require "golua.agents.engine"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local network = require "golua.agents.network"
local options = require "golua.internal.options"
local script = require "golua.agents.script"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"

local agent = {}

---The agents that a bare name selects. Each but gnugo is the module golua.agents.NAME.
agent.shipped = { "random", "novice", "classic", "gnugo" }

---The opponent of someone who names none.
agent.DEFAULT = "classic"

local ENGINE = "^%s*[Gg][Tt][Pp]%s*:%s*(.*)$"

local SAVED_OPTIONS = options.declare {
  generation = { type = "integer", min = 1 },
  spare_eyes = { type = "boolean" },
}

---@param path string
---@param given table<string, any>
---@return golua.Agent
local function load_saved(path, given)
  local chosen = options.resolve(path, SAVED_OPTIONS, given)
  local saved = network.decode(files.read(path), path)
  if chosen.generation and chosen.generation ~= saved.generation then
    saved = archive.find(path, saved.colour, chosen.generation)
  end
  if chosen.spare_eyes ~= nil then
    saved.spare_eyes = chosen.spare_eyes
  end
  saved.name = spec.format(path, given)
  return saved
end

---Whether a spec names a user's code or a command, which must never be started from a stored file.
---@param text string
---@return boolean
function agent.names_code(text)
  return text:find(ENGINE) ~= nil or select(3, spec.parse(text)) == "lua"
end

---The file that a spec names, if it does.
---@param text string
---@return string?
function agent.file_in(text)
  if text:find(ENGINE) then
    return nil
  end
  local name, _, extension = spec.parse(text)
  return extension and name
end

---Go, on the size that a network among these agents needs.
---@param list golua.Agent[]
---@return string spec
function agent.default_game(list)
  for _, one in ipairs(list) do
    if one.size then
      return "go:size=" .. one.size
    end
  end
  return "go"
end

---@alias golua.AgentLike string|golua.Agent|golua.Player|fun(pos: golua.Position, rng: golua.Rng): string

---An agent, from a spec, a table with a `move` method, or a function.
---@param value golua.AgentLike
---@param overrides? table options that win over the spec's
---@return golua.Agent
function agent.new(value, overrides)
  if base.is_agent(value) then
    errors.expect(overrides == nil, "options", "nil for an agent that is already built", overrides)
    return value --[[@as golua.Agent]]
  elseif type(value) == "table" or type(value) == "function" then
    return script.adopt(value --[[@as golua.Player]], overrides)
  end
  errors.expect(type(value) == "string", "agent", "a spec, a table or a function", value)
  ---@cast value string
  if value:find(ENGINE) then
    errors.expect(overrides == nil, "options", "nil for a command line", overrides)
    return engine.from_command(value:match(ENGINE))
  end
  local name, given, extension = spec.parse(value, overrides)
  if extension == "agent" then
    return load_saved(name, given)
  elseif extension == "lua" then
    return script.load(name, source.read(name), given)
  elseif name == "gnugo" then
    return engine.gnugo(given)
  end
  for _, shipped in ipairs(agent.shipped) do
    if name == shipped then
      return script.load(name, source.shipped("golua.agents." .. name), given)
    end
  end
  return errors.unknown("agent", name, agent.shipped)
end

return agent
