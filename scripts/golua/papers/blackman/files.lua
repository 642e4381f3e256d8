-- Finding the files of game records, and telling whether they have changed.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"

local record_files = {}

---@class golua.FoundFiles
---@field files string[] those that should hold records
---@field unreadable string[] what is wrong with each folder that cannot be listed
---@field other string[] files that are not named .sgf or .sgfs

---Adds the files at a path, in order of name.
---@param found golua.FoundFiles
---@param path string
---@param seen table<string, true> the folders visited, so that a symbolic link cannot cause a loop
local function visit(found, path, seen)
  if core.file_kind(path) ~= "folder" then
    table.insert(found.files, path)
    return
  end
  local real, names, problem = core.absolute_path(path) or path, core.list_folder(path)
  if not names then
    table.insert(found.unreadable, problem)
    return
  elseif seen[real] then
    return
  end
  seen[real] = true
  repeatable.sort(names)
  for _, name in ipairs(names) do
    local inner = path:gsub("/+$", "") .. "/" .. name
    if core.file_kind(inner) == "folder" or files.has_extension(name, "sgf") or files.has_extension(name, "sgfs") then
      visit(found, inner, seen)
    else
      table.insert(found.other, inner)
    end
  end
end

---@param paths string[] files, collections and folders
---@return golua.FoundFiles
function record_files.find(paths)
  local found, seen = { files = {}, unreadable = {}, other = {} }, {}
  for _, path in ipairs(paths) do
    visit(found, path, seen)
  end
  return found
end

---One checksum for a list of checksums, whatever their order.
---@param checksums string[]
---@return string
function record_files.combine(checksums)
  local sorted = table.move(checksums, 1, #checksums, 1, {})
  repeatable.sort(sorted)
  return core.checksum(table.concat(sorted))
end

---@param paths string[]
---@param convert fun(bytes: string): string
---@return string
local function checksum_of(paths, convert)
  local checksums = {}
  for i, path in ipairs(record_files.find(paths).files) do
    local readable, bytes = errors.try(files.read, path, 1 << 26)
    local converted, text = errors.try(convert, bytes)
    checksums[i] = readable and core.checksum(converted and text or bytes) or ""
  end
  return record_files.combine(checksums)
end

---A checksum of the files' text, whatever its line ends. It shows whether they have changed, and is far quicker than
---parsing them.
---@param paths string[]
---@return string
function record_files.fingerprint(paths)
  return checksum_of(paths, files.clean)
end

---@param bytes string
---@return string
local function with_crlf(bytes)
  return (bytes:gsub("\r?\n", "\r\n"))
end

---Whether a fingerprint is one that an earlier golua took of these files, which was of their very bytes.
---@param paths string[]
---@param fingerprint string
---@return boolean
function record_files.had_fingerprint(paths, fingerprint)
  return fingerprint == checksum_of(paths, tostring) or fingerprint == checksum_of(paths, with_crlf)
end

return record_files
