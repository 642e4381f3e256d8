-- What co-evolution tells the person who is running it.
local core = require "golua.internal.core"
local generation = require "golua.coevolve.generation"
local monitors = require "golua.coevolve.monitors"
local text = require "golua.internal.text"

local words = {}

local FINAL_GAMES = 100

---@param latest table<string, number>
---@return string?
function words.headline(latest)
  for column, score in pairs(latest) do
    local judge = column:match "^black_(%l+)_score$"
    if judge and latest[("black_%s_wins"):format(judge)] and latest[("white_%s_score"):format(judge)] then
      return ("vs %s: B %.3g  W %.3g"):format(judge, score, latest[("white_%s_score"):format(judge)])
    end
  end
  if latest.black_best_score then
    return ("best score: B %.0f  W %.0f"):format(latest.black_best_score, latest.white_best_score)
  end
end

---@param ctx golua.Context
---@return string?
function words.summary(_, ctx)
  if not ctx.champions.black or ctx.settings.monitor_every == 0 then
    return nil
  end
  local judged, strangers = monitors.against_judge(ctx, FINAL_GAMES), monitors.against_strangers(ctx)
  local name, full_score = monitors.judge_name(ctx.settings), core.game_facts(generation.game(ctx.settings)).full_score
  local lines = { ("The last champions, over %d games against each:"):format(FINAL_GAMES) }
  for _, colour in ipairs { "black", "white" } do
    local score = judged[("%s_%s_score"):format(colour, name)]
    lines[#lines + 1] = ("  %s wins %.0f%% against unseen random blueprints, and %.0f%% against %s"):format(
      text.capitalise(colour),
      100 * strangers[colour .. "_random_wins"],
      100 * judged[("%s_%s_wins"):format(colour, name)],
      generation.opponent(ctx.settings, "judge").name
    ) .. (full_score > 1 and (" (%.1f points of %g)"):format(score, full_score) or "")
  end
  return table.concat(lines, "\n")
end

return words
