-- Othello players as they are published: a weighted piece counter (.wpc), or an n-tuple network (.player). Each
-- becomes the record of an ntuple. doc/models.md gives the formats.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local games = require "golua.games"
local options = require "golua.internal.options"

local published = {}

local GAME, SQUARES = "othello", 64
local MOST_BYTES, MOST_TABLES, MOST_LENGTH, MOST_IMAGES, MOST_WEIGHT = 1 << 28, 4096, 16, 255, 1e100

published.options = options.declare {
  white = {
    default = "negation",
    choices = { "negation", "inversion" },
    help = "White takes the lowest of Black's values, or swaps the colours",
  },
  endings = {
    default = "weights",
    choices = { "weights", "result" },
    help = "what a move that ends the game is valued by",
  },
}

---The numbers of a file, and how many of them have been read.
---@class golua.NumberReader
---@field path string
---@field numbers number[]
---@field lines integer[] the line of each number
---@field read integer

---@param path string
---@param text string
---@param word_pattern string
---@return golua.NumberReader
local function read_numbers(path, text, word_pattern)
  local numbers, lines, line_number = {}, {}, 0
  for line in text:gmatch "[^\n]*" do
    line_number = line_number + 1
    for word in line:gsub("#.*", ""):gmatch(word_pattern) do
      local number = word:find "^[%d.eE+-]+$" and tonumber(word)
      if not number or math.abs(number) > MOST_WEIGHT then
        errors.fail("%s:%d: expected a number such as -0.25, not %s", path, line_number, errors.show(word))
      end
      numbers[#numbers + 1], lines[#numbers + 1] = number, line_number
    end
  end
  return { path = path, numbers = numbers, lines = lines, read = 0 }
end

---@param reader golua.NumberReader
---@param what string
---@return number
local function next_number(reader, what)
  reader.read = reader.read + 1
  return reader.numbers[reader.read] or errors.fail("%s is cut short: it ends before %s", reader.path, what)
end

---@param reader golua.NumberReader
---@param what string
---@param least integer
---@param most integer
---@return integer
local function next_integer(reader, what, least, most)
  local number = next_number(reader, what)
  local whole = math.tointeger(number)
  if not whole or whole < least or whole > most then
    local place = ("%s:%d"):format(reader.path, reader.lines[reader.read])
    errors.fail("%s: %s must be a whole number from %d to %d, not %s", place, what, least, most, number)
  end
  return whole --[[@as integer]]
end

---For each format, a function that gives the terms of an ntuple's `tuples`, and its weights.
---@type table<string, fun(path: string, text: string): string[], number[]>
local readers = {}

---A spreadsheet may have put commas or semicolons between the weights.
function readers.wpc(path, text)
  local numbers, terms, weights = read_numbers(path, text, "[^%s,;{}]+").numbers, {}, {}
  if #numbers ~= SQUARES then
    local advice = text:find "%d,%d" and "; write 0.5 for a half, and not 0,5" or ""
    errors.fail("%s must have %d weights, one for each square, not %d%s", path, SQUARES, #numbers, advice)
  end
  for square, weight in ipairs(numbers) do
    terms[square] = ("[%d/]"):format(square)
    table.move({ -weight, 0, weight }, 1, 3, #weights + 1, weights)
  end
  return terms, weights
end

---@param reader golua.NumberReader
---@param name string of the table
---@param weights number[] its own are added to these
---@return string term
local function read_table(reader, name, weights)
  local length = next_integer(reader, "the length of the tuple of " .. name, 1, MOST_LENGTH)
  local images, a_square, a_weight = {}, "a square of " .. name, "the last weight of " .. name
  for image = 1, next_integer(reader, "the count of the images of " .. name, 1, MOST_IMAGES) do
    local cells = {}
    for i = 1, length do
      cells[i] = next_integer(reader, a_square, 0, SQUARES - 1) + 1
    end
    images[image] = table.concat(cells, " ")
  end
  for _ = 1, 3 ^ length do
    weights[#weights + 1] = next_number(reader, a_weight)
  end
  return ("[%s/]"):format(table.concat(images, "/"))
end

function readers.player(path, text)
  local reader, terms, weights = read_numbers(path, text, "[^%s{}]+"), {}, {}
  for i = 1, next_integer(reader, "the count of tables", 1, MOST_TABLES) do
    terms[i] = read_table(reader, "table " .. i, weights)
  end
  if reader.read < #reader.numbers then
    local line = reader.lines[reader.read + 1]
    errors.fail("%s:%d: there are more numbers after the last of its %d tables", path, line, #terms)
  elseif select(2, text:gsub("{", "")) > select(2, text:gsub("}", "")) then
    errors.fail("%s is cut short: it ends before its last brace", path)
  end
  return terms, weights
end

---Whether files with this extension are published players.
---@param extension? string
---@return boolean
function published.reads(extension)
  return readers[extension] ~= nil
end

---@param path string
---@param extension string
---@param given table<string, any> the options of its spec
---@return golua.ModelRecord
function published.record(path, extension, given)
  local chosen, bytes = options.resolve(path, published.options, given), files.read(path, MOST_BYTES)
  if #bytes >= MOST_BYTES then
    errors.fail("%s is too large: a player may take %d MB", path, MOST_BYTES >> 20)
  end
  local terms, weights = readers[extension](path, files.clean(bytes))
  local shape = { tuples = table.concat(terms, "+"), levels = 1, white = chosen.white }
  shape = options.merge(shape, core.adapt("ntuple", shape, games.new(GAME)))
  local packed = core.pack_weights("ntuple", core.reals(weights))
  return { kind = "ntuple", shape = shape, weights = packed, options = { endings = chosen.endings }, game = GAME }
end

return published
