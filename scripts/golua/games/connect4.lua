-- Connect Four, written wholly in Lua. Copy it to start a game of your own, and try that with
-- `golua check mine.lua`; doc/games.md has the contract.
--
-- A state is plain data. golua keeps a copy of each, so a game needs no undo, copy or hash.
---@class connect4.Game
---@field options any the declarations, and in `self` their values
local game = {
  about = "drop discs into columns, and get four in a row",
  options = {
    rows = { default = 6, type = "integer", min = 1, max = 20, help = "of the board" },
    cols = { default = 7, type = "integer", min = 1, max = 20, help = "of the board" },
  },
}

---@class connect4.State
---@field columns string[] each one's discs from the bottom up, such as "XXO"
---@field turn golua.Colour
---@field winner? golua.Colour

local LETTERS, COLUMNS = {}, {}
for x, letter in ("ABCDEFGHJKLMNOPQRSTU"):gmatch "()(.)" do
  LETTERS[x], COLUMNS[letter] = letter, x
end

local DISCS, OPPONENTS = { black = "X", white = "O" }, { black = "white", white = "black" }
local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

---@param state connect4.State
---@param x integer
---@param y integer
---@return string disc or "" where there is none
local function disc_at(state, x, y)
  local column = state.columns[x]
  return column and y > 0 and column:sub(y, y) or ""
end

---Whether a disc at x, y would be one of four in a row.
---@param state connect4.State
---@param x integer
---@param y integer
---@param disc string
---@return boolean
local function connects(state, x, y, disc)
  for _, direction in ipairs(DIRECTIONS) do
    local run = 1
    for sign = -1, 1, 2 do
      local dx, dy, steps = sign * direction[1], sign * direction[2], 1
      while disc_at(state, x + steps * dx, y + steps * dy) == disc do
        run, steps = run + 1, steps + 1
      end
    end
    if run >= 4 then
      return true
    end
  end
  return false
end

---@return connect4.State
function game:start()
  local columns = {}
  for x = 1, self.options.cols do
    columns[x] = ""
  end
  return { columns = columns, turn = "black" }
end

---Every move that can ever be legal: a letter for each column.
---@return string[]
function game:all_moves()
  return table.move(LETTERS, 1, self.options.cols, 1, {})
end

---With no winner and no move, the game is drawn.
---@param state connect4.State
---@return string[]
function game:moves(state)
  local moves = {}
  for x, column in ipairs(state.columns) do
    if #column < self.options.rows then
      moves[#moves + 1] = LETTERS[x]
    end
  end
  return moves
end

---The move is always legal, and the state is this function's to change.
---@param state connect4.State
---@param move string
function game.play(_, state, move)
  local x, disc = COLUMNS[move], DISCS[state.turn]
  state.columns[x] = state.columns[x] .. disc
  state.winner = connects(state, x, #state.columns[x], disc) and state.turn or nil
  state.turn = OPPONENTS[state.turn]
end

---@param state connect4.State
---@return golua.Colour
function game.to_play(_, state)
  return state.turn
end

---@param state connect4.State
---@return golua.Colour?
function game.winner(_, state)
  return state.winner
end

---@param state connect4.State
---@return string
function game:draw(state)
  local lines = {}
  for y = self.options.rows, 1, -1 do
    local row = {}
    for x = 1, self.options.cols do
      row[x] = disc_at(state, x, y):match "." or "."
    end
    lines[#lines + 1] = table.concat(row, " ")
  end
  lines[#lines + 1] = table.concat(self:all_moves(), " ")
  return table.concat(lines, "\n")
end

-- The rest is optional.

---For pos:at "D1".
---@param state connect4.State
---@param point string
---@return golua.Colour?
function game.at(_, state, point)
  local letter, row = point:upper():match "^(%a)(%d%d?)$"
  local x = COLUMNS[letter] or error(("'%s' is not a square such as D1"):format(point))
  return ({ X = "black", O = "white" })[disc_at(state, x, tonumber(row) --[[@as integer]])]
end

game.features = { "central", "threats", "open_threats" }
game.weights = { 1, 8, 4 }

---For alphabeta and the tuner: the amount of each feature, for the side to play less its opponent.
---A threat is a free square that would make four, and an open one can be played now.
---@param state connect4.State
---@return number[]
function game:evaluate(state)
  local central, threats, open, own = 0, 0, 0, DISCS[state.turn]
  local opposing = DISCS[OPPONENTS[state.turn]]
  for x, column in ipairs(state.columns) do
    local _, mine = column:gsub(own, own)
    central = central + (2 * mine - #column) * math.min(x - 1, self.options.cols - x)
    for y = #column + 1, math.min(#column + 3, self.options.rows) do
      local lead = (connects(state, x, y, own) and 1 or 0) - (connects(state, x, y, opposing) and 1 or 0)
      threats, open = threats + lead, open + (y == #column + 1 and lead or 0)
    end
  end
  return { central, threats, open }
end

---For networks, which get an output for each of all_moves: +1 for an own disc and -1 for an opposing one.
---@param state connect4.State
---@return integer[]
function game:inputs(state)
  local inputs = {}
  for y = 1, self.options.rows do
    for x = 1, self.options.cols do
      local disc = disc_at(state, x, y)
      inputs[#inputs + 1] = disc == "" and 0 or disc == DISCS[state.turn] and 1 or -1
    end
  end
  return inputs
end

return game
