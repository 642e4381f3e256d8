-- Running a study: every arm with every seed, each an ordinary run in a folder of its own.
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.report.history"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local sealed = require "golua.internal.sealed"
local stores = require "golua.run.store"

local study = {}

---@class golua.Study
---@field folder string
---@field load fun(): golua.Experiment afresh, so that no run sees what another has left behind
---@field settings table<string, any> that all arms share
---@field arms golua.Arm[]
---@field seeds integer[]
---@field script golua.Source
---@field needed integer the generations that every run must have, to be compared

---@param self golua.Study
---@param arm golua.Arm
---@param seed integer
---@return string
function study.folder_of(self, arm, seed)
  return ("%s/%s/seed-%d"):format(self.folder, arm.folder, seed)
end

---Runs that a study pools must have been made by the same settings and the same code.
---@param folder string
---@param plan golua.Plan
---@param script golua.Source
local function check_run(folder, plan, script)
  local checkpoint, advice = stores.peek(folder), "give what it was begun with, or another --out"
  if checkpoint.script and checkpoint.script.hash ~= script.hash then
    errors.misuse("%s was begun by a script that has changed since; %s", folder, advice)
  end
  for name, wanted in repeatable.pairs(plans.record(plan)) do
    local stored = name ~= "seed" and not run_settings.free[name] and checkpoint.settings[name] or wanted
    if stored.hash and wanted.hash and stored.hash ~= wanted.hash then
      errors.misuse("%s was begun with another %s than %s is now; %s", folder, name, wanted.given, advice)
    elseif not (stored.hash and wanted.hash) and not plans.same(stored.given, wanted.given) then
      local was, now = errors.show(stored.given), errors.show(wanted.given)
      errors.misuse("%s has %s %s, where this study has %s; %s", folder, name, was, now, advice)
    end
  end
end

---Refuses a mistake in any arm before the first run begins.
---@param self golua.Study
---@return integer[] generations of each arm
local function check(self)
  local lengths = {}
  for number, arm in ipairs(self.arms) do
    local sound, plan = errors.try(plans.new, self.load(), options.merge(self.settings, arm.settings))
    if not sound then
      (errors.is_misuse(plan) and errors.misuse or errors.fail)("%s: %s", arm.name, plan)
    end
    lengths[number] = plan.generations.value
    if self.needed > lengths[number] then
      errors.misuse("%s has %d generations, and the comparison needs %d", arm.name, lengths[number], self.needed)
    end
    for _, seed in ipairs(self.seeds) do
      local folder = study.folder_of(self, arm, seed)
      local _ = core.file_kind(folder .. "/checkpoint") and check_run(folder, plan, self.script)
    end
  end
  if core.file_kind(self.folder .. "/run.json") then
    errors.fail("%s holds a run; a study needs a folder of its own", self.folder)
  end
  return lengths
end

---@param list any[]
---@param more any
---@param key fun(item: any): any
---@return any[] list with those of `more` that it lacks
local function extend(list, more, key)
  local seen = {}
  for _, item in ipairs(list) do
    seen[key(item)] = true
  end
  for _, item in ipairs(type(more) == "table" and more or {}) do
    list[#list + 1] = not seen[key(item)] and item or nil
  end
  return list
end

---Writes study.json, which keeps the arms and seeds of earlier commands. It also knows values.csv by
---its checksum, so that a file with the user's own work in it is never replaced.
---@param self golua.Study
---@param values? string new contents for values.csv
function study.record(self, values)
  local path, table_path, arms = self.folder .. "/" .. history.STUDY, self.folder .. "/values.csv", {}
  local before = core.file_kind(path) and history.read_json(path) or {}
  local present = core.file_kind(table_path) and core.checksum(files.read(table_path))
  if present and present ~= before.values and present ~= before.earlier_values then
    errors.fail("%s is not as this study left it, and would be replaced; move it", table_path)
  end
  for i, arm in ipairs(self.arms) do
    arms[i] = { name = arm.name, folder = arm.folder }
  end
  local description = { format = sealed.FORMAT, values = values and core.checksum(values) or present }
  description.earlier_values = values and present -- in case it is killed between the two writes
  description.seeds = extend(options.merge(self.seeds), before.seeds, tostring)
  description.arms = extend(arms, before.arms, function(arm)
    return arm.folder
  end)
  files.write(path, json.encode(description, "") .. "\n")
  if values then
    files.write(table_path, values)
  end
end

---Starts or carries on every run, a seed at a time, so that a study cut short is still paired.
---@param self golua.Study
---@param observe fun(arm: golua.Arm, seed: integer, number: integer): golua.Observer
---@return boolean finished
function study.run(self, observe)
  local lengths = check(self)
  files.check("make the folder", core.make_folder(self.folder))
  local _ <close> = files.check("open the study's folder", core.lock_folder(self.folder))
    or errors.fail("%s is in use by another golua", self.folder)
  study.record(self)
  for place, seed in ipairs(self.seeds) do
    for number, arm in ipairs(self.arms) do
      local folder, experiment = study.folder_of(self, arm, seed), self.load()
      local given = options.merge(self.settings, arm.settings, { seed = seed, generations = lengths[number] })
      given[core.file_kind(folder .. "/checkpoint") and "resume" or "out"] = folder
      local observer =
        options.merge(observe(arm, seed, (place - 1) * #self.arms + number), { in_study = true, script = self.script })
      local ok, result = pcall(driver.drive, experiment, given, observer)
      if core.interrupted() then
        return false
      elseif not ok then
        (errors.is_misuse(result) and errors.misuse or errors.fail)("%s: %s", folder, result)
      end
    end
  end
  return true
end

return study
