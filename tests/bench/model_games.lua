-- How many whole games one thread plays in a second, between two one-ply players with random weights:
-- `golua tests/bench/model_games.lua [GAME [MODEL...]]`. Each figure is the median of several rounds.
local golua = require "golua"

local GAMES, ROUNDS = 1000, 9
local game = arg[1] or "othello"
local specs = arg[2] and table.move(arg, 2, #arg, 1, {}) or { "ntuple", "ntuple:tuples=1", "mlp", "linear" }

for _, spec in ipairs(specs) do
  local design, rng, rates = golua.model(spec, game), golua.rng(1), {}
  local repeats = {}
  for i = 1, GAMES do
    repeats[i] = { 1, 1, i }
  end
  for round = 1, ROUNDS do
    -- Four random moves keep the processor from learning one game by heart.
    local starts = {}
    for i = 1, GAMES do
      starts[i] = golua.game(game)
      for _ = 1, 4 do
        starts[i]:play(rng:choice(starts[i]:moves()))
      end
    end
    local black = design:agent(golua.reals(design.genes, rng, 0.1))
    local white = design:agent(golua.reals(design.genes, rng, 0.1))
    collectgarbage()
    local began = os.clock()
    golua.arena { game = starts, black = black, white = white, pairs = repeats, threads = 1 }
    rates[round] = GAMES / (os.clock() - began)
  end
  table.sort(rates)
  print(("%-24s %8.0f games a second (%.0f to %.0f)"):format(spec, rates[(ROUNDS + 1) // 2], rates[1], rates[ROUNDS]))
end
