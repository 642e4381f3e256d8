-- Compiles pattern diagrams, each in all eight symmetries of the board.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"

-- These match the GO_CELL bits and GO_PATTERN_REACH in core/games/go/pattern.h.
local OWN, OPPOSING, EMPTY, OFF_BOARD, ANYTHING = 1, 2, 4, 8, 15
local REACH = 4

local SYMBOLS = {
  X = OWN,
  O = OPPOSING,
  ["."] = EMPTY,
  ["#"] = OFF_BOARD,
  x = OWN | EMPTY,
  o = OPPOSING | EMPTY,
  ["_"] = OWN | OPPOSING | EMPTY,
  ["?"] = ANYTHING,
}

---@alias golua.PatternCell { x: integer, y: integer, allowed: integer }

---@param row string
---@return string[] cells each one symbol, or several from between brackets
local function split_row(row)
  local cells, at = {}, 1
  while row:find("%S", at) do
    local cell, after = row:match("^%s*%[([^%]]+)%]()", at)
    if not cell then
      cell, after = row:match("^%s*(%S)()", at)
    end
    cells[#cells + 1], at = cell, after
  end
  return cells
end

---@param diagram string
---@param number integer
---@return golua.PatternCell[] cells placed relative to the move
local function parse(diagram, number)
  local cells, moves, y, width = {}, {}, 0, nil
  for row in diagram:gmatch "%S[^\r\n/]*/?" do
    local symbols = split_row((row:gsub("/$", "")))
    y, width = y + 1, width or #symbols
    if #symbols ~= width then
      errors.misuse("pattern %d: row %d has %d cells, but the first has %d", number, y, #symbols, width)
    end
    for x, set in ipairs(symbols) do
      local cell = { x = x, y = y, allowed = 0 }
      for symbol in (set == "*" and "?" or set):gmatch "%S" do
        if not SYMBOLS[symbol] then
          errors.misuse("pattern %d: '%s' is none of * X O . # x o _ ?", number, symbol)
        end
        cell.allowed = cell.allowed | SYMBOLS[symbol]
      end
      if set == "*" then
        moves[#moves + 1] = cell
      elseif cell.allowed ~= ANYTHING then
        cells[#cells + 1] = cell
      end
    end
  end
  if #moves ~= 1 then
    errors.misuse("pattern %d must mark one move with *, not %d", number, #moves)
  end
  for _, cell in ipairs(cells) do
    cell.x, cell.y = cell.x - moves[1].x, cell.y - moves[1].y
    if math.max(math.abs(cell.x), math.abs(cell.y)) > REACH then
      errors.misuse("pattern %d reaches more than %d points from its move", number, REACH)
    end
  end
  return cells
end

---One orientation of a pattern, as the core takes it: the diagram's number, then x, y and the allowed
---bits of each cell. Cells that cannot be empty go first, because they are the likeliest not to match.
---@param cells golua.PatternCell[]
---@param number integer
---@param symmetry integer 0 to 7
---@return integer[]
local function orient(cells, number, symmetry)
  local codes = {}
  for i, cell in ipairs(cells) do
    local x, y = symmetry & 1 == 0 and cell.x or -cell.x, symmetry & 2 == 0 and cell.y or -cell.y
    if symmetry & 4 ~= 0 then
      x, y = y, x
    end
    codes[i] = (cell.allowed & EMPTY) << 12 | (x + REACH) << 8 | (y + REACH) << 4 | cell.allowed
  end
  table.sort(codes)
  local flat = { number }
  for _, code in ipairs(codes) do
    table.move({ (code >> 8 & 15) - REACH, (code >> 4 & 15) - REACH, code & 15 }, 1, 3, #flat + 1, flat)
  end
  return flat
end

---Compiles diagrams for `pos:match`. Rows are separated by line breaks or slashes.
---@param diagrams string[]
---@return golua.Patterns
return function(diagrams)
  errors.expect(type(diagrams) == "table", "diagrams", "a list of strings", diagrams)
  local orientations, seen = {}, {}
  for number, diagram in ipairs(diagrams) do
    errors.expect(type(diagram) == "string", ("diagrams[%d]"):format(number), "a string", diagram)
    local cells = parse(diagram, number)
    for symmetry = 0, 7 do
      local flat = orient(cells, number, symmetry)
      local key = table.concat(flat, " ")
      if not seen[key] then
        seen[key] = true
        orientations[#orientations + 1] = flat
      end
    end
  end
  return core.patterns(orientations)
end
