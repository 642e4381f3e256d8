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

---The same for any input, which is taken as data.
---@param name string as a manifest has it
---@return string?
function data.hash_of(name)
  local kind, path = manifest.split(name)
  if kind ~= "$" then
    return data.hash(path)
  end
  local value = os.getenv(path)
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
---@param kept? boolean its contents are kept, so it has not been changed yet
function data.note_written(path, kept)
  if is_noted(path) then
    manifest.note_written(absolute(path), kept)
  end
end

---A program is taken to read the files that its command names.
---@param command any
local function note_program(command)
  manifest.note_program()
  for word in (is_noted(command) and command or ""):gmatch "[^%s'\"<>|;&()=]+" do
    if core.file_status(word) then
      data.note_read(word)
    end
  end
end

---What each function of a library does to data, given its arguments. Code that writes a file must not be in a game
---that might be played again.
---@type table<string, table<string, function>>
local OBSERVERS = {
  io = { lines = data.note_read, input = data.note_read, popen = note_program },
  os = { execute = note_program },
}

---@param path any
function OBSERVERS.io.output(path)
  OBSERVERS.io.open(path, "w")
end

---@param path any
---@param mode any
function OBSERVERS.io.open(path, mode)
  mode = tostring(mode or "r")
  if mode:find "^r" or mode:find "^a.*%+" then
    data.note_read(path)
  end
  if type(path) == "string" and mode:find "[wa+]" then
    core.distrust()
    data.note_written(path, not mode:find "^w")
  end
end

---These say who is running a job, and where. They differ each time that it is submitted.
local CIRCUMSTANCES = " HOME HOSTNAME LOGNAME PATH PWD SHELL TERM TMPDIR USER LSB_ OMPI_ PBS_ PMI_ SGE_ SLURM_ "

---@param variable any
function OBSERVERS.os.getenv(variable)
  if is_noted(variable) and not CIRCUMSTANCES:find((" %s "):format(variable:match "^%u+_" or variable), 1, true) then
    manifest.note("$" .. variable, assert(data.hash_of("$" .. variable)))
  end
end

---@param path any
function OBSERVERS.os.remove(path)
  if is_noted(path) then
    manifest.note_removed(absolute(path))
  end
end

---Renaming a file to itself is a way to ask whether it is there.
---@param from any
---@param to any
function OBSERVERS.os.rename(from, to)
  if from == to then
    return data.note_read(from)
  end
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
