-- The entrants of a match or a tournament. Their code runs in other processes, so that an entrant's fault costs only
-- its own games. Each is loaded and checked in one too.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local limits = require "golua.internal.limits"
local options = require "golua.internal.options"
local record = require "golua.agents.record"
local serial = require "golua.internal.serial"
local with_hint = require "golua.play.hints"

local entrants = {}

---@alias golua.Isolation
---| "alone" in a process of its own
---| "apart" in one that it may share with its opponent
---| "if possible" the same, unless the game needs the caller's Lua state

entrants.options = options.merge(
  limits.memory_option,
  options.declare {
    isolate = {
      type = "boolean",
      help = "give each agent a new process for every game, and not only when needed; --no-isolate gives it none",
    },
  }
)

---Calls a function in another process, and gives its plain result or raises its error here.
---@param f fun(): any
---@return any
local function call_apart(f)
  local bytes, problem, misused = core.call_isolated(function()
    return serial.encode({ f() }, "the agent", nil, "message")
  end)
  return serial.decode(bytes or errors.raise(misused and "misuse" or "failure", problem), nil, "message")[1]
end

---@param value golua.AgentLike
---@return boolean
local function has_code(value)
  if type(value) ~= "string" then
    return false
  end
  local parsed, file = errors.try(agents.file_in, value)
  return parsed and (agents.nests_code(value) or (file ~= nil and agents.names_code(value)))
end

---@param value golua.AgentLike
---@return golua.Agent
local function load_apart(value)
  if not has_code(value) then
    return agents.new(value)
  end
  local loaded = call_apart(function()
    local agent = agents.new(value)
    return { record = agent.record, name = agent.name, game = agent.game, hint = agent.hint }
  end)
  local agent = record.build(loaded.record) -- That runs none of the user's code.
  agent.name, agent.game, agent.hint = loaded.name, loaded.game, loaded.hint
  return agent
end

---An agent as it is to play, isolated or not. Raises if it cannot play that game.
---@param agent golua.Agent
---@param start golua.Position
---@param how golua.Isolation|false|nil
---@param answerable? boolean
---@return golua.Agent
local function admitted(agent, start, how, answerable)
  if not how or agent.hosted or not base.has_users_code(agent) or (how ~= "alone" and not agent.record) then
    if answerable then -- A match finds that out in its first game.
      base.admit(agent, start)
    end
    return agent
  elseif agent.record and agent.record.kind == "script" then
    base.admit(agent, start) -- For that kind it runs none of the user's code.
  else
    call_apart(function()
      base.admit(agent, start)
    end)
  end
  local copy = options.merge(agent, { isolated = how, answerable = answerable })
  copy.check = nil
  return base.new(copy)
end

---A link that leads nowhere counts.
---@param file string
---@return boolean
local function is_there(file)
  for _, name in ipairs(core.list_folder(files.folder_of(file)) or {}) do
    if name == file:match "[^/]*$" then
      return true
    end
  end
  return core.file_kind(chunks.locate(file)) ~= nil
end

---Whether an entrant that cannot play is at fault itself, and not whoever named it.
---@param value golua.AgentLike
---@param kind golua.ErrorKind of its error
---@param chosen table
---@return boolean
local function is_to_blame(value, kind, chosen)
  if type(value) ~= "string" then
    return base.is_agent(value) and base.has_users_code(value --[[@as golua.Agent]])
  end
  local parsed, file = errors.try(agents.file_in, value)
  if not (parsed and file) then
    return has_code(value)
  end
  return chosen.isolate or (is_there(file) and (has_code(value) or kind ~= "misuse"))
end

---@param list golua.AgentLike[]
---@param chosen table the checked options of a match or a tournament
---@param forfeits? boolean an entrant whose code cannot play forfeits its games, as it does with `isolate`
---@param command? boolean no script of the user's is running, so no entrant can need this Lua state
---@return golua.Agent[]
function entrants.load(list, chosen, forfeits, command)
  local _ <close> = limits.impose(chosen)
  local problems, kind = {}, nil

  -- Every entrant that is refused is named, so that all can be mended in one go.
  local function attempt(number, f, ...)
    local ok, agent, its_kind = errors.try(f, ...)
    local value = list[number]
    if ok then
      return agent
    end
    local may_forfeit = chosen.isolate or (forfeits and chosen.isolate == nil)
    if may_forfeit and is_to_blame(value, f == admitted and "failure" or its_kind, chosen) then
      local problem = (f == admitted and "it cannot play this game: " or "it could not be loaded: ") .. with_hint(agent)
      return record.build { kind = "broken", name = tostring(value), problem = problem }
    elseif #list == 2 then
      local file = has_code(value) and agents.file_in(value --[[@as string]])
      errors.raise(its_kind, file and not agent:find(file, 1, true) and ("%s: %s"):format(file, agent) or agent)
    end
    local name = type(value) == "string" and ", " .. value .. "," or ""
    problems[#problems + 1], kind = ("entrant %d%s cannot play: %s"):format(number, name, agent), kind or its_kind
  end

  -- An experiment or an agent that plays a match is running its user's code in this process already.
  local how = chosen.isolate and "alone"
  if chosen.isolate == nil and not core.guarded() then
    how = command and "apart" or "if possible"
  end
  local loaded = {}
  for number, value in ipairs(list) do
    loaded[number] = attempt(number, how and load_apart or agents.new, value)
  end
  if (how or forfeits) and not kind then
    local start = game.position(chosen.game or agents.default_game(loaded))
    for number, agent in ipairs(loaded) do
      loaded[number] = attempt(number, admitted, agent, start, how, forfeits)
    end
  end
  if kind then
    errors.raise(kind, table.concat(problems, "\n"))
  end
  return loaded
end

return entrants
