-- Nim as a model sees it: the heap in binary, and a constant.
local game = dofile "tests/support/nim.lua"

function game.inputs(_, state)
  return { state.heap & 1, state.heap >> 1 & 1, state.heap >> 2 & 1, 1 }
end

return game
