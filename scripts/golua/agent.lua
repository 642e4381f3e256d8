-- From an agent's spec to the agent.
local advised = require "golua.agents.advised"
local archive = require "golua.agents.archive"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local engine = require "golua.agents.engine"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local options = require "golua.internal.options"
local panel = require "golua.agents.panel"
local saved = require "golua.agents.saved"
local script = require "golua.agents.script"
local search = require "golua.agents.search"
local searches = require "golua.agents.searches"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"

local agent = {}

---The agents that a bare name selects: the searches, which play any game, and then Go's own.
agent.searches = { "random", "greedy", "safety", "average", "alphabeta", "montecarlo", "amaf", "ucb", "mixed", "mcts" }
agent.shipped = { "novice", "classic", "champion", "gnugo" }
agent.shipped = table.move(agent.shipped, 1, #agent.shipped, #agent.searches + 1, options.merge(agent.searches))

---The opponent of someone who names none.
---@param pos golua.Position
---@return string
function agent.default_for(pos)
  return pos:game() == "go" and "mcts:prior=champion" or "mcts"
end

local ENGINE = "^%s*[Gg][Tt][Pp]%s*:%s*(.*)$"

local NETWORK_OPTIONS = options.declare { spare_eyes = { type = "boolean" } }

---@param path string
---@param given table<string, any>
---@return golua.Agent
local function load_saved(path, given)
  local found = saved.decode(files.read(path), path)
  local fields = options.merge(found.fields or NETWORK_OPTIONS, { generation = { type = "integer", min = 1 } })
  local changes = options.merge(given)
  local chosen = options.resolve(path, fields, given)
  if chosen.generation and chosen.generation ~= found.generation then
    found = archive.find(path, found.colour, chosen.generation)
  end
  changes.generation = nil
  if found.record and next(changes) then
    local origin, record = found, options.merge(found.record)
    record.options = options.merge(record.options, changes)
    found = record.kind == "search" and search.load(record.name, record.options, agent.new)
      or record.kind == "advised" and advised.load(record)
      or saved.build(record)
    for name in pairs(base.origin) do
      found[name] = origin[name]
    end
  elseif chosen.spare_eyes ~= nil then
    found.spare_eyes = chosen.spare_eyes
  end
  found.name = spec.format(path, given)
  return found
end

---@param given table<string, any>
---@return golua.Agent
local function load_champion(given)
  local stored = saved.decode(assert(core.source "golua.agents.champion.agent"), "champion")
  options.resolve("champion", stored.fields, given)
  local found = saved.build(options.merge(stored.record, { options = given }))
  found.name, found.about = spec.format("champion", given), "a network evolved by self-play, without any search"
  return found
end

---Whether a spec's options name a user's code or a command.
---@param text string
---@return boolean
function agent.nests_code(text)
  local parsed, _, given = errors.try(spec.parse, text)
  for _, value in pairs(parsed and given or {}) do
    if agent.names_code(value) or panel.names_code(value) then
      return true
    end
  end
  return false
end

---Whether a spec or its options do. Those must never be started from a stored file.
---@param text string
---@return boolean
function agent.names_code(text)
  return text:find(ENGINE) ~= nil or select(4, errors.try(spec.parse, text)) == "lua" or agent.nests_code(text)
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

---The game that a saved agent among these was made for; otherwise Go, on the size that a network needs.
---@param list golua.Agent[]
---@return string spec
function agent.default_game(list)
  for _, one in ipairs(list) do
    local name, _, extension = spec.parse(one.game or "go")
    if extension then
      errors.misuse("%s was made for the game in %s; to run that file, give it as the game", one.name, name)
    elseif name ~= "go" then
      return one.game
    elseif one.size then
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
  elseif searches[name] then
    return search.load(name, given, agent.new)
  elseif name == "champion" then
    return load_champion(given)
  elseif name == "gnugo" then
    return engine.gnugo(given)
  elseif name == "novice" or name == "classic" then
    return script.load(name, source.shipped("golua.agents." .. name), given)
  end
  return errors.unknown("agent", name, agent.shipped)
end

return agent
