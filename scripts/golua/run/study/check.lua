-- The checks that a study makes before its first run.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.run.report.history"
local inputs = require "golua.run.inputs"
local layout = require "golua.run.study.layout"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local stores = require "golua.run.store"

---@class golua.Setting
---@field had_hash? fun(hash: string): boolean whether an earlier golua would have given its files that hash

local ADVICE = "give what it was begun with, or another --out"

---@param folder string
---@param checkpoint golua.Checkpoint
---@param plan golua.Plan with only the settings that the run must share
local function check_settings(folder, checkpoint, plan)
  for name, wanted in repeatable.pairs(plans.record(plan)) do
    local stored = checkpoint.settings[name]
    if stored and name ~= "seed" and not run_settings.free[name] then
      if stored.hash and wanted.hash then
        local had_hash = plan[name].had_hash
        if stored.hash ~= wanted.hash and not (had_hash and had_hash(stored.hash)) then
          errors.misuse("%s was begun with another %s than %s is now; %s", folder, name, wanted.given, ADVICE)
        end
      elseif not plans.same(stored.given, wanted.given) then
        local was, now = errors.show(stored.given), errors.show(wanted.given)
        errors.misuse("%s has %s %s, where this study has %s; %s", folder, name, was, now, ADVICE)
      end
    end
  end
end

---Refuses an existing run that was begun with other settings or other inputs, since the study would pool its results
---with the rest.
---@param folder string
---@param checkpoint golua.Checkpoint
---@param plan golua.Plan
---@param script golua.Source
---@param loaded golua.Manifest what the script and the plan have read
---@param likeness golua.Likeness
local function check_run(folder, checkpoint, plan, script, loaded, likeness)
  if checkpoint.script and checkpoint.script.hash ~= script.hash then
    errors.misuse("%s was begun by a script that has changed since; %s", folder, ADVICE)
  end
  check_settings(folder, checkpoint, plan)
  for _, key in ipairs(inputs.changed(checkpoint, inputs.in_use(loaded, plan, script, folder))) do
    if not likeness:is_written(inputs.name_of(key)) then
      errors.misuse("%s was begun before %s changed; %s", folder, inputs.label(key), ADVICE)
    end
  end
end

---@param experiment golua.Experiment
---@param given table<string, any>
---@param script golua.Source
---@return boolean valid
---@return any plan or the error
---@return golua.ErrorKind kind of the error
---@return golua.Manifest
local function plan_noting_files(experiment, given, script)
  local loaded <close> = manifest.open(script.loaded)
  local valid, plan, kind = errors.try(plans.new, experiment, given)
  return valid, plan, kind, loaded
end

---Experiments have their own defaults, and their measures cannot be compared unless these settings agree.
local YARDSTICKS = { "game", "rival", "judge" }

---@param arm golua.Arm
---@param plan golua.Plan
---@param earlier table<string, { experiment: golua.StudiedExperiment, value: any }> the yardsticks of the arms so far
local function check_yardsticks(arm, plan, earlier)
  for _, name in ipairs(YARDSTICKS) do
    local value = plan[name] and not arm.settings[name] and plan[name].given
    local first = value and earlier[name]
    if first and first.experiment ~= arm.experiment and first.value ~= value then
      local both = ("%s has the %s %s, and %s has %s"):format(first.experiment.name, name, first.value, arm.name, value)
      errors.misuse("%s; give --%s, so that they can be compared", both, name)
    elseif value and not first then
      earlier[name] = { experiment = arm.experiment, value = value }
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
local function earlier_runs(self)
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

---Refuses a mistake in any arm before the first run begins, and sets `threads` and `timed`.
---@param self golua.Study
---@param likeness golua.Likeness gets the runs that are there already
---@return table<integer, integer> generations the length of each arm's runs, unless they have a time limit
return function(self, likeness)
  local lengths, yardsticks, earlier = {}, {}, earlier_runs(self)
  for _, run in ipairs(earlier) do
    likeness:note_written(run.checkpoint, run.script_folder)
  end
  for _, run in ipairs(earlier) do
    likeness:add(run.folder, run.checkpoint, run.script_folder)
  end
  for number, arm in ipairs(self.arms) do
    local experiment, given = arm.experiment.load(), layout.settings_of(self, arm)
    local seconds = run_settings.take_limits(experiment, given)
    local valid, plan, kind, loaded = plan_noting_files(experiment, given, arm.experiment.script)
    if not valid then
      errors.raise(kind, ("%s: %s"):format(arm.name, plan))
    end
    check_yardsticks(arm, plan, yardsticks)
    local length = plan.generations.value
    if not seconds then
      lengths[number] = length
    end
    self.threads, self.timed = given.threads and plan.threads.value or self.threads, self.timed or seconds ~= nil
    if self.needed > length and (not seconds or given.generations) then
      errors.misuse("%s has %d generations, and the comparison needs %d", arm.name, length, self.needed)
    end
    local script, common = arm.experiment.script, common_part(self, arm, plan)
    for _, run in ipairs(earlier) do
      if run.arm == arm then
        check_run(run.folder, run.checkpoint, plan, script, loaded, likeness)
      elseif not run.arm and files.stem((run.checkpoint.script or {}).path or "") == arm.experiment.name then
        check_run(run.folder, run.checkpoint, common, script, assert(script.loaded), likeness)
      end
    end
  end
  if core.file_kind(self.folder .. "/run.json") then
    errors.fail("%s holds a run; a study needs a folder of its own", self.folder)
  end
  return lengths
end
