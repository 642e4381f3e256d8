-- A checkpoint holds all that is needed to resume a run. This module makes one, encodes it, and checks
-- one that has been read back. doc/formats.md describes the file.
local agent_codecs = require "golua.agents.codecs"
local core = require "golua.internal.core"
local envelope = require "golua.internal.envelope"
local errors = require "golua.internal.errors"
local metrics = require "golua.run.metrics"
local options = require "golua.internal.options"
local population = require "golua.models.blueprint.population"
local repeatable = require "golua.internal.repeatable"
local serial = require "golua.internal.serial"

local checkpoints = {}

---A checkpoint also keeps the game of each population that has one.
local codecs = options.merge(agent_codecs, {
  ["golua.Population"] = {
    encode = function(object)
      local bytes, game = core.encode_population(object), population.games[object]
      return game and { bytes = bytes, game = game } or bytes
    end,
    decode = function(value)
      if type(value) ~= "table" then
        return core.decode_population(value)
      end
      assert(type(value.game) == "string", "it has a population whose game is unreadable")
      local object = core.decode_population(value.bytes)
      population.games[object] = value.game
      return object
    end,
  },
})

---The names of these fields are part of the file's format.
---@class golua.Checkpoint
---@field version string of the golua that began the run
---@field script? { path: string, hash: string }
---@field settings table<string, golua.StoredSetting>
---@field started boolean whether the experiment's `start` has been called
---@field experiment any the experiment's state
---@field state table the user's ctx.state
---@field champions table<string, golua.Agent> the latest, by colour or as "best"
---@field archive_bytes integer the length of the archive of champions
---@field tables table<string, golua.MetricsState> by phase
---@field latest table<string, number> each metric's last value
---@field files? golua.RunFiles absent if the run began before they were kept
---@field notes_data? true absent if the run began when `files` had only code
---@field changes golua.Change[]
---@field timed_seconds? number how long an unfinished run has gone on under time limits
---@field labels_blueprints? true absent if the run began when ctx:crown gave a blueprint no game or generation

---The checkpoint of a run that has not started.
---@param settings table<string, golua.StoredSetting>
---@param script? golua.Source
---@return golua.Checkpoint
function checkpoints.new(settings, script)
  return {
    version = core.version,
    script = script and { path = script.chunkname:sub(2), hash = script.hash },
    settings = settings,
    started = false,
    state = {},
    champions = {},
    archive_bytes = 0,
    tables = { pretrain = metrics.new(), evolve = metrics.new() },
    latest = {},
    files = {},
    notes_data = true,
    changes = {},
    labels_blueprints = true,
  }
end

---@param checkpoint golua.Checkpoint
---@return string
function checkpoints.encode(checkpoint)
  local format, genomes = envelope.FORMAT, {}
  function genomes.encode(genome, form)
    format = envelope.PACKED_GENOMES
    return codecs["golua.Genome"].encode(genome, form)
  end
  local contents = serial.encode(checkpoint, "ctx", options.merge(codecs, { ["golua.Genome"] = genomes }))
  return envelope.wrap("checkpoint", contents, format)
end

---@param value any
---@return boolean
local function is_count(value)
  return math.type(value) == "integer" and value >= 0
end

---@param state any
---@param file string
local function check_metrics_state(state, file)
  local damage = ("its account of %s is unreadable"):format(file)
  assert(type(state) == "table" and is_count(state.rows) and errors.is_list(state.columns), damage)
  assert(#state.columns > 0 and type(state.checksum or "") == "string", damage)
  for _, column in ipairs(state.columns) do
    assert(type(column) == "string", damage)
  end
end

---@param contents string
---@return golua.Checkpoint
local function decode_contents(contents)
  local checkpoint = serial.decode(contents, codecs)
  for _, part in ipairs { "settings", "state", "champions", "tables", "latest" } do
    assert(type(checkpoint) == "table" and type(checkpoint[part]) == "table", "it has no " .. part)
  end
  assert(is_count(checkpoint.archive_bytes), "it does not count its champions")
  for phase, file in repeatable.pairs(metrics.FILES) do
    check_metrics_state(checkpoint.tables[phase], file)
  end
  for name, setting in pairs(checkpoint.settings) do
    local valid = type(name) == "string" and type(setting) == "table" and type(setting.path or "") == "string"
    assert(valid, "it has a setting that is unreadable")
  end
  assert(type(checkpoint.files or {}) == "table", "its list of files is unreadable")
  assert(errors.is_finite(checkpoint.timed_seconds or 0), "its time is unreadable")
  checkpoint.changes = checkpoint.changes or {}
  assert(errors.is_list(checkpoint.changes), "its list of changes is unreadable")
  for _, change in ipairs(checkpoint.changes) do
    assert(type(change.input) == "string" and is_count(change.generation or 0), "its list of changes is unreadable")
  end
  for path, hash in repeatable.pairs(checkpoint.files or {}) do
    local valid = type(path) == "string" and (type(hash) == "string" or type(hash) == "boolean")
    assert(valid, "its list of files is unreadable")
    if hash == false then -- That is all that 0.1.0 kept of a change.
      checkpoint.files[path] = nil
      table.insert(checkpoint.changes, { input = path })
    end
  end
  for name, champion in pairs(checkpoint.champions) do
    assert(name == "black" or name == "white" or name == "best", "it has a champion of no side")
    assert(getmetatable(champion) == "golua.Agent", "it has a champion that is no agent")
  end
  return checkpoint
end

---Raises if the bytes are damaged.
---@param bytes string
---@param path string the file that they came from, for messages
---@return golua.Checkpoint
function checkpoints.decode(bytes, path)
  return envelope.unwrap("checkpoint", bytes, path, decode_contents)
end

return checkpoints
