-- The checks that a study makes before its first run.
local core = require "golua.internal.core"
local earlier = require "golua.run.study.earlier"
local errors = require "golua.internal.errors"
local layout = require "golua.run.study.layout"
local manifest = require "golua.internal.manifest"
local plans = require "golua.run.plan"
local run_settings = require "golua.run.settings"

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
---@param so_far table<string, { experiment: golua.StudiedExperiment, value: any }> the yardsticks of the arms so far
local function check_yardsticks(arm, plan, so_far)
  for _, name in ipairs(YARDSTICKS) do
    local value = plan[name] and not arm.settings[name] and plan[name].given
    local first = value and so_far[name]
    if first and first.experiment ~= arm.experiment and first.value ~= value then
      local both = ("%s has the %s %s, and %s has %s"):format(first.experiment.name, name, first.value, arm.name, value)
      errors.misuse("%s; give --%s, so that they can be compared", both, name)
    elseif value and not first then
      so_far[name] = { experiment = arm.experiment, value = value }
    end
  end
end

---Refuses a mistake in any arm before the first run begins, and sets `threads` and `timed`.
---@param self golua.Study
---@param runs golua.EarlierRun[]
---@param likeness golua.Likeness gets those
---@return table<integer, integer> generations the length of each arm's runs, unless they have a time limit
return function(self, runs, likeness)
  local lengths, yardsticks = {}, {}
  for _, run in ipairs(runs) do
    likeness:note_written(run.checkpoint, run.script_folder)
  end
  for _, run in ipairs(runs) do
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
    earlier.check(self, runs, arm, plan, loaded, likeness)
  end
  if core.file_kind(self.folder .. "/run.json") then
    errors.fail("%s holds a run; a study needs a folder of its own", self.folder)
  end
  return lengths
end
