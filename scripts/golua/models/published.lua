-- Othello players as they are published: a weighted piece counter (.wpc), or an n-tuple network (.player). Each
-- becomes the record of an ntuple. doc/models.md gives the formats.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local games = require "golua.games"
local options = require "golua.internal.options"
local printable = require("golua.internal.text").printable

local published = {}

local GAME, SQUARES = "othello", 64
local MOST_BYTES, MOST_TABLES, MOST_LENGTH, MOST_IMAGES, MOST_WEIGHT = 1 << 28, 4096, 16, 255, 1e100

published.options = options.declare {
  white = {
    type = "string",
    choices = { "negation", "inversion" },
    help = "White takes the lowest of Black's values, or swaps the colours; needed if they differ",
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
---@field advice string for the end of a message

---A line with spaces for what a spreadsheet or a typesetter puts between numbers, and with ASCII's minus signs.
---@param line string
---@return string
local function plain(line)
  line = line:gsub("#.*", ""):gsub("\u{2212}", "-"):gsub("\xe2\x80[\x90-\x93]", "-"):gsub("\u{A0}", " ")
  return (line:gsub("\xe2\x80[\x89\x98\x99\x9c\x9d\xaf]", " "):gsub("[,;{}%[%]\"']", " "))
end

---A decimal comma splits its number in two, so it shows as too many numbers, or as one that is out of place.
---@param text string
---@return string
local function advise_on_commas(text)
  return text:find "%d,%d" and "; write 0.5 for a half, and not 0,5" or ""
end

---@param path string
---@param text string
---@return golua.NumberReader
local function read_numbers(path, text)
  local numbers, lines, line_number = {}, {}, 0
  for line in text:gmatch "[^\n]*" do
    line_number = line_number + 1
    for word in plain(line):gmatch "%S+" do
      local number = word:find "^[%d.eE+-]+$" and tonumber(word)
      if not number or math.abs(number) > MOST_WEIGHT then
        errors.fail("%s:%d: expected a number such as -0.25, not %s", path, line_number, printable(errors.show(word)))
      end
      numbers[#numbers + 1], lines[#numbers + 1] = number, line_number
    end
  end
  return { path = path, numbers = numbers, lines = lines, read = 0, advice = advise_on_commas(text) }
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
    local problem = "%s: %s must be a whole number from %d to %d, not %s%s"
    errors.fail(problem, place, what, least, most, number, reader.advice)
  end
  return whole --[[@as integer]]
end

---For each format, a function that gives the terms of an ntuple's `tuples`, its weights, and whether swapping the
---colours negates every weight. If it does, both ways for White to use them are the same.
---@type table<string, fun(path: string, text: string): string[], number[], boolean>
local readers = {}

function readers.wpc(path, text)
  local numbers, terms, weights = read_numbers(path, text).numbers, {}, {}
  if #numbers ~= SQUARES then
    local advice = advise_on_commas(text)
    errors.fail("%s must have %d weights, one for each square, not %d%s", path, SQUARES, #numbers, advice)
  end
  for square, weight in ipairs(numbers) do
    terms[square] = ("[%d/]"):format(square)
    table.move({ -weight, 0, weight }, 1, 3, #weights + 1, weights)
  end
  return terms, weights, true
end

---Swapping the colours reverses the order of a table's weights.
---@param weights number[]
---@param first integer where the last table begins
---@return boolean
local function is_antisymmetric(weights, first)
  for i = first, #weights do
    if weights[i] ~= -weights[#weights + first - i] then
      return false
    end
  end
  return true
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
  local reader, terms, weights = read_numbers(path, text), {}, {}
  local antisymmetric = true
  for i = 1, next_integer(reader, "the count of tables", 1, MOST_TABLES) do
    local first = #weights + 1
    terms[i] = read_table(reader, "table " .. i, weights)
    antisymmetric = antisymmetric and is_antisymmetric(weights, first)
  end
  if reader.read < #reader.numbers then
    local line = reader.lines[reader.read + 1]
    errors.fail("%s:%d: there are more numbers after the last of its %d tables%s", path, line, #terms, reader.advice)
  elseif select(2, text:gsub("{", "")) > select(2, text:gsub("}", "")) then
    errors.fail("%s is cut short: it ends before its last brace", path)
  end
  return terms, weights, antisymmetric
end

---Whether files with this extension are published players.
---@param extension? string
---@return boolean
function published.reads(extension)
  return readers[extension] ~= nil
end

---What a comment such as `# white=inversion` says.
---@param path string
---@param text string
---@return string?
local function stated_white(path, text)
  local stated = text:match "#[ \t]*[Ww]hite[ \t]*=[ \t]*(%a+)"
  return stated and options.resolve(path, published.options, { white = stated:lower() }).white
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
  local text = files.clean(bytes, path)
  local terms, weights, antisymmetric = readers[extension](path, text)
  local white = chosen.white or stated_white(path, text) or (antisymmetric and "negation")
  if not white then
    local problem = "%s does not say how White uses its weights, and the wrong way plays badly; take that from its "
      .. "paper, and give %s:white=negation or %s:white=inversion"
    errors.misuse(problem, path, path, path)
  end
  local shape = { tuples = table.concat(terms, "+"), levels = 1, white = white }
  shape = options.merge(shape, core.adapt("ntuple", shape, games.new(GAME)))
  local packed = core.pack_weights("ntuple", core.reals(weights))
  return { kind = "ntuple", shape = shape, weights = packed, options = { endings = chosen.endings }, game = GAME }
end

return published
