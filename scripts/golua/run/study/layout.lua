-- Where a study's runs are, and which settings each has.
local core = require "golua.internal.core"
local history = require "golua.run.report.history"
local options = require "golua.internal.options"

local layout = {}

---@param self golua.Study
---@param arm golua.Arm
---@param seed integer
---@return string
function layout.folder_of(self, arm, seed)
  return ("%s/%s/seed-%d"):format(self.folder, arm.folder, seed)
end

---@param self golua.Study
---@param arm golua.Arm
---@return table<string, any>
function layout.settings_of(self, arm)
  local given = {}
  for name in pairs(arm.experiment.fields) do
    given[name] = self.settings[name]
  end
  return options.merge(arm.defaults, given, arm.settings)
end

---@param folder string
---@return boolean
function layout.has_checkpoint(folder)
  return core.file_kind(folder .. "/checkpoint") ~= nil
end

---The settings that any command of the study has varied. An arm's name has those that set it apart.
---@param self golua.Study
---@return table<string, any> by name
function layout.varied(self)
  local varied = {}
  for _, arm in ipairs(self.arms) do
    varied = options.merge(varied, arm.settings)
  end
  for _, arm in ipairs(history.arms_of(self.folder)) do
    for name in ("," .. arm.name):gmatch ",([%w_]+)=" do
      varied[name] = true
    end
  end
  return varied
end

---This command's arm in that folder, if it has one.
---@param self golua.Study
---@param folder? string within the study's
---@return golua.Arm?
function layout.arm_in(self, folder)
  for _, arm in ipairs(self.arms) do
    if arm.folder == folder then
      return arm
    end
  end
end

return layout
