-- Reading and running the script that a user starts, which may return an experiment.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local manifest = require "golua.internal.manifest"
local run_settings = require "golua.run.settings"
local source = require "golua.internal.source"

local scripts = {}

local MOST_FRAMES = 12

---A message handler that adds a traceback of the user's own lines, and leaves out golua's.
---@param problem any
---@return string
local function trace(problem)
  local class = debug.getmetatable(problem)
  local printable = type(problem) == "string" or type(problem) == "number" or (class and class.__tostring)
  local message = printable and tostring(problem) or ("the script raised a %s value"):format(type(problem))
  local lines = { message }
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame or #lines > MOST_FRAMES then
      break
    end
    local place = ("%s:%d"):format(frame.short_src, frame.currentline)
    if frame.source:find "^@" and frame.currentline > 0 and message:sub(1, #place + 1) ~= place .. ":" then
      lines[#lines + 1] = "  at " .. place
    end
  end
  return table.concat(lines, "\n")
end

---The shipped experiments are also compiled in, so that their names work in any folder.
---@param path string
---@return golua.Source
function scripts.read(path)
  local name = not core.file_kind(path) and path:gsub("^%./", ""):match "^experiments/([%w_]+)%.lua$"
  local copy = name and core.source("experiments." .. name)
  if not copy then
    return chunks.read(path)
  end
  local code = chunks.from_text(copy, path)
  code.copied = path
  return code
end

---@param code golua.Source gets the manifest of what it reads
---@param chunk function
---@param ... string
---@return any result
function scripts.run(code, chunk, ...)
  local loaded <close> = manifest.open()
  code.loaded = loaded
  math.randomseed(0)
  local ok, result = xpcall(chunk, trace, ...)
  if not ok then
    errors.raise("failure", result)
  end
  return result
end

---Runs a file that must return an experiment. It has globals of its own, since a study may run many.
---@param path string
---@param code golua.Source the file's text
---@return golua.Experiment
function scripts.load_experiment(path, code)
  chunks.enter_folder_of(path)
  source.forget_modules()
  local result = scripts.run(code, source.compile(code, { script = true }))
  if not experiments.is_experiment(result) then
    errors.misuse("%s must return an experiment, not %s", path, errors.show(result))
  end
  run_settings.anchor_files(result, code)
  return result
end

return scripts
