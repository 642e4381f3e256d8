-- The corpus of games that the advisers learn from: the user's records, or else games that golua plays itself.
local agents = require "golua.agents"
local arena = require "golua.play.arena"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local new_game = require("golua.games").new
local record_files = require "golua.papers.blackman.files"
local repeatable = require "golua.internal.repeatable"
local sgf = require "golua.games.go.sgf"
local text = require "golua.internal.text"

local corpora = {}

---@class golua.Corpus
---@field records golua.Record[]
---@field keys string[] a checksum of each record's moves, by which copies of one game are recognised
---@field left_out table<string, string[]> by the key of a reason

---Why something may be left out of a corpus.
local REASONS = {
  { key = "size", noun = "game", phrase = "of another size" },
  { key = "unreadable", noun = "record", phrase = "that cannot be read" },
  { key = "empty", noun = "game", phrase = "without a move" },
  { key = "other", noun = "file", phrase = "not named .sgf" },
}

---@param corpus golua.Corpus
---@param reason string
---@param what string
local function leave_out(corpus, reason, what)
  if core.interrupted() then
    errors.interrupt()
  end
  corpus.left_out[reason] = corpus.left_out[reason] or {}
  table.insert(corpus.left_out[reason], what)
end

---Adds a record to the corpus, or notes why it is left out.
---@param corpus golua.Corpus
---@param record golua.Record
---@param name string
---@param size integer
local function add_record(corpus, record, name, size)
  local readable, moves = errors.try(record.moves, record)
  if record.size ~= size then
    leave_out(corpus, "size", ("%s (%dx%d)"):format(name, record.size, record.size))
  elseif not readable then
    leave_out(corpus, "unreadable", tostring(moves))
  elseif not table.concat(moves):find "%d" then -- Every move but a pass has a digit.
    leave_out(corpus, "empty", name)
  else
    corpus.records[#corpus.records + 1] = record
    corpus.keys[#corpus.records] = core.checksum(tostring(record:position(0)) .. table.concat(moves, " "))
  end
end

---@param corpus golua.Corpus
---@param path string
---@param size integer
---@param open fun(path: string): golua.RecordSeries
local function read_file(corpus, path, size, open)
  local opened, series = errors.try(open, path)
  if not opened then
    leave_out(corpus, "unreadable", tostring(series))
    return
  end
  local number = 0
  for record, problem in series do
    number = number + 1
    if record then
      local name = number > 1 and ("%s, game %d"):format(path, number) or path
      add_record(corpus, record, name, size)
    else
      leave_out(corpus, "unreadable", problem --[[@as string]])
    end
  end
end

---@param paths string[] files, collections and folders
---@param size integer
---@param open? fun(path: string): golua.RecordSeries by default, sgf.games
---@return golua.Corpus
function corpora.read(paths, size, open)
  for _, path in ipairs(paths) do
    files.check("read", core.file_kind(path))
  end
  local found = record_files.find(paths)
  local corpus = { records = {}, keys = {}, left_out = { unreadable = found.unreadable, other = found.other } }
  for _, path in ipairs(found.files) do
    read_file(corpus, path, size, open or sgf.games)
  end
  return corpus
end

---Games of the champion against itself, at a temperature that varies them. Each game is cut short before the
---last points are filled in, because people do not play that stage out.
---@param count integer
---@param settings table
---@return golua.Corpus
function corpora.generate(count, settings)
  local start, player = new_game("go", { size = settings.size }), agents.new "champion:temperature=0.5"
  local pairings = {}
  for k = 1, count do
    pairings[k] = { 1, 1 }
  end
  local played = arena {
    game = start,
    black = player,
    white = player,
    pairs = pairings,
    seed = core.rng(settings.seed, "games"),
    threads = settings.threads,
  }
  local corpus, most_moves = { records = {}, keys = {}, left_out = {} }, 0.6 * settings.size * settings.size
  for k = 1, count do
    local pos = start:copy()
    for number, move in ipairs(played:get(k).moves) do
      if number <= most_moves then
        pos:play(move)
      end
    end
    add_record(corpus, sgf.record(pos), "game " .. k, settings.size)
  end
  return corpus
end

---Says what was left out, in lines that each begin with a line break; "" if nothing was.
---@param corpus golua.Corpus
---@param briefly? boolean only the counts, without a line for each item
---@return string
function corpora.describe_left_out(corpus, briefly)
  local lines = {}
  for _, reason in ipairs(REASONS) do
    local list = corpus.left_out[reason.key] or {}
    if #list > 0 then
      local ending = briefly and "." or ":"
      lines[#lines + 1] = ("\nLeft out %s %s%s"):format(text.count(#list, reason.noun), reason.phrase, ending)
    end
    if not briefly then
      for _, what in ipairs(list) do
        lines[#lines + 1] = "\n  " .. text.printable(what)
      end
    end
  end
  return table.concat(lines)
end

---Splits the games at random into a training set and a test set. Copies of one game go into the same set, and
---the order of the files does not matter.
---@param corpus golua.Corpus
---@param share number of the different games that go into the test set
---@param seed integer
---@return golua.Record[] training
---@return golua.Record[] test
function corpora.split(corpus, share, seed)
  local copies, training, test = {}, {}, {}
  for i, key in ipairs(corpus.keys) do
    copies[key] = copies[key] or {}
    table.insert(copies[key], corpus.records[i])
  end
  local keys = repeatable.keys(copies)
  if #keys < 2 then
    local left_out = corpora.describe_left_out(corpus)
    errors.fail("training and testing need two different games or more, not %d%s", #keys, left_out)
  end
  local tested = math.max(1, math.min(math.floor(share * #keys + 0.5), #keys - 1))
  for place, number in ipairs(core.rng(seed, "split"):sample(#keys, #keys)) do
    local list, found = place <= tested and test or training, copies[keys[number]]
    table.move(found, 1, #found, #list + 1, list)
  end
  return training, test
end

return corpora
