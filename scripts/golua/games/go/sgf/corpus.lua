-- A corpus is the games of one size that are in any number of SGF files and folders. It notes whatever it leaves out.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local corpora = {}

---Why something may be left out.
local REASONS = {
  { key = "size", noun = "game", phrase = "of another size" },
  { key = "unreadable", noun = "record", phrase = "that cannot be read" },
  { key = "empty", noun = "game", phrase = "without a move" },
  { key = "other", noun = "file", phrase = "not named .sgf" },
}

---@class golua.Corpus
---@field size integer
---@field records golua.Record[]
---@field keys string[] a checksum of each record's moves, by which copies of one game are recognised
---@field left_out table<string, string[]> by the key of a reason
local Corpus = {}
Corpus.__index = Corpus

---@param size integer
---@return golua.Corpus
function corpora.new(size)
  local left_out = { size = {}, unreadable = {}, empty = {}, other = {} }
  return setmetatable({ size = size, records = {}, keys = {}, left_out = left_out }, Corpus)
end

---Adds a record, or notes why it is left out.
---@param record golua.Record
---@param name string
function Corpus:add(record, name)
  local readable, moves = errors.try(record.moves, record)
  if record.size ~= self.size then
    table.insert(self.left_out.size, ("%s (%dx%d)"):format(name, record.size, record.size))
  elseif not readable then
    table.insert(self.left_out.unreadable, tostring(moves))
  elseif not table.concat(moves):find "%d" then -- Every move but a pass has a digit.
    table.insert(self.left_out.empty, name)
  else
    table.insert(self.records, record)
    table.insert(self.keys, core.checksum(tostring(record:position(0)) .. table.concat(moves, " ")))
  end
end

---The files that should hold records. Those in a folder are in order of name.
---@param paths string[] files, collections and folders
---@param left_out table<string, string[]> gets the other files, and the folders that cannot be listed
---@param skip? fun(path: string): any whether to pass over something in a folder
---@return string[]
function corpora.find_files(paths, left_out, skip)
  local found, seen = {}, {} -- No folder is visited twice, so a symbolic link cannot cause a loop.
  ---@param path string
  ---@param named? boolean by the user
  local function visit(path, named)
    if core.file_kind(path) ~= "folder" then
      local is_sgf = named or files.has_extension(path, "sgf") or files.has_extension(path, "sgfs")
      table.insert(is_sgf and found or left_out.other, path)
      return
    end
    local real, names, problem = core.absolute_path(path) or path, core.list_folder(path)
    if not names then
      table.insert(left_out.unreadable, problem)
    elseif not seen[real] then
      seen[real] = true
      repeatable.sort(names)
      for _, name in ipairs(names) do
        local inner = path:gsub("/+$", "") .. "/" .. name
        if not (skip and skip(inner)) then
          visit(inner)
        end
      end
    end
  end
  for _, path in ipairs(paths) do
    visit(path, true)
  end
  return found
end

---@param paths string[] files, collections and folders
---@param size integer
---@param open fun(path: string): golua.RecordSeries such as sgf.games
---@return golua.Corpus
function corpora.read(paths, size, open)
  local corpus = corpora.new(size)
  for _, path in ipairs(paths) do
    files.check("read", core.file_kind(path))
  end
  for _, path in ipairs(corpora.find_files(paths, corpus.left_out)) do
    local opened, series = errors.try(open, path)
    if opened then
      local number = 0
      for record, problem in series do
        number = number + 1
        if record then
          corpus:add(record, number > 1 and ("%s, game %d"):format(path, number) or path)
        else
          table.insert(corpus.left_out.unreadable, problem)
        end
      end
    else
      table.insert(corpus.left_out.unreadable, tostring(series))
    end
    if core.interrupted() then
      errors.interrupt()
    end
  end
  return corpus
end

---Says what was left out, in lines that each begin with a line break; "" if nothing was.
---@param briefly? boolean only the counts, without a line for each item
---@return string
function Corpus:describe_left_out(briefly)
  local lines = {}
  for _, reason in ipairs(REASONS) do
    local list = self.left_out[reason.key]
    if #list > 0 then
      local ending = briefly and "." or ":"
      lines[#lines + 1] = ("\nLeft out %s %s%s"):format(text.count(#list, reason.noun), reason.phrase, ending)
    end
    for _, what in ipairs(briefly and {} or list) do
      lines[#lines + 1] = "\n  " .. text.printable(what)
    end
  end
  return table.concat(lines)
end

---One checksum for a list of checksums, whatever their order.
---@param checksums string[]
---@return string
function corpora.combine(checksums)
  local sorted = core.copy_table(checksums)
  repeatable.sort(sorted)
  return core.checksum(table.concat(sorted))
end

---A checksum of the files' text. It shows whether they have changed, and is far quicker than parsing them.
---@param paths string[]
---@param convert? fun(bytes: string): string gives the text; by default, line ends make no difference
---@return string
function corpora.fingerprint(paths, convert)
  local checksums = {}
  for i, path in ipairs(corpora.find_files(paths, { other = {}, unreadable = {} })) do
    local readable, bytes = errors.try(files.read, path, 1 << 26)
    local converted, contents = errors.try(convert or files.clean, bytes)
    checksums[i] = readable and core.checksum(converted and contents or bytes) or ""
  end
  return corpora.combine(checksums)
end

return corpora
