-- Evolution against a fixed opponent (Zela 2013, 5.13.1 and 6.3). The two colours never meet.
local coevolution = require "golua.coevolve.settings"
local golua = require "golua"
local meetings = require "golua.coevolve.meetings"
local options = require "golua.internal.options"
local run_settings = require "golua.run.settings"
local sides = require "golua.coevolve.sides"
local terms = require "golua.monitors.terms"
local words = require "golua.coevolve.words"

local fields = options.merge(coevolution, {
  opponent = { type = "agent", help = "by default novice:seed=1 in Go, otherwise average" },
  colour = { default = "both", choices = { "both", "black", "white" }, help = "the side to evolve" },
  games = { default = 1, type = "integer", min = 1, max = 100000, help = "for each blueprint, if the opponent varies" },
})
for name in pairs(coevolution) do
  fields[name] = not (name:find "^pretrain" or name:find "^sampl") and fields[name] or nil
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
  local row, breeders, opponents = { games = 0, moves = 0 }, {}, {}
  for i = 1, ctx.settings.games do
    opponents[i] = opponents[1] or terms.opponent(ctx.settings, "opponent")
  end
  for _, colour in ipairs(colours_of(ctx.settings)) do
    local side = ctx:side(colour)
    local games, view = meetings.all({ [colour] = state[colour], [golua.opponent(colour)] = opponents }, side)
    breeders[#breeders + 1] = sides.judge(state[colour], view(colour), row, side)
    row.games, row.moves = row.games + #games, row.moves + games:totals().moves
    row[colour .. "_wins"] = games:totals()[colour]
    row[colour .. "_best_score"] = golua.statistics.estimate(side.scores[1] --[[@as number[] ]]).mean
    row[colour .. "_best_result"] = golua.statistics.estimate(side.results[1] --[[@as number[] ]]).mean
  end
  return sides.finish(state, breeders, row, ctx)
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return golua.experiment {
    about = "Evolves game-playing networks against a fixed opponent (Zela 2013).",
    settings = run_settings.with_defaults(fields, defaults, DEFAULTS),
    check = function(settings)
      return sides.check(settings, "opponent")
    end,
    start = function(ctx)
      return sides.start(ctx, colours_of(ctx.settings))
    end,
    step = step,
    headline = words.best_scores,
    summary = words.fixed_summary,
  }
end
