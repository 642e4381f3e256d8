-- A study pools its runs, so all of them must have had the same inputs, from their first generation to their last.
local errors = require "golua.internal.errors"
local history = require "golua.run.report.history"
local inputs = require "golua.run.inputs"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"

---The inputs of a study's runs so far.
---@class golua.Likeness
---@field private seen table<string, { hash: string, folder: string }> by name, the first run's
---@field private written table<string, true> the files that some run writes, which are inputs of none
local Likeness = {}
Likeness.__index = Likeness

---@param name string as a manifest has it
---@return boolean
function Likeness:is_written(name)
  return self.written[select(2, manifest.split(name))] ~= nil
end

---@param checkpoint golua.Checkpoint
---@param script_folder? string
function Likeness:note_written(checkpoint, script_folder)
  for key, hash in next, checkpoint.files or {} do
    if hash == true then
      self.written[select(2, manifest.split(inputs.name_of(key, script_folder)))] = true
    end
  end
end

---Takes in a run, or refuses it.
---@param folder string
---@param checkpoint golua.Checkpoint
---@param script_folder? string
function Likeness:add(folder, checkpoint, script_folder)
  self:note_written(checkpoint, script_folder)
  for _, change in ipairs(checkpoint.changes) do
    if not self:is_written(inputs.name_of(change.input, script_folder)) then
      local problem = "in %s, %s, so the study cannot use that run; move it away, and it is run again"
      errors.fail(problem, folder, history.describe_change(change))
    end
  end
  local hashes = options.merge(checkpoint.files)
  for _, setting in next, checkpoint.settings do
    if setting.path then
      hashes[setting.path] = setting.hash
    end
  end
  for key, hash in repeatable.pairs(hashes) do
    local name = inputs.name_of(key, script_folder)
    local first = self.seen[name] or { hash = hash, folder = folder }
    self.seen[name] = first
    if first.hash ~= hash and not self:is_written(name) then
      errors.fail("%s changed during the study, so %s is not like %s", manifest.label(key), folder, first.folder)
    end
  end
end

---@return golua.Likeness
return function()
  return setmetatable({ seen = {}, written = {} }, Likeness)
end
