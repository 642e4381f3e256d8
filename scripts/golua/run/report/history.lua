-- Reads what runs have recorded, for reports and studies. This module writes no file and runs no stored code.
local citation = require "golua.run.citation"
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local json = require "golua.internal.json"
local serial = require "golua.internal.serial"
local strength = require "golua.run.strength"
local tables = require "golua.run.report.tables"
local terms = require "golua.play.tournament.terms"

local history = { MONITORS = "monitors.csv", STUDY = "study.json" }

---@class golua.History
---@field folder string
---@field settings table<string, any>
---@field seed integer|false
---@field script? string
---@field changes golua.Change[]
---@field generations integer
---@field columns golua.Columns
---@field pretraining golua.Columns
---@field described golua.Descriptions
---@field tables golua.ReportTable[]
---@field commands table[] from its citation
---@field stopped boolean by its `stop`
---@field finished boolean it has all the generations that it was given
---@field strength? golua.Strength if that has been measured since its last champion

---Adds the columns of a run's monitors.csv. golua writes that file in one step, so it is never unfinished.
---@param folder string
---@param columns golua.Columns
function history.read_monitors(folder, columns)
  local path = folder .. "/" .. history.MONITORS
  if core.file_kind(path) and files.read_text(path):sub(-1):find "%S" then
    local remedy = "if the row is whole, add one, and otherwise remove the row and measure it again"
    errors.fail("%s may be cut short, since its last row has no line end; %s", path, remedy)
  end
  csv.read_table(path, columns)
end

---@param path string
---@param remedy? string
---@return table
function history.read_json(path, remedy)
  local value = json.read_file(path, remedy)
  serial.check_format(path, value.format)
  return value
end

---@param value any part of a JSON file, which may have been edited
---@return table
local function table_or_empty(value)
  return type(value) == "table" and value or {}
end

---@param folder string
---@return golua.History
function history.read(folder)
  local description, columns = history.read_json(folder .. "/run.json"), {}
  history.read_monitors(folder, columns)
  -- metrics.csv is read last, so that the run's own values replace those that were measured afterwards.
  local generations = csv.read_table(folder .. "/metrics.csv", columns)
  local pretraining, settings = {}, table_or_empty(description.settings)
  csv.read_table(folder .. "/pretrain.csv", pretraining)
  local is_cited, cited = errors.try(citation.read, folder)
  return {
    folder = folder,
    pretraining = pretraining,
    described = descriptions.read(folder),
    tables = tables.read(folder),
    commands = is_cited and cited.commands or {},
    stopped = description.stopped == true,
    finished = generations >= (tonumber(settings.generations) or 0),
    strength = strength.read(folder),
    settings = settings,
    seed = math.type(settings.seed) == "integer" and settings.seed,
    script = type(description.script) == "table" and tostring(description.script.path) or nil,
    changes = table_or_empty(description.changes),
    generations = generations,
    columns = columns,
  }
end

---Such as "fitness.lua changed at generation 12".
---@param change golua.Change
---@return string
function history.describe_change(change)
  local input, generation = table_or_empty(change).input, math.tointeger(table_or_empty(change).generation)
  if not generation then
    return ("%s changed"):format(input)
  end
  return ("%s changed %s"):format(input, generation == 0 and "in pre-training" or "at generation " .. generation)
end

---Runs that differ only in their seeds, or one run.
---@class golua.Group
---@field name string
---@field folders string[]
---@field folder? string an arm's, within its study's
---@field seeds? integer[] an arm's, one for each of `folders`
---@field study? string an arm's study's folder
---@field minutes? number that each of that study's runs was given

---The arms of a study that have runs, from all the commands that it has been given.
---@param folder string
---@return golua.Group[]
function history.arms_of(folder)
  local groups, path = {}, folder .. "/" .. history.STUDY
  local study = core.file_kind(path) and history.read_json(path) or {}
  for _, arm in ipairs(table_or_empty(study.arms)) do
    local arm_folder, folders, seeds = tostring(arm.folder):match "[^/]*$", {}, {}
    for _, seed in ipairs(table_or_empty(study.seeds)) do
      local run = ("%s/%s/seed-%s"):format(folder, arm_folder, math.tointeger(seed))
      if core.file_kind(run .. "/run.json") then
        folders[#folders + 1], seeds[#seeds + 1] = run, math.tointeger(seed)
      end
    end
    if #folders > 0 then
      local name = tostring(arm.name)
      groups[#groups + 1] = { name = name, folders = folders, folder = arm_folder, seeds = seeds, study = folder }
      groups[#groups].minutes = tonumber(study.minutes)
    end
  end
  return groups
end

---An arm is named after its study too, where there are others.
---@param paths string[] runs' folders, and studies'
---@return golua.Group[]
---@return string[] studies
function history.groups(paths)
  local groups, studies = {}, {}
  for _, path in ipairs(paths) do
    local folder = files.without_slash(path)
    if core.file_kind(folder .. "/run.json") then
      groups[#groups + 1] = { name = folder, folders = { folder } }
    elseif core.file_kind(folder .. "/" .. history.STUDY) then
      studies[#studies + 1] = folder
      for _, arm in ipairs(history.arms_of(folder)) do
        groups[#groups + 1], arm.name = arm, (#paths > 1 and folder .. ": " or "") .. arm.name
      end
    elseif terms.are_in(folder) then
      errors.fail(
        "%s is a match's or a tournament's folder; those write their own page, and --resume does so again",
        folder
      )
    else
      errors.fail("%s is no run's or study's folder: it has neither run.json nor %s", folder, history.STUDY)
    end
  end
  return groups, studies
end

return history
