-- A run's folder. The checkpoint is the commit point: the metrics and champions that it counts are on the
-- disk before it is written. After a crash, every other file can be trimmed back to the checkpoint or
-- written again from it.
local archive = require "golua.agents.archive"
local base = require "golua.agents.base"
local checkpoints = require "golua.run.checkpoint"
local citation = require "golua.run.citation"
local core = require "golua.internal.core"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local metrics = require "golua.run.metrics"
local migrate = require "golua.migrate"
local repeatable = require "golua.internal.repeatable"
local serial = require "golua.internal.serial"
local tables = require "golua.run.report.tables"

---An open run. It holds the folder's lock until it is closed.
---@class golua.Store
---@field folder string
---@field checkpoint golua.Checkpoint
---@field described golua.Descriptions
---@field package written table<string, string> by name, what each JSON file last had written to it
---@field private archive? golua.Archive opened when a past champion is first wanted
---@field private tables table<string, golua.MetricsTable> by phase, once the run has been trimmed
---@field private lock golua.Lock
local Store = {}
Store.__index = Store

function Store:__close()
  local _ <close> = self.archive
  self.archive = nil
  self.lock:release()
end

---Whether its folder is still its own. That may have been deleted, or the working folder changed.
---@return boolean
function Store:is_in_place()
  return self.lock:holds(self.folder)
end

local store = {}

---A new run refuses a folder that holds any of these files.
local RUN_FILES = {
  "checkpoint",
  "run.json",
  "metrics.rows",
  "pretrain.rows",
  "metrics.csv",
  "pretrain.csv",
  "monitors.csv",
  "study.json",
  "terms.json",
  archive.FILE,
  archive.UNTRAINED,
  descriptions.FILE,
  tables.FILE,
  citation.FILE,
  "best.agent",
  "best-black.agent",
  "best-white.agent",
}

---Locks a folder, and calls `initialise`. If that fails, the lock is released without waiting for the collector.
---@param folder string
---@param initialise fun(self: golua.Store)
---@return golua.Store
local function lock(folder, initialise)
  local self = setmetatable({ folder = files.without_slash(folder), lock = files.lock(folder) }, Store)
  self.written, self.described = {}, descriptions.read(self.folder)
  local ok, problem, kind = errors.catch(initialise, self)
  if not ok then
    self:__close()
    errors.raise(kind, problem)
  end
  return self
end

---@param name string
---@return string
function Store:path(name)
  return self.folder .. "/" .. name
end

---Makes a folder that is named for the experiment and the time.
---@param parent string
---@param name string
---@return string
local function new_folder(parent, name)
  local stem = ("%s/%s-%s"):format(parent, name, os.date "%Y%m%d-%H%M%S")
  local folder, tries = stem, 1
  while not files.check("make the folder", core.make_folder(folder)) do
    tries = tries + 1
    folder = ("%s-%d"):format(stem, tries)
  end
  return folder
end

---Begins a run, which can be resumed from the moment this returns.
---@param folder? string by default, a new one under `parent`
---@param settings table<string, golua.StoredSetting>
---@param script? golua.Source
---@param parent? string by default runs/
---@return golua.Store
function store.create(folder, settings, script, parent)
  if folder then
    files.check("make the folder", core.make_folder(folder))
  else
    folder = new_folder(parent or "runs", files.stem(script and (script.path or script.copied) or "run"))
  end
  return lock(folder, function(self)
    for _, name in ipairs(RUN_FILES) do
      if core.file_kind(self:path(name)) then
        errors.fail("%s already holds a run (it has %s); resume it, or choose another folder", self.folder, name)
      end
    end
    self.checkpoint = checkpoints.new(settings, script)
    self:commit()
  end)
end

---@param folder string
---@return boolean
function store.exists(folder)
  return core.file_kind(folder .. "/checkpoint") ~= nil
end

---A run's last checkpoint. The run may still be going.
---@param folder string
---@return golua.Checkpoint
function store.peek(folder)
  local path = folder .. "/checkpoint"
  if core.file_kind(folder .. "/run.json") then
    -- It is read only to refuse one that is damaged or in a newer format.
    history.read_json(folder .. "/run.json", "; remove it, and resuming writes it again")
  end
  if not store.exists(folder) then
    errors.fail("%s holds no run: it has no checkpoint", folder)
  end
  return checkpoints.decode(files.read(path), path)
end

