-- Trying champions against opponents, for monitors.
local golua = require "golua"
local options = require "golua.internal.options"
local saved = require "golua.agents.saved"
local terms = require "golua.monitors.terms"

local trial = {}

---A champion's share of wins, and its mean points, on its own colour.
---@param ctx golua.Context
---@param champion golua.Agent
---@param opponents golua.Side
---@param rng golua.Rng
---@return number wins
---@return number score
---@return golua.Games
function trial.play(ctx, champion, opponents, rng)
  local colour, settings = champion.colour --[[@as golua.Colour]], ctx.settings
  ---@diagnostic disable-next-line: missing-fields
  local games = golua.arena {
    game = terms.game(settings),
    [colour] = champion,
    [golua.opponent(colour)] = opponents,
    seed = rng,
    threads = settings.threads,
    spare_eyes = settings.spare_eyes,
    instruction_limit = settings.instruction_limit,
  }
  local points = 0
  for _, score in ipairs(games:scores(colour)[1]) do
    points = points + score
  end
  return games:totals()[colour] / #games, points / #games, games
end

---Measures each side that has a champion, and puts its colour before the names. A run's only champion
---plays both.
---@param ctx golua.Context
---@param measure fun(champion: golua.Agent, colour: golua.Colour): table<string, number?>
---@return table<string, number>
function trial.each_side(ctx, measure)
  local measured = {}
  for _, colour in ipairs { "black", "white" } do
    local champion = ctx.champions[colour] or ctx.champions.best
    if champion and champion.colour ~= colour then
      champion = saved.build(options.merge(saved.record(champion), { colour = colour }))
    end
    for name, value in pairs(champion and measure(champion, colour) or {}) do
      measured[colour .. "_" .. name] = value
    end
  end
  return measured
end

---What a judge's columns are named for: a shipped agent's name, or else "judge".
---@param judge golua.Agent
---@return string
function trial.name_of(judge)
  local name = (judge.name .. ":"):match "^(%l+):"
  return name ~= "random" and name or "judge" -- the strangers' columns are called random
end

---@param ctx golua.Context
---@param judge golua.Agent
---@param games integer for each champion
---@return table<string, number>
function trial.against(ctx, judge, games)
  local name, opponents = trial.name_of(judge), {}
  for i = 1, games do
    opponents[i] = judge
  end
  return trial.each_side(ctx, function(champion, colour)
    local wins, score = trial.play(ctx, champion, opponents, ctx.rng:branch(name, colour))
    return { [name .. "_wins"] = wins, [name .. "_score"] = score }
  end)
end

return trial
