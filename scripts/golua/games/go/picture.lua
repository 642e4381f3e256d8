-- Go boards as text: reading a diagram, and drawing a board with marks on its points.
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local go = require "golua.games.go"
local options = require "golua.internal.options"
local sensei = require "golua.games.go.sensei"

local picture = {}

picture.STONES = { black = "X", white = "O" }

local SYMBOLS = { X = "black", x = "black", ["#"] = "black", O = "white", o = "white", ["."] = false, ["+"] = false }

---@param diagram string
---@return string[] rows from the top, without spaces or coordinates
---@return string turn the side to play, which is Black unless a line of the diagram names one
local function rows_in(diagram)
  local rows, turn = {}, "black"
  for line in diagram:gmatch "[^\n/]+" do
    local cells, named_turn = line:gsub("[%s%d()|]", ""), line:lower():match "(%a+) [(%a) ]*to play"
    local is_caption = cells:find "^AB" or line:find "is over"
    if named_turn then
      turn = named_turn
    elseif cells ~= "" and not is_caption then
      rows[#rows + 1] = cells
    end
  end
  return rows, turn
end

---@param diagram string
---@param rules? table
---@return golua.Position
local function read_plain(diagram, rules)
  local rows, turn = rows_in(diagram)
  if #rows < 2 or #rows > 25 then
    errors.misuse("a diagram must have from 2 to 25 rows, not %d", #rows)
  end
  rules = options.merge({ to_play = turn }, rules, { size = #rows })
  turn, rules.to_play = rules.to_play, nil
  local pos = go.start(rules)
  for y, row in ipairs(rows) do
    for x, symbol in row:gmatch "()(.[\x80-\xbf]*)" do
      if SYMBOLS[symbol] == nil then
        errors.misuse("row %d of the diagram has '%s'; use X for Black, O for White and . for empty", y, symbol)
      elseif #row ~= #rows then
        errors.misuse("row %d of the diagram has %d points, but there are %d rows", y, #row, #rows)
      end
      pos:set(pos:point(x --[[@as integer]], #rows + 1 - y) --[[@as string]], SYMBOLS[symbol] or nil)
    end
  end
  if not errors.try(pos.set_turn, pos, turn) then
    errors.misuse("the side to play in a diagram must be Black or White, not %s", errors.show(turn))
  end
  return pos
end

---A position from rows of X, O and dots, separated by line breaks or slashes. The text of a printed
---position, with its coordinates, is a diagram too, and so is one from Sensei's Library.
---@param diagram string
---@param rules? table the options of Go, and `to_play`
---@return golua.Position
function picture.read(diagram, rules)
  errors.expect(type(diagram) == "string", "diagram", "a string", diagram)
  errors.expect(rules == nil or type(rules) == "table", "rules", "a table", rules)
  diagram = files.clean(diagram)
  local pos = diagram:find "%$%$" and sensei.read(diagram, rules) or read_plain(diagram, rules)
  local without_liberty = pos:chains(nil, 0)[1]
  if without_liberty then
    errors.misuse("in the diagram, the chain at %s has no liberty", without_liberty.stones[1])
  end
  return pos
end

---What `cell` gives for each point, row by row from the top.
---@param pos golua.Position
---@param cell fun(point: string): string
---@return string[][]
function picture.rows(pos, cell)
  local rows, size = {}, pos:size()
  for y = size, 1, -1 do
    local row = {}
    for x = 1, size do
      row[x] = cell(pos:point(x, y) --[[@as string]])
    end
    rows[#rows + 1] = row
  end
  return rows
end

---The board with its coordinates. A point that has no mark shows its stone, or a dot.
---@param pos golua.Position
---@param mark fun(point: string): string? three columns wide
---@return string
function picture.draw(pos, mark)
  local function cell(point)
    return mark(point) or (" %s "):format(picture.STONES[pos:at(point)] or ".")
  end
  local size, heading = pos:size(), "   "
  for x = 1, size do
    heading = heading .. (" %s "):format(assert(pos:point(x, 1)):sub(1, 1))
  end
  local lines = { heading:sub(1, -2) }
  for i, row in ipairs(picture.rows(pos, cell)) do
    lines[i + 1] = ("%2d %s %d"):format(size + 1 - i, table.concat(row), size + 1 - i)
  end
  lines[#lines + 1] = lines[1]
  return table.concat(lines, "\n")
end

return picture
