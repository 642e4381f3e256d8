-- Reading and writing SGF files.
local charset = require "golua.games.go.sgf.charset"
local data = require "golua.internal.data"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local options = require "golua.internal.options"
local reader = require "golua.games.go.sgf.reader"
local record = require "golua.games.go.sgf.record"
local syntax = require "golua.games.go.sgf.syntax"

local sgf = { record = record.of_position }

local OPTIONS = options.declare { charset = { type = "string" } }

---@alias golua.SgfOptions { charset?: string }

---Anything but a table is ignored, since `sgf.parse(text:gsub(a, b))` passes a count there.
---@param given any
---@return string?
local function charset_in(given)
  local name = type(given) == "table" and options.resolve("sgf", OPTIONS, given).charset or nil
  if name then
    charset.check(name)
  end
  return name
end

---An iterator over a file's games. It gives a record, or false and what is wrong with that game.
---@param path string
---@param given? golua.SgfOptions
---@return golua.RecordSeries
function sgf.games(path, given)
  errors.expect(type(path) == "string", "path", "a string", path)
  data.note_read(path)
  return reader.games(files.read(path, reader.MAX_BYTES + 1), path, charset_in(given))
end

---@param games golua.RecordSeries
---@return golua.Record[]
local function collect(games)
  local records = {}
  for found, problem in games do
    if not found then
      errors.fail("%s", problem)
    end
    records[#records + 1] = found
  end
  return records
end

---@param text string
---@param given? golua.SgfOptions
---@return golua.Record[]
function sgf.parse(text, given)
  errors.expect(type(text) == "string", "text", "a string", text)
  return collect(reader.games(text, "SGF", charset_in(given)))
end

---@param path string
---@param given? golua.SgfOptions
---@return golua.Record[]
function sgf.read(path, given)
  return collect(sgf.games(path, given))
end

---The position after `count` moves of a file's first game, or at its end.
---@param path string
---@param count? integer
---@param given? golua.SgfOptions
---@return golua.Position
---@return golua.Record
function sgf.position(path, count, given)
  local first, problem = sgf.games(path, given)()
  if not first then
    errors.fail("%s", problem)
  end
  ---@cast first golua.Record
  return first:position(count), first
end

---@alias golua.Recordable golua.Record|golua.Cursor|golua.Position|(golua.Record|golua.Position)[]

---SGF text. It is UTF-8, unless a record's own bytes are not.
---@param games golua.Recordable
---@return string
function sgf.format(games)
  local list = games --[[@as any[] ]]
  if type(games) ~= "table" or getmetatable(games) then
    list = { games or false } -- with nil the list would be empty, and nothing would be refused
  end
  local parts = {}
  for i, one in ipairs(list) do
    if getmetatable(one) == "golua.Position" then
      one = record.of_position(one)
    elseif getmetatable(one) == "golua.Cursor" then
      one = one.record
    end
    errors.expect(getmetatable(one) == "golua.Record", "games", "a record, a position or a list of them", one)
    parts[i] = syntax.format(one.root)
  end
  return table.concat(parts)
end

---@param path string
---@param games golua.Recordable
function sgf.write(path, games)
  errors.expect(type(path) == "string", "path", "a string", path)
  files.write(path, sgf.format(games))
end

return sgf
