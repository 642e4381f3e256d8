-- Hex, written wholly in Lua. Copy it to start a game of your own, and try that with `golua check mine.lua`;
-- doc/games.md has the contract.
--
-- The sides take turns to put a stone on a free cell. Black wins by joining the top edge to the bottom, and White by
-- joining the left to the right. There is no swap rule.
---@class hex.Game
---@field options any declared here; in a method, `self.options` has their values
local game = {
  about = "join your two edges of a rhombus of hexagons",
  layout = "hexagons",
  options = {
    size = { default = 11, type = "integer", min = 1, max = 26, help = "of the board" },
  },
}

---A state is plain data. golua keeps a copy of each, so a game needs no undo, copy or hash. A string is quicker to
---copy than a table.
---@class hex.State
---@field board string "X", "O" or "." for each cell, row by row from the top
---@field turn golua.Colour
---@field winner? golua.Colour

local STONES = { black = "X", white = "O" }
local COLOURS = { X = "black", O = "white" }
local OPPONENTS = { black = "white", white = "black" }

---The steps in row and column to a cell's six neighbours.
local STEPS = { { -1, 0 }, { -1, 1 }, { 0, -1 }, { 0, 1 }, { 1, -1 }, { 1, 0 } }

---@param name string
---@return integer row
---@return integer column
local function row_and_column(name)
  return tonumber(name:sub(2)) --[[@as integer]], name:byte() - 64
end

---@class hex.Layout
---@field names string[] of the cells, such as "C2"
---@field cells table<string, integer> by name
---@field neighbours integer[][] of each cell

---@type table<integer, hex.Layout>
local layouts = {}

---What depends only on the size of the board is worked out once.
---@param size integer
---@return hex.Layout
local function layout_of(size)
  if layouts[size] then
    return layouts[size]
  end
  local names, cells, neighbours = {}, {}, {}
  for cell = 1, size * size do
    local row, column = (cell - 1) // size + 1, (cell - 1) % size + 1
    names[cell], neighbours[cell] = string.char(64 + column) .. row, {}
    cells[names[cell]] = cell
    for _, step in ipairs(STEPS) do
      local y, x = row + step[1], column + step[2]
      if y >= 1 and y <= size and x >= 1 and x <= size then
        table.insert(neighbours[cell], (y - 1) * size + x)
      end
    end
  end
  layouts[size] = { names = names, cells = cells, neighbours = neighbours }
  return layouts[size]
end

---Whether the chain of stones through a cell touches both edges of the side to play.
---@param state hex.State
---@param size integer
---@param first integer the cell
---@return boolean
local function connects(state, size, first)
  local neighbours, unvisited = layout_of(size).neighbours, { state.board:byte(1, -1) }
  local stone, waiting, lines = unvisited[first], { first }, {}
  unvisited[first] = 0
  while #waiting > 0 do
    local cell = table.remove(waiting)
    lines[state.turn == "black" and (cell - 1) // size or (cell - 1) % size] = true
    for i = 1, #neighbours[cell] do
      local other = neighbours[cell][i]
      if unvisited[other] == stone then
        waiting[#waiting + 1], unvisited[other] = other, 0
      end
    end
  end
  return lines[0] == true and lines[size - 1] == true
end

---@return hex.State
function game:start()
  return { board = ("."):rep(self.options.size * self.options.size), turn = "black" }
end

---Every move that can ever be legal.
---@return string[]
function game:all_moves()
  return layout_of(self.options.size).names
end

---The legal moves.
---@param state hex.State
---@return string[]
function game:moves(state)
  local names, moves = self:all_moves(), {}
  for cell in state.board:gmatch "()%." do
    moves[#moves + 1] = names[cell]
  end
  return moves
end

---Plays a move by changing the state in place. golua passes only legal moves.
---@param state hex.State
---@param move string
function game:play(state, move)
  local row, column = row_and_column(move)
  local cell = (row - 1) * self.options.size + column
  state.board = state.board:sub(1, cell - 1) .. STONES[state.turn] .. state.board:sub(cell + 1)
  if connects(state, self.options.size, cell) then
    state.winner = state.turn
  end
  state.turn = OPPONENTS[state.turn]
end

---@param state hex.State
---@return golua.Colour
function game.to_play(_, state)
  return state.turn
end

---@param state hex.State
---@return golua.Colour?
function game.winner(_, state)
  return state.winner
end

---@param state hex.State
---@return string
function game:draw(state)
  local size = self.options.size
  local lines = { "  " .. ("ABCDEFGHIJKLMNOPQRSTUVWXYZ"):sub(1, size):gsub(".", " %0") }
  for row = 1, size do
    local cells = state.board:sub((row - 1) * size + 1, row * size):gsub(".", " %0")
    lines[#lines + 1] = ("%s%2d%s"):format((" "):rep(row - 1), row, cells)
  end
  lines[#lines + 1] = "X joins the top and bottom, and O the left and right"
  return table.concat(lines, "\n")
end

-- The rest is optional. With `grid` and `inputs`, every model can learn the game.

---@return integer rows
---@return integer columns
function game:grid()
  return self.options.size, self.options.size
end

---What a model sees, row by row: 1 for a stone of the side to play, -1 for an opposing stone, and 0 for a free cell.
---White sees the board transposed, so that each side joins the top to the bottom, and one lesson serves both.
---@param state hex.State
---@return integer[]
function game:inputs(state)
  local size, inputs, cells = self.options.size, {}, { state.board:byte(1, -1) }
  local values = { [STONES[state.turn]:byte()] = 1, [STONES[OPPONENTS[state.turn]]:byte()] = -1 }
  local down, across = size, 1
  if state.turn == "white" then
    down, across = 1, size
  end
  for row = 0, size - 1 do
    for column = 0, size - 1 do
      inputs[row * size + column + 1] = values[cells[row * down + column * across + 1]] or 0
    end
  end
  return inputs
end

-- Models learn faster if they are also told the board's symmetries, and where each move lies.

game.symmetries = { "half_turn" }

---A move's cell, as its player sees the board in `inputs`.
---@param move string
---@param colour golua.Colour
---@return integer row
---@return integer column
function game.place(_, move, colour)
  local row, column = row_and_column(move)
  if colour == "white" then
    return column, row
  end
  return row, column
end

---The colour of the stone on a cell, for pos:at "C2".
---@param state hex.State
---@param point string
---@return golua.Colour?
function game:at(state, point)
  local cell = layout_of(self.options.size).cells[point:upper()]
  if not cell then
    error(("'%s' is not a cell of this board"):format(point))
  end
  return COLOURS[state.board:sub(cell, cell)]
end

return game
