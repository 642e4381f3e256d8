-- Cuts the fight for one group out of a Go position. The board around the fight is filled with stones that are
-- unconditionally alive, so that a search has only the fight's own moves to try.
local go = require "golua.games.go"

---An attacking chain could be captured, and so is a part of the fight, if it has so few liberties or so little room.
---Another group of the defender's is safe, and so is not, if it has so much room.
local FEW_LIBERTIES, LITTLE_ROOM, MUCH_ROOM = 3, 7, 25

---A group has run free once it is off the two outer lines, and so many steps from every stone of the attacker's.
local FREE_DISTANCE = 3

---The lines of frame that are kept around the fight.
local MARGIN = 3

---The side that each point is nearer to, by steps through empty points. Ties go to the attacker.
---@param pos golua.Position
---@param attacker golua.Colour
---@param defender golua.Colour
---@return table<string, golua.Colour>
local function nearest_sides(pos, attacker, defender)
  local sides, queue = {}, {}
  for _, colour in ipairs { attacker, defender } do
    for _, point in ipairs(pos:points()) do
      if pos:at(point) == colour then
        sides[point], queue[#queue + 1] = colour, point
      end
    end
  end
  for _, point in ipairs(queue) do
    for _, beside in ipairs(pos:neighbours(point)) do
      if not sides[beside] then
        sides[beside], queue[#queue + 1] = sides[point], beside
      end
    end
  end
  return sides
end

---Each point's *area*: the points that are joined to it and nearer to the same side. `room` counts the empty ones.
---@param pos golua.Position
---@param sides table<string, golua.Colour>
---@return table<string, { room: integer }>
local function find_areas(pos, sides)
  local areas = {}
  for _, first in ipairs(pos:points()) do
    local queue = { not areas[first] and first or nil }
    areas[first] = areas[first] or { room = 0 }
    for _, point in ipairs(queue) do
      areas[first].room = areas[first].room + (pos:at(point) and 0 or 1)
      for _, beside in ipairs(pos:neighbours(point)) do
        if not areas[beside] and sides[beside] == sides[first] then
          areas[beside], queue[#queue + 1] = areas[first], beside
        end
      end
    end
  end
  return areas
end

---The points of the fight, with the distance of each from the group. A chain in it has all of its liberties there.
---@param pos golua.Position
---@param target string
---@param reach integer
---@param sides table<string, golua.Colour>
---@return table<string, integer>
local function find_fight(pos, target, reach, sides)
  local defender, weak, areas = pos:at(target), {}, find_areas(pos, sides)
  for _, chain in ipairs(pos:chains(nil, FEW_LIBERTIES)) do
    for _, stone in ipairs(chain.stones) do
      weak[stone] = true
    end
  end

  ---@param from string
  ---@param to string
  ---@return number
  local function step(from, to)
    local stone = pos:at(to)
    if not stone then
      return sides[to] == defender and 1 or 2
    elseif stone == pos:at(from) then
      return 0
    elseif stone == defender then
      return (weak[to] or areas[to] == areas[target] or areas[to].room < MUCH_ROOM) and 0 or math.huge
    end
    return (weak[to] or areas[to].room <= LITTLE_ROOM) and 1 or math.huge
  end

  local distances, queue = { [target] = 0 }, { target }
  for _, point in ipairs(queue) do
    for _, beside in ipairs(pos:neighbours(point)) do
      local distance = distances[point] + step(point, beside)
      local is_liberty = pos:at(point) and not pos:at(beside)
      if (distance <= reach or is_liberty) and distance < (distances[beside] or math.huge) then
        distances[beside], queue[#queue + 1] = distance, beside
      end
    end
  end
  return distances
end

---Gives the defender the open space that the fight leads out to, where a wall would be the frame's own invention.
---@param pos golua.Position
---@param defender golua.Colour
---@param fight table<string, integer>
---@param sides table<string, golua.Colour>
local function open_exits(pos, defender, fight, sides)
  local closed, queue = {}, {}
  for _, point in ipairs(pos:points()) do
    if pos:at(point) and pos:at(point) ~= defender then
      closed[point], queue[#queue + 1] = 0, point
    end
  end
  for _, point in ipairs(queue) do
    for _, beside in ipairs(pos:neighbours(point)) do
      if not closed[beside] and closed[point] + 1 < FREE_DISTANCE then
        closed[beside], queue[#queue + 1] = closed[point] + 1, beside
      end
    end
  end
  -- The attacker's own chains in the fight may lead anywhere, so the way out must go round them.
  local seen = {}
  queue = {}
  for _, point in ipairs(pos:points()) do
    if fight[point] == 0 then
      seen[point], queue[#queue + 1] = true, point
    end
  end
  for _, point in ipairs(queue) do
    for _, beside in ipairs(pos:neighbours(point)) do
      local is_free = not (closed[beside] or fight[beside]) and go.line_of(pos, beside) > 2
      if not seen[beside] and (is_free or fight[beside] and closed[beside] ~= 0) then
        seen[beside], queue[#queue + 1] = true, beside
        sides[beside] = is_free and defender or sides[beside]
      end
    end
  end
end

---The smallest square that holds the fight and its margin.
---@param pos golua.Position
---@param fight table<string, integer>
---@return integer size
---@return integer[] offsets the columns and the rows that lie before it
local function find_window(pos, fight)
  local low, high = { math.maxinteger, math.maxinteger }, { 0, 0 }
  for point in next, fight do
    for axis, place in ipairs { pos:coordinates(point) } do
      low[axis] = math.min(low[axis], math.max(1, place - MARGIN))
      high[axis] = math.max(high[axis], math.min(pos:size(), place + MARGIN))
    end
  end
  local size = math.max(high[1] - low[1], high[2] - low[2]) + 1
  return size, { math.min(low[1] - 1, pos:size() - size), math.min(low[2] - 1, pos:size() - size) }
end

---Two points of a chain that can be emptied to give it two eyes, and that leave it whole.
---@param board golua.Position
---@param chain golua.Chain
---@param in_frame table<string, true>
---@return string[]? nil if it is too small
local function find_eyes(board, chain, in_frame)
  local trial, eyes = board:copy(), {}
  for _, stone in ipairs(chain.stones) do
    local ring = trial:neighbours(stone)
    local inside = in_frame[stone] ~= nil
    for _, beside in ipairs(ring) do
      inside = inside and trial:at(beside) == chain.colour and in_frame[beside] ~= nil
    end
    if inside then
      trial:set(stone)
      if #trial:chain(ring[1]).stones == #chain.stones - #eyes - 1 then
        eyes[#eyes + 1] = stone
      else
        trial:set(stone, chain.colour)
      end
    end
    if #eyes == 2 then
      return eyes
    end
  end
end

---Gives each piece of the frame two eyes. A piece with no room for them is put back as it was.
---@param board golua.Position
---@param in_frame table<string, true>
---@param original fun(point: string): golua.Colour?
local function secure(board, in_frame, original)
  ---@param point string
  local function put_back(point)
    if in_frame[point] then
      board:set(point, original(point))
      in_frame[point] = nil
    end
  end

  for _, chain in ipairs(board:chains()) do
    local eyes = find_eyes(board, chain, in_frame)
    for _, point in ipairs(eyes or chain.stones) do
      if eyes then
        board:set(point)
      else
        put_back(point)
      end
    end
  end
  -- The frame, or the window's edge, may have taken all the liberties of a chain at the rim.
  for _, chain in ipairs(board:chains(nil, 0)) do
    for _, stone in ipairs(chain.stones) do
      for _, beside in ipairs(board:neighbours(stone)) do
        put_back(beside)
      end
    end
  end
end

---@class golua.Frame
---@field board golua.Position under simple ko, and perhaps smaller than the real one
---@field goal string the target, on that board
---@field points string[] those of the fight, on that board
---@field real fun(move: string): string a move of that board, on the real one
---@field framed fun(move: string): string the other way round, with a pass for a point that it lacks

---@param pos golua.Position
---@param target string a point with a stone on it
---@param reach integer from the group, where a step onto an empty point costs 1, or 2 on the attacker's side
---@return golua.Frame
return function(pos, target, reach)
  local defender = assert(pos:at(target))
  local sides = nearest_sides(pos, defender == "black" and "white" or "black", defender)
  local fight = find_fight(pos, target, reach, sides)
  open_exits(pos, defender, fight, sides)
  local size, offsets = find_window(pos, fight)
  local board, in_frame = go.start { size = size, ko = "simple" }, {}

  ---@param move string
  ---@return string
  local function real(move)
    if move == "pass" then
      return move
    end
    local x, y = board:coordinates(move)
    return assert(pos:point(x + offsets[1], y + offsets[2]))
  end

  for _, point in ipairs(board:points()) do
    if fight[real(point)] then
      board:set(point, pos:at(real(point)))
    else
      board:set(point, sides[real(point)])
      in_frame[point] = true
    end
  end
  secure(board, in_frame, function(point)
    return pos:at(real(point))
  end)

  ---@param move string
  ---@return string
  local function framed(move)
    if move == "pass" then
      return move
    end
    local x, y = pos:coordinates(move)
    return board:point(x - offsets[1], y - offsets[2]) or "pass"
  end

  local points = {}
  for _, point in ipairs(board:points()) do
    if not in_frame[point] then
      points[#points + 1] = point
    end
  end
  return { board = board, points = points, goal = framed(target), real = real, framed = framed }
end
