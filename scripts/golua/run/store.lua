-- A run's folder. The checkpoint is the commit point: whatever it counts is on the disk before it
-- is written, and everything else in the folder can be trimmed back to it or written again from it.
local archive = require "golua.agents.archive"
local codecs = require "golua.run.codecs"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.report.history"
local json = require "golua.internal.json"
local metrics = require "golua.run.metrics"
local repeatable = require "golua.internal.repeatable"
local saved = require "golua.agents.saved"
local sealed = require "golua.internal.sealed"
local serial = require "golua.internal.serial"

---@class golua.Checkpoint
---@field version string of the golua that began the run
---@field script? { path: string, hash: string }
---@field settings table<string, golua.StoredSetting>
---@field started boolean
---@field experiment any the experiment's state
---@field state table the user's ctx.state
---@field champions table<string, golua.Agent>
---@field archive_bytes integer
---@field tables table<string, golua.MetricsState> by phase
---@field latest table<string, number> each metric's last value

---@class golua.Store
---@field folder string
---@field checkpoint golua.Checkpoint
---@field private description? string
---@field private shelf? golua.Shelf
---@field private lock golua.Lock
local Store = {}
Store.__index = Store

function Store:__close()
  local _ <close> = self.shelf
  self.shelf = nil
  self.lock:release()
end

local store = {}

local TABLE_FILES = { pretrain = "pretrain.csv", evolve = "metrics.csv" }

---A folder with any of these is never started in.
local RUN_FILES = {
  "checkpoint",
  "run.json",
  "metrics.csv",
  "pretrain.csv",
  "monitors.csv",
  "study.json",
  archive.FILE,
  "best.agent",
  "best-black.agent",
  "best-white.agent",
}

---@param folder string
---@return golua.Store
local function lock(folder)
  local held = files.check("open the run's folder", core.lock_folder(folder))
  if not held then
    errors.fail("%s is in use by another golua; a run is written by one at a time", folder)
  end
  return setmetatable({ folder = folder:match "^(.*[^/])" or folder, lock = held }, Store)
end

---Calls `finish`, and gives the lock back at once if that fails.
---@param self golua.Store
---@param finish fun()
---@return golua.Store
local function or_release(self, finish)
  local ok, problem = pcall(finish)
  if not ok then
    self:__close()
    error(problem, 0)
  end
  return self
end

---@param name string
---@return string
function Store:path(name)
  return self.folder .. "/" .. name
end

---@param name string
---@return string
local function new_folder(name)
  local stem = ("runs/%s-%s"):format(name, os.date "%Y%m%d-%H%M%S")
  local folder, tries = stem, 1
  while not files.check("make the folder", core.make_folder(folder)) do
    tries = tries + 1
    folder = ("%s-%d"):format(stem, tries)
  end
  return folder
end

---Begins a run, which can be resumed from the moment this returns.
---@param folder? string by default, a new one under runs/
---@param settings table<string, golua.StoredSetting>
---@param script? golua.Source
---@return golua.Store
function store.create(folder, settings, script)
  if folder then
    files.check("make the folder", core.make_folder(folder))
  end
  local self = lock(folder or new_folder(files.stem(script and (script.path or script.copied) or "run")))
  return or_release(self, function()
    for _, name in ipairs(RUN_FILES) do
      if core.file_kind(self:path(name)) then
        errors.fail("%s already holds a run (it has %s); resume it, or choose another folder", self.folder, name)
      end
    end
    self.checkpoint = {
      version = core.version,
      script = script and { path = script.chunkname:sub(2), hash = script.hash },
      settings = settings,
      started = false,
      state = {},
      champions = {},
      archive_bytes = 0,
      tables = { pretrain = metrics.new(), evolve = metrics.new() },
      latest = {},
    }
    self:commit()
  end)
end

---@param value any
---@return boolean
local function is_count(value)
  return math.type(value) == "integer" and value >= 0
end

