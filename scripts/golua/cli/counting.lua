-- The counting phase at the end of `golua play`: the user marks dead stones, and sees who owns each point.
-- The game must have the slot `count`.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

---@param pos golua.Position
---@param dead table<string, true>
---@return string result
local function show_count(pos, dead)
  local result, explanation = game.kind_of(pos).count(pos, repeatable.keys(dead))
  print(explanation)
  return result
end

---The stones that a word stands for: the chain at a point, or for "guess" all that look dead.
---@param pos golua.Position
---@param word string
---@return string[]?
local function stones_named(pos, word)
  if word == "guess" then
    return pos:dead_stones()
  end
  local on_board, chain = errors.try(pos.chain, pos, word)
  if on_board and chain then
    return chain.stones
  end
end

---Marks the chains that a line names as dead, or as alive if the line begins with that word.
---@param pos golua.Position
---@param dead table<string, true>
---@param line string
---@return boolean understood
local function mark(pos, dead, line)
  local alive, points = line:find "^%s*alive", {}
  for word in line:gsub("^%s*alive", ""):gsub("^%s*dead", ""):gmatch "[^%s,]+" do
    local stones = stones_named(pos, word)
    if not stones then
      print(("There is no stone at '%s'."):format(text.printable(word)))
      return false
    end
    table.move(stones, 1, #stones, #points + 1, points)
  end
  for _, point in ipairs(points) do
    if alive then
      dead[point] = nil
    else
      dead[point] = true
    end
  end
  return true
end

---@param pos golua.Position
---@param read fun(prompt: string): string?
---@return string result or the command, "undo", "stop" or "quit", that the user gave instead
return function(pos, read)
  print "Both have passed. b and w mark each side's points, and brackets a dead stone."
  local dead, guess = {}, pos:dead_stones()
  local result = show_count(pos, dead)
  print(guess[1] and "These look dead, and `guess` marks them: " .. table.concat(guess, " ") or "None look dead.")
  print "Name a stone of each dead chain; `alive D4` takes that back. `done` ends the game, and `undo` plays on."
  while true do
    local line = read "Dead stones: "
    if not line then
      return core.interrupted() and "stop" or result
    end
    line = line:lower()
    local word = line:match "%a+"
    if not word or word == "done" then
      return result
    elseif word == "undo" or word == "stop" or word == "quit" then
      return word
    elseif mark(pos, dead, line) then
      result = show_count(pos, dead)
    end
  end
end