---Locks a run and reads its checkpoint. Nothing in the folder is changed.
---@param folder string
---@return golua.Store
function store.open(folder)
  return lock(folder, function(self)
    self.checkpoint = store.peek(self.folder)
  end)
end

---A past champion, from the archive.
---@param generation integer
---@param colour? golua.Colour
---@return golua.Agent?
function Store:champion(generation, colour)
  if self.checkpoint.archive_bytes == 0 then
    return nil
  end
  self.archive = self.archive or archive.open(self:path(archive.FILE))
  return self.archive:find(generation, colour)
end

---Writes a JSON file, if what it says has changed.
---@param name string
---@param value table
function Store:write_json(name, value)
  local text = json.encode(value, "") .. "\n"
  if text ~= self.written[name] then
    files.write(self:path(name), text)
    self.written[name] = text
  end
end

---Writes run.json.
---@private
function Store:describe()
  local checkpoint, settings, hashes = self.checkpoint, {}, {}
  for name, setting in pairs(checkpoint.settings) do
    settings[name], hashes[name] = setting.given, setting.hash
  end
  local description = {
    format = serial.FORMAT,
    version = checkpoint.version,
    commit = checkpoint.commit,
    stopped = checkpoint.stopped,
    seed = settings.seed,
    script = checkpoint.script,
    settings = settings,
  }
  if next(hashes) then
    description.file_hashes = hashes
  end
  if checkpoint.changes[1] then
    description.changes = checkpoint.changes
  end
  self:write_json("run.json", description)
end

---Removes the files of a new run that has recorded nothing.
function Store:abandon()
  for _, name in ipairs { "metrics.csv", descriptions.FILE, archive.UNTRAINED, "run.json", "checkpoint" } do
    os.remove(self:path(name))
  end
end

---Drops whatever was written after the checkpoint, so that the run can go on.
---@param warn fun(message: string) is told when a file that the user has edited is set aside
function Store:trim(warn)
  local checkpoint, path = self.checkpoint, self:path(archive.FILE)
  local exists, size = core.file_kind(path)
  if not exists then
    size = 0
  end
  if size < checkpoint.archive_bytes then
    errors.fail("%s is damaged: it holds %d bytes, and should hold %d", path, size, checkpoint.archive_bytes)
  end
  migrate.folder(self.folder, checkpoint)
  self.tables = {}
  for phase, name in repeatable.pairs(metrics.NAMES) do
    local state = checkpoint.tables[phase]
    self.tables[phase] = metrics.open(self:path(name), state, warn)
    if phase == "evolve" or state.rows > 0 or core.file_kind(self:path(name .. ".rows")) then
      self.tables[phase]:trim()
    end
  end
  if exists then
    files.check("write", core.truncate_file(path, checkpoint.archive_bytes))
  end
end

---@param players golua.Agent[] those that the run begins with
function Store:record_untrained(players)
  local parts = {}
  for i, player in ipairs(players) do
    parts[i] = base.encode(player)
  end
  if parts[1] then
    files.write(self:path(archive.UNTRAINED), table.concat(parts))
  end
end

---Appends a finished generation's metrics and champions. They survive a crash only after the next commit.
---@param phase "pretrain"|"evolve"
---@param row table<string, number>
---@param champions golua.Agent[]
function Store:record(phase, row, champions)
  local checkpoint = self.checkpoint
  for _, champion in ipairs(champions) do
    local bytes = base.encode(champion)
    files.append(self:path(archive.FILE), bytes)
    checkpoint.archive_bytes = checkpoint.archive_bytes + #bytes
  end
  self.tables[phase]:append(row)
end

---@param side string a colour, or "best"
---@return string
function store.champion_file(side)
  return side == "best" and "best.agent" or ("best-%s.agent"):format(side)
end

---Writes the checkpoint, and then the files that are derived from it.
function Store:commit()
  local checkpoint = self.checkpoint
  local bytes = checkpoints.encode(checkpoint)
  for phase, name in pairs(metrics.NAMES) do
    if checkpoint.tables[phase].rows > 0 then
      files.sync(self:path(name .. ".rows"))
    end
  end
  if checkpoint.archive_bytes > 0 then
    files.sync(self:path(archive.FILE))
  end
  files.write(self:path "checkpoint", bytes)
  self:describe()
  self:write_json(descriptions.FILE, self.described)
  for side, champion in repeatable.pairs(checkpoint.champions) do
    files.write(self:path(store.champion_file(side)), base.encode(champion))
  end
end

return store
