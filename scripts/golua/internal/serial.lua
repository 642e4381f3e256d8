-- Lua values as bytes: the one serialiser, for files, checkpoints, workers and ranks. doc/formats.md gives the
-- layout. Tables that are shared or contain themselves come back so, and decoding never runs stored code.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"

local serial = {}

---Stored bytes are the same for equal values, and every later golua can read them. A message is quicker to
---make, and is only for another thread or rank of the same build.
---@alias golua.SerialForm "stored"|"message"

---Turns one class of object into plain values and back. Classes go by what getmetatable gives.
---@class golua.Codec
---@field encode fun(object: any, form: golua.SerialForm): any, string? nil and a reason, if it cannot be encoded
---@field decode fun(value: any, form: golua.SerialForm): any

local MOST_KEYS_SHOWN = 11

---@param name string of the whole value
---@param keys any[] that lead from there to the part that cannot be encoded
---@param value any that part
---@param why? string
local function refuse(name, keys, value, why)
  local path = { name }
  for i = 1, math.min(#keys, MOST_KEYS_SHOWN) do
    local is_word = type(keys[i]) == "string" and keys[i]:find "^[%a_][%w_]*$"
    path[i + 1] = is_word and "." .. keys[i] or "[" .. errors.show(keys[i]) .. "]"
  end
  local what = errors.show(value)
  if type(value) == "table" and type(getmetatable(value)) == "table" then
    what = "a table with a metatable"
  end
  why = why or ("it is %s; keep only plain values and golua objects there"):format(what)
  errors.fail("cannot save %s: %s", table.concat(path), why)
end

---@param value any
---@param name string what to call the value in an error
---@param codecs? table<string, golua.Codec>
---@param form? golua.SerialForm by default, stored
---@return string
function serial.encode(value, name, codecs, form)
  return core.encode(value, form or "stored", codecs or {}, function(...)
    refuse(name, ...)
  end)
end

---Raises if the bytes are malformed.
---@param bytes string
---@param codecs? table<string, golua.Codec>
---@param form? golua.SerialForm
---@return any
function serial.decode(bytes, codecs, form)
  return core.decode(bytes, form or "stored", codecs or {})
end

---The format of every file that this version writes. golua.migrate knows the earlier ones.
serial.FORMAT = 5

---A file is an envelope: one line of text with its kind, format, length and checksum, and then its contents.
---@param kind string
---@param contents string
---@return string
function serial.wrap(kind, contents)
  return ("golua %s %d %d %s\n"):format(kind, serial.FORMAT, #contents, core.checksum(contents)) .. contents
end

---@param name string
---@param format any
function serial.check_format(name, format)
  if type(format) ~= "number" or format < 1 then
    errors.fail("%s is damaged: it has no format version", name)
  elseif format > serial.FORMAT then
    local problem = "%s is in format %s, which is newer than this golua (%s, format %d) can read; upgrade golua"
    errors.fail(problem, name, format, core.version, serial.FORMAT)
  end
end

---Reads the envelope's line.
---@param kind string
---@param bytes string at least that line
---@param name string the file, for messages
---@return integer length of the contents
---@return string checksum
---@return integer start of the contents
---@return integer format
function serial.header(kind, bytes, name)
  local found, format = bytes:match "^golua (%l+) (%d+)"
  if not found then
    errors.fail("%s is damaged, or is not a golua %s file", name, kind)
  elseif found ~= kind then
    errors.fail("%s is a golua %s file, not a golua %s file", name, found, kind)
  end
  serial.check_format(name, tonumber(format))
  local length, checksum, start = bytes:match "^golua %l+ %d+ (%d+) (%x+)\n()"
  length = length and math.tointeger(tonumber(length))
  if not length then
    local converted = bytes:find "^[%w ]*\r" and " (it is binary, and its line ends have been converted)"
    errors.fail("%s is damaged: its first line is unreadable%s", name, converted or "")
  end
  return length --[[@as integer]], checksum, start, tonumber(format) --[[@as integer]]
end

---Checks the envelope, and returns what `read` makes of the contents.
---@generic T
---@param kind string
---@param bytes string
---@param name string
---@param read fun(contents: string): T
---@return T
function serial.unwrap(kind, bytes, name, read)
  local length, checksum, start = serial.header(kind, bytes, name)
  local contents = bytes:sub(start)
  if #contents ~= length then
    errors.fail("%s is damaged: it holds %d bytes, and should hold %d", name, #contents, length)
  elseif core.checksum(contents) ~= checksum then
    errors.fail("%s is damaged: its checksum does not match", name)
  end
  local ok, result = errors.try(read, contents)
  if not ok and core.interrupted() then
    errors.interrupt()
  elseif not ok then
    errors.fail("%s is damaged: %s", name, result)
  end
  return result
end

return serial
