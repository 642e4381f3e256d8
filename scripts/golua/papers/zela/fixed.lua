-- golua.evolve: evolution against a fixed opponent (Zela 2013, 5.13.1 and 6.3). The two colours never meet.
local check = require "golua.papers.zela.check"
local coevolution_fields = require "golua.papers.zela.settings"
local experiments = require "golua.run.experiment"
local generation = require "golua.papers.zela.generation"
local opponent = require("golua.games").opponent
local options = require "golua.internal.options"
local populations = require "golua.papers.zela.populations"
local run_defaults = require "golua.run.monitors.defaults"
local run_settings = require "golua.run.settings"
local statistics = require "golua.internal.statistics"
local summary = require "golua.papers.zela.summary"
local zela_games = require "golua.papers.zela.games"

local fields = options.merge(coevolution_fields, {
  opponent = { type = "agent", help = "by default novice:seed=1 in Go, otherwise average" },
  colour = { default = "both", choices = { "both", "black", "white" }, help = "the side to evolve" },
  games = { default = 1, type = "integer", min = 1, max = 100000, help = "for each blueprint, if the opponent varies" },
})
for name in pairs(coevolution_fields) do
  -- There is no pre-training, and no sampling of opponents.
  if name:find "^pretrain" or name:find "^sampl" then
    fields[name] = nil
  end
end

local DEFAULTS = {
  fitness = "score",
  carry_over = false,
  crossover = 0.5,
  immigration = 2,
  monitors = "judge,diversity,opening",
}

---@param settings table
---@return golua.Colour[]
local function colours_of(settings)
  return settings.colour == "both" and { "black", "white" } or { settings.colour }
end

---@param state golua.Sides
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local row, evaluations = {}, {}
  -- Each blueprint plays the opponent once for each time that the opponent is listed.
  local count, opponents = ctx.settings.games, {}
  local fixed_opponent = run_defaults.opponent(ctx.settings, "opponent")
  for i = 1, count do
    opponents[i] = fixed_opponent
  end
  for i, colour in ipairs(colours_of(ctx.settings)) do
    local side = ctx:side(colour)
    local games, views = zela_games.play_all({ [colour] = state[colour], [opponent(colour)] = opponents }, side)
    evaluations[i] = generation.evaluate(state[colour], views(colour), "fitness", side)
    generation.record(evaluations[i], row)
    row[colour .. "_wins"] = games:totals()[colour]
    row[colour .. "_best_score"] = statistics.estimate(side.scores[1] --[[@as number[] ]]).mean
    row[colour .. "_best_result"] = statistics.estimate(side.results[1] --[[@as number[] ]]).mean
  end
  generation.finish(state, evaluations, row, ctx)
  return row
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return experiments.new {
    about = "Evolves game-playing networks against a fixed opponent (Zela 2013).",
    settings = run_settings.with_defaults(fields, defaults, DEFAULTS),
    check = function(settings)
      return check(settings, "opponent")
    end,
    start = function(ctx)
      return populations.start(ctx, colours_of(ctx.settings))
    end,
    step = step,
    headline = summary.fixed_headline,
    summary = summary.fixed,
  }
end
