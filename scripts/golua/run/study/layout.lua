-- Where a study's runs are, and which settings each has.
local core = require "golua.internal.core"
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
  return options.merge(given, arm.settings)
end

---@param folder string
---@return boolean
function layout.has_checkpoint(folder)
  return core.file_kind(folder .. "/checkpoint") ~= nil
end

return layout
