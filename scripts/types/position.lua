---@meta

---@alias golua.Colour "black"|"white"

---@class golua.Chain
---@field colour golua.Colour
---@field stones string[]
---@field liberties string[]

---@class golua.Patterns: userdata

---@class golua.Position
local Position = {}

---Plays a move, or changes nothing and says why not.
---@param move string
---@param colour? golua.Colour in Go, to play out of turn
---@return true?
---@return string? reason
function Position:play(move, colour) end

---The legal moves, in a fixed order. In Go that is from A1 along the rows, and then "pass".
---@return string[]
function Position:moves() end

---Takes back the last `count` moves, or changes nothing and says why not.
---@param count? integer by default, 1
---@return true?
---@return string? reason
function Position:undo(count) end

---@return golua.Position
function Position:copy() end

---@return integer
function Position:hash() end

---@return golua.Colour
function Position:to_play() end

---@return boolean
function Position:over() end

---The winner, or nil if the game is drawn or not yet over.
---@return golua.Colour?
function Position:winner() end

---In Go every stone counts as alive, and White's points include komi.
---@return number black
---@return number white
function Position:score() end

---@return integer
function Position:size() end

---@param point string
---@return golua.Colour?
function Position:at(point) end

---A point's column and row. A1 is column 1, row 1.
---@param point string
---@return integer column
---@return integer row
function Position:coordinates(point) end

---@param column integer
---@param row integer
---@return string? point nil off the board
function Position:point(column, row) end

---Puts a stone down, or with no colour takes one off. This clears the history and the prisoners.
---@param point string
---@param colour? golua.Colour
function Position:set(point, colour) end

---Gives a side the turn. A game that two passes had ended can then go on.
---@param colour golua.Colour
function Position:set_turn(colour) end

---Plays a move from a record, which may break the ko and suicide rules, replace a stone or follow the game's end.
---@param move string
---@param colour? golua.Colour
---@return true?
---@return string? reason
function Position:replay(move, colour) end

---The moves so far, oldest first, or only the last `count`.
---@param count? integer
---@return string[] moves
---@return golua.Colour[] colours
function Position:history(count) end

---@return integer
function Position:move_count() end

---@return integer taken_by_black
---@return integer taken_by_white
function Position:prisoners() end

---The score with some stones taken off as dead, and who owns each point.
---@param dead? string[]
---@return number black
---@return number white
---@return table<string, golua.Colour> owners
---@return string[] seki the stones that are in seki
function Position:count(dead) end

---@param colour? golua.Colour by default, both
---@param most_liberties? integer
---@return golua.Chain[]
function Position:chains(colour, most_liberties) end

---@param point string
---@return golua.Chain?
function Position:chain(point) end

---For each legal move that captures, the number of stones that it captures.
---@param colour? golua.Colour by default, the side to play
---@return table<string, integer>
function Position:captures(colour) end

---For each legal move but a pass or a suicide, the liberties of its chain afterwards.
---@param colour? golua.Colour
---@return table<string, integer>
function Position:liberties_after(colour) end

---The moves that capture opposing stones in a ladder, and those that save own stones from atari,
---each with the number of stones.
---@param colour? golua.Colour
---@return table<string, integer> catches
---@return table<string, integer> escapes
function Position:ladders(colour) end

---The stones that playouts suggest are dead.
---@return string[]
function Position:dead_stones() end

---What `champion` and `expert` see, for the side to play.
---@return table<string, table<string, integer>> by_move
---@return table<string, string> by_point
---@return { phase: integer, lead: integer } whole
function Position:move_features() end

---The set of a side's single-point eyes.
---@param colour? golua.Colour
---@return table<string, true>
function Position:eyes(colour) end

---@param point string
---@return string[]
function Position:neighbours(point) end

---The legal moves that match a pattern, and for each the number of the first diagram that it matches.
---@param patterns golua.Patterns
---@param colour? golua.Colour
---@param least_liberties? integer only moves whose chain would have at least this many
---@return string[] moves
---@return integer[] diagrams
function Position:match(patterns, colour, least_liberties) end

---A copy of its state, in a game that is written in Lua.
---@return any
function Position:state() end
