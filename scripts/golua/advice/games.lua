-- The games that a panel learns from: a user's records, or else games that golua plays itself.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local golua = require "golua"
local record_files = require "golua.advice.files"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local games = {}

---@class golua.Library
---@field records golua.Record[]
---@field keys string[] of each one's moves, so that a game that is there twice can be told
---@field left_out table<string, string[]> by reason

local REASONS = {
  { "size", "of another size" },
  { "unreadable", "that cannot be read" },
  { "empty", "without a move" },
  { "other", "not named .sgf" },
}

---@param library golua.Library
---@param reason string
---@param what string
local function leave_out(library, reason, what)
  if core.interrupted() then
    error("interrupted", 0)
  end
  library.left_out[reason] = library.left_out[reason] or {}
  table.insert(library.left_out[reason], what)
end

---@param library golua.Library
---@param record golua.Record
---@param name string
---@param size integer
local function admit(library, record, name, size)
  local readable, moves = errors.try(record.moves, record)
  if record.size ~= size then
    leave_out(library, "size", ("%s (%dx%d)"):format(name, record.size, record.size))
  elseif not readable then
    leave_out(library, "unreadable", tostring(moves))
  elseif not table.concat(moves):find "%d" then
    leave_out(library, "empty", name)
  else
    library.records[#library.records + 1] = record
    library.keys[#library.records] = core.checksum(tostring(record:position(0)) .. table.concat(moves, " "))
  end
end

---@param library golua.Library
---@param path string
---@param size integer
local function read_file(library, path, size)
  local opened, series = errors.try(golua.sgf.games, path)
  if not opened then
    return leave_out(library, "unreadable", tostring(series))
  end
  local number = 0
  for record, problem in series do
    number = number + 1
    if record then
      admit(library, record, number > 1 and ("%s, game %d"):format(path, number) or path, size)
    else
      leave_out(library, "unreadable", problem --[[@as string]])
    end
  end
end

---@param paths string[] files, collections and folders
---@param size integer
---@return golua.Library
function games.read(paths, size)
  for _, path in ipairs(paths) do
    files.check("read", core.file_kind(path))
  end
  local finds = record_files.find(paths)
  local library = { records = {}, keys = {}, left_out = { unreadable = finds.unreadable, other = finds.other } }
  for _, path in ipairs(finds.files) do
    read_file(library, path, size)
  end
  return library
end

---Games of the champion against itself, at a temperature that varies them. Each is cut off before the
---filling in, which people do not play out.
---@param count integer
---@param settings table
---@return golua.Library
function games.make(count, settings)
  local start, player, pairs = golua.game("go", { size = settings.size }), golua.agent "champion:temperature=0.5", {}
  for k = 1, count do
    pairs[k] = { 1, 1 }
  end
  local seed = golua.rng(settings.seed, "games")
  local played =
    golua.arena { game = start, black = player, white = player, pairs = pairs, seed = seed, threads = settings.threads }
  local library = { records = {}, keys = {}, left_out = {} }
  for k = 1, count do
    local pos = start:copy()
    for number, move in ipairs(played:get(k).moves) do
      local _ = number <= 0.6 * settings.size * settings.size and pos:play(move)
    end
    admit(library, golua.sgf.record(pos), "game " .. k, settings.size)
  end
  return library
end

---What was left out, with a line for each thing; "" if nothing was.
---@param library golua.Library
---@param briefly? boolean only the counts
---@return string
function games.account(library, briefly)
  local lines = {}
  for _, reason in ipairs(REASONS) do
    local list = library.left_out[reason[1]] or {}
    local noun = reason[1] == "other" and "file" or reason[1] == "unreadable" and "record" or "game"
    lines[#lines + 1] = list[1]
      and ("\nLeft out %s %s%s"):format(text.count(#list, noun), reason[2], briefly and "." or ":")
    for _, what in ipairs(briefly and {} or list) do
      lines[#lines + 1] = "\n  " .. text.printable(what)
    end
  end
  return table.concat(lines)
end

---Splits by game, at random. Copies of one game stay on one side, and the order of files does not matter.
---@param library golua.Library
---@param share number for testing
---@param seed integer
---@return golua.Record[] training
---@return golua.Record[] test
function games.split(library, share, seed)
  local copies, training, test = {}, {}, {}
  for i, key in ipairs(library.keys) do
    copies[key] = copies[key] or {}
    table.insert(copies[key], library.records[i])
  end
  local keys = repeatable.keys(copies)
  if #keys < 2 then
    errors.fail("training and testing need two different games or more, not %d%s", #keys, games.account(library))
  end
  local tested = math.max(1, math.min(math.floor(share * #keys + 0.5), #keys - 1))
  for place, number in ipairs(golua.rng(seed, "split"):sample(#keys, #keys)) do
    local list, found = place <= tested and test or training, copies[keys[number]]
    table.move(found, 1, #found, #list + 1, list)
  end
  return training, test
end

return games
