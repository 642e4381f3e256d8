-- Keeps a run's checkpoint true to its inputs: their hashes, and the generation at which any of them changed.
local inputs = require "golua.run.inputs"
local manifest = require "golua.internal.manifest"
local migrate = require "golua.migrate"
local repeatable = require "golua.internal.repeatable"

---@class golua.Change
---@field input string
---@field generation? integer the first that had the new contents; 0 for pre-training

---@class golua.Changes
---@field private store golua.Store
---@field private plan golua.Plan
---@field private script? golua.Source
---@field private loaded golua.Manifest
---@field private warn fun(message: string)
---@field private pending string[] the changed inputs that no finished generation has used
---@field private noticed table<string, true> by key; each is recorded once for each time that the run is opened
local Changes = {}
Changes.__index = Changes

---@private
---@return golua.RunFiles
function Changes:in_use()
  return inputs.in_use(self.loaded, self.plan, self.script, self.store.folder)
end

---@private
---@param key string
---@param when string
function Changes:notice(key, when)
  if not self.noticed[key] then
    self.noticed[key] = true
    self.warn(("%s has changed %s; the run's record will say so"):format(manifest.label(key), when))
    table.insert(self.pending, manifest.label(key))
  end
end

---Notices what has been edited since the run was saved.
function Changes:notice_edits()
  local checkpoint, script = self.store.checkpoint, self.script
  local was = checkpoint.script and checkpoint.script.hash
  if script and was and not migrate.same_script(was, script) then
    self.warn "the script has changed since this run began; the stored settings stand, but its new functions run"
    self.pending[1] = script.chunkname:sub(2)
  end
  for name, stored in repeatable.pairs(checkpoint.settings) do
    local setting = self.plan[name]
    local hash = (setting.code or setting).hash
    if hash and stored.hash and hash ~= stored.hash then
      self:notice(tostring(setting.given), "since this run last used it")
    end
  end
  for _, key in ipairs(checkpoint.started and inputs.changed(checkpoint, self:in_use()) or {}) do
    self:notice(key, "since this run began")
  end
end

---Records the changes that a generation has just used. An edit is held against a run only from then on, since the run
---may have been resumed with the wrong file.
---@param generation integer
function Changes:record(generation)
  local checkpoint = self.store.checkpoint
  for name in repeatable.pairs(self.loaded.varied) do
    local key = inputs.key_of(name)
    if not self.noticed[key] and checkpoint.files[key] ~= true and type(self:in_use()[key]) == "string" then
      self:notice(key, "while this run was using it")
    end
    self.noticed[key] = true
  end
  for _, input in ipairs(self.pending) do
    table.insert(checkpoint.changes, { input = input, generation = generation })
  end
  if self.script and checkpoint.script then
    checkpoint.script.hash = self.script.hash
  end
  self.pending = {}
end

---Adds what the run has read to its checkpoint.
---@param generation? integer the latest that has finished since the run was opened
function Changes:update_hashes(generation)
  if self.pending[1] then
    return
  end
  local files = self.store.checkpoint.files
  for key, hash in repeatable.pairs(self:in_use()) do
    if generation and type(files[key]) == "string" and hash ~= true and hash ~= files[key] then
      self:notice(key, "since this run began")
      self:record(generation)
    end
    if files[key] ~= true then
      files[key] = hash
    end
  end
  self.store.checkpoint.files_incomplete = nil
end

---@param store golua.Store of a run that has just been opened
---@param plan golua.Plan
---@param loaded golua.Manifest
---@param observer golua.Observer
---@return golua.Changes
return function(store, plan, loaded, observer)
  local fields = { store = store, plan = plan, loaded = loaded, script = observer.script, warn = observer.warn or warn }
  fields.pending, fields.noticed = {}, {}
  local self = setmetatable(fields, Changes)
  self:notice_edits()
  return self
end