---@param state any
---@param phase string
local function check_table(state, phase)
  local damage = ("its account of %s is unreadable"):format(TABLE_FILES[phase])
  assert(type(state) == "table" and is_count(state.rows) and errors.is_list(state.columns), damage)
  for i = 1, math.max(1, #state.columns) do
    assert(type(state.columns[i]) == "string", damage)
  end
end

---@param contents string
---@return golua.Checkpoint
local function read_checkpoint(contents)
  local checkpoint = serial.decode(contents, codecs)
  for _, part in ipairs { "settings", "state", "champions", "tables", "latest" } do
    assert(type(checkpoint) == "table" and type(checkpoint[part]) == "table", "it has no " .. part)
  end
  assert(is_count(checkpoint.archive_bytes), "it does not count its champions")
  for phase in repeatable.pairs(TABLE_FILES) do
    check_table(checkpoint.tables[phase], phase)
  end
  for name, setting in pairs(checkpoint.settings) do
    local sound = type(name) == "string" and type(setting) == "table" and type(setting.path or "") == "string"
    assert(sound, "it has a setting that is unreadable")
  end
  for name, champion in pairs(checkpoint.champions) do
    assert(name == "black" or name == "white" or name == "best", "it has a champion of no side")
    assert(getmetatable(champion) == "golua.Agent", "it has a champion that is no agent")
  end
  return checkpoint
end

---A run's last checkpoint. The run may still be going.
---@param folder string
---@return golua.Checkpoint
function store.peek(folder)
  local path = folder .. "/checkpoint"
  if core.file_kind(folder .. "/run.json") then
    history.read_json(folder .. "/run.json", "; remove it, and resuming writes it again")
  end
  if not core.file_kind(path) then
    errors.fail("%s holds no run: it has no checkpoint", folder)
  end
  return sealed.unwrap("checkpoint", files.read(path), path, read_checkpoint)
end

---Reads a run to go on with it, and changes nothing in it.
---@param folder string
---@return golua.Store
function store.open(folder)
  local self = lock(folder)
  return or_release(self, function()
    self.checkpoint = store.peek(self.folder)
  end)
end

---@param generation integer
---@param colour? golua.Colour
---@return golua.Agent?
function Store:champion(generation, colour)
  self.shelf = self.shelf or self.checkpoint.archive_bytes > 0 and archive.open(self:path(archive.FILE)) or nil
  return self.shelf and self.shelf:find(generation, colour)
end

---Writes run.json, if what it says has changed.
---@private
function Store:describe()
  local checkpoint, settings, hashes = self.checkpoint, {}, {}
  for name, setting in pairs(checkpoint.settings) do
    settings[name], hashes[name] = setting.given, setting.hash
  end
  local description = {
    format = sealed.FORMAT,
    version = checkpoint.version,
    seed = settings.seed,
    script = checkpoint.script,
    settings = settings,
    file_hashes = next(hashes) and hashes,
  }
  local text = json.encode(description, "") .. "\n"
  if text ~= self.description then
    files.write(self:path "run.json", text)
    self.description = text
  end
end

---Removes the files of a new run that has recorded nothing.
function Store:abandon()
  for _, name in ipairs { "metrics.csv", "run.json", "checkpoint" } do
    os.remove(self:path(name))
  end
end

---Drops whatever was written after the checkpoint.
function Store:trim()
  local path, length = self:path(archive.FILE), self.checkpoint.archive_bytes
  local kind, size = core.file_kind(path)
  if (kind and size or 0) < length then
    errors.fail("%s is damaged: it holds %d bytes, and should hold %d", path, kind and size or 0, length)
  end
  for phase, name in repeatable.pairs(TABLE_FILES) do
    local state = self.checkpoint.tables[phase]
    if state.rows > 0 or phase == "evolve" or core.file_kind(self:path(name)) then
      metrics.rewrite(self:path(name), state)
    end
  end
  if kind then
    files.check("write", core.truncate_file(path, length))
  end
end

---Adds a finished generation. It counts once it is committed.
---@param phase "pretrain"|"evolve"
---@param row table<string, number>
---@param champions golua.Agent[]
function Store:record(phase, row, champions)
  local checkpoint = self.checkpoint
  for _, champion in ipairs(champions) do
    local bytes = saved.encode(champion)
    files.append(self:path(archive.FILE), bytes)
    checkpoint.archive_bytes = checkpoint.archive_bytes + #bytes
  end
  metrics.append(self:path(TABLE_FILES[phase]), checkpoint.tables[phase], row)
end

---@param side string a colour, or "best"
---@return string
function store.champion_file(side)
  return side == "best" and "best.agent" or ("best-%s.agent"):format(side)
end

function Store:commit()
  local checkpoint = self.checkpoint
  local bytes = sealed.wrap("checkpoint", serial.encode(checkpoint, "ctx", codecs))
  for phase, name in pairs(TABLE_FILES) do
    if checkpoint.tables[phase].rows > 0 then
      files.sync(self:path(name))
    end
  end
  if checkpoint.archive_bytes > 0 then
    files.sync(self:path(archive.FILE))
  end
  files.write(self:path "checkpoint", bytes)
  self:describe()
  for side, champion in repeatable.pairs(checkpoint.champions) do
    files.write(self:path(store.champion_file(side)), saved.encode(champion))
  end
end

return store
