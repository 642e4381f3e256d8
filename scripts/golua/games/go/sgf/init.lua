-- Reading and writing SGF files. Whatever character set a file is in, its text comes out as UTF-8.
local charset = require "golua.games.go.sgf.charset"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local options = require "golua.internal.options"
local record = require "golua.games.go.sgf.record"
local syntax = require "golua.games.go.sgf.syntax"

local sgf = { record = record.of_position }

local MAX_BYTES = 32 << 20

---@alias golua.RecordSeries fun(): (golua.Record|false|nil, string?)

---Makes a function that turns an offset in the text into a name, line and column. The lines are found
---on the first call, because most files never need them.
---@param text string
---@param name string
---@return fun(at: integer): string
local function locator(text, name)
  local starts = {}
  return function(at)
    if #starts == 0 then
      for start in ("\n" .. text):gmatch "()\n" do
        starts[#starts + 1] = start
      end
    end
    local low, high = 1, #starts
    while low < high do
      local middle = (low + high + 1) // 2
      if starts[middle] <= at then
        low = middle
      else
        high = middle - 1
      end
    end
    return ("%s, line %d, column %d"):format(name, low, at - starts[low] + 1)
  end
end

---Converts every value in a tree to UTF-8, in place.
---@param tree golua.SgfTree
---@param from golua.Charset
---@return boolean fits
local function convert(tree, from)
  for node in next, tree.offsets do
    for name, values in next, node do
      if type(name) == "string" then
        for i = 1, #values do
          values[i] = charset.convert(values[i], from)
          if not values[i] then
            return false
          end
        end
      end
    end
  end
  return true
end

---Parses the game at `at` in the first character set that fits.
---@param text string
---@param at integer
---@param plain boolean the text is all ASCII
---@return golua.SgfTree?
---@return golua.SgfFault?
local function read_tree(text, at, plain)
  if plain then
    return syntax.parse(text, at)
  end
  local next_candidate, fault = charset.candidates(text, at), nil
  local candidate = next_candidate()
  while candidate and not (fault and fault.final) do
    local tree
    tree, fault = syntax.parse(text, at, candidate.leads)
    if tree and convert(tree, candidate) then
      return tree
    end
    candidate = next_candidate(tree and tree.after)
  end
  return nil, fault
end

---An iterator over the games in a text. It gives a record, or false and what is wrong with that game.
---@param bytes string
---@param name string
---@return golua.RecordSeries
local function games_in(bytes, name)
  if #bytes > MAX_BYTES then
    errors.fail("%s is larger than %d MB, the limit for SGF", name, MAX_BYTES >> 20)
  end
  local text = files.clean(bytes)
  local place = locator(text, name)
  local at, plain = syntax.find_game(text, 1), not text:find "[\x80-\xff]"
  if not at then
    errors.fail("%s, line 1: this is not SGF, since no game begins with '(;'", name)
  end
  return function()
    if not at then
      return nil
    end
    local tree, fault = read_tree(text, at, plain)
    if not tree then
      ---@cast fault -?
      at = nil
      if not fault.final then
        at = syntax.find_root(text, fault.at)
      end
      local skipped = not at and text:find("%)%s*%(", fault.at) and "; the rest of the file is skipped" or ""
      return false, ("%s: %s%s"):format(place(fault.at), fault.problem, skipped)
    end
    at = syntax.find_game(text, tree.after)
    local ok, result = errors.try(record.new, tree.root, function(node)
      return tree.offsets[node] and place(tree.offsets[node]) or name
    end)
    if not ok then
      return false, tostring(result)
    end
    if tree.unclosed then
      result.warning = name .. " ends without closing its game, so it may be cut short"
    end
    return result
  end
end

---An iterator over a file's games. It gives a record, or false and what is wrong with that game.
---@param path string
---@return golua.RecordSeries
function sgf.games(path)
  errors.expect(type(path) == "string", "path", "a string", path)
  return games_in(files.read(path, MAX_BYTES + 1), path)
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
---@return golua.Record[]
function sgf.parse(text)
  errors.expect(type(text) == "string", "text", "a string", text)
  return collect(games_in(text, "SGF"))
end

---@param path string
---@return golua.Record[]
function sgf.read(path)
  return collect(sgf.games(path))
end

---The position after `count` moves of a file's first game, or at its end.
---@param path string
---@param count? integer
---@return golua.Position
---@return golua.Record
function sgf.position(path, count)
  local first, problem = sgf.games(path)()
  if not first then
    errors.fail("%s", problem)
  end
  ---@cast first golua.Record
  return first:position(count), first
end

---@alias golua.Recordable golua.Record|golua.Position|(golua.Record|golua.Position)[]

---SGF text, in UTF-8.
---@param games golua.Recordable
---@return string
function sgf.format(games)
  local list = games --[[@as any[] ]]
  if type(games) ~= "table" or getmetatable(games) then
    list = { games or false } -- with nil the list would be empty, and nothing would be refused
  end
  local parts = {}
  for i, one in ipairs(list) do
    if record.is_position(one) then
      one = record.of_position(one)
    end
    errors.expect(record.is_record(one), "games", "a record, a position or a list of them", one)
    parts[i] = syntax.format(options.merge(one.root, { CA = { "UTF-8" } }))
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
