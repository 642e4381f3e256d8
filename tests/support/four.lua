-- Connect Four in Lua, written as a student might: the board is a list of numbers.
local NAMES, COLUMNS, ROWS = { "1", "2", "3", "4", "5", "6", "7" }, 7, 6
local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

local game = {}

function game.start()
  local cells = {}
  for i = 1, COLUMNS * ROWS do
    cells[i] = 0
  end
  return { cells = cells, turn = "black" }
end

function game.all_moves() return NAMES end
function game.to_play(_, state) return state.turn end
function game.winner(_, state) return state.winner end
function game.draw(_, state) return table.concat(state.cells) end

function game.moves(_, state)
  local moves = {}
  for column = 1, COLUMNS do
    if state.cells[column * ROWS] == 0 then
      moves[#moves + 1] = NAMES[column]
    end
  end
  return moves
end

local function run_length(cells, column, row, across, up, disc)
  local length = 0
  repeat
    column, row, length = column + across, row + up, length + 1
  until column < 1 or column > COLUMNS or row < 1 or row > ROWS or cells[(column - 1) * ROWS + row] ~= disc
  return length
end

function game.play(_, state, move)
  local cells, column, row, disc = state.cells, tonumber(move), 1, state.turn == "black" and 1 or 2
  while cells[(column - 1) * ROWS + row] ~= 0 do
    row = row + 1
  end
  cells[(column - 1) * ROWS + row] = disc
  for _, step in ipairs(DIRECTIONS) do
    local onward = run_length(cells, column, row, step[1], step[2], disc)
    if onward + run_length(cells, column, row, -step[1], -step[2], disc) > 4 then
      state.winner = state.turn
    end
  end
  state.turn = state.turn == "black" and "white" or "black"
end

return game
