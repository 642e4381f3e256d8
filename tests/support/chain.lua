-- A side that plays "again" keeps the turn, and wins on doing so twice running. "yield" gives the turn away.
-- So whoever is to play wins, and nobody's moves alternate.
local game = {}

function game.start()
  return { run = 0, turn = "black" }
end

function game.all_moves()
  return { "again", "yield" }
end

function game.moves()
  return { "again", "yield" }
end

function game.play(_, state, move)
  if move == "again" then
    return { run = state.run + 1, turn = state.turn }
  end
  return { run = 0, turn = state.turn == "black" and "white" or "black" }
end

function game.to_play(_, state)
  return state.turn
end

function game.winner(_, state)
  return state.run == 2 and state.turn
end

function game.inputs(_, state)
  return { state.run }
end

function game.draw(_, state)
  return tostring(state.run)
end

return game
