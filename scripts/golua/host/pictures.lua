-- Boards and charts as SVG that needs no page, for a notebook.
local boards = require "golua.play.page.board"
local charts = require "golua.run.report.charts"
local core = require "golua.internal.core"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local history = require "golua.run.report.history"
local html = require "golua.internal.html"
local lines = require "golua.run.report.lines"

local tag = html.tag
local pictures = {}

---@param width integer in pixels, like the next
---@param height number
---@param contents table
---@return string
local function stand_alone(width, height, contents)
  local style = tag("style", { html.trusted((assert(core.source "golua.host.pictures.css"))) })
  local paper = tag("rect", { class = "paper", width = "100%", height = "100%" })
  local root = { xmlns = "http://www.w3.org/2000/svg", class = "golua", width = width, height = height }
  root[1], root.viewBox = { style, paper, contents }, ("0 0 %d %g"):format(width, height)
  return tag("svg", root).source
end

---@param pos golua.Position
---@return string? svg nil if the game has no board
function pictures.board(pos)
  local board = boards.of(pos)
  if not board then
    return nil
  end
  local latest = pos:history(1)[1]
  local drawn = boards.draw(board, tostring(pos):match "[^\n]*$", function(point)
    local piece = pos:at(point)
    local class = piece and (point == latest and piece .. " latest" or piece)
    return { class and tag("circle", { class = class, r = board.intersections and 0.47 or 0.38 }) }
  end)
  local across, down = drawn.source:match 'viewBox="%S+ %S+ (%S+) (%S+)"'
  local cell = math.max(160, math.min(32 * across, 480)) / across
  return stand_alone(math.floor(cell * across), cell * down, { drawn })
end

---A run's chart of one metric, as its report has it.
---@param folder string
---@param metric? string by default its strength once that is measured, and until then its first metric
---@return string? svg nil before the first generation
function pictures.chart(folder, metric)
  errors.expect(metric == nil or type(metric) == "string", "metric", "one metric's name", metric)
  local groups = { { name = folder, runs = { history.read(folder) } } }
  local all, names = lines.of_strength(groups), {}
  for _, chart in ipairs(lines.of_metrics(groups, "evolve")) do
    all[#all + 1] = chart
  end
  for i, chart in ipairs(all) do
    names[i] = chart.metric
    if not metric or chart.metric == metric or chart.metric == descriptions.split(metric) then
      local sided = chart.lines[#chart.lines].side ~= chart.lines[1].side
      local title = charts.title(chart) .. (sided and " (White's is dashed)" or "")
      local picture = tag("svg", { y = 24, height = 316, (charts.picture(chart, groups)) })
      return stand_alone(520, 340, { tag("text", { class = "title middle", x = 260, y = 20, title }), picture })
    end
  end
  return names[1] and errors.unknown("metric", metric, names)
end

return pictures
