-- The headline beside the progress bar, and the summary at the end of a run.
local core = require "golua.internal.core"
local monitor_games = require "golua.run.monitors.games"
local monitor_runner = require "golua.run.monitors.runner"
local monitors = require "golua.run.monitors"
local repeatable = require "golua.internal.repeatable"
local run_defaults = require "golua.run.monitors.defaults"
local text = require "golua.internal.text"

local summary = {}

local COLOURS = { "black", "white" }

---How many games the summary plays against each opponent.
local FINAL_GAMES = 100

---One metric for each colour, such as "best score: B 41  W 38".
---@param latest table<string, number>
---@param label string
---@param column string
---@return string?
local function both_colours(latest, label, column)
  local parts = {}
  for _, colour in ipairs(COLOURS) do
    local value = latest[colour .. "_" .. column]
    if value then
      parts[#parts + 1] = ("%s %s"):format(colour:sub(1, 1):upper(), text.number(value + 0.0, 3))
    end
  end
  if #parts == 0 then
    return nil
  end
  return ("%s: %s"):format(label, table.concat(parts, "  "))
end

---@param latest table<string, number>
---@return string?
function summary.fixed_headline(latest)
  return both_colours(latest, "best score", "best_score")
end

---The champions' scores against the judge. Until that has been measured, it is pre-training's best scores.
---@param latest table<string, number>
---@return string?
function summary.coevolution_headline(latest)
  for column in repeatable.pairs(latest) do
    local judge = column:match "^black_(%l+)_score$"
    if judge and latest[("black_%s_wins"):format(judge)] then
      return both_colours(latest, "vs " .. judge, judge .. "_score")
    end
  end
  return summary.fixed_headline(latest)
end

---How each champion does against an agent, in words.
---@param ctx golua.Context
---@param opponent golua.Agent
---@return table<golua.Colour, string>
local function outcomes(ctx, opponent)
  local measured, name, phrases = monitor_games.against(ctx, opponent, FINAL_GAMES), monitor_games.name_of(opponent), {}
  local full_score = core.game_info(run_defaults.game(ctx.settings)).full_score
  for colour in pairs(ctx.champions) do
    local wins, score = measured[("%s_%s_wins"):format(colour, name)], measured[("%s_%s_score"):format(colour, name)]
    phrases[colour] = ("%.0f%% against %s"):format(100 * wins, opponent.name)
    if full_score > 1 then
      phrases[colour] = phrases[colour] .. (" (%.1f points of %g)"):format(score, full_score)
    end
  end
  return phrases
end

---@param ctx golua.Context
---@param first fun(): table<golua.Colour, string> measures the results that are given before the judge's
---@return string?
local function summarise(ctx, first)
  if not next(ctx.champions) or not monitor_runner.uses(ctx.settings, "judge") then
    return nil
  end
  local lines = { ("The last champions, over %d games against each:"):format(FINAL_GAMES) }
  local before, judged = first(), outcomes(ctx, run_defaults.opponent(ctx.settings, "judge"))
  for colour in repeatable.pairs(judged) do
    lines[#lines + 1] = ("  %s wins %s, and %s"):format(text.capitalise(colour), before[colour], judged[colour])
  end
  return table.concat(lines, "\n")
end

---@param ctx golua.Context
---@return string?
function summary.coevolution(_, ctx)
  return summarise(ctx, function()
    local measured, phrases = monitors.strangers(ctx), {}
    for _, colour in ipairs(COLOURS) do
      phrases[colour] = ("%.0f%% against unseen random blueprints"):format(100 * measured[colour .. "_random_wins"])
    end
    return phrases
  end)
end

---@param ctx golua.Context
---@return string?
function summary.fixed(_, ctx)
  return summarise(ctx, function()
    return outcomes(ctx, run_defaults.opponent(ctx.settings, "opponent"))
  end)
end

return summary
