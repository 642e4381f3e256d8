-- A book of openings: a text file with the moves of one opening on each line.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local manifest = require "golua.internal.manifest"
local transcript = require "golua.play.transcript"

local book = {}

local MOST_BYTES = 10000000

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
  local text = files.clean(bytes, path)
  if text:find "\0" then
    errors.misuse("the book %s is not a text file", path)
  end
  for line in text:gmatch "[^\n]*" do
    number, line = number + 1, line:match "^[^#]*"
    if not transcript.is_blank(line) then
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

---The position after an opening. Past the last one, the book begins again.
---@param start golua.Position
---@param number integer
---@return golua.Position
function Book:opening(start, number)
  local line, pos = self.lines[(number - 1) % #self.lines + 1], start:copy()
  local problem = transcript.play(pos, line.text) or pos:over() and "the game is already over"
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
