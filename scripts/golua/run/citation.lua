-- What makes a run citable: the golua and the commands that made it, and a copy of each file that it loaded as code or
-- as an agent. Files of data are only named, with their hashes, since they may be large or private.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local inputs = require "golua.run.inputs"
local json = require "golua.internal.json"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"

---@class golua.CitationModule
---@field command? string the command line, which the executable sets
---@field script? golua.Source the script that it is running, which may be starting runs of its own
local citation = { FILE = "citation.json" }

local FOLDER = "sources"

---It has a file of its own, so that no other depends on how the run was started or how often it stopped.
---@class golua.Cited
---@field commands { generation: integer, version: string, commit?: string, command?: string }[]
---@field sources { path: string, hash: string, copy?: string }[]

---@class golua.Citation
---@field private store golua.Store
---@field private folder string
---@field private cited golua.Cited
---@field private script? golua.Source
---@field private opened_at? integer the generation, until this command has been recorded
---@field private seen table<string, true> each path with its hash
local Citation = {}
Citation.__index = Citation

---Copies keep their places below the working folder, so that the same command can be given among them.
---@param name string absolute
---@param key string from the script's folder, if it is below that
---@return string
local function place_of(name, key)
  local here = (core.absolute_path "." or "\0"):gsub("/?$", "/", 1)
  if name:sub(1, #here) == here then
    return name:sub(#here + 1)
  end
  return key:find "^/" and key:match "[^/]*$" or key
end

---If another text has that place, this one goes below its hash.
---@private
---@param place string
---@param hash string
---@param bytes string
---@return string copy its path in the run's folder
function Citation:keep(place, hash, bytes)
  local copy = ("%s/%s"):format(FOLDER, place)
  local function is_free()
    local kind = core.file_kind(self.folder .. "/" .. copy)
    return not kind or (kind == "file" and files.read(self.folder .. "/" .. copy) == bytes)
  end
  copy = is_free() and copy or ("%s/%s/%s"):format(FOLDER, hash, place)
  files.check("make the folder", core.make_folder(files.folder_of(self.folder .. "/" .. copy)))
  files.write(self.folder .. "/" .. copy, bytes)
  return copy
end

---@private
---@param name string as a manifest has it
---@param hash string
---@param text? string what was read, in case the file has changed since
function Citation:add(name, hash, text)
  local kind, path = manifest.split(inputs.key_of(name))
  if self.seen[path .. "\0" .. hash] then
    return
  end
  local source = { path = path, hash = hash }
  if kind == "" then
    local found, present = errors.try(chunks.present_hash, name)
    local bytes = found and present == hash and files.read(name) or text
    source.copy = bytes and self:keep(place_of(name, path), hash, bytes)
  end
  self.seen[path .. "\0" .. hash] = true
  table.insert(self.cited.sources, source)
end

---Adds this command, and whatever the run has read since the last time.
---@param loaded golua.Manifest
function Citation:update(loaded)
  if self.opened_at then
    local by = { generation = self.opened_at, version = core.version, commit = core.commit, command = citation.command }
    self.cited.commands[#self.cited.commands + 1], self.opened_at = by, nil
  end
  local script, own = self.script, core.absolute_path(self.folder) .. "/"
  if script then
    self:add(
      script.path or files.stem(script.chunkname:sub(2)):gsub(" ", "_") .. ".lua",
      assert(script.hash),
      script.text
    )
  end
  local earlier = script and script.loaded and script.loaded.hashes
  for _, hashes in ipairs { options.merge(earlier, loaded.hashes), loaded.varied } do
    for name, hash in repeatable.pairs(hashes) do
      local kind, path = manifest.split(name)
      local is_output = path:sub(1, #own) == own and not files.has_extension(path, "lua")
      if type(hash) == "string" and hash ~= manifest.ABSENT and kind ~= "$" and not is_output then
        self:add(name, hash)
      end
    end
  end
  self.store:write_json(citation.FILE, self.cited)
end

---A run's citation, which is empty if it has none. Raises if the file is damaged.
---@param folder string
---@return golua.Cited
function citation.read(folder)
  local path, cited = folder .. "/" .. citation.FILE, { commands = {}, sources = {} }
  local stored = core.file_kind(path) and json.read_file(path, "; mend it or remove it") or {}
  for part, entries in pairs(cited) do
    for _, entry in ipairs(type(stored[part]) == "table" and stored[part] or {}) do
      entries[#entries + 1] = type(entry) == "table" and entry or nil
    end
  end
  return cited
end

---@param store golua.Store
---@param script? golua.Source the experiment's
---@return golua.Citation
function citation.open(store, script)
  local self = { store = store, folder = store.folder, cited = citation.read(store.folder), seen = {} }
  self.script, self.opened_at = script or citation.script, store.checkpoint.tables.evolve.rows
  for _, source in ipairs(self.cited.sources) do
    self.seen[("%s\0%s"):format(source.path, source.hash)] = true
  end
  return setmetatable(self, Citation)
end

return citation
