-- A study pools its runs, from this command and from earlier ones. So all of them must have had the same inputs, from
-- their first generation to their last, and the same settings but for those that are varied.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.run.report.history"
local inputs = require "golua.run.inputs"
local manifest = require "golua.internal.manifest"
local migrate = require "golua.migrate"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local stores = require "golua.run.store"

local ADVICE = "give what it was begun with, or another --out"

---@class golua.PooledRun
---@field folder string
---@field arm golua.Arm|false false if this command lacks it
---@field checkpoint golua.Checkpoint without the experiment's state
---@field script_folder? string

---@class golua.Pool
---@field private study golua.Study
---@field package earlier golua.PooledRun[] the runs that were there when this command began
---@field private seen table<string, { hash: string, folder: string }> each input, as the first run to read it had it
---@field private written table<string, true> the files that some run writes, which are inputs of none
local Pool = {}
Pool.__index = Pool

---@param key string
---@param run golua.PooledRun
---@return string path of that input, or its variable
local function path_of(key, run)
  return (select(2, manifest.split(inputs.name_of(key, run.script_folder))))
end

---Reads a run, and notes the files that it writes.
---@param folder string
---@param arm golua.Arm|false
---@return golua.PooledRun
function Pool:read(folder, arm)
  local checkpoint = stores.peek(folder)
  checkpoint.experiment, checkpoint.state, checkpoint.champions = nil, {}, {}
  local script = arm and arm.experiment.script.chunkname:sub(2) or (checkpoint.script or {}).path
  local run = { folder = folder, arm = arm, checkpoint = checkpoint }
  run.script_folder = script and core.absolute_path(files.folder_of(script))
  for key, hash in next, checkpoint.files do
    if hash == true then
      self.written[path_of(key, run)] = true
    end
  end
  return run
end

---Takes in a run, unless its inputs changed while it ran, or differ from another run's.
---@param run golua.PooledRun
function Pool:add(run)
  for _, change in ipairs(run.checkpoint.changes) do
    if not self.written[path_of(change.input, run)] then
      local problem = "in %s, %s, so the study cannot use that run; move it away, and it is run again"
      errors.fail(problem, run.folder, history.describe_change(change))
    end
  end
  local hashes = options.merge(run.checkpoint.files)
  for _, setting in next, run.checkpoint.settings do
    if setting.path then
      hashes[setting.path] = setting.hash
    end
  end
  for key, hash in repeatable.pairs(hashes) do
    local name = inputs.name_of(key, run.script_folder)
    local first = self.seen[name] or { hash = hash, folder = run.folder }
    self.seen[name] = first
    if first.hash ~= hash and not self.written[path_of(key, run)] then
      errors.fail("%s changed during the study, so %s is not like %s", manifest.label(key), run.folder, first.folder)
    end
  end
end

---Refuses an earlier run that was not begun as this plan would begin it.
---@private
---@param run golua.PooledRun
---@param experiment golua.StudiedExperiment
---@param plan golua.Plan with only the settings that the run must share
---@param loaded golua.Manifest what the script and the plan have read
function Pool:check_run(run, experiment, plan, loaded)
  local folder, checkpoint = run.folder, run.checkpoint
  local hash = checkpoint.script and checkpoint.script.hash
  if hash and not migrate.same_script(hash, experiment.script) then
    errors.misuse("%s was begun by a script that has changed since; %s", folder, ADVICE)
  end
  for name, wanted in repeatable.pairs(plans.record(plan)) do
    local stored = name ~= "seed" and not run_settings.free[name] and checkpoint.settings[name]
    if stored and stored.hash and wanted.hash and stored.hash ~= wanted.hash then
      errors.misuse("%s was begun with another %s than %s is now; %s", folder, name, wanted.given, ADVICE)
    elseif stored and not plans.alike(experiment.fields[name], stored, wanted, true) then
      local was, now = errors.show(stored.given), errors.show(wanted.given)
      errors.misuse("%s has %s %s, where this study has %s; %s", folder, name, was, now, ADVICE)
    end
  end
  for _, key in ipairs(inputs.changed(checkpoint, inputs.in_use(loaded, plan, experiment.script, folder))) do
    if not self.written[path_of(key, run)] then
      errors.misuse("%s was begun before %s changed; %s", folder, manifest.label(key), ADVICE)
    end
  end
end

---@param run golua.PooledRun
---@param experiment golua.StudiedExperiment
---@return boolean
local function is_of(run, experiment)
  if run.arm then
    return run.arm.experiment == experiment
  end
  return files.stem((run.checkpoint.script or {}).path or "") == experiment.name
end

---Gives an arm the defaults that the study began with.
---@param arm golua.Arm
function Pool:keep_defaults(arm)
  for _, run in ipairs(self.earlier) do
    if is_of(run, arm.experiment) then
      arm.given = migrate.study_settings(run.checkpoint, arm.experiment.fields, arm.given)
    end
  end
end

---Holds an arm's earlier runs to its plan, and those of arms that this command lacks to the part that all arms share.
---@param arm golua.Arm
---@param plan golua.Plan
---@param loaded golua.Manifest what its script and its plan have read
function Pool:check(arm, plan, loaded)
  local experiment, common = arm.experiment, options.merge(plan)
  for name, field in pairs(experiment.fields) do
    local follows_others = (field.default_by or field.default_with) and self.study.settings[name] == nil
    if self.study.varied[name] or follows_others then
      common[name] = nil
    end
  end
  for _, run in ipairs(self.earlier) do
    if run.arm == arm then
      self:check_run(run, experiment, plan, loaded)
    elseif not run.arm and is_of(run, experiment) then
      self:check_run(run, experiment, common, assert(experiment.script.loaded))
    end
  end
end

---The pool of the runs that are already in a study's folder.
---@param study golua.Study
---@return golua.Pool
return function(study)
  local self, arm_of = setmetatable({ study = study, earlier = {}, seen = {}, written = {} }, Pool), {}
  for _, group in ipairs(history.arms_of(study.folder)) do
    for _, folder in ipairs(group.folders) do
      arm_of[folder] = study.arm_in[group.folder] or false
    end
  end
  for _, run in ipairs(study.runs) do
    arm_of[run.folder] = run.arm
  end
  for folder, arm in repeatable.pairs(arm_of) do
    if stores.exists(folder) then
      table.insert(self.earlier, self:read(folder, arm))
    end
  end
  for _, run in ipairs(self.earlier) do
    self:add(run)
  end
  return self
end
