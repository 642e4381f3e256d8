-- Dots and boxes on two boxes side by side, as a game that gives a grid and inputs and nothing more. The grid has a
-- cell for each dot, edge and box. Its first plane has the boxes, and its second the edges.
local game = {}

local EDGES = { top1 = 2, top2 = 4, left = 6, middle = 8, right = 10, bottom1 = 12, bottom2 = 14 }
local NAMES, BOXES = { "top1", "top2", "left", "middle", "right", "bottom1", "bottom2" }, { 7, 9 }

function game.start()
  return { drawn = {}, owners = {}, turn = "black" }
end

function game.all_moves()
  return NAMES
end

function game.moves(_, state)
  local moves = {}
  for _, name in ipairs(NAMES) do
    moves[#moves + 1] = not state.drawn[EDGES[name]] and name or nil
  end
  return moves
end

function game.play(_, state, move)
  local drawn, again = state.drawn, false
  drawn[EDGES[move]] = true
  for _, box in ipairs(BOXES) do
    if not state.owners[box] and drawn[box - 5] and drawn[box - 1] and drawn[box + 1] and drawn[box + 5] then
      state.owners[box], again = state.turn, true
    end
  end
  if not again then
    state.turn = state.turn == "black" and "white" or "black"
  end
end

function game.to_play(_, state)
  return state.turn
end

function game.winner(_, state)
  return state.owners[7] == state.owners[9] and state.owners[7]
end

function game:draw(state)
  return table.concat(self:moves(state), " ")
end

function game.grid()
  return 3, 5
end

function game.inputs(_, state)
  local inputs = {}
  for cell = 1, 15 do
    local owner = state.owners[cell]
    inputs[cell] = owner and (owner == state.turn and 1 or -1) or 0
    inputs[15 + cell] = state.drawn[cell] and 1 or 0
  end
  return inputs
end

return game
