-- Evolution against a fixed opponent (Zela 2013, 5.13.1): by itself, and as pre-training before co-evolution (5.8).
local agents = require "golua.agents"
local compete = require "golua.learners.compete"
local context = require "golua.run.context"
local games = require "golua.games"
local measure = require "golua.run.measure"
local populations = require "golua.learners.populations"
local results = require "golua.learners.results"
local sampling = require "golua.learners.sampling"
local text = require "golua.internal.text"
local zela = require "golua.papers.zela.method"

local fixed = {}

---A first win may be luck, so a side is pre-trained until its best network has won so many generations running.
local WINS_RUNNING = 10

---@type table<string, golua.Metric>
local METRICS = {
  wins = { title = "Wins against the opponent", unit = "games", caption = "By all the blueprints of a side." },
  best_score = { title = "The champion's score in training", unit = "mean points", strength = true, better = "higher" },
  best_result = { title = "The champion's result in training", unit = "-1 lost, 1 won", even = 0 },
  streak = {
    title = "The best network's wins running",
    unit = "generations",
    caption = "A side is done when this reaches ten.",
  },
}

---The agent in a setting, or else the one that the game's players usually train against.
---@param settings table
---@param name string
---@param pos golua.Position
---@return golua.Agent
function fixed.opponent(settings, name, pos)
  return settings[name] or agents.new(games.kind_of(pos).training_opponent or "average")
end

---One generation of one colour.
---@param state golua.Coevolution
---@param name string the setting with the opponent
---@param count integer games for each blueprint
---@param ctx golua.Context for that colour
---@return table<string, number> metrics
local function evolve(state, name, count, ctx)
  local colour, game = ctx.colour --[[@as golua.Colour]], zela.game(ctx.settings)
  local population = populations.of_blueprints(state, colour, ctx.settings)
  local opponents = populations.of_agents(measure.times(fixed.opponent(ctx.settings, name, game), count))
  local competition = { [colour] = population, [games.opponent(colour)] = opponents }
  competition.openings, competition.sampling = { game }, sampling.all
  local outcome = compete(competition, ctx)
  local metrics, champion = zela.evolve(population, outcome, ctx)
  context.declare(ctx, METRICS)
  metrics.wins = outcome.games:totals()[colour]
  metrics.best_score = results.means({ outcome:of(colour).scores[champion] })[1]
  metrics.best_result = results.means({ outcome:of(colour).results[champion] })[1]
  return metrics
end

---@param settings table
---@return golua.Colour[]
function fixed.colours(settings)
  return settings.colour == "both" and { "black", "white" } or { settings.colour }
end

---A generation of golua.evolve, in which the two colours never meet.
---@param state golua.Coevolution
---@param ctx golua.Context
---@return table<string, number>
function fixed.step(state, ctx)
  local row = {}
  for _, colour in ipairs(fixed.colours(ctx.settings)) do
    for name, value in pairs(evolve(state, "opponent", ctx.settings.games, ctx:side(colour))) do
      row[colour .. "_" .. name] = value
    end
  end
  return row
end

---The sides that still pre-train. With an exact count of generations no streaks are kept, and so both do.
---@param state golua.Coevolution
---@return golua.Colour[]
local function unfinished(state)
  local colours = {}
  for _, colour in ipairs { "black", "white" } do
    if not state.streaks or state.streaks[colour] < WINS_RUNNING then
      colours[#colours + 1] = colour
    end
  end
  return colours
end

---A generation of pre-training, in which each blueprint plays one game.
---@param state golua.Coevolution
---@param ctx golua.Context
---@return table<string, number>
function fixed.pretrain(state, ctx)
  local row = {}
  if not ctx.settings.pretrain then
    state.streaks = state.streaks or { black = 0, white = 0 }
  end
  for _, colour in ipairs(unfinished(state)) do
    local side = ctx:side(colour, { crossover = "pretrain_crossover", immigration = "pretrain_immigration" })
    local metrics = evolve(state, "pretrain_opponent", 1, side)
    row[colour .. "_wins"], row[colour .. "_best_score"] = metrics.wins, metrics.best_score
    if state.streaks then
      state.streaks[colour] = metrics.best_result == 1 and state.streaks[colour] + 1 or 0
      row[colour .. "_streak"] = state.streaks[colour]
    end
    -- A score against one opponent must not carry over into fitness sharing, which has another scale.
    state[colour]:set_fitness(nil)
  end
  return row
end

---@param state golua.Coevolution
---@param ctx golua.Context whose generation is the last one done
---@return boolean
---@return string? warning
function fixed.is_pretrained(state, ctx)
  local colours = unfinished(state)
  if not colours[1] or ctx.generation < ctx.settings.pretrain_limit then
    return not colours[1]
  end
  local warning = "pre-training stopped at its limit of %s, before %s had won ten running; --pretrain-limit allows more"
  local sides = colours[2] and "either side" or text.capitalise(colours[1])
  return true, warning:format(text.count(ctx.generation, "generation"), sides)
end

return fixed
