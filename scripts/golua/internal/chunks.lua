-- Finding and reading users' Lua files and modules. internal/source.lua runs them.
local core = require "golua.internal.core"
local data = require "golua.internal.data"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local manifest = require "golua.internal.manifest"

local chunks = {}

---Plain data, so that it can be sent to a worker.
---@class golua.Source
---@field text string
---@field chunkname string
---@field path? string absolute; golua's own modules have none
---@field hash? string
---@field copied? string the shipped experiment that it is a compiled-in copy of
---@field loaded? golua.Manifest for a script, what it read as it ran
---@field on_path? boolean it is a module that was found on package.path
---@field modules? table<string, golua.Source> those that it has required so far, so every state runs the same text

local MOST_FRAMES = 200
local MOST_MEGABYTES, MOST_AGENT_MEGABYTES = 64, 1024

---The folder of each user's file that has run in this state, by the name of its chunk.
---@type table<string, string>
local folders = {}

---That of the script which the user started.
---@type string?
local script_folder

---@param text string
---@param name string
---@return golua.Source
function chunks.from_text(text, name)
  text = text:gsub("^#[^\n]*", "")
  return { text = text, chunkname = "@" .. name, hash = core.checksum(text) }
end

---The folders of the users' files that are running, innermost first, and then the script's.
---@return string[]
local function callers_folders()
  local list = {}
  for level = 2, MOST_FRAMES do
    local frame = debug.getinfo(level, "S")
    if not frame then
      break
    end
    list[#list + 1] = folders[frame.source]
  end
  list[#list + 1] = script_folder
  return list
end

---Where a file is: as it is named, or else beside the user's file that names it.
---@param path string
---@return string
function chunks.locate(path)
  if path:find "^/" or core.file_kind(path) then
    return path
  end
  for _, folder in ipairs(callers_folders()) do
    if core.file_kind(folder .. "/" .. path) then
      return folder .. "/" .. path
    end
  end
  return path
end

---Notes that a user's file is in use.
---@param code golua.Source
function chunks.use(code)
  if code.path then
    folders[code.chunkname] = folders[code.chunkname] or files.folder_of(code.path)
    manifest.note(code.path, code.hash)
  end
end

---@param path string
---@return golua.Source
function chunks.read(path)
  local found = chunks.locate(path)
  local most = files.has_extension(path, "agent") and MOST_AGENT_MEGABYTES or MOST_MEGABYTES
  if not core.file_kind(found) then
    data.note_read(found) -- A file may be optional, and then its absence is an input.
  elseif (core.file_status(found) or 0) > most << 20 then
    errors.fail("%s is too large; the limit is %d MB", path, most)
  end
  local code = chunks.from_text(files.read_text(found), path)
  code.path, folders[code.chunkname] = core.absolute_path(found) or found, nil
  chunks.use(code)
  return code
end

---The hash that an input would have if it were read now.
---@param name string as a manifest has it
---@return string?
function chunks.present_hash(name)
  local kind, path = manifest.split(name)
  if kind ~= "" or not core.file_status(path) then
    return data.hash_of(name)
  end
  return chunks.from_text(files.read_text(path), path).hash
end

---@param folder? string
---@return string? the one in force afterwards
function chunks.script_folder(folder)
  script_folder = folder or script_folder
  return script_folder
end

---What the latest script's folder has added to package.path.
local added_path = ""

---Makes modules and other files be looked for beside a script, and no longer beside the one before.
---@param path string
function chunks.enter_folder_of(path)
  local folder = files.folder_of(path)
  local others = package.path:gsub(added_path:gsub("%p", "%%%0"), "", 1)
  added_path = folder:find "[;?]" and "" or ("%s/?.lua;%s/?/init.lua;"):format(folder, folder)
  script_folder, package.path = core.absolute_path(folder), added_path .. others
end

---@param module string
---@return golua.Source
function chunks.shipped(module)
  local text, path = core.source(module)
  return { text = assert(text), chunkname = "=" .. path }
end

---A module's file: in a folder, or else on the search path, unless the state has that module already. The folder is not
---left to package.searchpath, which would misread a `;` or a `?` in its name.
---@param name string
---@param folder? string
---@param search_path? string by default package.path
---@return string? path
---@return true? on_path
function chunks.find_module(name, folder, search_path)
  if folder and not name:find "\0" then
    local stem = folder .. "/" .. name:gsub("%.", "/")
    for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
      if core.file_kind(path) == "file" then
        return path
      end
    end
  end
  if package.loaded[name] == nil then
    return package.searchpath(name, search_path or package.path), true
  end
end

---@param code golua.Source
---@param globals? table by default the state's
---@return function
function chunks.load(code, globals)
  local chunk, problem = load(code.text, code.chunkname, "t", globals or _G)
  return chunk or errors.fail("%s", problem)
end

return chunks
