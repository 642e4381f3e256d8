-- From the bytes of an SGF file to its records, each with its warnings, or else a message that says where it is wrong.
local charset = require "golua.games.go.sgf.charset"
local conditions = require "golua.games.go.sgf.conditions"
local errors = require "golua.internal.errors"
local record = require "golua.games.go.sgf.record"
local replay = require "golua.games.go.sgf.replay"
local syntax = require "golua.games.go.sgf.syntax"

local reader = { MAX_BYTES = 32 << 20 }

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

local NOT_UTF8 = "its text is not UTF-8, so " .. charset.ADVICE

---The properties that say what was played, by whom, and how it is counted.
local VITAL = " AB AE AW B GM HA KM PB PL PW RE RU SZ W XG "

---In a set that nobody has named, a character's second byte may look like \ or ]. This finds where that would change
---the game: a bracket that seems escaped but may close its value, or one that is left over after the game's end.
---@param game string the text of one, which is not UTF-8
---@param gap string what follows it, up to the next
---@return integer? offset in the two together
local function find_ambiguity(game, gap)
  for at, slashes, marks, name in game:gmatch "[\x80-\xff]()(\\+)%]([;()%s]*)(%a+)%s*%[" do
    if #slashes % 2 == 1 and (marks:find "%S" or VITAL:find(" " .. syntax.property_name(name) .. " ", 1, true)) then
      return at --[[@as integer]]
    end
  end
  return gap:find "%]" and #game + gap:find "%]"
end

---Plays the main line once, for what only that shows. A fault in it is left for whoever goes that far.
---@param game golua.Record
---@param doubts string[] receives a warning
local function try_main_line(game, doubts)
  local count, on_stones = 0, {}
  errors.try(replay.run, game, {
    visit = function(pos, move)
      count = count + 1
      if move ~= "pass" and pos:at(move) then
        on_stones[#on_stones + 1] = ("move %d, %s,"):format(count, move)
      end
    end,
  })
  if on_stones[1] then
    local others = on_stones[2] and (", as do %d more"):format(#on_stones - 1) or ""
    doubts[#doubts + 1] = ("%s replaces a stone that was on its point%s"):format(on_stones[1], others)
  end
  if count > game.rules.max_moves then -- someone has played on in an editor
    game.rules.max_moves = conditions.MOST_MOVES
  end
end

---A file's text, and how far it has been read.
---@class golua.SgfReading
---@field name string
---@field text string
---@field place fun(at: integer): string
---@field at? integer where the next game begins

---@param reading golua.SgfReading
---@param fault golua.SgfFault
---@return string
local function skip_fault(reading, fault)
  local text, start, notes = reading.text, reading.at, { fault.problem }
  reading.at = nil
  if not fault.final then
    reading.at = syntax.find_root(text, fault.at)
  end
  if not utf8.len(text, start, (reading.at or #text + 1) - 1) then
    notes[#notes + 1] = NOT_UTF8
  end
  if not reading.at and text:find("%)%s*%(", fault.at) then
    notes[#notes + 1] = "the rest of the file is skipped"
  end
  return ("%s: %s"):format(reading.place(fault.at), table.concat(notes, "; "))
end

---@param reading golua.SgfReading
---@param doubts string[] what is already known to be odd about the game
---@return golua.Record|false
---@return string? problem
local function read_game(reading, doubts)
  local text, start, place = reading.text, assert(reading.at), reading.place
  local tree, fault = syntax.parse(text, start)
  if not tree then
    return false, skip_fault(reading, assert(fault))
  end
  reading.at = syntax.find_game(text, tree.after)
  local written, gap = text:sub(start, tree.after - 1), text:sub(tree.after, (reading.at or 0) - 1)
  local is_utf8 = utf8.len(written) ~= nil
  local ambiguous = not is_utf8 and find_ambiguity(written, gap)
  if ambiguous then
    return false, ("%s: this byte may be half of a character; %s"):format(place(start + ambiguous - 1), NOT_UTF8)
  end
  local ok, game = errors.try(record.new, tree.root, function(node)
    return tree.offsets[node] and place(tree.offsets[node]) or reading.name
  end, doubts)
  if not ok then
    return false, is_utf8 and tostring(game) or ("%s; %s"):format(game, NOT_UTF8)
  end
  try_main_line(game, doubts)
  if tree.unclosed then
    doubts[#doubts + 1] = "it ends without closing its game, so it may be cut short"
  elseif gap:find ";%s*[BW]%s*%[" then
    doubts[#doubts + 1] = "there are moves after its game is closed, which are left out"
  end
  if not is_utf8 then
    doubts[#doubts + 1] = "its text is not UTF-8, and is kept as it is; --charset, or `charset` in Lua, converts it"
  end
  if doubts[1] then
    game.warning = ("%s: %s"):format(reading.name, table.concat(doubts, "; "))
  end
  return game
end

---An iterator over the games in a text. It gives a record, or false and what is wrong with that game.
---@param bytes string
---@param name string
---@param set? string the user's choice of character set
---@return golua.RecordSeries
function reader.games(bytes, name, set)
  if #bytes > reader.MAX_BYTES then
    errors.fail("%s is larger than %d MB, the limit for SGF", name, reader.MAX_BYTES >> 20)
  end
  local text, misfits = charset.decode(bytes, set)
  local reading, reported = { name = name, text = text, place = locator(text, name), at = syntax.find_game(text, 1) }, 0
  if not reading.at and not misfits[1] then
    local advice = text:find "%(\0" and "; if it is UTF-16, say so with --charset UTF-16LE or UTF-16BE" or ""
    errors.fail("%s, line 1: this is not SGF, since no game begins with '(;'%s", name, advice)
  end
  return function()
    local misfit = misfits[reported + 1]
    if misfit and misfit.at <= (reading.at or math.huge) then
      reported = reported + 1
      if misfit.kept and reading.at then
        return read_game(reading, { misfit.problem })
      end
      return false, ("%s: %s"):format(reading.place(misfit.at), misfit.problem)
    elseif reading.at then
      return read_game(reading, {})
    end
  end
end

return reader
