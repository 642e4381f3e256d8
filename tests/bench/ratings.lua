-- golua tests/bench/ratings.lua [ENTRANTS]
-- Times the ratings of a simulated tournament with ten games in each match, and says how far they are from the truth.
local golua = require "golua"
local statistics = require "golua.play.match.statistics"

local count, rng, truth, points = math.tointeger(arg[1] or 1000), golua.rng(1), {}, {}
for i = 1, count do
  truth[i], points[i] = 800 * ((i - 0.5) / count - 0.5), { [i] = 0 }
  for j = 1, i - 1 do
    local chance, wins = 1 / (1 + 10 ^ ((truth[j] - truth[i]) / 400)), 0
    for _ = 1, 10 do
      wins = wins + (rng:float() < chance and 1 or 0)
    end
    points[i][j], points[j][i] = wins, 10 - wins
  end
end

local began = os.clock()
local ratings, margins = statistics.ratings(points)
local line = "%d entrants took %.2f s; the best has %.0f, within %.1f, and truly %.0f"
print(line:format(count, os.clock() - began, ratings[count], margins[count], truth[count]))
