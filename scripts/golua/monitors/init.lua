-- Measures of a run against things that never change (Zela 2013, 5.10 to 5.12). Co-evolution's own
-- results cannot show progress, since both sides move. Each monitor returns named numbers.
local golua = require "golua"
local population = require "golua.population"
local terms = require "golua.monitors.terms"
local test_sets = require "golua.monitors.test_set"
local trial = require "golua.monitors.trial"

---@alias golua.Monitor fun(ctx: golua.Context): table<string, number>

---@type table<string, golua.Monitor>
local monitors = {}

local STRANGERS, MOST_ANCESTORS, OPENING_MOVES = 100, 20, 7

---Global fitness: the champions against the judge.
function monitors.judge(ctx)
  return trial.against(ctx, terms.opponent(ctx.settings, "judge"), ctx.settings.monitor_games)
end

---The same against GNU Go, which takes seconds for each game.
function monitors.gnugo(ctx)
  return trial.against(ctx, golua.agent("gnugo", { level = ctx.settings.gnugo_level }), ctx.settings.gnugo_games)
end

---Against blueprints drawn afresh, which no population has met.
function monitors.strangers(ctx)
  local shape = { game = terms.game(ctx.settings) }
  for name in pairs(population.shape) do
    shape[name] = ctx.settings[name]
  end
  shape.blueprints = STRANGERS
  local strangers = golua.population(shape, ctx.rng:branch "strangers")
  return trial.each_side(ctx, function(champion, colour)
    return { random_wins = (trial.play(ctx, champion, strangers, ctx.rng:branch(colour))) }
  end)
end

---Against a fixed set of test players, each the best of many random ones (5.10).
function monitors.generalization(ctx)
  local set = test_sets.get(terms.game(ctx.settings), ctx.settings)
  return trial.each_side(ctx, function(champion, colour)
    return { generalization = trial.play(ctx, champion, set[golua.opponent(colour)], ctx.rng:branch(colour)) }
  end)
end

---Against the other side's earlier champions, spread evenly over the run so far (5.12).
function monitors.progress(ctx)
  local earlier = ctx.generation - 1
  local count = math.min(MOST_ANCESTORS, earlier)
  return trial.each_side(ctx, function(champion, colour)
    local ancestors = {}
    for k = 1, count do
      local number = (2 * k - 1) * earlier // (2 * count) + 1
      ancestors[#ancestors + 1] = ctx:champion(number, golua.opponent(colour)) or ctx:champion(number)
    end
    return { past_wins = ancestors[1] and trial.play(ctx, champion, ancestors, ctx.rng:branch(colour)) }
  end)
end

---The mean line of a champion's first seven moves in Go, with the edge as 1, against the other
---champion or else the judge.
function monitors.opening(ctx)
  local start = terms.game(ctx.settings)
  return start:game() ~= "go" and {} or trial.each_side(ctx, function(champion, colour)
    local opponent = ctx.champions[golua.opponent(colour)] or terms.opponent(ctx.settings, "judge")
    local _, _, games = trial.play(ctx, champion, opponent, ctx.rng:branch(colour))
    local moves, size, sum, count = games:get(1).moves, start:size(), 0, 0
    for turn = start:to_play() == colour and 1 or 2, math.min(#moves, 2 * OPENING_MOVES), 2 do
      if moves[turn] ~= "pass" then
        local x, y = start:coordinates(moves[turn])
        sum, count = sum + math.min(x, y, size + 1 - x, size + 1 - y), count + 1
      end
    end
    return { opening_line = count > 0 and sum / count or nil }
  end)
end

---Of each side's neurons (5.11).
function monitors.diversity(ctx)
  local sample = ctx.settings.diversity_sample
  return trial.each_side(ctx, function(_, colour)
    local neurons = ctx.populations[colour]
    return { diversity = neurons and neurons:diversity(ctx.settings.diversity, sample > 0 and sample or nil) }
  end)
end

return monitors
