-- golua.coevolve: two populations of players, each evolving against the other (Zela 2013, chapter 5).
local check = require "golua.papers.zela.check"
local experiments = require "golua.run.experiment"
local fields = require "golua.papers.zela.settings"
local generation = require "golua.papers.zela.generation"
local populations = require "golua.papers.zela.populations"
local pretraining = require "golua.papers.zela.pretraining"
local run_settings = require "golua.run.settings"
local summary = require "golua.papers.zela.summary"
local zela_games = require "golua.papers.zela.games"

local COLOURS = { "black", "white" }

---The state of a run. It has `previous` only if the last generation's opponents were sampled.
---@class golua.Coevolution: { [golua.Colour]: golua.Population }
---@field previous? table<golua.Colour, { population: golua.Population, results: golua.Results }>
---@field streaks? table<golua.Colour, integer> the generations running that each side's best has won in pre-training

---@param state golua.Coevolution
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local games, views, sampled = zela_games.play_sampled(state, state.previous or {}, ctx)
  local totals = games:totals()
  local row, evaluations = { draws = totals.draws }, {}
  state.previous = nil
  if sampled then
    state.previous = {}
  end
  for i, colour in ipairs(COLOURS) do
    local side = ctx:side(colour)
    evaluations[i] = generation.evaluate(state[colour], views(colour), "fitness", side)
    generation.record(evaluations[i], row)
    row[colour .. "_wins"] = totals[colour]
    if sampled then
      state.previous[colour] = { population = state[colour]:copy(), results = side.results }
    end
  end
  generation.finish(state, evaluations, row, ctx)
  return row
end

---The co-evolution experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return experiments.new {
    about = "Co-evolves two populations of game-playing networks (Zela 2013).",
    settings = run_settings.with_defaults(fields, defaults),
    check = function(settings)
      if settings.pretrain ~= 0 then
        return check(settings, "pretrain_opponent")
      end
      return check(settings)
    end,
    start = function(ctx)
      return populations.start(ctx, COLOURS)
    end,
    pretrain = pretraining.step,
    pretrained = pretraining.is_done,
    step = step,
    headline = summary.coevolution_headline,
    summary = summary.coevolution,
  }
end
