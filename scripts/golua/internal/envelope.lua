-- The envelope of golua's binary files: one line of text with the kind, the format version, the
-- length and a checksum, and then the contents.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"

local envelope = {}

---The format of every file that this version writes. golua.migrate knows the earlier ones.
envelope.FORMAT = 3

---@param kind string
---@param contents string
---@return string
function envelope.wrap(kind, contents)
  return ("golua %s %d %d %s\n"):format(kind, envelope.FORMAT, #contents, core.checksum(contents)) .. contents
end

---@param name string
---@param format any
function envelope.check_format(name, format)
  if type(format) ~= "number" or format < 1 then
    errors.fail("%s is damaged: it has no format version", name)
  elseif format > envelope.FORMAT then
    local problem = "%s is in format %s, which is newer than this golua (%s, format %d) can read; upgrade golua"
    errors.fail(problem, name, format, core.version, envelope.FORMAT)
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
function envelope.header(kind, bytes, name)
  local found, format = bytes:match "^golua (%l+) (%d+)"
  if not found then
    errors.fail("%s is damaged, or is not a golua %s file", name, kind)
  elseif found ~= kind then
    errors.fail("%s is a golua %s file, not a golua %s file", name, found, kind)
  end
  envelope.check_format(name, tonumber(format))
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
function envelope.unwrap(kind, bytes, name, read)
  local length, checksum, start = envelope.header(kind, bytes, name)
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

return envelope
