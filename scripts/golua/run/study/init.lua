-- Running a study: every arm with every seed, each an ordinary run in a folder of its own.
local code = require "golua.run.code"
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local sealed = require "golua.internal.sealed"
local stores = require "golua.run.store"

local study = {}

---@class golua.Study
---@field folder string
---@field settings table<string, any> those that are the same in every arm that has them
---@field arms golua.Arm[]
---@field seeds integer[]
---@field needed integer how many generations the comparison needs of every run

---@param self golua.Study
---@param arm golua.Arm
---@param seed integer
---@return string
function study.folder_of(self, arm, seed)
  return ("%s/%s/seed-%d"):format(self.folder, arm.folder, seed)
end

---@param self golua.Study
---@param arm golua.Arm
---@return table<string, any>
local function settings_of(self, arm)
  local given = {}
  for name in pairs(arm.experiment.fields) do
    given[name] = self.settings[name]
  end
  return options.merge(given, arm.settings)
end

---@param folder string
---@return boolean
local function has_checkpoint(folder)
  return core.file_kind(folder .. "/checkpoint") ~= nil
end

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

---Refuses a mistake in any arm before the first run begins.
---@param self golua.Study
---@return table<integer, integer> generations the length of each arm's runs, unless they have a time limit
local function check(self)
  local lengths, yardsticks = {}, {}
  for number, arm in ipairs(self.arms) do
    local experiment, given = arm.experiment.load(), settings_of(self, arm)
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
    if self.needed > length and (not seconds or given.generations) then
      errors.misuse("%s has %d generations, and the comparison needs %d", arm.name, length, self.needed)
    end
    for _, seed in ipairs(self.seeds) do
      local folder = study.folder_of(self, arm, seed)
      if has_checkpoint(folder) then
        check_run(folder, plan, arm.experiment.script, loaded)
      end
    end
  end
  if core.file_kind(self.folder .. "/run.json") then
    errors.fail("%s holds a run; a study needs a folder of its own", self.folder)
  end
  return lengths
end

---Appends to `list` the items of `more` that it lacks.
---@param list any[]
---@param more any read from a file, and ignored unless it is a table
---@param key fun(item: any): any items with equal keys are the same
---@return any[] list
local function extend(list, more, key)
  if type(more) ~= "table" then
    return list
  end
  local seen = {}
  for _, item in ipairs(list) do
    seen[key(item)] = true
  end
  for _, item in ipairs(more) do
    if not seen[key(item)] then
      list[#list + 1] = item
    end
  end
  return list
end

---Writes study.json, keeping the arms and seeds of earlier commands. That file also holds the checksum of
---values.csv, so that a values.csv which the user has edited is never replaced.
---@param self golua.Study
---@param values? string new contents for values.csv
function study.record(self, values)
  local path, values_path = self.folder .. "/" .. history.STUDY, self.folder .. "/values.csv"
  local before = core.file_kind(path) and history.read_json(path) or {}
  local checksum
  if core.file_kind(values_path) then
    checksum = core.checksum(files.read_text(values_path))
    if checksum ~= before.values and checksum ~= before.earlier_values then
      errors.fail("%s is not as this study left it, and would be replaced; move it", values_path)
    end
  end
  local description = { format = sealed.FORMAT, values = checksum }
  if values then
    -- Both checksums are kept, in case the process is killed between writing the two files.
    description.values, description.earlier_values = core.checksum(files.clean(values)), checksum
  end
  local arms = {}
  for i, arm in ipairs(self.arms) do
    arms[i] = { name = arm.name, folder = arm.folder }
  end
  description.seeds = extend(options.merge(self.seeds), before.seeds, tostring)
  description.arms = extend(arms, before.arms, function(arm)
    return arm.folder
  end)
  files.write(path, json.encode(description, "") .. "\n")
  if values then
    files.write(values_path, values)
  end
end

---Keeps the time limit from lengthening a run that has finished. The time that a run has had is not stored, so
---an unfinished run gets the whole limit again.
---@param given table<string, any> the settings that resume the run
---@param warn fun(message: string)
local function limit_resumed_run(given, warn)
  local checkpoint = stores.peek(given.resume)
  local done, length = checkpoint.tables.evolve.rows, checkpoint.settings.generations or {}
  if checkpoint.started and done == length.given then
    given.minutes, given.generations = nil, done
  elseif done > 0 then
    warn(("%s was interrupted and gets its minutes again, so it has more time than the rest"):format(given.resume))
  end
end

---Stops a study whose code has been edited between its runs.
---@param loaded golua.Manifest of all its runs so far
---@param folder string the latest run's
local function refuse_edits(loaded, folder)
  for path in repeatable.pairs(loaded.varied) do
    if not code.is_rewritten(stores.peek(folder).files, path) then
      errors.fail("%s changed during the study, so %s is not like the runs before it", path, folder)
    end
    loaded.varied[path], loaded.hashes[path] = nil, nil
  end
end

---Starts or resumes every run. All arms finish one seed before the next seed begins, so that the runs of an
---interrupted study can still be paired.
---@param self golua.Study
---@param observe fun(arm: golua.Arm, seed: integer, number: integer): golua.Observer
---@return boolean finished
function study.run(self, observe)
  local lengths = check(self)
  files.check("make the folder", core.make_folder(self.folder))
  local lock <close> = files.check("open the study's folder", core.lock_folder(self.folder))
  if not lock then
    errors.fail("%s is in use by another golua", self.folder)
  end
  study.record(self)
  local loaded <close> = manifest.open()
  for seed_index, seed in ipairs(self.seeds) do
    for number, arm in ipairs(self.arms) do
      local folder, experiment = study.folder_of(self, arm, seed), arm.experiment.load()
      local given = options.merge(settings_of(self, arm), { seed = seed, generations = lengths[number] })
      if has_checkpoint(folder) then
        given.resume = folder
      else
        given.out = folder
      end
      local run_number = (seed_index - 1) * #self.arms + number
      local observer = options.merge(observe(arm, seed, run_number), { in_study = true })
      observer.script = arm.experiment.script
      if given.resume and not lengths[number] then
        limit_resumed_run(given, observer.warn or warn)
      end
      local ok, result, kind = errors.catch(driver.drive, experiment, given, observer)
      if core.interrupted() then
        return false
      elseif not ok then
        errors.raise(kind, ("%s: %s"):format(folder, result))
      elseif result.generation < self.needed then
        errors.fail("%s has %d generations, and the comparison needs %d", folder, result.generation, self.needed)
      end
      refuse_edits(loaded, folder)
    end
  end
  return true
end

return study
