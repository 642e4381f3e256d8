-- Before co-evolution, each side evolves by itself against a fixed opponent (Zela 2013, 5.8 and 5.13.1).
local generation = require "golua.papers.zela.generation"
local opponent = require("golua.games").opponent
local run_defaults = require "golua.run.monitors.defaults"
local text = require "golua.internal.text"
local zela_games = require "golua.papers.zela.games"

local pretraining = {}

---A first win may be luck, so a side is done once its best network has won so many generations running.
local WINS_RUNNING = 10

---The sides that still train. With an exact count of generations no streaks are kept, and so both do.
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

---Each blueprint plays one game.
---@param state golua.Coevolution
---@param ctx golua.Context
---@return table<string, number>
function pretraining.step(state, ctx)
  local row, fixed_opponent = {}, run_defaults.opponent(ctx.settings, "pretrain_opponent")
  if not ctx.settings.pretrain then
    state.streaks = state.streaks or { black = 0, white = 0 }
  end
  for _, colour in ipairs(unfinished(state)) do
    local side = ctx:side(colour, { crossover = "pretrain_crossover", immigration = "pretrain_immigration" })
    local games, views = zela_games.play_all({ [colour] = state[colour], [opponent(colour)] = fixed_opponent }, side)
    local evaluation = generation.evaluate(state[colour], views(colour), "pretrain_fitness", side)
    row[colour .. "_wins"], row[colour .. "_best_score"] = games:totals()[colour], side.scores[1][1]
    if state.streaks then
      state.streaks[colour] = side.results[1][1] == 1 and state.streaks[colour] + 1 or 0
      row[colour .. "_streak"] = state.streaks[colour]
    end
    generation.breed(evaluation)
    -- A score against one opponent must not carry over into fitness sharing, which has another scale.
    state[colour]:set_fitness(nil)
  end
  return row
end

---@param state golua.Coevolution
---@param ctx golua.Context whose generation is the last one done
---@return boolean
---@return string? warning
function pretraining.is_done(state, ctx)
  local colours = unfinished(state)
  if not colours[1] or ctx.generation < ctx.settings.pretrain_limit then
    return not colours[1]
  end
  local warning = "pre-training stopped at its limit of %s, before %s had won ten running; --pretrain-limit allows more"
  local sides = colours[2] and "either side" or text.capitalise(colours[1])
  return true, warning:format(text.count(ctx.generation, "generation"), sides)
end

return pretraining
