-- The users' files behind a run, other than its script and those that its settings name, which are checked apart.
-- A file beside the script is known by its relative path, so a project may move.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"

local code = {}

---By path, the hash of each file. A file that changed before the run was resumed has false, since the run then has
---two versions behind it. One that changed as the run loaded it again and again has true: the run itself may write it.
---@alias golua.RunFiles table<string, string|boolean>

---@param path string absolute
---@return string
local function key_of(path)
  local folder = (chunks.script_folder() or "\0") .. "/"
  return path:sub(1, #folder) == folder and path:sub(#folder + 1) or path
end

---@param key string
---@return string
local function path_of(key)
  return key:find "^/" and key or (chunks.script_folder() or ".") .. "/" .. key
end

---The files that a run has loaded so far, in this process.
---@param loaded golua.Manifest
---@param plan golua.Plan
---@param script? golua.Source
---@param folder? string the run's, whose own files are left out
---@return golua.RunFiles
function code.in_use(loaded, plan, script, folder)
  local paths, used = options.merge(loaded.hashes, script and script.loaded), {}
  local own = folder and core.absolute_path(folder)
  for _, setting in pairs(plan) do
    paths[setting.code and setting.code.path or ""] = nil
  end
  paths[script and script.path or ""] = nil
  for path, hash in pairs(paths) do
    if not (own and path:sub(1, #own + 1) == own .. "/") then
      used[key_of(path)] = loaded.varied[path] or hash
    end
  end
  return used
end

---@param files golua.RunFiles
---@return table<string|boolean, true>
local function hashes_in(files)
  local hashes = {}
  for _, hash in pairs(files) do
    hashes[hash] = true
  end
  return hashes
end

---The files that are not as a run had them. One that has only moved or gone is not among them.
---@param stored? golua.RunFiles nil for a run that did not keep them
---@param now golua.RunFiles those that have been loaded in order to go on with it
---@return string[]
function code.changed(stored, now)
  if not stored then
    return {}
  end
  local changed, had, has = {}, hashes_in(stored), hashes_in(now)
  for key, hash in repeatable.pairs(options.merge(now, stored)) do
    local differs = hash == false or not had[hash]
    if type(hash) == "string" and not has[hash] then
      local found, present = errors.try(chunks.read, path_of(key))
      differs = found and present.hash ~= hash
    end
    if differs and hash ~= true then
      changed[#changed + 1] = key
    end
  end
  return changed
end

---Whether a file changed while a run was using it, perhaps because the run writes it.
---@param stored? golua.RunFiles
---@param path string absolute
---@return boolean
function code.is_rewritten(stored, path)
  return stored ~= nil and stored[key_of(path)] == true
end

---Adds the files that a run has loaded to those that it had.
---@param stored golua.RunFiles
---@param now golua.RunFiles
---@param warn fun(message: string)
function code.update(stored, now, warn)
  for key, hash in repeatable.pairs(now) do
    if hash == true and stored[key] ~= true then
      warn(("%s has changed while this run was using it"):format(key))
    end
    if hash == true or stored[key] == nil then
      stored[key] = hash
    elseif stored[key] ~= hash and stored[key] ~= true then
      stored[key] = false
    end
  end
end

return code
