-- The checks that a study makes before its first run.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local run_settings = require "golua.run.settings"

---@param arm golua.Arm
---@param given table<string, any>
---@return golua.Plan
---@return golua.Manifest loaded what the script and the plan have read
local function plan_of(arm, given)
  local experiment = arm.experiment.load()
  local loaded <close> = manifest.open(arm.experiment.script.loaded)
  local valid, plan, kind = errors.try(plans.new, experiment, given)
  if not valid then
    errors.raise(kind, ("%s: %s"):format(arm.name, plan))
  end
  return plan, loaded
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

---Refuses a mistake in any arm before the first run begins. It sets the study's `threads` and `timed`, and gives each
---arm that has no time limit its count of generations.
---@param self golua.Study
---@param pool golua.Pool
return function(self, pool)
  local yardsticks = {}
  for _, arm in ipairs(self.arms) do
    pool:keep_defaults(arm)
    local given = options.merge(arm.given)
    local seconds = run_settings.take_limits(given)
    local plan, loaded = plan_of(arm, given)
    check_yardsticks(arm, plan, yardsticks)
    if given.threads then
      self.threads = plan.threads.value
    end
    if seconds then
      self.timed = true
    else
      arm.given.generations = plan.generations.value
    end
    if arm.given.generations and self.needed > plan.generations.value then
      errors.misuse("%s has %d generations, and the comparison needs %d", arm.name, plan.generations.value, self.needed)
    end
    pool:check(arm, plan, loaded)
  end
  if core.file_kind(self.folder .. "/run.json") then
    errors.fail("%s holds a run; a study needs a folder of its own", self.folder)
  end
end
