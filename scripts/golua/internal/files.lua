-- Reading and writing whole files. A failure raises an error that names the file and the cause.
local core = require "golua.internal.core"
local data = require "golua.internal.data"
local errors = require "golua.internal.errors"

local files = {}

---Returns the result of a call to the io library or the core. If the result is nil, raises the call's message.
---@generic T
---@param doing string such as "write"
---@param result T?
---@param message? any
---@return T
function files.check(doing, result, message)
  if result == nil then
    errors.fail("cannot %s %s", doing, message)
  end
  return result
end

---@param path string
---@param mode? "rb"|"wb"
---@return file*
function files.open(path, mode)
  if core.file_kind(path) == "folder" then
    errors.fail("%s is a folder, not a file", path)
  end
  return files.check(mode == "wb" and "write" or "read", io.open(path, mode or "rb"))
end

---A device or a pipe has no size, and may have no end.
local MOST_STREAMED_MEGABYTES = 64

---@param path string
---@param most? integer read no further than about this many bytes
---@return string
function files.read(path, most)
  local file <close> = files.open(path)
  local pieces, length, streamed = {}, 0, not most and not core.file_status(path)
  repeat
    local piece, cause = file:read(1 << 16)
    if cause then
      errors.fail("cannot read %s: %s", path, cause)
    elseif streamed and length > MOST_STREAMED_MEGABYTES << 20 then
      errors.fail("%s is too large; the limit for a device or a pipe is %d MB", path, MOST_STREAMED_MEGABYTES)
    end
    pieces[#pieces + 1], length = piece, length + #(piece or "")
  until not piece or length >= (most or math.huge)
  return table.concat(pieces)
end

---Locks a folder against every other golua, until the result is closed.
---@param folder string
---@return golua.Lock
function files.lock(folder)
  local lock, detail = core.lock_folder(folder)
  if lock == false then
    local remedy = detail and ("; if that one has ended, remove %s"):format(detail) or ""
    errors.fail("%s is in use by another golua, and is written by one at a time%s", folder, remedy)
  end
  return files.check("open the folder", lock, detail) --[[@as golua.Lock]]
end

---Whether some golua holds that lock.
---@param folder string
---@return boolean
function files.is_locked(folder)
  if not core.file_kind(folder .. "/.golua-lock") then
    return false
  end
  local lock <close> = core.lock_folder(folder)
  return lock == false
end

local BYTE_ORDER_MARKS = { ["\xef\xbb"] = "UTF-8", ["\xff\xfe"] = "UTF-16LE", ["\xfe\xff"] = "UTF-16BE" }

---The character set that a text's byte-order mark names, if it has one.
---@param bytes string
---@return string?
function files.marked_charset(bytes)
  return BYTE_ORDER_MARKS[bytes:sub(1, 2)]
end

---Normalises text from any editor: converts UTF-16 to UTF-8, drops a byte-order mark, and ends lines with \n.
---@param bytes string
---@param name? string of the file, for a message
---@return string
function files.clean(bytes, name)
  local marked = files.marked_charset(bytes)
  if marked and marked ~= "UTF-8" then
    local converted, fitted = core.to_utf8(bytes, marked)
    if not converted then
      local _, breaks = (fitted or ""):gsub("\n", "")
      errors.fail("line %d of %s is not %s, as its byte-order mark says", breaks + 1, name or "a file", marked)
    end
    bytes = converted --[[@as string]]
  end
  return (bytes:gsub("^\xef\xbb\xbf", ""):gsub("\r\n?", "\n"))
end

---@param path string
---@return string
function files.read_text(path)
  return files.clean(files.read(path), path)
end

---Replaces a file in one step: a crash leaves the old contents or the new.
---@param path string
---@param bytes string
function files.write(path, bytes)
  data.note_written(path)
  files.check("write", core.replace_file(path, bytes))
end

---@param path string
---@param bytes string
function files.append(path, bytes)
  files.check("write", core.append_file(path, bytes))
end

---@param path string
function files.sync(path)
  files.check("write", core.sync(path))
end

---Like files.write, for contents too long to hold at once.
---@param path string
---@param produce fun(write: fun(bytes: string))
function files.write_gradually(path, produce)
  local temporary = path .. ".tmp"
  local ok, problem, kind = errors.catch(function()
    local file <close> = files.open(temporary, "wb")
    ---@param result any
    ---@param cause? string
    local function check(result, cause)
      files.check("write", result, cause and path .. ": " .. cause)
    end
    produce(function(bytes)
      check(file:write(bytes))
    end)
    check(file:flush())
    files.sync(temporary)
    check(os.rename(temporary, path))
  end)
  if not ok then
    os.remove(temporary)
    errors.raise(kind, problem)
  end
end

---@param path string
---@return string
function files.folder_of(path)
  return path:match "^(.+)/[^/]*$" or (path:find "^/" and "/" or ".")
end

---A folder's name without the slashes that a shell leaves at its end.
---@param folder string
---@return string
function files.without_slash(folder)
  return folder:match "^(.*[^/])" or folder
end

---The file's name, without its folder or extension.
---@param path string
---@return string
function files.stem(path)
  return (path:match("[^/]*$"):gsub("%.%w+$", ""))
end

---@param path string
---@param extension string in lower case, without the dot
---@return boolean
function files.has_extension(path, extension)
  return path:sub(-#extension - 1):lower() == "." .. extension
end

return files
