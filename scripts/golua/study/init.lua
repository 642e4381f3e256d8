-- Running a study: every arm with every seed, each an ordinary run in a folder of its own.
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.run.history"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local sealed = require "golua.internal.sealed"

local study = {}

---@class golua.Study
---@field folder string
---@field load fun(): golua.Experiment afresh, so that no run sees what another has left behind
---@field settings table<string, any> that all arms share
---@field arms golua.Arm[]
---@field seeds integer[]

---@param self golua.Study
---@param arm golua.Arm
---@param seed integer
---@return string
function study.folder_of(self, arm, seed)
  return ("%s/%s/seed-%d"):format(self.folder, arm.folder, seed)
end

---Refuses a mistake in any arm before the first run begins.
---@param self golua.Study
local function check(self)
  for _, arm in ipairs(self.arms) do
    local sound, problem = pcall(plans.new, self.load(), options.merge(self.settings, arm.settings))
    if not sound then
      (errors.is_misuse(problem) and errors.misuse or errors.fail)("%s: %s", arm.name, problem)
    end
  end
  if core.file_kind(self.folder .. "/run.json") then
    errors.fail("%s holds a run; a study needs a folder of its own", self.folder)
  end
end

---@param self golua.Study
local function describe(self)
  local listed = {}
  for i, arm in ipairs(self.arms) do
    listed[i] = { name = arm.name, folder = arm.folder }
  end
  local description = { format = sealed.FORMAT, arms = listed, seeds = self.seeds }
  files.write(self.folder .. "/" .. history.STUDY, json.encode(description, "") .. "\n")
end

---Starts or carries on every run, a seed at a time, so that a study cut short is still paired.
---@param self golua.Study
---@param observe fun(arm: golua.Arm, seed: integer, number: integer): golua.Observer
---@return boolean finished
function study.run(self, observe)
  check(self)
  files.check("make the folder", core.make_folder(self.folder))
  local _ <close> = files.check("open the study's folder", core.lock_folder(self.folder))
    or errors.fail("%s is in use by another golua", self.folder)
  describe(self)
  for place, seed in ipairs(self.seeds) do
    for number, arm in ipairs(self.arms) do
      local folder, experiment = study.folder_of(self, arm, seed), self.load()
      local given = options.merge(self.settings, arm.settings, { seed = seed })
      given[core.file_kind(folder .. "/checkpoint") and "resume" or "out"] = folder
      local observer = options.merge(observe(arm, seed, (place - 1) * #self.arms + number), { in_study = true })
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
