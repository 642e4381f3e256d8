-- How near each search comes to its limits, as a share of them: `golua tests/bench/clocks.lua`.
local core = require "golua.internal.core"
local golua = require "golua"

local SECONDS_A_MOVE, SECONDS_A_GAME, MOST_MOVES = 0.05, 1, 10

-- Plays against random, and returns the agent's longest move and its total.
local function play(agent, game, most)
  local pos, random, longest, total = golua.game(game), golua.agent "random", 0, 0
  while not pos:over() and pos:move_count() < 2 * most do
    local began = core.wall_seconds()
    local own = pos:to_play() == "black"
    pos:play((own and agent or random):move(pos))
    local taken = own and core.wall_seconds() - began or 0
    longest, total = math.max(longest, taken), total + taken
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
