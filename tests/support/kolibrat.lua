-- Kolibrat a second time, from its rules and as a game in Lua, to hold the one in C to.
local game = { options = { width = 3, height = 4, pieces = 4, goals = 4 }, max_moves = 1000000 }

local OTHER, FORWARD = { black = "white", white = "black" }, { black = 1, white = -1 }

local function name(x, y)
  return ("ABCDEFGHJKLM"):sub(x, x) .. y
end

local function add_piece_moves(rules, state, side, x, y, moves)
  local from, ahead = name(x, y) .. "-", y + FORWARD[side]
  local function inside(row)
    return row >= 1 and row <= rules.height
  end
  for column = x - 1, x + 1, 2 do
    if inside(ahead) and column >= 1 and column <= rules.width and not state.board[name(column, ahead)] then
      moves[#moves + 1] = from .. name(column, ahead)
    end
  end
  local row = ahead
  if state.board[name(x, row)] == OTHER[side] then
    moves[#moves + 1] = from .. name(x, row)
    repeat
      row = row + FORWARD[side]
    until state.board[name(x, row)] ~= OTHER[side]
    moves[#moves + 1] = inside(row) and not state.board[name(x, row)] and from .. name(x, row) or nil
  end
  moves[#moves + 1] = not inside(row) and from .. "off" or nil
end

local function moves_of(rules, state, side)
  local moves, out = {}, 0
  for x = 1, rules.width do
    for y = 1, rules.height do
      if state.board[name(x, y)] == side then
        out = out + 1
        add_piece_moves(rules, state, side, x, y, moves)
      end
    end
  end
  for x = 1, out < rules.pieces and rules.width or 0 do
    local home = name(x, side == "black" and 1 or rules.height)
    moves[#moves + 1] = not state.board[home] and home or nil
  end
  return moves
end

function game.start()
  return { board = {}, turn = "black", black = 0, white = 0 }
end

function game:all_moves()
  local squares, moves = {}, {}
  for x = 1, self.options.width do
    for y = 1, self.options.height do
      squares[#squares + 1] = name(x, y)
    end
  end
  for _, from in ipairs(squares) do
    for _, to in ipairs(squares) do
      moves[#moves + 1] = from == to and from or from .. "-" .. to
    end
    moves[#moves + 1] = from .. "-off"
  end
  return moves
end

function game:moves(state)
  return moves_of(self.options, state, state.turn)
end

function game:play(state, move)
  local side, from, to = state.turn, move:match "^(.*)%-(.*)$"
  state.board[from or move] = not from and side or nil
  if to == "off" then
    state[side] = state[side] + 1
  elseif to then
    state.board[to] = side
  end
  state.turn = OTHER[side]
  if state[side] == self.options.goals then
    state.winner = side
  elseif #self:moves(state) == 0 then
    if #moves_of(self.options, state, side) > 0 then
      state.turn = side
    else
      state.winner = OTHER[side]
    end
  end
end

function game.to_play(_, state)
  return state.turn
end

function game.winner(_, state)
  return state.winner
end

function game.score(_, state)
  return state.black, state.white
end

function game.draw(_, state)
  return ("%d to %d"):format(state.black, state.white)
end

return game
