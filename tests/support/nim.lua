-- A heap of counters: take one or two, and who takes the last wins. A side named in `waits` may also
-- do nothing, which makes cycles.
local game = { options = { heap = 7, waits = "nobody" } }

function game:start()
  return { heap = self.options.heap, turn = "black" }
end

function game.all_moves()
  return { "one", "two", "wait" }
end

function game:moves(state)
  local moves = { "one", state.heap > 1 and "two" or nil }
  moves[#moves + 1] = self.options.waits:find(state.turn) and "wait" or nil
  return moves
end

function game.play(_, state, move)
  state.heap = state.heap - ({ one = 1, two = 2, wait = 0 })[move]
  state.turn = state.turn == "black" and "white" or "black"
end

function game.to_play(_, state)
  return state.turn
end

function game.winner(_, state)
  return state.heap == 0 and (state.turn == "black" and "white" or "black")
end

function game.draw(_, state)
  return ("o"):rep(state.heap)
end

return game
