-- How a run's last 100 champions do against random blueprints that no population has met:
-- `golua tests/bench/learning.lua RUN...`. Each champion meets 200 drawn for it alone.
local golua = require "golua"

for _, folder in ipairs(arg) do
  for _, colour in ipairs { "black", "white" } do
    local latest, wins, games = {}, 0, 0
    for champion in golua.champions(folder, colour) do
      latest[champion.generation % 100] = champion
    end
    for _, champion in pairs(latest) do
      local rng = golua.rng(colour, champion.generation)
      local opponents = golua.population({ game = champion.game, blueprints = 200 }, rng)
      local played = golua.arena { game = champion.game, [colour] = champion, [golua.opponent(colour)] = opponents }
      wins, games = wins + played:totals()[colour], games + #played
    end
    print(("%s, %s: won %.1f%% of %d games"):format(folder, colour, 100 * wins / games, games))
  end
end
