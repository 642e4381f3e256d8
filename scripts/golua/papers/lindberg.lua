-- golua.anneal: tunes the weights of any game's evaluation by Lindberg's (2007, 3.5) annealing. Weight vectors
-- play in pairs, and each winner stays and adds a perturbed copy of itself.
local agents = require "golua.agents"
local compete = require "golua.learners.compete"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local feature_weights = require "golua.games.weights"
local measure = require "golua.run.measure"
local memory = require "golua.internal.memory"
local mirrored = require "golua.learners.sampling.mirrored"
local new_openings = require "golua.play.match.openings"
local populations = require "golua.learners.populations"
local position_of = require("golua.games").position
local run_settings = require "golua.run.settings"
local text = require "golua.internal.text"

---@type table<string, golua.Metric>
local METRICS = {
  draws = descriptions.DRAWS,
  perturbation = { title = "The most that a weight moves", unit = "weight" },
  equal_wins = {
    title = "Against equal weights",
    unit = "win rate",
    caption = "The same search, with every weight alike.",
    even = 0.5,
    strength = true,
    better = "higher",
  },
}

---The thesis gives each of Kolibrat's features the sign that makes it good, and keeps their weights from 0 up.
---@param setting golua.SettingReader
---@return boolean
local function may_be_negative(setting)
  local valid, pos = errors.try(position_of, setting "game")
  return not (valid and pos:game() == "kolibrat")
end

local FIELDS = {
  generations = 100,
  game = { type = "game", default = "kolibrat", help = "any game with features" },
  population = { default = 60, type = "integer", min = 2, max = 100000, fixed = true, help = "weight vectors; even" },
  range = { default = 1000, min = 1e-300, max = 1e300, fixed = true, help = "the greatest size of a weight" },
  negative = {
    type = "boolean",
    default_by = may_be_negative,
    help = "weights may be below 0; by default they may, except in the thesis's game, kolibrat",
  },
  from = { type = "agent", help = "a search, such as a run's best.agent, whose weights it starts from" },
  depth = { default = 4, type = "integer", min = 1, max = 250, help = "of the alpha-beta search that plays them" },
  games = { default = 20, type = "integer", min = 1, max = 100000, help = "that each pair plays" },
  opening = { default = 4, type = "integer", min = 0, max = 1000, help = "random moves that begin each game" },
  perturbation = { default = 0.4, min = 0, max = 1, help = "the most a weight moves at first, as a share of range" },
  cooling = { default = 0.97, min = 0.001, max = 1, help = "what that is multiplied by in each generation" },
  monitor_every = { default = 10, type = "integer", min = 0, help = "generations between monitorings; 0 for none" },
  monitor_games = { default = 100, type = "integer", min = 1, max = 100000, help = "games against equal weights" },
}

---The length of the match that the summary reports.
local FINAL_GAMES = 400

---@param weights number[]|string
---@param settings table
---@return golua.Agent
local function player(weights, settings)
  return agents.new("alphabeta", { depth = settings.depth, random_ties = true, weights = weights })
end

---@param settings table
---@return number
local function least_weight(settings)
  return settings.negative and -settings.range or 0
end

---The weights of the agent `from`, which are the game's own if it names none. Raises if they are out of range.
---@param settings table
---@return number[]
local function inherited_weights(settings)
  local from, features, weights = settings.from, settings.game:features(), {}
  if not (from.record and from.record.kind == "search" and from.fields.weights and from.savable) then
    errors.misuse("%s has no weights of features; alphabeta and an annealed best.agent have", from.name)
  end
  local given = from.options.weights and feature_weights.resolve(from.options.weights, settings.game)
  for k, feature in ipairs(features) do
    weights[k] = given and given[k] or feature.weight
    if weights[k] < 0 and not settings.negative then
      errors.misuse("the weight of %s is %s; set negative to allow that", feature.name, weights[k])
    elseif math.abs(weights[k]) > settings.range then
      errors.misuse("the weight of %s is %s; raise range to allow that", feature.name, weights[k])
    end
  end
  return weights
end

---Random vectors, or just that of the agent `from`.
---@param ctx golua.Context
---@return number[][]
local function first_vectors(ctx)
  local settings, vectors, least = ctx.settings, {}, least_weight(ctx.settings)
  if settings.from then
    return { inherited_weights(settings) }
  end
  for i = 1, settings.population do
    vectors[i] = {}
    for k in ipairs(settings.game:features()) do
      vectors[i][k] = least + (settings.range - least) * ctx.rng:float()
    end
  end
  return vectors
end

---@param vector number[]
---@param reach number the most that a weight moves
---@param ctx golua.Context
---@return number[]
local function perturbed(vector, reach, ctx)
  local copy, least = {}, least_weight(ctx.settings)
  for k, weight in ipairs(vector) do
    copy[k] = math.max(least, math.min(weight + reach * (2 * ctx.rng:float() - 1), ctx.settings.range))
  end
  return copy
