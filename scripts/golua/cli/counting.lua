-- The end of `golua play`: the user marks dead stones, and sees who owns each point.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local picture = require "golua.picture"
local record = require "golua.sgf.record"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local OWNERS = { black = "b", white = "w" }

---@param pos golua.Position
---@param dead table<string, true>
---@return string result
local function show_count(pos, dead)
  local stones = repeatable.keys(dead)
  local black, white, owners = pos:count(stones)
  print(picture.draw(pos, function(point)
    local stone = picture.STONES[pos:at(point)]
    return dead[point] and "(" .. stone .. ")" or (" %s "):format(stone or OWNERS[owners[point]] or ".")
  end))
  local rules, result = pos:rules(), record.result(black, white)
  local count = #stones > 0 and text.count(#stones, "dead stone") .. " taken off" or "every stone alive"
  local points = ("Black %g, White %g with komi %g"):format(black, white, rules.komi)
  print(("By %s, with %s: %s: %s"):format(rules.scoring, count, points, result == "0" and "a draw" or result))
  return result
end

---@param pos golua.Position
---@param dead table<string, true>
---@param line string
---@return boolean understood
local function mark(pos, dead, line)
  local revive, points = line:find "^%s*alive", {}
  for word in line:gsub("^%s*alive", ""):gsub("^%s*dead", ""):gmatch "[^%s,]+" do
    local on_board, chain = errors.try(pos.chain, pos, word)
    local stones = word == "guess" and pos:dead_stones() or on_board and chain and chain.stones
    if not stones then
      print(("There is no stone at '%s'."):format(text.printable(word)))
      return false
    end
    table.move(stones, 1, #stones, #points + 1, points)
  end
  for _, point in ipairs(points) do
    dead[point] = not revive or nil
  end
  return true
end

---@param pos golua.Position
---@param read fun(prompt: string): string?
---@return string result or the command, "undo" or "stop", that the user gave instead
return function(pos, read)
  print "Both have passed. b and w mark each side's points, and brackets a dead stone."
  local dead, guess = {}, pos:dead_stones()
  local result = show_count(pos, dead)
  print(guess[1] and "These look dead, and `guess` marks them: " .. table.concat(guess, " ") or "None look dead.")
  print "Name a stone of each dead chain; `alive D4` takes that back. `done` ends the game, and `undo` plays on."
  while true do
    local line = (read "Dead stones: " or core.interrupted() and "stop" or "done"):lower()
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
