-- Reading and writing SGF files.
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

---An iterator over the games in a text. It gives a record, or false and what is wrong with that game.
---@param bytes string
---@param name string
---@param given? golua.SgfOptions
---@return golua.RecordSeries
local function games_in(bytes, name, given)
  if #bytes > MAX_BYTES then
    errors.fail("%s is larger than %d MB, the limit for SGF", name, MAX_BYTES >> 20)
  end
  local text, misfits = charset.decode(bytes, charset_in(given))
  local place, at, next_misfit = locator(text, name), syntax.find_game(text, 1), 1
  if not at then
    local advice = text:find "%(\0" and "; if it is UTF-16, say so with --charset UTF-16LE or UTF-16BE" or ""
    errors.fail("%s, line 1: this is not SGF, since no game begins with '(;'%s", name, advice)
  end

  ---What did not fit the character set in the stretch that holds an offset. Offsets are asked for in order.
  ---@param offset integer
  ---@return string?
  local function misfit_at(offset)
    while misfits[next_misfit] and misfits[next_misfit].last < offset do
      next_misfit = next_misfit + 1
    end
    local misfit = misfits[next_misfit]
    return misfit and misfit.first <= offset and misfit.problem or nil
  end

  return function()
    if not at then
      return nil
    end
    local misfit, tree, fault = misfit_at(at), syntax.parse(text, at)
    if not tree then
      ---@cast fault -?
      at = nil
      if not fault.final then
        at = syntax.find_root(text, fault.at)
      end
      local skipped = not at and text:find("%)%s*%(", fault.at) and "; the rest of the file is skipped" or ""
      return false, ("%s: %s%s%s"):format(place(fault.at), fault.problem, misfit and "; " .. misfit or "", skipped)
    end
    at = syntax.find_game(text, tree.after)
    local ok, result = errors.try(record.new, tree.root, function(node)
      return tree.offsets[node] and place(tree.offsets[node]) or name
    end)
    if not ok then
      return false, tostring(result)
    end
    local doubts = { result.warning }
    doubts[#doubts + 1] = misfit
    if tree.unclosed then
      doubts[#doubts + 1] = "it ends without closing its game, so it may be cut short"
    end
    if doubts[1] then
      result.warning = ("%s: %s"):format(name, table.concat(doubts, "; "))
    end
    return result
  end
end

---An iterator over a file's games. It gives a record, or false and what is wrong with that game.
---@param path string
---@param given? golua.SgfOptions
---@return golua.RecordSeries
function sgf.games(path, given)
  errors.expect(type(path) == "string", "path", "a string", path)
  return games_in(files.read(path, MAX_BYTES + 1), path, given)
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
  return collect(games_in(text, "SGF", given))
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
