-- A checkpoint holds all that is needed to resume a run. This module makes one, encodes it, and checks
-- one that has been read back. doc/formats.md describes the file.
local codecs = require "golua.agents.codecs"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local metrics = require "golua.run.metrics"
local migrate = require "golua.migrate"
local serial = require "golua.internal.serial"

local checkpoints = {}

---The names of these fields are part of the file's format.
---@class golua.Checkpoint
---@field version string of the golua that began the run
---@field commit? string of its sources, if it knew that
---@field first_format integer the format that it wrote
---@field script? { path: string, hash?: string } without a hash, any script may go on with the run
---@field settings table<string, golua.StoredSetting>
---@field started boolean whether the experiment's `start` has been called
---@field experiment any the experiment's state
---@field state table the user's ctx.state
---@field champions table<string, golua.Agent> the latest, by colour or as "best"
---@field archive_bytes integer the length of the archive of champions
---@field tables table<string, golua.MetricsState> by phase
---@field latest table<string, number> each metric's last value
---@field files golua.RunFiles
---@field files_incomplete? true an input that `files` lacks may not be a new one
---@field changes golua.Change[]
---@field stopped? true its `stop` has ended the run
---@field timed_seconds? number how long an unfinished run has gone on under time limits

---The checkpoint of a run that has not started.
---@param settings table<string, golua.StoredSetting>
---@param script? golua.Source
---@return golua.Checkpoint
function checkpoints.new(settings, script)
  return {
    version = core.version,
    commit = core.commit,
    first_format = serial.FORMAT,
    script = script and { path = script.chunkname:sub(2), hash = script.hash },
    settings = settings,
    started = false,
    state = {},
    champions = {},
    archive_bytes = 0,
    tables = { pretrain = metrics.new(), evolve = metrics.new() },
    latest = {},
    files = {},
    changes = {},
  }
end

---@param checkpoint golua.Checkpoint
---@return string
function checkpoints.encode(checkpoint)
  return serial.wrap("checkpoint", serial.encode(checkpoint, "ctx", codecs))
end

---@param value any
---@return boolean
local function is_count(value)
  return math.type(value) == "integer" and value >= 0
end

---@param state any
---@param name string
local function check_metrics_state(state, name)
  local damage = ("its account of %s.csv is unreadable"):format(name)
  assert(type(state) == "table" and is_count(state.rows) and errors.is_list(state.columns), damage)
  assert(state.columns[1] == "generation" and type(state.checksum or "") == "string", damage)
  for _, column in ipairs(state.columns) do
    assert(type(column) == "string", damage)
  end
end

---@param contents string
---@param format integer
---@return golua.Checkpoint
local function decode_contents(contents, format)
  local checkpoint = serial.decode(contents, migrate.codecs(codecs, format))
  assert(type(checkpoint) == "table", "it holds no checkpoint")
  migrate.checkpoint(checkpoint, format)
  for _, part in ipairs { "settings", "state", "champions", "tables", "latest", "files", "changes" } do
    assert(type(checkpoint[part]) == "table", "it has no " .. part)
  end
  assert(is_count(checkpoint.archive_bytes), "it does not count its champions")
  assert(is_count(checkpoint.first_format), "it does not say in which format it began")
  assert(errors.is_finite(checkpoint.timed_seconds or 0), "its time is unreadable")
  for phase, name in pairs(metrics.NAMES) do
    check_metrics_state(checkpoint.tables[phase], name)
  end
  for name, setting in pairs(checkpoint.settings) do
    local valid = type(name) == "string" and type(setting) == "table" and type(setting.path or "") == "string"
    assert(valid, "it has a setting that is unreadable")
  end
  for _, change in pairs(checkpoint.changes) do
    local valid = type(change) == "table" and type(change.input) == "string" and is_count(change.generation or 0)
    assert(valid, "its list of changes is unreadable")
  end
  for key, hash in pairs(checkpoint.files) do
    assert(type(key) == "string" and (type(hash) == "string" or hash == true), "its list of files is unreadable")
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
  local _, _, _, format = serial.header("checkpoint", bytes, path)
  return serial.unwrap("checkpoint", bytes, path, function(contents)
    return decode_contents(contents, format)
  end)
end

return checkpoints
