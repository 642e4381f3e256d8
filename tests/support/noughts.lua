-- Tic-tac-toe in Lua.
local NAMES = { "A1", "B1", "C1", "A2", "B2", "C2", "A3", "B3", "C3" }
local LINES = { "^MMM", "^...MMM", "MMM$", "M..M..M", "M...M...M", "^..M.M.M" }
local MARKS, OPPONENTS = { black = "X", white = "O" }, { black = "white", white = "black" }

local game = { symmetries = { "mirror", "quarter_turn" } }

function game.start() return { board = ".........", turn = "black" } end
function game.all_moves() return NAMES end
function game.to_play(_, state) return state.turn end
function game.winner(_, state) return state.winner end
function game.draw(_, state) return state.board end
function game.grid() return 3, 3 end
function game.place(_, move) return tonumber(move:sub(2)), move:byte() - 64 end

function game.moves(_, state)
  local moves = {}
  for cell in state.board:gmatch "()%." do
    moves[#moves + 1] = NAMES[cell]
  end
  return moves
end

function game:play(state, move)
  local row, column = self:place(move)
  local cell, mark = 3 * (row - 1) + column, MARKS[state.turn]
  state.board = state.board:sub(1, cell - 1) .. mark .. state.board:sub(cell + 1)
  for _, line in ipairs(LINES) do
    if state.board:find((line:gsub("M", mark))) then
      state.winner = state.turn
    end
  end
  state.turn = OPPONENTS[state.turn]
end

function game.inputs(_, state)
  local values, inputs = { [MARKS[state.turn]] = 1, ["."] = 0 }, {}
  for mark in state.board:gmatch "." do
    inputs[#inputs + 1] = values[mark] or -1
  end
  return inputs
end

return game
