-- Plays moves as people write them down, for a book of openings and for --moves. The moves may be quoted, numbered, or
-- run together as in f5d6c3. As in Othello's transcripts, a pass that is forced may be left out.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local text = require "golua.internal.text"

local transcript = {}

local LONGEST_MOVE = 15

---What a transcript is split into, in turn. A piece is split further only if it is no move, since a move of a game in
---Lua may have a comma in it.
local PIECES = { "%S+", '[^"]+', "[^,;']+" }

---How Othello's programs write a pass.
local PASSES = { pa = true, ps = true, ["--"] = true }

---@param pos golua.Position
---@return boolean
local function must_pass(pos)
  local moves = pos:moves()
  return #moves == 1 and moves[1] == "pass"
end

---Whether a word's first bytes end inside the number of a point, as "D1" does in "D10".
---@param word string
---@param length integer
---@return boolean
local function splits_point(word, length)
  return word:sub(1, length + 1):find "^%a+%d%d+$" ~= nil
end

---The beginnings of a word that are legal moves.
---@param pos golua.Position
---@param word string
---@return string[]
local function first_moves(pos, word)
  local found = {}
  for length = 1, math.min(#word, LONGEST_MOVE) do
    if not splits_point(word, length) and pos:play(word:sub(1, length)) then
      pos:undo()
      found[#found + 1] = word:sub(1, length)
    end
  end
  return found
end

---Why a word that begins with no legal move is refused: the fault of the longest move that it does begin with.
---@param pos golua.Position
---@param word string
---@return string
local function refusal(pos, word)
  for length = math.min(#word, LONGEST_MOVE), 1, -1 do
    if core.move_number(pos, word:sub(1, length)) and not splits_point(word, length) then
      return (select(2, pos:play(word:sub(1, length))))
    end
  end
  return (select(2, pos:play(word:sub(1, LONGEST_MOVE + 1))))
end

---Plays moves that are run together, if there is only one way to read them.
---@param pos golua.Position
---@param word string
---@return string? problem
local function play_run(pos, word)
  while word ~= "" and not pos:play(word:sub(1, LONGEST_MOVE + 1)) do
    local found, number = first_moves(pos, word), word:match "^%d+%."
    if number then
      word = word:sub(#number + 1)
    elseif #found > 1 then
      return ("%s may begin with %s or %s; put spaces between the moves"):format(errors.show(word), found[1], found[2])
    elseif found[1] then
      pos:play(found[1])
      word = word:sub(#found[1] + 1)
    elseif must_pass(pos) then
      pos:play "pass"
      word = PASSES[word:sub(1, 2):lower()] and word:sub(3) or word
    else
      return refusal(pos, word)
    end
  end
end

---@param pos golua.Position
---@param written string
---@param level integer in PIECES
---@return string? problem
local function play_pieces(pos, written, level)
  for piece in written:gmatch(PIECES[level]) do
    local problem
    if not PIECES[level + 1] then
      problem = play_run(pos, piece)
    elseif not pos:play(piece:sub(1, LONGEST_MOVE + 1)) then
      problem = play_pieces(pos, piece, level + 1)
    end
    if problem then
      return problem
    end
  end
end

---@param written string
---@return string with a word processor's spaces and quotes made plain
local function plain(written)
  return (written:gsub("\u{A0}", " "):gsub("\xe2\x80[\x98\x99\x9c\x9d]", '"'))
end

---@param written string
---@return boolean
function transcript.is_blank(written)
  return not plain(written):find "[^%s,;'\"]"
end

---@param pos golua.Position
---@param written string
---@return string? problem with the first move that cannot be played
function transcript.play(pos, written)
  local problem = play_pieces(pos, plain(written), 1)
  return problem and text.printable(problem)
end

return transcript
