-- The counting phase at the end of `golua play`: the user corrects the dead stones, and sees who owns each point.
-- The game must have the slot `count`.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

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
---@return string? problem
local function mark(pos, dead, line)
  local alive, points = line:find "^%s*alive", {}
  for word in line:gsub("^%s*alive", ""):gsub("^%s*dead", ""):gmatch "[^%s,]+" do
    local stones = stones_named(pos, word)
    if not stones then
      return ("There is no stone at '%s'."):format(text.printable(word))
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
end

---@param pos golua.Position
---@param screen golua.Screen
---@return string result or the command, "undo", "stop" or "quit", that the user gave instead
return function(pos, screen)
  local dead = {}

  ---@return string result
  local function show_count()
    local result, explanation = game.kind_of(pos).count(pos, repeatable.keys(dead))
    screen:say(explanation)
    return result
  end

  screen:say "Both have passed. b and w mark each side's points, and brackets the stones that look dead."
  mark(pos, dead, "guess")
  local result = show_count()
  screen:say "`D4` marks that chain dead, and `alive D4` alive. `done` ends the game, and `undo` plays on."
  while true do
    local line, clicked = screen:read "Dead stones: "
    if not line then
      return core.interrupted() and "stop" or result
    end
    line = (clicked and dead[line] and "alive " or "") .. line:lower()
    local word = line:match "%a+"
    if not word or word == "done" then
      return result
    elseif word == "undo" or word == "stop" or word == "quit" then
      return word
    end
    local problem = mark(pos, dead, line)
    if problem then
      screen:say(problem)
    else
      result = show_count()
    end
  end
end
