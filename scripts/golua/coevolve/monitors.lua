-- Measures of the champions against opponents that never change. Co-evolution's own results cannot
-- show progress, since both sides move.
local generation = require "golua.coevolve.generation"
local golua = require "golua"
local options = require "golua.internal.options"
local population = require "golua.population"

local monitors = {}

local STRANGERS = 100

---A champion's share of wins, and its mean points, on its own colour.
---@param champion golua.Agent
---@param opponents golua.Side
---@param rng golua.Rng
---@param settings table
---@return number wins
---@return number score
local function try(champion, opponents, rng, settings)
  local colour = champion.colour --[[@as golua.Colour]]
  ---@diagnostic disable-next-line: missing-fields
  local games = golua.arena {
    game = generation.game(settings),
    [colour] = champion,
    [golua.opponent(colour)] = opponents,
    seed = rng,
    threads = settings.threads,
    spare_eyes = settings.spare_eyes,
  }
  local points = 0
  for _, score in ipairs(games:scores(colour)[1]) do
    points = points + score
  end
  return games:totals()[colour] / #games, points / #games
end

---What the judge's columns are named for: a shipped agent's name, or else "judge".
---@param settings table
---@return string
function monitors.judge_name(settings)
  local name = (generation.opponent(settings, "judge").name .. ":"):match "^(%l+):"
  return name ~= "random" and name or "judge" -- the strangers' columns are called random
end

---@param ctx golua.Context
---@param games integer for each champion
---@return table<string, number>
function monitors.against_judge(ctx, games)
  local judge, name = generation.opponent(ctx.settings, "judge"), monitors.judge_name(ctx.settings)
  local opponents, measured = {}, {}
  for i = 1, games do
    opponents[i] = judge
  end
  for _, colour in ipairs { "black", "white" } do
    measured[("%s_%s_wins"):format(colour, name)], measured[("%s_%s_score"):format(colour, name)] =
      try(ctx.champions[colour], opponents, ctx.rng:branch(name, colour), ctx.settings)
  end
  return measured
end

---Against blueprints drawn afresh, which no population has met.
---@param ctx golua.Context
---@return table<string, number>
function monitors.against_strangers(ctx)
  local shape, measured = {}, {}
  for name in pairs(population.shape) do
    shape[name] = ctx.settings[name]
  end
  shape = options.merge(shape, { game = generation.game(ctx.settings), blueprints = STRANGERS })
  local strangers = golua.population(shape, ctx.rng:branch "strangers")
  for _, colour in ipairs { "black", "white" } do
    measured[colour .. "_random_wins"] = try(ctx.champions[colour], strangers, ctx.rng:branch(colour), ctx.settings)
  end
  return measured
end

return monitors
