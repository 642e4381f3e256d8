-- An agent file that declares `genes`, as a model. Its agents can be stored, but only with their file's name and hash.
--
-- A stored agent never loads that file. It plays only once the caller has given the file: with the option `script`,
-- or, for the agents of a checkpoint or an archive, to golua.model.
local Kind = require "golua.models.kind"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local genes = require "golua.agents.genes"
local options = require "golua.internal.options"
local script = require "golua.agents.script"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"

local script_model = { KIND = "script_model" }

---@class golua.ScriptModelRecord: golua.AgentRecord
---@field script string the file's name, without its folder
---@field hash string of the file's text
---@field weights number[]
---@field attached? { code: golua.Source, plays?: string }

---A file that has been run once, to see what it declares.
---@class golua.ModelFile
---@field name string without its folder
---@field attached { code: golua.Source, plays?: string }
---@field player golua.Player as the file returns it
---@field first number[]
---@field fields table<string, golua.Option>

---The files that the caller has given, by hash and by name. A file that was edited during a run has only its name left.
---@type table<string, golua.ModelFile>
local given_files = {}

---@param path string
---@return golua.ModelFile
function script_model.read(path)
  local code = source.read(path)
  local player = source.run(code)
  if type(player) ~= "table" then
    errors.fail("%s must give a table with genes, and move, rank or evaluate, not %s", path, errors.show(player))
  end
  local first = genes.first(player.genes)
  if not first then
    local wanted = ("a count from 1 to %d, or a list of finite numbers to start from"):format(genes.MOST)
    errors.misuse("%s is no model: its genes must be %s, not %s", path, wanted, errors.show(player.genes))
  end
  script.complete(path, script.stand_in(player), first)
  local name, attached = path:match "[^/]*$", { code = code, plays = player.plays }
  local file = { name = name, attached = attached, player = player, first = first }
  file.fields = options.declare(player.options)
  given_files[code.hash], given_files[name] = file, file
  return file
end

---@param record golua.ScriptModelRecord
---@param file golua.ModelFile
local function attach(record, file)
  if #file.first ~= #record.weights then
    local message = "%s declares %d genes, but the saved agent has %d; give the file that it was made with"
    errors.misuse(message, file.name, #file.first, #record.weights)
  end
  options.resolve(record.script, file.fields, record.options)
  record.attached = file.attached
end

---The name of the file without which an agent cannot play, if the caller has not given it.
---@param agent golua.Agent
---@return string?
function script_model.missing_file(agent)
  local record = agent.record --[[@as golua.ScriptModelRecord?]]
  if record and record.kind == script_model.KIND and not record.attached then
    if not (given_files[record.hash] or given_files[record.script]) then
      return record.script
    end
  end
end

---What learners and searches ask of a kind of model.
---@param name string
---@param player? golua.Player
---@return golua.ModelKind
local function kind_for(name, player)
  local has_value = player and type(player.evaluate) == "function"
  return options.merge(Kind, { name = name, has_genes = true, has_value = has_value, in_lua = true })
end

---Runs no code, and raises if the record is damaged.
---@param record golua.ScriptModelRecord
---@return golua.Agent
function script_model.build(record)
  local names_file = type(record.script) == "string" and type(record.hash) == "string"
  if not (names_file and type(record.options) == "table" and (record.attached or genes.is_list(record.weights))) then
    errors.fail "its genes, or the name of its file, are unreadable"
  end
  local name, playing = spec.format(record.script, record.options), nil
  local agent = base.new { name = name, record = record, savable = true, model = kind_for(record.script) }

  local function with_code()
    if script_model.missing_file(agent) then
      errors.misuse("this agent's code is in %s; give that file to golua.model before it plays", record.script)
    elseif not record.attached then
      attach(record, given_files[record.hash] or given_files[record.script])
    end
    playing = playing
      or script.build {
        kind = "script",
        name = record.script,
        code = record.attached.code,
        plays = record.attached.plays,
        given = record.options,
        genes = record.weights,
      }
    return playing
  end

  function agent.check(pos)
    base.admit(with_code(), pos)
  end

  function agent.new_player()
    return with_code().new_player()
  end

  return base.with_origin(agent, record)
end

---@param record golua.ScriptModelRecord
---@param file golua.ModelFile
---@return golua.Agent
local function build_with(record, file)
  attach(record, file)
  local agent = script_model.build(record)
  agent.about, agent.fields = file.player.about, file.fields
  agent.options = options.resolve(record.script, file.fields, record.options)
  return agent
end

---A saved agent, with its file and any other options.
---@param saved golua.Agent
---@param path string where it was saved
---@param given table<string, any> `script`, and the file's own options
---@return golua.Agent
function script_model.reopen(saved, path, given)
  local record = base.stored_record(saved) --[[@as golua.ScriptModelRecord]]
  if given.script == nil then
    local message = "%s has only the genes for %s; to run that file, give it again, as in %s:script=%s"
    errors.misuse(message, path, record.script, path, record.script)
  end
  errors.expect(type(given.script) == "string", "script", "the path of a Lua file", given.script)
  local file = script_model.read(given.script)
  record.script, record.hash = file.name, file.attached.code.hash
  record.options = options.merge(record.options, given)
  record.options.script = nil
  return build_with(record, file)
end

---The fields of a design.
---@param path string
---@param given table<string, any> the file's options, for all of its agents
---@param for_game? string|golua.Position by default the game that the file plays, or else the default one
---@return table
function script_model.design(path, given, for_game)
  local file = script_model.read(path)
  local plays, kind = file.attached.plays, kind_for(file.name, file.player)
  options.resolve(path, file.fields, given)
  local pos = game.position(for_game or plays or game.default)
  if plays then
    base.only(path, plays)(pos)
  end
  local label, first = game.label(pos), nil
  if type(file.player.genes) == "table" then
    first = core.reals(file.first)
  end

  local function new_agent(genome, own)
    local record = { kind = script_model.KIND, script = file.name, hash = file.attached.code.hash, game = label }
    record.weights, record.options = genome:list(), options.merge(given, own)
    return build_with(record, file)
  end

  return { kind = kind, shape = {}, genes = #file.first, game = label, first = first, new_agent = new_agent }
end

return script_model
