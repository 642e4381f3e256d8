-- The share of its time limits that each search uses: `golua tests/bench/clocks.lua`.
local core = require "golua.internal.core"
local golua = require "golua"

local SECONDS_A_MOVE, SECONDS_A_GAME, MOST_MOVES = 0.05, 1, 10

-- Plays against random, and returns the seconds of the agent's longest move and of all its moves.
local function play(agent, game, most)
  local pos, random, longest, total = golua.game(game), golua.agent "random", 0, 0
  while not pos:over() and pos:move_count() < 2 * most do
    if pos:to_play() == "black" then
      local began = core.wall_seconds()
      pos:play(agent:move(pos))
      local taken = core.wall_seconds() - began
      longest, total = math.max(longest, taken), total + taken
    else
      pos:play(random:move(pos))
    end
  end
  return longest, total
end

for _, name in ipairs { "alphabeta", "montecarlo", "amaf", "ucb", "mixed", "mcts" } do
  local move, whole = 0, 0
  for _, game in ipairs { "go", "go:size=19", "clobber", "kolibrat", "connect4" } do
    move = math.max(move, (play(golua.agent(name, { time = SECONDS_A_MOVE }), game, MOST_MOVES)))
    whole = math.max(whole, select(2, play(golua.agent(name, { clock = SECONDS_A_GAME }), game, math.huge)))
  end
  print(("%-10s %3.0f%% of time=%g, %3.0f%% of clock=%g"):format(
    name, 100 * move / SECONDS_A_MOVE, SECONDS_A_MOVE, 100 * whole / SECONDS_A_GAME, SECONDS_A_GAME))
end
