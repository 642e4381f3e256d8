-- Diagrams as Sensei's Library writes them, with $$ before each line.
local errors = require "golua.internal.errors"
local go = require "golua.games.go"
local options = require "golua.internal.options"

local sensei = {}

---Stones, plain and marked. Any other letter, and the signs of EMPTY, label an empty point.
local STONES = {}
for colour, symbols in next, { black = "XB#YZ", white = "OW@QP" } do
  for symbol in symbols:gmatch "." do
    STONES[symbol] = colour
  end
end
local EMPTY = "^[%l.,?*_CSTM]$"

---@class golua.SenseiGrid
---@field rows string[] from the top, a character for each point
---@field edges { top?: true, bottom?: true, left?: true, right?: true } those of the board that are shown

---@param lines string[] without their $$
---@return golua.SenseiGrid
local function read_grid(lines)
  local rows, edges = {}, {}
  for _, line in ipairs(lines) do
    local cells = line:gsub("%s", "")
    if cells:find "^[-+|]+$" and cells:find "%-" then
      edges[rows[1] and "bottom" or "top"] = true
    elseif cells ~= "" and not cells:find "^[%[{]" then -- brackets hold links, and braces arrows
      local left, inside, right = cells:match "^([-+|]?)(.-)([-+|]?)$"
      edges.left, edges.right = edges.left or left ~= "" or nil, edges.right or right ~= "" or nil
      rows[#rows + 1] = inside
      if #inside ~= #rows[1] then
        errors.misuse("row %d of the diagram has %d points, but the first has %d", #rows, #inside, #rows[1])
      end
    end
  end
  errors.expect(rows[1], "diagram", "a board after its first line", table.concat(lines, "/"))
  return { rows = rows, edges = edges }
end

---How many lines lie before the part that is shown.
---@param size integer
---@param shown integer
---@param at_start? boolean
---@param at_end? boolean
---@return integer
local function offset(size, shown, at_start, at_end)
  if shown > size or (at_start and at_end and shown ~= size) then
    errors.misuse("the diagram shows %d lines, which does not fit a %dx%d board", shown, size, size)
  elseif at_start then
    return 0
  end
  return at_end and size - shown or (size - shown) // 2
end

---A part of a board is placed by its edges. Numbered stones are played in order, and 0 stands for 10.
---@param diagram string
---@param rules? table the options of Go, and `to_play`
---@return golua.Position
function sensei.read(diagram, rules)
  local lines = {}
  for line in diagram:gmatch "%$%$([^\n]*)" do
    lines[#lines + 1] = line
  end
  local heading = lines[1]
  -- The first line has the options and a title, unless the diagram begins at once.
  if not (heading:find "^%s*[-+|][-+|%s]" or heading:find "^%s+%S %S %S%f[%s\0]") then
    table.remove(lines, 1)
  else
    heading = ""
  end
  local first, written_size = heading:match "^([BW]?)c?(%d*)"
  local grid = read_grid(lines)
  local width, height, edges = #grid.rows[1], #grid.rows, grid.edges
  local size = (edges.left and edges.right and width) or (edges.top and edges.bottom and height)
  rules = options.merge({ size = size or math.tointeger(tonumber(written_size)) or 19 }, rules)
  local turn = rules.to_play
  rules.to_play = nil
  local pos, numbered = go.start(rules), {}
  size = pos:size()
  local left, top = offset(size, width, edges.left, edges.right), offset(size, height, edges.top, edges.bottom)
  for y, row in ipairs(grid.rows) do
    for x, symbol in row:gmatch "()(.)" do
      local point = assert(pos:point(left + x, size + 1 - top - y))
      if symbol:find "%d" then
        numbered[symbol == "0" and 10 or tonumber(symbol)] = point
      elseif not (STONES[symbol] or symbol:find(EMPTY)) then
        errors.misuse("row %d of the diagram has %s, which is no stone or mark", y, errors.show(symbol))
      end
      pos:set(point, STONES[symbol])
    end
  end
  local colours = first == "W" and { [0] = "black", "white" } or { [0] = "white", "black" }
  pos:set_turn(colours[1])
  for number = 1, 10 do
    if numbered[number] then
      assert(pos:replay(numbered[number], colours[number % 2]))
    end
  end
  if turn then
    pos:set_turn(turn)
  end
  return pos
end

return sensei
