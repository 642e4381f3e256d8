-- What co-evolution tells the person who is running it.
local monitors = require "golua.coevolve.monitors"
local text = require "golua.internal.text"

local words = {}

local FINAL_GAMES = 100

---@param latest table<string, number>
---@return string?
function words.headline(latest)
  if latest.black_novice_score then
    return ("vs novice: B %.1f  W %.1f"):format(latest.black_novice_score, latest.white_novice_score)
  elseif latest.black_best_score then
    return ("best score: B %.0f  W %.0f"):format(latest.black_best_score, latest.white_best_score)
  end
end

---@param ctx golua.Context
---@return string?
function words.summary(_, ctx)
  if not ctx.champions.black or ctx.settings.monitor_every == 0 then
    return nil
  end
  local novice, strangers = monitors.against_novice(ctx, FINAL_GAMES), monitors.against_strangers(ctx)
  local lines = { ("The last champions, over %d games against each:"):format(FINAL_GAMES) }
  for _, colour in ipairs { "black", "white" } do
    lines[#lines + 1] = ("  %s wins %.0f%% against unseen random blueprints, and %.0f%% against novice"):format(
      text.capitalise(colour),
      100 * strangers[colour .. "_random_wins"],
      100 * novice[colour .. "_novice_wins"]
    ) .. (" (%.1f points of %d)"):format(novice[colour .. "_novice_score"], ctx.settings.size * ctx.settings.size)
  end
  return table.concat(lines, "\n")
end

return words
