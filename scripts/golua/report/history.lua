-- Reading what runs have recorded, for reports and studies. It changes nothing, and runs nothing.
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local json = require "golua.internal.json"
local sealed = require "golua.internal.sealed"
local text = require "golua.internal.text"

local history = { MONITORS = "monitors.csv", STUDY = "study.json" }

---Each column's values by generation.
---@alias golua.Columns table<string, table<integer, number>>

---@class golua.History
---@field folder string
---@field settings table<string, any>
---@field script? string
---@field generations integer
---@field columns golua.Columns

---If `generation` has been given capitals, so have the rest, and they lose them.
---@param cells string[]
---@param path string
---@return string[] names
---@return integer place of the generation
local function read_heading(cells, path)
  local names, at = {}, nil
  for i, cell in ipairs(cells) do
    names[i] = cell:match "^'(%s*[=+@-].*)" or text.trim(cell)
    at = at or names[i]:lower() == "generation" and i
  end
  local _ = at or errors.fail("%s has no column 'generation' (columns are separated by commas)", path)
  for i, name in ipairs(names[at] ~= "generation" and names or {}) do
    names[i] = name:lower():gsub(" ", "_")
  end
  return names, at --[[@as integer]]
end

---Adds a CSV file's columns, if it is there. A last line that a running golua has not finished is left out.
---@param path string
---@param columns golua.Columns
---@return integer last generation
function history.read_table(path, columns)
  local names, last, at, number = nil, 0, nil, 0
  for line, ending in (core.file_kind(path) and files.read_text(path) or ""):gmatch "([^\n]*)(\n?)" do
    local cells = line:find "[^%s,]" and csv.split(line)
    number = number + 1
    if cells and not names then
      names, at = read_heading(cells, path)
    elseif cells and names and (ending ~= "" or #cells >= #names) then
      local generation = math.tointeger(tonumber(cells[at] or ""))
        or errors.fail("%s:%d has no generation", path, number)
      last = math.max(last, generation)
      for i, name in ipairs(names) do
        local value = i ~= at and tonumber(cells[i] or "") or nil
        if value and errors.is_finite(value) then
          columns[name] = columns[name] or {}
          columns[name][generation] = value
        elseif i ~= at and (cells[i] or ""):find "%S" then
          errors.fail("%s:%d has %s for %s, which is no number", path, number, errors.show(cells[i]), name)
        end
      end
    end
  end
  return last
end

---@param path string
---@param remedy? string
---@return table
function history.read_json(path, remedy)
  local ok, value = errors.try(json.decode, files.read_text(path))
  if not ok or type(value) ~= "table" then
    errors.fail("%s is damaged: %s%s", path, ok and "it holds no object" or value, remedy or "")
  end
  sealed.check_format(path, value.format)
  return value
end

---@param folder string
---@return golua.History
function history.read(folder)
  local description, columns = history.read_json(folder .. "/run.json"), {}
  history.read_table(folder .. "/" .. history.MONITORS, columns)
  local generations = history.read_table(folder .. "/metrics.csv", columns) -- what the run recorded stands
  return {
    folder = folder,
    settings = type(description.settings) == "table" and description.settings or {},
    script = type(description.script) == "table" and tostring(description.script.path) or nil,
    generations = generations,
    columns = columns,
  }
end

---Runs that differ only in their seeds, or one run.
---@class golua.Group
---@field name string
---@field folders string[]

---@param folder string
---@return golua.Group[]
local function arms_of(folder)
  local groups, study = {}, history.read_json(folder .. "/" .. history.STUDY)
  for _, arm in ipairs(type(study.arms) == "table" and study.arms or {}) do
    local place, folders = ("%s/%s"):format(folder, tostring(arm.folder):match "[^/]*$"), {}
    for _, seed in ipairs(type(study.seeds) == "table" and study.seeds or {}) do
      local run = ("%s/seed-%s"):format(place, math.tointeger(seed))
      folders[#folders + 1] = core.file_kind(run .. "/run.json") and run or nil
    end
    groups[#groups + 1] = folders[1] and { name = tostring(arm.name), folders = folders } or nil
  end
  return groups[1] and groups or errors.fail("the study in %s has no run yet", folder)
end

---@param paths string[] runs' folders, and studies'
---@return golua.Group[]
function history.groups(paths)
  local groups = {}
  for _, path in ipairs(paths) do
    local folder = path:match "^(.*[^/])" or path
    if core.file_kind(folder .. "/run.json") then
      groups[#groups + 1] = { name = folder, folders = { folder } }
    elseif core.file_kind(folder .. "/" .. history.STUDY) then
      local arms = arms_of(folder)
      table.move(arms, 1, #arms, #groups + 1, groups)
    else
      errors.fail("%s is no run's or study's folder: it has neither run.json nor %s", folder, history.STUDY)
    end
  end
  return groups
end

return history
