-- Reading and writing SGF files. Whatever character set a file is in, its text comes out as UTF-8.
local charset = require "golua.sgf.charset"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.game"
local options = require "golua.internal.options"
local record = require "golua.sgf.record"
local syntax = require "golua.sgf.syntax"

local sgf = { record = record.of_position }

local MAX_BYTES = 32 << 20

---@alias golua.RecordSeries fun(): (golua.Record|false|nil, string?)

---A function that names a place in the text. It finds the line ends once, when first asked.
---@param text string
---@param name string
---@return fun(at: integer): string
local function locator(text, name)
  local starts = {}
  return function(at)
    for start in (starts[1] and "" or "\n" .. text):gmatch "()\n" do
      starts[#starts + 1] = start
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

---@param tree golua.SgfTree
---@param from golua.Charset
---@return boolean fits
local function convert(tree, from)
  for node in next, tree.offsets do
    for name, values in next, node do
      for i = 1, type(name) == "string" and #values or 0 do
        values[i] = charset.convert(values[i], from)
        if not values[i] then
          return false
        end
      end
    end
  end
  return true
end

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

---The games of a text one at a time, each as a record, or as false and what is wrong with it.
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
      at = not fault.final and syntax.find_root(text, fault.at) or nil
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
    result.warning = tree.unclosed and name .. " ends without closing its game, so it may be cut short" or nil
    return result
  end
end

---A file's games one at a time: a record, or false and what is wrong with that game.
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
    records[#records + 1] = found or errors.fail("%s", problem)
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
  first = first or errors.fail("%s", problem)
  return first:position(count), first
end

---@alias golua.Recordable golua.Record|golua.Position|(golua.Record|golua.Position)[]

---SGF text, in UTF-8.
---@param games golua.Recordable
---@return string
function sgf.format(games)
  local parts = {}
  for i, one in ipairs(type(games) == "table" and not getmetatable(games) and games or { games or false }) do
    one = game.is_position(one) and record.of_position(one --[[@as golua.Position]]) or one
    errors.expect(record.is_record(one), "games", "a record, a position or a list of them", one)
    parts[i] = syntax.format(options.merge((one --[[@as golua.Record]]).root, { CA = { "UTF-8" } }))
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
