-- A run's champions against each other: the matrix that shows cycling and forgetting.
local arena = require "golua.play.arena"
local axes = require "golua.run.report.axes"
local charts = require "golua.run.report.charts"
local core = require "golua.internal.core"
local html = require "golua.internal.html"
local saving = require "golua.play.page.saving"
local text = require "golua.internal.text"

local tag = html.tag
local matrix = {}

---@class golua.ChampionMatrix
---@field generations integer[]
---@field sheet golua.Sheet a row for each game, by Black's generation and then by White's
---@field wide number the least margin of a win that is not narrow

---@param champions golua.Champions
---@return golua.ChampionMatrix?
function matrix.play(champions)
  local sample = champions:sample(1, champions.last, champions.pace == "quick" and 33 or 8)
  local generations, sheet = sample.generations, { { "black_generation", "white_generation", "winner", "margin" } }
  if not generations[1] then
    return nil
  end
  local start, threads = champions.start, champions.threads
  local games = arena { game = start, black = sample.black, white = sample.white, threads = threads }
  local results, scores, opposing = games:results "black", games:scores "black", games:opponent_scores "black"
  for i, black in ipairs(generations) do
    for j, white in ipairs(generations) do
      local winner = ({ "white", "drawn", "black" })[results[i][j] + 2]
      sheet[#sheet + 1] = { black, white, winner, math.abs(scores[i][j] - opposing[i][j]) }
    end
  end
  return { generations = generations, sheet = sheet, wide = core.game_info(start).full_score / 4 }
end

local TITLE = "Champion against champion"

local KEY = {
  { "black", "Black wins" },
  { "black narrow", "Black, narrowly" },
  { "white", "White wins" },
  { "white narrow", "White, narrowly" },
  { "drawn", "drawn" },
}

---@param played golua.ChampionMatrix
---@return golua.Markup
function matrix.draw(played)
  local generations, count, cells, key = played.generations, #played.generations, {}, {}
  local half = count > 1 and (generations[count] - generations[1]) / (count - 1) / 2 or 0.5
  local low, high = generations[1] - half, generations[count] + half
  local x, y = axes.fit("Black's generation", low, high, true), axes.fit("White's generation", low, high, true)
  local frame = axes.frame(y)
  local side, later_points, later_games = frame.width / count, 0, 0
  for k = 1, count * count do
    local black, white, winner, margin = table.unpack(played.sheet[k + 1])
    local outcome = winner == "drawn" and "a draw"
      or ("%s wins by %g"):format(text.capitalise(tostring(winner)), margin)
    if black ~= white then
      local point = winner == "drawn" and 0.5 or (winner == "black") == (black > white) and 1 or 0
      later_points, later_games = later_points + point, later_games + 1
    end
    cells[k] = tag("rect", {
      class = winner .. (winner ~= "drawn" and margin < played.wide and " narrow" or ""),
      x = frame.left + (k - 1) // count * side,
      y = frame.top + (count - 1 - (k - 1) % count) * side,
      width = side,
      height = side,
      tag("title", { ("Black %d, White %d: %s"):format(black, white, outcome) }),
    })
  end
  for i, item in ipairs(KEY) do
    key[i] = tag("li", { charts.sample(item[1], true), item[2] })
  end
  return tag("figure", {
    class = "matrix",
    tag("h3", { TITLE }),
    axes.picture(frame, x, y, TITLE, cells),
    tag("ul", { class = "key", key }),
    tag("p", { class = "readout", aria_live = "polite" }),
    tag("figcaption", {
      "Steady progress would be Black's colour below the diagonal and White's above; bands mean cycling or forgetting.",
      later_games > 0 and (" The later champion scores %.0f%%."):format(100 * later_points / later_games),
    }),
    saving("champions", played.sheet, true),
  })
end

return matrix
