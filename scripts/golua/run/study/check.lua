-- The checks that a study makes before its first run.
local code = require "golua.run.code"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local layout = require "golua.run.study.layout"
local manifest = require "golua.internal.manifest"
local plans = require "golua.run.plan"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local stores = require "golua.run.store"

---@class golua.Setting
---@field had_hash? fun(hash: string): boolean whether an earlier golua would have given its files that hash

---Refuses an existing run that was begun with other settings or other code, since the study would pool
---its results with the rest.
---@param folder string
---@param plan golua.Plan
---@param script golua.Source
---@param loaded golua.Manifest the files that making the plan loaded
local function check_run(folder, plan, script, loaded)
  local checkpoint, advice = stores.peek(folder), "give what it was begun with, or another --out"
  if checkpoint.script and checkpoint.script.hash ~= script.hash then
    errors.misuse("%s was begun by a script that has changed since; %s", folder, advice)
  end
  for name, wanted in repeatable.pairs(plans.record(plan)) do
    local stored = checkpoint.settings[name]
    if stored and name ~= "seed" and not run_settings.free[name] then
      if stored.hash and wanted.hash then
        local had_hash = plan[name].had_hash
        if stored.hash ~= wanted.hash and not (had_hash and had_hash(stored.hash)) then
          errors.misuse("%s was begun with another %s than %s is now; %s", folder, name, wanted.given, advice)
        end
      elseif not plans.same(stored.given, wanted.given) then
        local was, now = errors.show(stored.given), errors.show(wanted.given)
        errors.misuse("%s has %s %s, where this study has %s; %s", folder, name, was, now, advice)
      end
    end
  end
  local changed = code.changed(checkpoint.files, code.in_use(loaded, plan, script, folder))
  if changed[1] then
    errors.misuse("%s was begun before %s changed; %s", folder, table.concat(changed, " and "), advice)
  end
end

---@param experiment golua.Experiment
---@param given table<string, any>
---@return boolean valid
---@return any plan or the error
---@return golua.ErrorKind kind of the error
---@return golua.Manifest
local function plan_noting_files(experiment, given)
  local loaded <close> = manifest.open()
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

---Refuses a mistake in any arm before the first run begins, and sets `threads` and `timed`.
---@param self golua.Study
---@return table<integer, integer> generations the length of each arm's runs, unless they have a time limit
return function(self)
  local lengths, yardsticks = {}, {}
  for number, arm in ipairs(self.arms) do
    local experiment, given = arm.experiment.load(), layout.settings_of(self, arm)
    local seconds = run_settings.take_limits(experiment, given)
    local valid, plan, kind, loaded = plan_noting_files(experiment, given)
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
    for _, seed in ipairs(self.seeds) do
      local folder = layout.folder_of(self, arm, seed)
      if layout.has_checkpoint(folder) then
        check_run(folder, plan, arm.experiment.script, loaded)
      end
    end
  end
  if core.file_kind(self.folder .. "/run.json") then
    errors.fail("%s holds a run; a study needs a folder of its own", self.folder)
  end
  return lengths
end
