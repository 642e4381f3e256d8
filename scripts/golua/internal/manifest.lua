-- What users' code has read. A run keeps a manifest, and so knows all of its *inputs*.
--
-- An input's name says what kind it is: an absolute path for a file that golua loaded, `<` and such a path for a file
-- of data, and `$` and a name for a variable of the environment. A file that the code itself changes, or a program
-- that it started, is no input, unless it had already been loaded as code.
local core = require "golua.internal.core"
local serial = require "golua.internal.serial"

local manifest = {}

---In place of a hash: there was no such file or variable, or the file was empty.
manifest.ABSENT = "absent"

---The system stamps a file by a clock that may be this far behind.
local TICK_SECONDS = 0.01

---@class golua.Manifest
---@field hashes table<string, string|true> by name, of each input as it was first read; true for a file of its own
---@field varied table<string, string> the latest hash of each that was later read with other contents
---@field written table<string, string|true> by absolute path: true if the code has replaced the file, or else its stamp
---when the code opened it to add to it
---@field programs? integer how many programs the code has started
---@field programs_since? number when the code first started a program

local PARTS = { "hashes", "varied", "written" }

---@type table<golua.Manifest, true>
local open = setmetatable({}, { __mode = "k" })

local class = {
  __close = function(self)
    open[self] = nil
  end,
}

---Opens a closed manifest again.
---@param closed golua.Manifest
---@return golua.Manifest
function manifest.reopen(closed)
  open[closed] = true
  return closed
end

---A manifest of everything that is read from now until it is closed.
---@param earlier? golua.Manifest what it begins with
---@return golua.Manifest
function manifest.open(earlier)
  earlier = earlier or { hashes = {}, varied = {}, written = {} }
  local self = core.copy_table(earlier)
  for _, part in ipairs(PARTS) do
    self[part] = core.copy_table(earlier[part])
  end
  return manifest.reopen(setmetatable(self, class))
end

---@return boolean
function manifest.any_open()
  return next(open) ~= nil
end

---@param name string
---@return "" | "<" | "$" kind
---@return string path or the variable
function manifest.split(name)
  return name:match "^([<$]?)(.*)"
end

---An input's name, as people are shown it.
---@param name string
---@return string
function manifest.label(name)
  return (name:gsub("^<", ""))
end

---@param path string
---@return string
local function stamp_of(path)
  local size, written = core.file_status(path)
  return ("%s %s"):format(size, written)
end

---Whether the code has changed that file.
---@param self golua.Manifest
---@param name string
---@return boolean
function manifest.is_own(self, name)
  local kind, path = manifest.split(name)
  if kind == "$" then
    return false
  elseif self.written[path] and self.written[path] ~= stamp_of(path) then
    return true
  end
  local age = self.programs_since and select(3, core.file_status(path))
  return age ~= nil and age <= core.wall_seconds() - self.programs_since + TICK_SECONDS
end

---@param name string
---@param hash string|true
function manifest.note(name, hash)
  for one in next, open do
    local first = one.hashes[name]
    if first == nil then
      one.hashes[name] = hash == true or manifest.is_own(one, name) or hash
    elseif first ~= true and hash ~= true and (first ~= hash or one.varied[name]) then
      one.varied[name] = hash
    end
  end
end

---@param path string absolute
---@param kept? boolean|string its contents are kept; or its stamp, if that was taken elsewhere
function manifest.note_written(path, kept)
  for one in next, open do
    one.written[path] = not kept or one.written[path] or (kept == true and stamp_of(path)) or kept
  end
end

---Forgets a temporary file, since there may be any number of those.
---@param path string absolute
function manifest.note_removed(path)
  for one in next, open do
    one.written[path] = nil
    for _, name in ipairs { path, "<" .. path } do
      if one.hashes[name] == true then
        one.hashes[name] = nil
      end
    end
  end
end

function manifest.note_program()
  for one in next, open do
    one.programs, one.programs_since = (one.programs or 0) + 1, one.programs_since or core.wall_seconds()
  end
end

---Notes all that another state or process has read.
---@param other golua.Manifest
function manifest.add(other)
  for _, hashes in ipairs { other.hashes, other.varied } do
    for name, hash in next, hashes do
      if type(name) == "string" and (type(hash) == "string" or hash == true) then
        manifest.note(name, hash)
      end
    end
  end
  for path, stamp in next, other.written do
    manifest.note_written(tostring(path), stamp ~= true and tostring(stamp))
  end
end

---The same as plain data, for another state or process.
---@param self golua.Manifest
---@return golua.Manifest
function manifest.plain(self)
  return { hashes = self.hashes, varied = self.varied, written = self.written }
end

---@param self golua.Manifest
---@return string bytes for manifest.unpack
function manifest.pack(self)
  return serial.encode(manifest.plain(self), "the inputs", nil, "message")
end

---@param bytes string
---@return golua.Manifest
function manifest.unpack(bytes)
  return serial.decode(bytes, nil, "message")
end

---@type golua.Manifest?
local news

---In a fork: what has been read since the last call, packed; nil if nothing has.
---@return string?
function manifest.take_news()
  local taken = news
  if taken and not next(taken.hashes) and not next(taken.written) then
    return nil
  end
  local _ <close> = taken
  news = manifest.open()
  return taken and manifest.pack(taken)
end

---@param bytes string from manifest.take_news
function manifest.add_news(bytes)
  manifest.add(manifest.unpack(bytes))
end

return manifest
