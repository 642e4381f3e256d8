-- The entrants of a match or a tournament. With `isolate`, none of their code ever runs in this process: each is
-- loaded and checked in a process of its own, and one that fails there forfeits its games.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local limits = require "golua.internal.limits"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local record = require "golua.agents.record"
local serial = require "golua.internal.serial"

local entrants = {}

entrants.options = options.merge(
  limits.memory_option,
  options.declare {
    isolate = { default = false, help = "run each agent's code in a process of its own, so it can harm no other" },
  }
)

---@param name string
---@param problem string
---@return golua.Agent
local function broken(name, problem)
  return record.build { kind = "broken", name = name, problem = "it could not be loaded: " .. problem }
end

---What a process that has loaded an agent sends back.
---@param spec string
---@return string
local function describe(spec)
  local loaded <close> = manifest.open()
  local agent = agents.new(spec)
  local fields = { name = agent.name, game = agent.game }
  return serial.encode({ record = agent.record, fields = fields, files = loaded.hashes }, spec, nil, "message")
end

---Building an agent from its record runs none of the user's code.
---@param bytes string
---@return golua.Agent
local function rebuild(bytes)
  local described = serial.decode(bytes, nil, "message")
  local agent = record.build(described.record)
  for _, field in ipairs { "name", "game" } do
    agent[field] = described.fields[field]
  end
  for path, hash in next, described.files do
    manifest.note(path, hash)
  end
  return agent
end

---@param value golua.AgentLike
---@return golua.Agent
local function load_apart(value)
  if type(value) ~= "string" or not (agents.file_in(value) or agents.nests_code(value)) then
    return agents.new(value)
  end
  local bytes, problem = core.call_isolated(function()
    return describe(value)
  end)
  if not bytes then
    return broken(value, problem)
  end
  local built, agent = errors.try(rebuild, bytes)
  return built and agent or broken(value, agent)
end

---@param agent golua.Agent
---@param start golua.Position
---@return golua.Agent
local function isolated(agent, start)
  if not base.has_users_code(agent) then
    return agent
  end
  local admitted, problem = core.call_isolated(function()
    base.admit(agent, start)
    return ""
  end)
  if not admitted then
    return broken(agent.name, problem)
  end
  local copy = options.merge(agent, { isolated = true })
  copy.check = nil
  return base.new(copy)
end

---Every entrant that cannot be loaded is named, so that a class's files can be mended in one go.
---@param list golua.AgentLike[]
---@return golua.Agent[]
local function load_here(list)
  local loaded, problems, kind = {}, {}, nil
  for i, value in ipairs(list) do
    local ok, agent, its_kind = errors.try(agents.new, value)
    if ok then
      loaded[i] = agent
    elseif #list == 2 then
      errors.raise(its_kind, agent)
    else
      local name = type(value) == "string" and ", " .. value .. "," or ""
      problems[#problems + 1], kind = ("entrant %d%s cannot play: %s"):format(i, name, agent), kind or its_kind
    end
  end
  if kind then
    local remedy = "\nWith --isolate, an entrant whose file cannot be loaded forfeits, and the rest play."
    errors.raise(kind, table.concat(problems, "\n") .. remedy)
  end
  return loaded
end

---@param list golua.AgentLike[]
---@param chosen table the checked options of a match or a tournament
---@return golua.Agent[]
function entrants.load(list, chosen)
  local _ <close> = limits.impose(chosen)
  if not chosen.isolate then
    return load_here(list)
  end
  local loaded = {}
  for i, value in ipairs(list) do
    loaded[i] = load_apart(value)
  end
  local start = game.position(chosen.game or agents.default_game(loaded))
  for i, agent in ipairs(loaded) do
    loaded[i] = isolated(agent, start)
  end
  return loaded
end

return entrants
