-- Counting a game of Go once its dead stones are agreed, and explaining the count.
local picture = require "golua.games.go.picture"
local record = require "golua.games.go.sgf.record"
local text = require "golua.internal.text"

local OWNER_MARKS = { black = " b ", white = " w " }

---@param pos golua.Position
---@param dead string[]
---@param owners table<string, golua.Colour>
---@return string
local function draw(pos, dead, owners)
  local is_dead = {}
  for _, point in ipairs(dead) do
    is_dead[point] = true
  end
  return picture.draw(pos, function(point)
    if is_dead[point] then
      return "(" .. picture.STONES[pos:at(point)] .. ")"
    elseif not pos:at(point) then
      return OWNER_MARKS[owners[point]]
    end
  end)
end

---@param pos golua.Position
---@param dead string[] every dead stone
---@return string result as SGF and GTP write it
---@return string explanation the board with each point's owner, and a line with the totals
return function(pos, dead)
  local black, white, owners, seki = pos:count(dead)
  local rules, result = pos:rules(), record.result(black, white)
  local stones = #dead > 0 and text.count(#dead, "dead stone") .. " taken off" or "every stone alive"
  local points = ("Black %g, White %g with komi %g"):format(black, white, rules.komi)
  if rules.compensation > 0 and rules.scoring == "area" then
    points = ("%s and %d for the handicap"):format(points, rules.compensation)
  end
  local totals = ("By %s, with %s: %s: %s"):format(rules.scoring, stones, points, result == "0" and "a draw" or result)
  if seki[1] then
    totals = ("In seki: %s\n%s"):format(table.concat(seki, " "), totals)
  end
  return result, draw(pos, dead, owners) .. "\n" .. totals
end
