-- A book of openings: a text file with the moves of one opening on each line.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local manifest = require "golua.internal.manifest"

local book = {}

local MOST_BYTES, LONGEST_MOVE = 10000000, 15

---@class golua.Book
---@field name string its path, as it was given
---@field path string
---@field hash string
---@field lines { number: integer, text: string }[] those that have moves
---@field private checked? string the last start from which every line was found to be legal
local Book = {}
Book.__index = Book

---@param path string
---@return golua.Book
function book.read(path)
  errors.expect(type(path) == "string", "book", "the path of a file", path)
  path = chunks.locate(path)
  local bytes, lines, number = files.read(path, MOST_BYTES + 1), {}, 0
  if #bytes > MOST_BYTES then
    errors.misuse("the book %s is too large; the limit is %d MB", path, MOST_BYTES // 1000000)
  end
  local text = files.clean(bytes)
  if text:find "\0" then
    errors.misuse("the book %s is not a text file", path)
  end
  for line in text:gmatch "[^\n]*" do
    number, line = number + 1, line:match("^[^#]*"):gsub("\u{A0}", " ")
    if line:find "[^%s,;]" then
      lines[#lines + 1] = { number = number, text = line }
    end
  end
  if #lines == 0 then
    errors.misuse("the book %s has no openings; give the moves of one on each line", path)
  end
  local self = { name = path, path = core.absolute_path(path) or path, hash = core.checksum(text), lines = lines }
  manifest.note(self.path, self.hash)
  return setmetatable(self, Book)
end

---The beginnings of a word that are legal moves.
---@param pos golua.Position
---@param word string
---@return string[]
local function first_moves(pos, word)
  local found = {}
  for length = 1, math.min(#word, LONGEST_MOVE) do
    if pos:play(word:sub(1, length)) then
      pos:undo()
      found[#found + 1] = word:sub(1, length)
    end
  end
  return found
end

---Plays a move, or several that are written without spaces, as in f5d6c3, if there is only one way to read them.
---@param pos golua.Position
---@param word string
---@return string? problem
local function play_word(pos, word)
  while true do
    local legal, why = pos:play(word:sub(1, LONGEST_MOVE + 1))
    if legal then
      return nil
    end
    local found = first_moves(pos, word)
    if #found == 0 then
      return why
    elseif #found > 1 then
      return ("%s may begin with %s or %s; put spaces between the moves"):format(errors.show(word), found[1], found[2])
    end
    pos:play(found[1])
    word = word:sub(#found[1] + 1)
  end
end

---@param pos golua.Position
---@param text string
---@return string? problem
local function play_line(pos, text)
  for word in text:gmatch "[^%s,;]+" do
    local problem = play_word(pos, word)
    if problem then
      return problem
    end
  end
  if pos:over() then
    return "the game is already over"
  end
end

---The position after an opening. Past the last one, the book begins again.
---@param start golua.Position
---@param number integer
---@return golua.Position
function Book:opening(start, number)
  local line, pos = self.lines[(number - 1) % #self.lines + 1], start:copy()
  local problem = play_line(pos, line.text)
  if problem then
    errors.misuse("%s:%d is no opening of %s: %s", self.name, line.number, start:game(), problem)
  end
  return pos
end

---Raises an error unless every line is an opening from `start`.
---@param start golua.Position
function Book:check(start)
  local key = start:spec() .. start:hash()
  if self.checked ~= key then
    for number = 1, #self.lines do
      self:opening(start, number)
    end
    self.checked = key
  end
end

return book
