-- Game records: reads an SGF tree as a game of Go, and builds the tree for a game that was played.
local conditions = require "golua.games.go.sgf.conditions"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local new_cursor = require "golua.games.go.sgf.cursor"
local options = require "golua.internal.options"
local replay = require "golua.games.go.sgf.replay"
local text = require "golua.internal.text"

---One game of a file.
---@class golua.Record
---@field root golua.SgfNode
---@field size integer
---@field komi? number
---@field handicap integer
---@field black? string the player's name
---@field white? string
---@field result? string as written
---@field winner? golua.Colour|"draw" nil if the result is missing or not understood
---@field rules table options of Go, other than the size and the komi
---@field ruleset? golua.Ruleset nil if the file does not say what its rules are
---@field warning? string
---@field locate fun(node: golua.SgfNode): string names a node's place in the file
local Record = {}
core.methods["golua.Record"] = Record

local class = {
  __index = Record,
  __metatable = "golua.Record",
  __tostring = function(self)
    local players = ("%s (B) against %s (W)"):format(self.black or "?", self.white or "?")
    return text.printable(("%dx%d, %s, %s"):format(self.size, self.size, players, self.result or "no result"))
  end,
}

local record = {}

local LETTERS = replay.LETTERS

---@param root golua.SgfNode
---@param locate fun(node: golua.SgfNode): string
---@param doubts string[] receives warnings
---@return golua.Record
function record.new(root, locate, doubts)
  local game = setmetatable({ root = root, locate = locate }, class)
  conditions.read(game, doubts)
  return game
end

---@param self any
---@return golua.Record
local function checked(self)
  errors.expect(getmetatable(self) == "golua.Record", "self", "a record", self)
  return self
end

---Calls `visit` with each move of the main line, the position that it is made in, and its node. The position is
---the replay's own, so `visit` must leave it as it was, and may not keep it.
---@param self golua.Record
---@param visit fun(pos: golua.Position, move: string, node: golua.SgfNode)
function record.each_move(self, visit)
  replay.run(checked(self), { visit = visit })
end

---A cursor at the root, for stepping through the variations.
---@return golua.Cursor
function Record:walk()
  return new_cursor(checked(self))
end

---The position after `count` moves of the main line, or at its end.
---@param count? integer
---@return golua.Position
function Record:position(count)
  errors.expect(count == nil or (math.type(count) == "integer" and count >= 0), "count", "a number of moves", count)
  local pos, moves = replay.run(checked(self), { count = count })
  if count and #moves < count then
    errors.fail("%s: the game has only %s, not %d", self.locate(self.root), text.count(#moves, "move"), count)
  end
  return pos
end

---The main line's moves, passes included, and who made each.
---@return string[] moves
---@return golua.Colour[] colours
function Record:moves()
  local _, moves, colours = replay.run(checked(self), {})
  return moves, colours
end

local DETAILS = { black = "PB", white = "PW", result = "RE", comment = "C", event = "EV", date = "DT" }

---The result in SGF's notation, such as "B+3.5", or "0" for a draw.
---@param black number
---@param white number
---@return string
function record.result(black, white)
  if black == white then
    return "0"
  end
  return (black > white and "B+" or "W+") .. text.number(math.abs(black - white), 10)
end

---The record of a position's setup and moves.
---@param pos golua.Position
---@param details? { black?: string, white?: string, result?: string, comment?: string, event?: string, date?: string }
---@return golua.Record
function record.of_position(pos, details)
  errors.expect(getmetatable(pos) == "golua.Position", "pos", "a position", pos)
  details = errors.unless_record(details)
  errors.expect(details == nil or type(details) == "table", "details", "a table", details)
  options.refuse_unknown("detail", DETAILS, details or {})
  local start = pos:beginning()
  local root = { FF = { "4" }, GM = { "1" }, AP = { "golua:" .. core.version }, SZ = { tostring(pos:size()) } }
  for name, value in pairs(details or {}) do
    errors.expect(type(value) == "string", name, "a string", value)
    root[DETAILS[name]] = { value }
  end
  for _, point in ipairs(start:points()) do
    local colour = start:at(point)
    if colour then
      local name = "A" .. LETTERS[colour]
      root[name] = root[name] or {}
      table.insert(root[name], replay.letters(pos, point))
    end
  end
  if start:to_play() == "white" or root.AB or root.AW then
    root.PL = { LETTERS[start:to_play()] }
  end
  conditions.write(root, pos)

  local node, moves, colours = root, pos:history()
  for i, move in ipairs(moves) do
    node[1] = { [LETTERS[colours[i]]] = { replay.letters(pos, move) } }
    node = node[1]
  end
  return record.new(root, function()
    return "the record"
  end, {})
end

return record
