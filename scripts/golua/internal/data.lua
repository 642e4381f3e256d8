-- The data that users' code reads and writes, by any way in Lua's io and os libraries, noted in the open manifests.
local core = require "golua.internal.core"
local manifest = require "golua.internal.manifest"

local data = {}

---A larger file would take long to read, and is known by its size and the time when it was written.
local MOST_HASHED_BYTES = 256 << 20

---A file that is younger may be written again without getting a later time.
local SETTLED_SECONDS = 2

---@type table<string, { size: integer, written: integer, hash: string }>
local settled = {}

---The hash of a file of data. A device or a pipe has none.
---@param path string
---@return string?
function data.hash(path)
  local size, written, age = core.file_status(path)
  local known = settled[path]
  if not size then
    return not core.file_kind(path) and manifest.ABSENT or nil
  elseif known and known.size == size and known.written == written then
    return known.hash
  elseif size == 0 then
    return manifest.ABSENT -- It holds no data. It may be a signal to stop.
  elseif size > MOST_HASHED_BYTES then
    return ("%d bytes at %d"):format(size, written)
  end
  local hash = ("%016x"):format(core.file_checksum(path) or 0)
  if age > SETTLED_SECONDS then
    settled[path] = { size = size, written = written, hash = hash }
  end
  return hash
end

---@param variable string
---@return string
function data.variable_hash(variable)
  local value = os.getenv(variable)
  return value and core.checksum(value) or manifest.ABSENT
end

---@param value any
---@return boolean
local function is_noted(value)
  return type(value) == "string" and not value:find "\0" and manifest.any_open()
end

---A link keeps its own name, since it may come to lead to another file.
---@param path string
---@return string
local function absolute(path)
  local folder, name = path:match "^(.-)([^/]*)$"
  local real = core.absolute_path(folder .. ".")
  if real then
    return real:gsub("/$", "") .. "/" .. name
  end
  return path:find "^/" and path or ("%s/%s"):format(core.absolute_path ".", path)
end

---@param path any
function data.note_read(path)
  if is_noted(path) then
    path = absolute(path)
    local hash = not path:find "^/proc/" and not path:find "^/sys/" and data.hash(path)
    if hash then
      manifest.note("<" .. path, hash)
    end
  end
end

---@param path any
function data.note_written(path)
  if is_noted(path) then
    manifest.note_written(absolute(path))
  end
end

---What each function of a library does to data, given its arguments.
---@type table<string, table<string, function>>
local OBSERVERS = {
  io = { lines = data.note_read, input = data.note_read, output = data.note_written, popen = manifest.note_program },
  os = { execute = manifest.note_program },
}

---@param path any
---@param mode any
function OBSERVERS.io.open(path, mode)
  mode = tostring(mode or "r")
  if mode:find "^r" then
    data.note_read(path)
  end
  if mode:find "[wa+]" then
    data.note_written(path)
  end
end

---@param variable any
function OBSERVERS.os.getenv(variable)
  if is_noted(variable) then
    manifest.note("$" .. variable, data.variable_hash(variable))
  end
end

---@param path any
function OBSERVERS.os.remove(path)
  if is_noted(path) then
    manifest.note_written(absolute(path), true)
  end
end

---@param from any
---@param to any
function OBSERVERS.os.rename(from, to)
  OBSERVERS.os.remove(from)
  data.note_written(to)
end

---Makes a library's functions note what they read and write.
---@param name string
---@param library table
function data.watch(name, library)
  for key, observer in next, OBSERVERS[name] or {} do
    if library[key] then
      library[key] = core.observe(library[key], observer)
    end
  end
end

return data
