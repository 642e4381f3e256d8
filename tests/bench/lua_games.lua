-- What a search adds to the cost of a game in Lua: `golua tests/bench/lua_games.lua`, from the root of the source.
-- The bare loop plays random games in place. For each move it calls play, winner, to_play and moves, as a search does.
local golua = require "golua"

local ROUNDS = 5
local GAMES = {
  { "tests/support/nim.lua", ":heap=40", { heap = 40, waits = "nobody" }, playouts = 2000, depth = 22 },
  { "tests/support/drift.lua", "", {}, playouts = 2000, depth = 16 },
  { "tests/support/noughts.lua", "", {}, playouts = 2000, depth = 9 },
  { "tests/support/four.lua", "", {}, playouts = 1000, depth = 9 },
  { "scripts/golua/games/hex.lua", ":size=7", { size = 7 }, playouts = 150, depth = 4 },
}

local function bare_loop(game, playouts)
  local plays = 0
  for _ = 1, playouts do
    local state = game:start()
    while not game:winner(state) and game:to_play(state) do
      local moves = game:moves(state)
      if #moves == 0 then
        break
      end
      game:play(state, moves[plays * 7919 % 10007 % #moves + 1])
      plays = plays + 1
    end
  end
  return plays
end

-- The least time for a move, in nanoseconds, of each function. They take turns, and return how many moves they made.
local function race(...)
  local best = {}
  for _ = 1, ROUNDS do
    for i, f in ipairs { ... } do
      local start = os.clock()
      local moves = f()
      best[i] = math.min(best[i] or math.huge, (os.clock() - start) / moves * 1e9)
    end
  end
  return table.unpack(best)
end

for _, case in ipairs(GAMES) do
  local game, pos = dofile(case[1]), golua.game(case[1] .. case[2])
  game.options = case[3]
  local function search(spec)
    return function()
      return golua.agent(spec):search(pos, golua.rng(1)).nodes
    end
  end
  local bare, tree, alphabeta = race(function()
    return bare_loop(game, case.playouts)
  end, search("mcts:playouts=" .. case.playouts), search("alphabeta:depth=" .. case.depth))
  local line = "%-12s bare %6.0f ns   mcts %6.0f ns, %4.1f times   alphabeta %6.0f ns, %4.1f times"
  print(line:format(case[1]:match "[^/]*$", bare, tree, tree / bare, alphabeta, alphabeta / bare))
end
