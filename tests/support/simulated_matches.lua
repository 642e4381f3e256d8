-- Matches between players of a known difference in strength, drawn by lot, for measuring the statistics' errors.
local evidence = require "golua.play.match.evidence"
local golua = require "golua"

local simulated = {}

-- How likely each score is between equal players: for single games if there are three, and otherwise for pairs.
simulated.kinds = {
  { name = "single games, no draws", 0.5, 0, 0.5 },
  { name = "single games, 60% draws", 0.2, 0.6, 0.2 },
  { name = "independent pairs, no draws", 0.25, 0, 0.5, 0, 0.25 },
  { name = "independent pairs, 60% draws", 0.04, 0.24, 0.44, 0.24, 0.04 },
  { name = "the opening favours a colour", 0.05, 0, 0.9, 0, 0.05 },
  { name = "the opening favours a player", 0.45, 0, 0.1, 0, 0.45 },
}

local function rate_at(elo)
  return 1 / (1 + golua.exp(-elo * golua.log(10) / 400))
end

-- A kind's probabilities, tilted exponentially until the mean score is that of the Elo difference.
local function tilt(kind, elo)
  local low, high, chances = -100, 100, {}
  for _ = 1, 60 do
    local slope, total, sum = (low + high) / 2, 0, 0
    for i, chance in ipairs(kind) do
      local score = (i - 1) / (#kind - 1)
      chances[i] = chance * golua.exp(slope * score)
      total, sum = total + chances[i], sum + chances[i] * score
    end
    for i in ipairs(chances) do
      chances[i] = chances[i] / total
    end
    if sum / total < rate_at(elo) then
      low = slope
    else
      high = slope
    end
  end
  return chances
end

-- Adds one result, which is a game or a pair.
local function play(match, chances, rng)
  local left, half_points = rng:float() - chances[1], 0
  while left >= 0 and half_points < #chances - 1 do
    half_points = half_points + 1
    left = left - chances[half_points + 1]
  end
  for _ = 1, match.group do
    match:add(math.min(half_points, 2), true)
    half_points = half_points - math.min(half_points, 2)
  end
end

-- The share of SPRTs that accept the wrong bound when the truth is the other, and their mean number of games.
function simulated.sprt_errors(kind, low, high, truth, trials)
  local chances, rng, wrong, games = tilt(kind, truth), golua.rng(1, kind.name, low, high, truth), 0, 0
  for _ = 1, trials do
    local match, accepted = evidence.new(#kind // 2), nil
    while not accepted do
      play(match, chances, rng)
      accepted = select(2, match:sprt(low, high))
    end
    games = games + match.games
    if accepted == (truth == low and "H1" or "H0") then
      wrong = wrong + 1
    end
  end
  return wrong / trials, games / trials
end

-- The share of matches whose interval holds the true win rate.
function simulated.coverage(kind, elo, games, trials)
  local chances, rng, held = tilt(kind, elo), golua.rng(1, kind.name, elo, games), 0
  for _ = 1, trials do
    local match = evidence.new(#kind // 2)
    while match.games < games do
      play(match, chances, rng)
    end
    local _, interval = match:estimate()
    if interval[1] <= rate_at(elo) and rate_at(elo) <= interval[2] then
      held = held + 1
    end
  end
  return held / trials
end

return simulated
