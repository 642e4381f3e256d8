-- The runs that are already in a study's folder. The study would pool them with its new ones, so it refuses any that
-- was begun with other settings or other inputs.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.run.report.history"
local inputs = require "golua.run.inputs"
local layout = require "golua.run.study.layout"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local published = require "golua.models.published"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local stores = require "golua.run.store"

local earlier = {}

---@class golua.Setting
---@field had_hash? fun(hash: string): boolean whether an earlier golua would have given its files that hash

local ADVICE = "give what it was begun with, or another --out"

---What a setting says besides where its files are, since they may have moved.
---@param field golua.Option
---@param setting golua.StoredSetting
---@return any
local function without_file(field, setting)
  return setting.hash and run_settings.with_file(field, tostring(setting.given), "") or setting.given
end

---@param folder string
---@param checkpoint golua.Checkpoint
---@param fields table<string, golua.Option>
---@param plan golua.Plan with only the settings that the run must share
local function check_settings(folder, checkpoint, fields, plan)
  for name, wanted in repeatable.pairs(plans.record(plan)) do
    local stored = checkpoint.settings[name] or (fields[name].formerly ~= nil and { given = fields[name].formerly })
    if stored and name ~= "seed" and not run_settings.free[name] then
      if stored.hash and wanted.hash then
        local had_hash = plan[name].had_hash
        if stored.hash ~= wanted.hash and not (had_hash and had_hash(stored.hash)) then
          errors.misuse("%s was begun with another %s than %s is now; %s", folder, name, wanted.given, ADVICE)
        end
      end
      if not plans.same(without_file(fields[name], stored), without_file(fields[name], wanted)) then
        local was, now = errors.show(stored.given), errors.show(wanted.given)
        errors.misuse("%s has %s %s, where this study has %s; %s", folder, name, was, now, ADVICE)
      end
    end
  end
end

---@param folder string
---@param checkpoint golua.Checkpoint
---@param plan golua.Plan
---@param experiment golua.StudiedExperiment
---@param loaded golua.Manifest what the script and the plan have read
---@param likeness golua.Likeness
local function check_run(folder, checkpoint, plan, experiment, loaded, likeness)
  local script = experiment.script
  if checkpoint.script and checkpoint.script.hash ~= script.hash then
    errors.misuse("%s was begun by a script that has changed since; %s", folder, ADVICE)
  end
  check_settings(folder, checkpoint, experiment.fields, plan)
  for _, key in ipairs(inputs.changed(checkpoint, inputs.in_use(loaded, plan, script, folder))) do
    if not likeness:is_written(inputs.name_of(key)) then
      errors.misuse("%s was begun before %s changed; %s", folder, manifest.label(key), ADVICE)
    end
  end
end

---A run that is already in the study's folder, from this command or another.
---@class golua.EarlierRun
---@field folder string
---@field arm? golua.Arm unless this command lacks it
---@field checkpoint golua.Checkpoint without the experiment's state
---@field script_folder? string

---@param self golua.Study
---@return golua.EarlierRun[]
function earlier.list(self)
  local arm_of, runs = {}, {}
  for _, group in ipairs(history.arms_of(self.folder)) do
    for _, folder in ipairs(group.folders) do
      arm_of[folder] = layout.arm_in(self, group.folder) or false
    end
  end
  for _, arm in ipairs(self.arms) do
    for _, seed in ipairs(self.seeds) do
      arm_of[layout.folder_of(self, arm, seed)] = arm
    end
  end
  for folder, arm in repeatable.pairs(arm_of) do
    if layout.has_checkpoint(folder) then
      local checkpoint = stores.peek(folder)
      checkpoint.experiment, checkpoint.state, checkpoint.champions = nil, {}, {}
      local script = arm and arm.experiment.script.chunkname:sub(2) or (checkpoint.script or {}).path
      local script_folder = script and core.absolute_path(files.folder_of(script))
      runs[#runs + 1] = { folder = folder, arm = arm or nil, checkpoint = checkpoint, script_folder = script_folder }
    end
  end
  return runs
end

---The part of an arm's plan that every other arm of its experiment must have too.
---@param self golua.Study
---@param arm golua.Arm
---@param plan golua.Plan
---@return golua.Plan
local function common_part(self, arm, plan)
  local common, varied = options.merge(plan), layout.varied(self)
  for name, field in pairs(arm.experiment.fields) do
    local follows_others = (field.default_by or field.default_with) and self.settings[name] == nil
    if varied[name] or follows_others then
      common[name] = nil
    end
  end
  return common
end

---@param run golua.EarlierRun
---@param experiment golua.StudiedExperiment
---@return boolean
local function is_of(run, experiment)
  if run.arm then
    return run.arm.experiment == experiment
  end
  return files.stem((run.checkpoint.script or {}).path or "") == experiment.name
end

---Makes a study that 0.1.0 began keep the defaults that it had then, until the result is closed.
---@param self golua.Study
---@param runs golua.EarlierRun[]
---@return table?
function earlier.keep_defaults(self, runs)
  local names_player = false
  for _, arm in ipairs(self.arms) do
    arm.defaults = {}
    for _, run in ipairs(runs) do
      local experiment = assert(arm.experiment)
      for name, field in pairs(not run.checkpoint.notes_data and is_of(run, experiment) and experiment.fields or {}) do
        local stored = run.checkpoint.settings[name] or { given = field.formerly }
        if stored.given == field.formerly then
          arm.defaults[name] = field.formerly
        end
        names_player = names_player or tostring(stored.given):lower():find "%.player" ~= nil
      end
    end
  end
  return names_player and published.as_stored() or nil
end

---Refuses the runs that are not like one arm of this command.
---@param self golua.Study
---@param runs golua.EarlierRun[]
---@param arm golua.Arm
---@param plan golua.Plan the arm's
---@param loaded golua.Manifest what its script and its plan have read
---@param likeness golua.Likeness
function earlier.check(self, runs, arm, plan, loaded, likeness)
  local experiment, common = assert(arm.experiment), common_part(self, arm, plan)
  for _, run in ipairs(runs) do
    if run.arm == arm then
      check_run(run.folder, run.checkpoint, plan, experiment, loaded, likeness)
    elseif not run.arm and is_of(run, experiment) then
      check_run(run.folder, run.checkpoint, common, experiment, assert(experiment.script.loaded), likeness)
    end
  end
end

return earlier
