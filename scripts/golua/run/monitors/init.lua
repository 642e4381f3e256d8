-- Monitors measure a run against fixed standards (Zela 2013, 5.10 to 5.12). Co-evolution's own results
-- cannot show progress, since both sides change. Each monitor returns a table of named numbers.
local agents = require "golua.agents"
local defaults = require "golua.run.monitors.defaults"
local game = require "golua.games"
local monitor_games = require "golua.run.monitors.games"
local population = require "golua.models.blueprint.population"
local test_sets = require "golua.run.monitors.test_set"

---@alias golua.Monitor fun(ctx: golua.Context): table<string, number>

---@type table<string, golua.Monitor>
local monitors = {}

local RANDOM_BLUEPRINTS, MOST_PAST_CHAMPIONS, OPENING_MOVES = 100, 20, 7

---Global fitness: the champions' results against the judge.
function monitors.judge(ctx)
  return monitor_games.against(ctx, defaults.opponent(ctx.settings, "judge"), ctx.settings.monitor_games)
end

---The champions' results against GNU Go, which takes seconds for each game.
function monitors.gnugo(ctx)
  return monitor_games.against(ctx, agents.new("gnugo", { level = ctx.settings.gnugo_level }), ctx.settings.gnugo_games)
end

---The champions' wins against new random blueprints, which no population has met.
function monitors.strangers(ctx)
  local shape = { game = defaults.game(ctx.settings) }
  for name in pairs(population.shape) do
    shape[name] = ctx.settings[name]
  end
  shape.blueprints = RANDOM_BLUEPRINTS
  local strangers = population.new(shape, ctx.rng:branch "strangers")
  return monitor_games.each_side(ctx, function(champion, colour)
    return { random_wins = (monitor_games.play(ctx, champion, strangers, ctx.rng:branch(colour))) }
  end)
end

---The champions' wins against a fixed set of test players, each the best of many random ones (5.10).
function monitors.generalization(ctx)
  local set = test_sets.get(defaults.game(ctx.settings), ctx.settings)
  return monitor_games.each_side(ctx, function(champion, colour)
    return { generalization = monitor_games.play(ctx, champion, set[game.opponent(colour)], ctx.rng:branch(colour)) }
  end)
end

---Each champion's wins against the other side's earlier champions, spread evenly over the run so far (5.12).
function monitors.progress(ctx)
  local earlier = ctx.generation - 1
  local count = math.min(MOST_PAST_CHAMPIONS, earlier)
  return monitor_games.each_side(ctx, function(champion, colour)
    local opponents = {}
    for k = 1, count do
      local generation = (2 * k - 1) * earlier // (2 * count) + 1
      local opponent = ctx:champion(generation, game.opponent(colour)) or ctx:champion(generation)
      if opponent then
        opponents[#opponents + 1] = opponent
      end
    end
    if #opponents == 0 then
      return {}
    end
    return { past_wins = (monitor_games.play(ctx, champion, opponents, ctx.rng:branch(colour))) }
  end)
end

---The mean line of a champion's first seven moves, counting the edge as 1, in a game against the other
---champion or else the judge. A game whose moves are not on lines has no such measure.
function monitors.opening(ctx)
  local start = defaults.game(ctx.settings)
  local line_of = game.kind_of(start).line_of
  if not line_of then
    return {}
  end
  return monitor_games.each_side(ctx, function(champion, colour)
    local opponent = ctx.champions[game.opponent(colour)] or defaults.opponent(ctx.settings, "judge")
    local _, _, games = monitor_games.play(ctx, champion, opponent, ctx.rng:branch(colour), true)
    local moves, sum, count = games:get(1).moves, 0, 0
    local first_turn = start:to_play() == colour and 1 or 2
    for turn = first_turn, math.min(#moves, 2 * OPENING_MOVES), 2 do
      local line = line_of(start, moves[turn])
      if line then
        sum, count = sum + line, count + 1
      end
    end
    if count == 0 then
      return {}
    end
    return { opening_line = sum / count }
  end)
end

---The diversity of each side's neurons (5.11).
function monitors.diversity(ctx)
  local sample = ctx.settings.diversity_sample
  if sample == 0 then
    sample = nil -- every neuron
  end
  return monitor_games.each_side(ctx, function(_, colour)
    local neurons = ctx.populations[colour]
    if not neurons then
      return {}
    end
    return { diversity = neurons:diversity(ctx.settings.diversity, sample) }
  end)
end

return monitors
