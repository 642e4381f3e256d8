-- A run's inputs: its script, the files that its settings name, and whatever else its code reads. The checkpoint keeps
-- the hash of each under a *key*. That is its name in a manifest, but a file beside the script has a relative path, so
-- that a project may move.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"

local inputs = {}

---By key, the hash of each input but the script and the settings' files, or true for a file that the run writes.
---@alias golua.RunFiles table<string, string|true>

---@param name string as a manifest has it
---@return string
function inputs.key_of(name)
  local kind, path = manifest.split(name)
  local folder = (chunks.script_folder() or "\0") .. "/"
  if path:sub(1, #folder) ~= folder then
    return name
  end
  path = path:sub(#folder + 1)
  return kind .. (path:find "^[<$]" and "./" or "") .. path
end

---The name that a manifest would have for a stored input.
---@param key string
---@param script_folder? string by default, that of the latest script
---@return string
function inputs.name_of(key, script_folder)
  local kind, path = manifest.split(key)
  if kind == "$" or path:find "^/" then
    return key
  end
  return ("%s%s/%s"):format(kind, script_folder or chunks.script_folder() or ".", path)
end

---What a run has read so far, in this process, as it last read it.
---@param loaded golua.Manifest
---@param plan golua.Plan
---@param script? golua.Source
---@param folder? string the run's, whose own files are left out
---@return golua.RunFiles
function inputs.in_use(loaded, plan, script, folder)
  local hashes, used = options.merge(loaded.hashes, loaded.varied), {}
  local own = folder and core.absolute_path(folder)
  for _, setting in pairs(plan) do
    if setting.code and not loaded.varied[setting.code.path] then
      hashes[setting.code.path or ""] = nil
    end
  end
  hashes[script and script.path or ""] = nil
  core.flush_files() -- so that a file which the run has open shows that it has been changed
  for name, hash in next, hashes do
    local kind, path = manifest.split(name)
    hash = (kind == "<" and manifest.is_own(loaded, name)) or hash
    -- A script that lies in the run's folder may have its inputs there too.
    if not (own and path:sub(1, #own + 1) == own .. "/" and (hash == true or own ~= chunks.script_folder())) then
      used[inputs.key_of(name)] = hash
    end
  end
  return used
end

---@param files golua.RunFiles
---@return table<string|true, true>
local function hashes_in(files)
  local hashes = {}
  for _, hash in next, files do
    hashes[hash] = true
  end
  return hashes
end

---The inputs that are not as a run had them. A file that has only moved or gone is not among them.
---@param checkpoint golua.Checkpoint
---@param now golua.RunFiles what has been read in order to go on with the run
---@return string[] keys
function inputs.changed(checkpoint, now)
  local stored = checkpoint.files
  local changed, had, has = {}, hashes_in(stored), hashes_in(now)
  for key, hash in repeatable.pairs(options.merge(now, stored)) do
    local kind, differs = manifest.split(key), false
    if not stored[key] then
      differs = not had[hash] and hash ~= manifest.ABSENT and not checkpoint.files_incomplete
    elseif now[key] then
      differs = now[key] ~= hash
    elseif hash ~= true and (not has[hash] or hash == manifest.ABSENT) then
      local found, present = errors.try(chunks.present_hash, inputs.name_of(key))
      differs = found and present ~= hash and (kind == "$" or present ~= manifest.ABSENT)
    end
    if differs and hash ~= true and now[key] ~= true then
      changed[#changed + 1] = key
    end
  end
  return changed
end

return inputs
