-- The worst case for a search: rules that cost almost nothing, and states that hardly ever recur.
local MOVES, STEPS = { "a", "b", "c" }, { a = 1, b = 2, c = 3 }

local game = {}

function game.start() return { sum = 0, left = 40 } end
function game.all_moves() return MOVES end
function game.moves() return { "a", "b", "c" } end
function game.to_play(_, state) return state.left % 2 == 0 and "black" or "white" end
function game.winner(_, state) return state.left == 0 and (state.sum % 2 == 0 and "black" or "white") end
function game.draw(_, state) return tostring(state.sum) end

function game.play(_, state, move)
  state.sum, state.left = (state.sum * 5 + STEPS[move]) % 1000003, state.left - 1
end

return game
