-- golua tests/bench/verdicts.lua noise FOLDER [RUNS]
--   Counts the verdicts on runs whose fitness is noise, which it puts in that folder.
-- golua tests/bench/verdicts.lua RUN...
--   Holds each run's verdict to long matches between its last champion and those of its start and its middle.
local golua = require "golua"
local history = require "golua.run.report.history"
local verdict = require "golua.run.strength.verdict"

local GAMES = 2000

local function count_verdicts(folder, runs)
  local settings = { size = 5, neurons = 200, blueprints = 10, pretrain = 0, generations = 100, memory = false }
  settings.monitor_every, settings.sampling, settings.sample = 0, "random", 1
  function settings.fitness(results, ctx)
    return golua.reals(#results, ctx.rng, 1):list()
  end
  local counts = {}
  for seed = 1, runs do
    local headline =
      golua.run(golua.coevolve(settings), { seed = seed, out = folder .. "/" .. seed }).verdict:match "[^\n]*"
    counts[headline] = (counts[headline] or 0) + 1
  end
  for headline, count in pairs(counts) do
    print(count, headline)
  end
end

-- Each side's champions play their own colour.
local function score(folder, earlier)
  local function side(file, colour, games)
    local other = colour and ("best-%s.agent"):format(golua.opponent(colour)) or file
    local opponent = ("%s/%s:generation=%d"):format(folder, other, earlier)
    return golua.match(folder .. "/" .. file, opponent, { games = games, colour = colour, seed = 2 }).win_rate
  end
  if io.open(folder .. "/best.agent") then
    return side("best.agent", nil, GAMES)
  end
  return (side("best-black.agent", "black", GAMES // 2) + side("best-white.agent", "white", GAMES // 2)) / 2
end

if arg[1] == "noise" then
  return count_verdicts(arg[2], math.tointeger(arg[3] or 100))
end
for _, folder in ipairs(arg) do
  local run = history.read(folder)
  assert(run.strength, folder .. " has no verdict; give it to golua report first")
  local found, line =
    run.strength, "%s: %s; %+.0f Elo and %.1f%% against its start, %+.0f Elo and %.1f%% against its middle"
  local start, middle = 100 * score(folder, found.stages[1].last), 100 * score(folder, run.generations // 2)
  print(
    line:format(
      folder,
      verdict.of_champions(found, {}).kind,
      found.since_start.elo,
      start,
      found.since_middle.elo,
      middle
    )
  )
end
