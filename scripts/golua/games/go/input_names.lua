-- In words, the inputs that networks have for a move in Go. core/games/go/features/ and core/models/blueprint/local/
-- define them, in this order.
local names = {}

---@param list string[]
---@param ... string|string[] to add
local function add(list, ...)
  for _, item in ipairs { ... } do
    item = type(item) == "table" and item or { item }
    table.move(item, 1, #item, #list + 1, list)
  end
end

---@param form string with one %s
---@param fillings string between bars
---@return string[]
local function each(form, fillings)
  local list = {}
  for filling in fillings:gmatch "[^|]+" do
    list[#list + 1] = form:format(filling)
  end
  return list
end

local SIZES, SIDES = "one stone|2 or 3 stones|4 to 6 stones|over 6 stones", { "own", "opposing" }
local STONES = { own = "the stone", opposing = "an opposing stone here" }

---@param list string[]
---@param name_values fun(side: string): string[], ...
local function add_pair(list, name_values)
  for _, side in ipairs(SIDES) do
    add(list, name_values(side))
  end
end

---@param list string[]
local function add_tactics(list)
  add_pair(list, function(side)
    local counts = "1 liberty|2 liberties|3 liberties|no liberty|5 liberties|over 5 liberties"
    return each(STONES[side] .. " would have %s", counts)
  end)
  add(list, "an opposing cut here would be caught in a ladder")
  add_pair(list, function(side)
    return each(
      "beside an " .. side .. " chain with %s",
      "1 liberty|2 liberties|3 liberties|4 liberties|over 4 liberties"
    )
  end)
  add_pair(list, function(side)
    local ways =
      "extend a small chain|extend a large chain|join chains that are linked|join small chains|join large chains"
    return each(STONES[side] .. " would %s", ways)
  end)
  add(list, each("self-atari of %s", SIZES), each("puts %s of its own in a ladder", SIZES))
  add(list, "takes a ko", each("captures %s", SIZES), each("captures %s that could not escape", SIZES))
  add(list, "fails to save stones in atari", each("saves %s from atari", SIZES), each("saves %s from a ladder", SIZES))
  local targets = "one stone|2 or 3 stones|over 3 stones|several chains"
  add(list, each("atari on %s", targets), each("catches %s in a ladder", SIZES))
  add(list, each("an opposing stone here would be atari on %s", targets))
end

---@param list string[]
local function add_groups(list)
  add_pair(list, function(side)
    local values = {}
    for _, eyes in ipairs { "no eye", "one eye", "1.5 eyes" } do
      add(values, each(("near an %s group with %s and %%s room"):format(side, eyes), "almost no|little|some|much"))
    end
    return values, ("near only living %s groups"):format(side)
  end)
  add_pair(list, function(side)
    return each("near a weak " .. side .. " group of %s", "one stone|2 or 3 stones|4 to 7 stones|over 7 stones")
  end)
  add_pair(list, function(side)
    return each(
      "of " .. side .. " groups, near %s",
      "living ones|a weak one|living ones and a weak one|several weak ones"
    )
  end)
  add_pair(list, function(side)
    local values = {}
    for _, size in ipairs { "1 or 2", "3", "4", "5 or 6", "over 6" } do
      add(values, each(("%%s an %s eye space of %s points"):format(side, size), "inside|the vital point of"))
    end
    return values
  end)
  add_pair(list, function(side)
    return each(STONES[side] .. " would make %s", "an eye that may be false|a true eye|several eyes")
  end)
end

---One for each value but 0 of each feature.
---@return string[]
function names.of_features()
  local list, STEPS = {}, { [0] = "1 step", "2 steps", "3 steps", "over 3 steps" }
  add(list, each("on %s", "the 4th line|a 4-4 point|the 3rd line|a 3-4 point|a 3-3 point|the 2nd line|a 2-4 point"))
  add(list, each("on %s", "a 2-3 point|a 2-2 point|the edge|a 1-4 point|a 1-3 point|a 1-2 point|a corner point"))
  add_pair(list, function(side)
    local places = "beside|diagonal to|a jump from|a knight's move from|two diagonals from|3 lines from|about 4 from"
    return each("%s the last " .. side .. " move", places)
  end)
  add_tactics(list)
  for value = 1, 15 do
    add(list, ("%s from own stones, and %s from opposing ones"):format(STEPS[value // 4], STEPS[value % 4]))
  end
  add_pair(list, function(side)
    local points = "1 point|2 points|3 or 4 points|5 or 6 points|7 to 9 points|10 to 13 points|14 to 17 points"
    return each(STONES[side] .. " would gain %s", points .. "|18 to 22 points|over 22 points")
  end)
  add_groups(list)
  add(list, each("over %s of the board has stones", "a twelfth|a quarter|two fifths|three fifths"))
  add(list, each("the mover is %s", "ahead|far ahead|behind|far behind"))
  return list
end

local RINGS = { "beside it", "on its diagonals", "a jump away", "a knight's move away" }
local SHAPES =
  { "round a diagonal", "along one side", "on three sides", "in a line through it", "toward a knight's move" }
local SYMMETRIC_SHAPES = 3

---The inputs of local neurons that see `features`. A shape is written with X for own stones and O for opposing ones.
---@return string[]
function names.features()
  local list = names.of_features()
  for _, ring in ipairs(RINGS) do
    add(list, each("%s " .. ring, "the edge|own territory|opposing territory"))
    add_pair(list, function(side)
      local states = "in atari|with 2 liberties|with 3 liberties|with many liberties|that are alive"
      return each(("%s stones %%s %s"):format(side, ring), states)
    end)
    add(list, each("%s stones " .. ring, "own|opposing"))
  end
  for number, shape in ipairs(SHAPES) do
    for value = 0, 26 do
      local first, middle, last = value // 9, value // 3 % 3, value % 3
      local points = ("%d%d%d"):format(first, middle, last):gsub("%d", { ["0"] = ".", ["1"] = "X", ["2"] = "O" })
      if #points:gsub("%.", "") >= 2 and (number > SYMMETRIC_SHAPES or first <= last) then
        add(list, ("the shape %s %s"):format(points, shape))
      end
    end
  end
  return list
end

---The inputs of local neurons that see `rings`.
---@return string[]
function names.rings()
  local list = {}
  for ring = 1, 3 do
    add(list, "the edge " .. RINGS[ring])
    add_pair(list, function(side)
      return each(("%s stones %%s %s"):format(side, RINGS[ring]), "in atari|with 2 liberties|with many liberties")
    end)
    add(list, each("the last %s stone " .. RINGS[ring], "own|opposing"))
  end
  add(list, "an own eye", each("the stone would have %s", "1 liberty|2 liberties"))
  return list
end

return names
