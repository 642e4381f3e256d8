-- The board of a game in Lua: its grid, its symmetries and where its moves lie. doc/games.md has the contract.
local errors = require "golua.internal.errors"
local repeatable = require "golua.internal.repeatable"

local board = {}

---@class golua.BoardDescription
---@field rows integer
---@field columns integer
---@field symmetries integer a bit for each turn of core/base/board_features.h
---@field places? integer[] for each move, and then for Black and White: its cell or -1, and its index, both from 0

local MOST_CELLS, MOST_KINDS = 1024, 256
local MIRROR, FLIP, TRANSPOSE = 1, 2, 4

---The name of each turn of the board.
board.turns = { "mirror", "flip", "half_turn", "transpose", "quarter_turn", "three_quarter_turn", "antitranspose" }

---@param value any
---@param most integer
---@return integer? nil unless it is a whole number from 1 to `most`
local function counted(value, most)
  local whole = type(value) == "number" and math.tointeger(value)
  return whole and whole >= 1 and whole <= most and whole or nil
end

---One turn and then another. After a transposition, mirroring and flipping are swapped.
---@param first integer
---@param second integer
---@return integer
local function compose(first, second)
  if first & TRANSPOSE ~= 0 then
    second = second & TRANSPOSE | (second & MIRROR) << 1 | (second & FLIP) >> 1
  end
  return first ~ second
end

---The named turns, and all that follow from them.
---@param name string
---@param listed any
---@param square boolean
---@return integer
local function read_symmetries(name, listed, square)
  if not errors.is_list(listed) then
    errors.fail("%s: symmetries must be a list such as { 'mirror' }, not %s", name, errors.show(listed))
  end
  local numbers, group = {}, { [0] = true }
  for turn, word in ipairs(board.turns) do
    numbers[word] = turn
  end
  for _, word in ipairs(listed) do
    if not numbers[word] then
      errors.fail("%s: %s is not a symmetry; those are %s", name, errors.show(word), table.concat(board.turns, ", "))
    elseif numbers[word] & TRANSPOSE ~= 0 and not square then
      errors.fail("%s: only a square grid can have the symmetry %s", name, word)
    end
    group[numbers[word]] = true
  end
  local bits = 0
  for _ = 1, 2 do -- no turn is a product of more than four others
    local known = repeatable.keys(group)
    for _, first in ipairs(known) do
      for _, second in ipairs(known) do
        group[compose(first, second)], bits = true, bits | 1 << compose(first, second)
      end
    end
  end
  return bits
end

---Where each move lies, as the game's function `place` says.
---@param name string
---@param game golua.GameScript
---@param all_moves string[]
---@param grid golua.BoardDescription
---@return integer[]
local function read_places(name, game, all_moves, grid)
  if type(game.place) ~= "function" then
    errors.fail("%s: place must be a function, not %s", name, errors.show(game.place))
  end
  local places, nowhere = {}, 0
  for _, move in ipairs(all_moves) do
    local lies_nowhere = false
    for _, colour in ipairs { "black", "white" } do
      local row, column, kind = game:place(move, colour)
      local y, x, index = counted(row, grid.rows), counted(column, grid.columns), counted(kind or 1, MOST_KINDS)
      if not row then
        places[#places + 1], places[#places + 2], lies_nowhere = -1, nowhere, true
      elseif y and x and index then
        places[#places + 1], places[#places + 2] = (y - 1) * grid.columns + x - 1, index - 1
      else
        local wanted = ("a row from 1 to %d, a column from 1 to %d, and perhaps a kind from 1 to %d"):format(
          grid.rows,
          grid.columns,
          MOST_KINDS
        )
        local given = ("%s, %s, %s"):format(errors.show(row), errors.show(column), errors.show(kind))
        errors.fail("%s: for the move %s, place must return nil or %s, not %s", name, move, wanted, given)
      end
    end
    if lies_nowhere then
      nowhere = nowhere + 1
    end
  end
  return places
end

---A game without a grid has no board, and may use the names `symmetries` and `place` as it likes.
---@param name string
---@param game golua.GameScript
---@param all_moves string[]
---@param inputs integer how many the game has
---@return golua.BoardDescription?
function board.describe(name, game, all_moves, inputs)
  if not game.grid then
    return nil
  end
  local height, width = game:grid()
  local rows, columns = counted(height, MOST_CELLS), counted(width, MOST_CELLS)
  if not (rows and columns) or rows * columns > MOST_CELLS then
    local given = errors.show(height) .. " and " .. errors.show(width)
    return errors.fail("%s: grid must return rows and columns, of 1 to %d cells, not %s", name, MOST_CELLS, given)
  elseif inputs % (rows * columns) ~= 0 then
    local planes = ("whole planes of %d rows and %d columns"):format(rows, columns)
    errors.fail("%s: inputs must return %s, so a multiple of %d numbers, not %d", name, planes, rows * columns, inputs)
  end
  local symmetries = game.symmetries or {}
  if type(symmetries) == "function" then
    symmetries = symmetries(game)
  end
  local grid = { rows = rows, columns = columns, symmetries = read_symmetries(name, symmetries, rows == columns) }
  if game.place ~= nil then
    grid.places = read_places(name, game, all_moves, grid)
  end
  return grid
end

return board
