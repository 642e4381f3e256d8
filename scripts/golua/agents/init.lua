-- From an agent's spec to the agent.
local archive = require "golua.agents.archive"
local base = require "golua.agents.base"
local chunks = require "golua.internal.chunks"
local engine = require "golua.agents.engine"
local errors = require "golua.internal.errors"
local file_inputs = require "golua.models.blueprint.inputs"
local files = require "golua.internal.files"
local game = require "golua.games"
local models = require "golua.models"
local options = require "golua.internal.options"
local panel = require "golua.models.advisers.panel"
local published = require "golua.models.published"
local record = require "golua.agents.record"
local script = require "golua.agents.script"
local script_model = require "golua.agents.script_model"
local search = require "golua.agents.search"
local searches = require "golua.agents.searches"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"
local trained = require "golua.agents.trained"

require "golua.agents.genome"

local agent = {}

local GO_AGENTS = { "novice", "classic", "champion", "expert", "gnugo" }

---The agents that a bare name selects: the searches, which play any game, and then Go's own.
agent.shipped = table.move(GO_AGENTS, 1, #GO_AGENTS, #searches.names + 1, options.merge(searches.names))

---The opponent of someone who names none.
---@param pos golua.Position
---@return string
function agent.default_for(pos)
  return game.kind_of(pos).opponent or "mcts"
end

local ENGINE = "^%s*[Gg][Tt][Pp]%s*:%s*(.*)$"

local GENERATION = options.declare { generation = { type = "integer", min = 0 } }

---A saved agent, with other options.
---@param saved golua.Agent
---@param changes table<string, any>
---@return golua.Agent
local function with_options(saved, changes)
  local stored = base.stored_record(saved) --[[@as golua.SearchRecord]]
  if saved.model then
    return record.build(saved.model:with_options(stored, changes))
  end
  local changed = search.new_record(stored.name, options.merge(stored.options, changes), agent.new)
  return record.build(options.merge(stored, changed))
end

---@param path string
---@param given table<string, any>
---@return golua.Agent
local function load_saved(path, given)
  local file = chunks.locate(path)
  chunks.read(file) -- That notes it among the files behind a run.
  local found = record.decode(files.read(file), path)
  local generation = options.resolve(path, GENERATION, { generation = given.generation }).generation
  if generation and generation ~= found.generation then
    found = archive.find(file, found.colour, generation)
  end
  local changes = options.merge(given)
  changes.generation = nil
  if found.record.kind == script_model.KIND then
    found = script_model.reopen(found, path, changes)
  elseif next(changes) then
    options.resolve(path, options.merge(found.fields, GENERATION), given)
    found = with_options(found, changes)
  end
  found.name = spec.format(path, given)
  return found
end

---@param name string
---@param given table<string, any>
---@return golua.Agent
local function load_trained(name, given)
  local stored = trained.record(name, given)
  options.resolve(name, models.kinds[stored.kind].options, given)
  local found = record.build(stored)
  found.name, found.about = spec.format(name, given), trained.about[name]
  return found
end

---@param path string
---@param extension string
---@param given table<string, any>
---@return golua.Agent
local function load_published(path, extension, given)
  local file = chunks.locate(path)
  local found = record.build(published.record(file, extension, given))
  chunks.read(file) -- That notes it among the files behind a run.
  found.name, found.fields = spec.format(path, given), published.options
  found.about = "a published Othello player"
  return found
end

---Whether a spec's options name a user's code or a command.
---@param text string
---@return boolean
function agent.nests_code(text)
  local parsed, _, given = errors.try(spec.parse, text)
  if not parsed then
    return false
  end
  for _, value in pairs(given) do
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
  local parsed, _, _, extension = errors.try(spec.parse, text)
  return text:find(ENGINE) ~= nil or (parsed and extension == "lua") or agent.nests_code(text)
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

---The user's file without which a stored agent cannot play, if the caller has not given it.
---@param stored golua.Agent
---@return string? name
---@return "script"|"inputs"|nil option that gives it
function agent.missing_file(stored)
  local file = ((stored.record --[[@as golua.BlueprintRecord?]] or {}).neurons or {}).file
  if file and not file_inputs.is_given(file) then
    return file.name .. (file_inputs.code_of(file) and " as it was when the run last used it" or ""), "inputs"
  end
  return script_model.missing_file(stored), "script"
end

---A setting that gives stored networks the file of their inputs.
agent.inputs_setting = options.merge(file_inputs.setting, {
  placeholder = " FILE",
  help = "needed only if the inputs of the run's networks come from a file",
})

agent.default_game = require "golua.agents.default_game"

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
  elseif extension and published.reads(extension) then
    return load_published(name, extension, given)
  elseif extension == "lua" then
    return script.load(name, source.read(name), given)
  elseif searches.kinds[name] then
    return record.build(search.new_record(name, given, agent.new))
  elseif trained.about[name] then
    return load_trained(name, given)
  elseif name == "gnugo" then
    return engine.gnugo(given)
  elseif name == "novice" or name == "classic" then
    return script.load(name, source.shipped("golua.agents." .. name), given)
  end
  return errors.unknown("agent", name, agent.shipped)
end

return agent
