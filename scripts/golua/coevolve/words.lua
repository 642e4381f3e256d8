-- What evolution and co-evolution tell the person who is running them.
local core = require "golua.internal.core"
local monitors = require "golua.monitors"
local repeatable = require "golua.internal.repeatable"
local terms = require "golua.monitors.terms"
local text = require "golua.internal.text"
local trial = require "golua.monitors.trial"
local watch = require "golua.monitors.watch"

local words = {}

local COLOURS, FINAL_GAMES = { "black", "white" }, 100

---@param latest table<string, number>
---@param label string
---@param column string
---@return string?
local function both(latest, label, column)
  local parts = {}
  for _, colour in ipairs(COLOURS) do
    local value = latest[colour .. "_" .. column]
    parts[#parts + 1] = value and ("%s %s"):format(colour:sub(1, 1):upper(), text.number(value + 0.0, 3))
  end
  return parts[1] and ("%s: %s"):format(label, table.concat(parts, "  "))
end

---@param latest table<string, number>
---@return string?
function words.best_scores(latest)
  return both(latest, "best score", "best_score")
end

---@param latest table<string, number>
---@return string?
function words.headline(latest)
  for column in repeatable.pairs(latest) do
    local judge = column:match "^black_(%l+)_score$"
    if judge and latest[("black_%s_wins"):format(judge)] then
      return both(latest, "vs " .. judge, judge .. "_score")
    end
  end
  return words.best_scores(latest)
end

---How each champion does against an agent, in words.
---@param ctx golua.Context
---@param opponent golua.Agent
---@return table<golua.Colour, string>
local function outcomes(ctx, opponent)
  local measured, name, said = trial.against(ctx, opponent, FINAL_GAMES), trial.name_of(opponent), {}
  local full_score = core.game_facts(terms.game(ctx.settings)).full_score
  for colour in pairs(ctx.champions) do
    local wins, score = measured[("%s_%s_wins"):format(colour, name)], measured[("%s_%s_score"):format(colour, name)]
    said[colour] = ("%.0f%% against %s"):format(100 * wins, opponent.name)
      .. (full_score > 1 and (" (%.1f points of %g)"):format(score, full_score) or "")
  end
  return said
end

---@param ctx golua.Context
---@param first fun(): table<golua.Colour, string>
---@return string?
local function summarise(ctx, first)
  if not next(ctx.champions) or not watch.uses(ctx.settings, "judge") then
    return nil
  end
  local lines = { ("The last champions, over %d games against each:"):format(FINAL_GAMES) }
  local before, judged = first(), outcomes(ctx, terms.opponent(ctx.settings, "judge"))
  for colour in repeatable.pairs(judged) do
    lines[#lines + 1] = ("  %s wins %s, and %s"):format(text.capitalise(colour), before[colour], judged[colour])
  end
  return table.concat(lines, "\n")
end

---@param ctx golua.Context
---@return string?
function words.summary(_, ctx)
  return summarise(ctx, function()
    local measured, said = monitors.strangers(ctx), {}
    for _, colour in ipairs(COLOURS) do
      said[colour] = ("%.0f%% against unseen random blueprints"):format(100 * measured[colour .. "_random_wins"])
    end
    return said
  end)
end

---@param ctx golua.Context
---@return string?
function words.fixed_summary(_, ctx)
  return summarise(ctx, function()
    return outcomes(ctx, terms.opponent(ctx.settings, "opponent"))
  end)
end

return words
