-- Finding the files of records, and telling whether they have changed.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"

local record_files = {}

---@class golua.Finds
---@field files string[]
---@field unreadable string[] what is wrong with each folder that cannot be listed
---@field other string[] files that are not named as records

---@param a string
---@param b string
---@return boolean
local function ascending(a, b)
  return a < b
end

---Adds the files at a path, in order of name.
---@param finds golua.Finds
---@param path string
---@param seen table<string, true> folders, so that a link to one above leads nowhere
local function visit(finds, path, seen)
  if core.file_kind(path) ~= "folder" then
    return table.insert(finds.files, path)
  end
  local real, names, problem = core.absolute_path(path) or path, core.list_folder(path)
  if seen[real] or not names then
    return not names and table.insert(finds.unreadable, problem) or nil
  end
  seen[real] = true
  repeatable.sort(names, ascending)
  for _, name in ipairs(names) do
    local inner = path:gsub("/+$", "") .. "/" .. name
    if core.file_kind(inner) == "folder" or files.has_extension(name, "sgf") or files.has_extension(name, "sgfs") then
      visit(finds, inner, seen)
    else
      table.insert(finds.other, inner)
    end
  end
end

---@param paths string[] files, collections and folders
---@return golua.Finds
function record_files.find(paths)
  local finds, seen = { files = {}, unreadable = {}, other = {} }, {}
  for _, path in ipairs(paths) do
    visit(finds, path, seen)
  end
  return finds
end

---A checksum of some others, whatever their order.
---@param checksums string[]
---@return string
function record_files.combine(checksums)
  local sorted = table.move(checksums, 1, #checksums, 1, {})
  repeatable.sort(sorted, ascending)
  return core.checksum(table.concat(sorted))
end

---Tells whether the files' bytes have changed, far sooner than reading their games would.
---@param paths string[]
---@return string
function record_files.fingerprint(paths)
  local checksums = {}
  for i, path in ipairs(record_files.find(paths).files) do
    local readable, bytes = errors.try(files.read, path, 1 << 26)
    checksums[i] = readable and core.checksum(bytes) or ""
  end
  return record_files.combine(checksums)
end

return record_files