end

---Vectors 2n - 1 and 2n play each other. Each opening serves two games, with the colours swapped.
---@param vectors number[][]
---@param ctx golua.Context
---@return golua.Results
local function play_pairs(vectors, ctx)
  local settings, players, openings = ctx.settings, {}, {}
  for i, vector in ipairs(vectors) do
    players[i] = player(vector, settings)
  end
  local next_opening = new_openings(settings.game, settings.opening, ctx.rng:branch "openings")
  for k = 1, (settings.games + 1) // 2 do
    openings[k] = next_opening()
  end
  local function in_pairs(own)
    return mirrored(own, settings.games)
  end
  local population = populations.of_agents(players)
  return compete({ black = population, white = population, openings = openings, sampling = in_pairs }, ctx)
end

---The champion is the mean of the winners, because one match says little about any single vector. Its weights
---are rounded to four digits.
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

---@param vectors number[][]
---@param ctx golua.Context
---@return table<string, number>
local function step(vectors, ctx)
  local settings, rng = ctx.settings, ctx.rng

  -- 1. The temperature falls. It is the most that a weight moves. exp and log give the same bits everywhere.
  local reach = settings.range * settings.perturbation * core.exp((ctx.generation - 1) * core.log(settings.cooling))
  for i = #vectors + 1, settings.population do -- A run from a saved agent has only that vector at first.
    vectors[i] = perturbed(vectors[1], reach, ctx)
  end

  -- 2. The vectors are paired at random, and each pair plays.
  local paired = {}
  for place, i in ipairs(rng:sample(#vectors)) do
    paired[place] = vectors[i]
  end
  local outcome = play_pairs(paired, ctx)

  -- 3. Each winner stays, and adds a perturbed copy of itself. A tie is broken at random, as an unfinished game is in
  -- the thesis.
  local leads, winners = outcome:rewards(0, 1), {}
  for first = 1, #paired, 2 do
    local second_wins = leads[first] < 0 or leads[first] == 0 and rng:float() < 0.5
    winners[#winners + 1] = paired[second_wins and first + 1 or first]
  end
  for i, winner in ipairs(winners) do
    vectors[i], vectors[#winners + i] = winner, perturbed(winner, reach, ctx)
  end

  -- 4. The champion is their mean.
  local mean, row = mean_of(winners), { draws = outcome.games:totals().draws, perturbation = reach }
  for k, feature in ipairs(settings.game:features()) do
    local name = "weight_" .. feature.name
    row[name] = mean[k]
    context.declare(ctx, { [name] = { title = "The champion's weight of " .. feature.name, unit = "weight" } })
  end
  context.declare(ctx, METRICS)
  ctx:crown(player(mean, settings), settings.game)
  return row
end

---@type golua.Monitor
local function against_equal_weights(ctx)
  local settings = ctx.settings
  return { equal_wins = measure.against(ctx, player("equal", settings), settings.monitor_games, settings.opening) }
end

---@param ctx golua.Context
---@return string?
local function summary(_, ctx)
  local champion, settings, rows = ctx.champions.best, ctx.settings, {}
  if not champion then
    return nil
  end
  for weight in champion.options.weights:gmatch "[^,]+" do
    rows[#rows + 1] = { "", settings.game:features()[#rows + 1].name, weight }
  end
  local strength = measure.summary(ctx, player("equal", settings), FINAL_GAMES, settings.opening)
  local found = ("The weights:\n%sThe champion is %s"):format(text.columns(rows), champion.name)
  return table.concat({ found, strength }, "\n")
end

---The annealing experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return experiments.new {
    about = "Tunes the weights of a game's evaluation by annealing (Lindberg 2007).",
    settings = run_settings.with_defaults(FIELDS, defaults),
    check = function(settings)
      if settings.population % 2 == 1 then
        return "population must be even, since its members play in pairs"
      elseif settings.from then
        local fits, problem = errors.try(inherited_weights, settings)
        if not fits then
          return "from: " .. problem
        end
      end
      local games = settings.population / 2 * (settings.games or 1)
      return memory.shortage({ games = games, cells = 6 * games }, "population or games", settings.game)
    end,
    start = function(ctx)
      local vectors = first_vectors(ctx)
      if rawget(ctx.settings, "depth") then -- A schedule has no value before generation 1.
        context.begin_with(ctx, player(mean_of(vectors), ctx.settings), ctx.settings.game)
      end
      return vectors
    end,
    step = step,
    monitor = against_equal_weights,
    headline = function(latest)
      if not latest.equal_wins then
        return nil
      end
      return ("vs equal weights: %.0f%%"):format(100 * latest.equal_wins)
    end,
    summary = summary,
  }
end
