-- Tunes the weights of any game's evaluation by Lindberg's (2007, 3.5) annealing: weight vectors play
-- in pairs, and each winner stays and adds a perturbed copy of itself.
local footprint = require "golua.internal.footprint"
local golua = require "golua"
local machine = require "golua.internal.machine"
local new_openings = require "golua.match.openings"
local run_settings = require "golua.run.settings"
local text = require "golua.internal.text"
local watch = require "golua.monitors.watch"

local FIELDS = {
  generations = 100,
  game = { type = "game", default = "kolibrat", help = "any game with features" },
  population = { default = 60, type = "integer", min = 2, max = 100000, fixed = true, help = "weight vectors; even" },
  range = { default = 1000, min = 0.001, max = 1e9, fixed = true, help = "weights lie from 0 to this" },
  depth = { default = 4, type = "integer", min = 1, max = 250, help = "of the alpha-beta search that plays them" },
  games = { default = 20, type = "integer", min = 1, max = 100000, help = "that each pair plays" },
  opening = { default = 4, type = "integer", min = 0, max = 1000, help = "random moves that begin each game" },
  perturbation = { default = 0.4, min = 0, max = 1, help = "the most a weight moves at first, as a share of range" },
  cooling = { default = 0.97, min = 0.001, max = 1, help = "what that is multiplied by in each generation" },
  monitor_every = { default = 10, type = "integer", min = 0, help = "generations between monitorings; 0 for none" },
  monitor_games = { default = 100, type = "integer", min = 1, max = 100000, help = "games against equal weights" },
}

---@param weights number[]|string
---@param settings table
---@return golua.Agent
local function player(weights, settings)
  return golua.agent("alphabeta", { depth = settings.depth, random_ties = true, weights = weights })
end

---@param ctx golua.Context
---@return number[][]
local function start(ctx)
  local vectors = {}
  for i = 1, ctx.settings.population do
    vectors[i] = {}
    for k in ipairs(ctx.settings.game:features()) do
      vectors[i][k] = ctx.settings.range * ctx.rng:float()
    end
  end
  return vectors
end

---Vectors 2p - 1 and 2p play each other. Each opening serves two games, with colours swapped.
---@param vectors number[][]
---@param ctx golua.Context
---@return golua.Games
local function play_pairs(vectors, ctx)
  local settings, players, starts, pairs = ctx.settings, {}, {}, {}
  local next_opening = new_openings(settings.game, settings.opening, ctx.rng:branch "openings")
  for i, vector in ipairs(vectors) do
    players[i] = player(vector, settings)
  end
  for game = 1, settings.games do
    local swap = (game + 1) % 2
    starts[#starts + 1] = swap == 0 and next_opening() or nil
    for first = 1, #vectors, 2 do
      pairs[#pairs + 1] = { first + swap, first + 1 - swap, #starts }
    end
  end
  local seed = ctx.rng:branch "games"
  return golua.arena {
    game = starts,
    black = players,
    white = players,
    pairs = pairs,
    seed = seed,
    threads = settings.threads,
  }
end

---The better of each pair; a tie is settled by lot, as an unfinished game is in the thesis.
---@param vectors number[][]
---@param games golua.Games
---@param rng golua.Rng
---@return number[][]
local function winners_of(vectors, games, rng)
  local wins, winners = {}, {}
  for k = 1, #games do
    local played = games:get(k)
    if played.winner then
      wins[played[played.winner]] = (wins[played[played.winner]] or 0) + 1
    end
  end
  for first = 1, #vectors, 2 do
    local lead = (wins[first] or 0) - (wins[first + 1] or 0)
    winners[#winners + 1] = vectors[lead > 0 and first or lead < 0 and first + 1 or rng:int(first, first + 1)]
  end
  return winners
end

---One match says little of any one vector, so the champion is the mean of the winners.
---@param winners number[][]
---@return number[]
local function mean_of(winners)
  local mean = {}
  for k in ipairs(winners[1]) do
    local sum = 0
    for _, vector in ipairs(winners) do
      sum = sum + vector[k]
    end
    mean[k] = tonumber(text.number(sum / #winners, 4))
  end
  return mean
end

---@param champion golua.Agent
---@param ctx golua.Context
---@param games integer
---@return golua.MatchResult
local function against_equal(champion, ctx, games)
  local settings, seed = ctx.settings, ctx.rng:branch("monitor"):int(0, math.maxinteger)
  local terms =
    { game = settings.game, games = games, opening = settings.opening, threads = settings.threads, seed = seed }
  return golua.match(champion, player("equal", settings), terms)
end

---@param vectors number[][]
---@param ctx golua.Context
---@return table<string, number>
local function step(vectors, ctx)
  local settings, rng = ctx.settings, ctx.rng
  for i = #vectors, 2, -1 do
    local other = rng:int(1, i)
    vectors[i], vectors[other] = vectors[other], vectors[i]
  end
  local games = play_pairs(vectors, ctx)
  local winners, totals = winners_of(vectors, games, rng), games:totals()

  local reach = settings.range * settings.perturbation * golua.exp((ctx.generation - 1) * golua.log(settings.cooling))
  for i, winner in ipairs(winners) do
    local copy = {}
    for k, weight in ipairs(winner) do
      copy[k] = math.max(0, math.min(weight + reach * (2 * rng:float() - 1), settings.range))
    end
    vectors[i], vectors[#winners + i] = winner, copy
  end

  local row = { games = #games, moves = totals.moves, draws = totals.draws, perturbation = reach }
  local mean = mean_of(winners)
  for k, feature in ipairs(settings.game:features()) do
    row["weight_" .. feature.name] = mean[k]
  end
  ctx:crown(player(mean, settings), settings.game)
  if watch.is_due(settings, ctx.generation) then
    row.equal_wins = against_equal(ctx.champions.best, ctx, settings.monitor_games).win_rate
  end
  return row
end

---@param ctx golua.Context
---@return string?
local function summary(_, ctx)
  local champion, rows = ctx.champions.best, {}
  if not champion then
    return nil
  end
  local features = ctx.settings.game:features()
  for weight in champion.options.weights:gmatch "[^,]+" do
    rows[#rows + 1] = { "", features[#rows + 1].name, weight }
  end
  local result = ctx.settings.monitor_every > 0 and against_equal(champion, ctx, 400)
  local tally = result
    and ("\nAgainst equal weights it won %d, lost %d and drew %d."):format(result.wins, result.losses, result.draws)
  return ("The weights:\n%sThe champion is %s%s"):format(text.columns(rows), champion.name, tally or "")
end

---The annealing experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return golua.experiment {
    about = "Tunes the weights of a game's evaluation by annealing (Lindberg 2007).",
    settings = run_settings.with_defaults(FIELDS, defaults),
    check = function(settings)
      local games = footprint.games(settings.population / 2 * (settings.games or 1), settings.game, true)
      return settings.population % 2 == 1 and "population must be even, since its members play in pairs"
        or machine.lacks(games, "population or games")
    end,
    start = start,
    step = step,
    headline = function(latest)
      return latest.equal_wins and ("vs equal weights: %.0f%%"):format(100 * latest.equal_wins)
    end,
    summary = summary,
  }
end
