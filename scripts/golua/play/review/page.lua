-- A review as one HTML page that needs nothing else: the graph of the game, beside a board that steps through it.
local analysis = require "golua.play.analysis"
local core = require "golua.internal.core"
local html = require "golua.internal.html"
local json = require "golua.internal.json"
local review = require "golua.play.review"
local text = require "golua.internal.text"

local tag = html.tag

local WIDTH, HEIGHT = 600, 240
local CELLS = { black = "b", white = "w" }

---What page.js shows at each step.
---@param reviewed golua.Review
---@return table
local function data_for(reviewed)
  local game = reviewed.record
  local steps = {
    {
      stones = reviewed.start.board,
      title = "Before the first move",
      remark = analysis.verdict(reviewed.start),
      comment = table.concat(game.root.C or {}, "\n"),
    },
  }
  for i, one in ipairs(reviewed.moves) do
    steps[i + 1] = {
      stones = one.board,
      title = ("%d. %s %s"):format(i, text.capitalise(one.colour), one.played),
      remark = review.remark(one),
      comment = table.concat(one.node.C or {}, "\n"),
      colour = CELLS[one.colour],
      played = one.played,
      line = one.best ~= one.played and review.better_line(one) or nil,
    }
  end
  return { size = game.size, steps = steps }
end

---@param reviewed golua.Review
---@return golua.Markup
local function graph(reviewed)
  local figures, widest = table.move(reviewed.moves, 1, #reviewed.moves, 2, { reviewed.start }), 10
  for _, one in ipairs(figures) do
    widest = math.max(widest, math.ceil(math.abs(one.score)))
  end
  local stride, chances, scores, marks = WIDTH / math.max(1, #reviewed.moves), {}, {}, {}
  for i, one in ipairs(figures) do
    chances[i] = ("%.1f,%.1f"):format((i - 1) * stride, HEIGHT * (1 - one.win_rate))
    scores[i] = ("%.1f,%.1f"):format((i - 1) * stride, HEIGHT / 2 * (1 - one.score / widest))
  end
  for i, one in ipairs(reviewed.worst) do
    local y = HEIGHT / 2 * (1 - one.score / widest)
    marks[i] = tag("circle", { class = "mistake", cx = one.move * stride, cy = y, r = 5 })
  end
  return tag("figure", {
    tag("svg", {
      id = "graph",
      viewBox = ("0 0 %d %d"):format(WIDTH, HEIGHT),
      role = "img",
      aria_label = "Black's chance of winning and expected lead, after each move",
      tag("line", { class = "even", x1 = 0, x2 = WIDTH, y1 = HEIGHT / 2, y2 = HEIGHT / 2 }),
      tag("polyline", { class = "chance", points = table.concat(chances, " ") }),
      tag("polyline", { class = "score", points = table.concat(scores, " ") }),
      marks,
      tag("line", { id = "cursor", y1 = 0, y2 = HEIGHT }),
    }),
    tag("figcaption", {
      tag("span", { class = "chance", "Black's chance of winning, from 0 to 100%." }),
      " ",
      tag("span", { class = "score", ("The score, from W+%d to B+%d (dashed)."):format(widest, widest) }),
      " Dots mark the worst mistakes.",
    }),
  })
end

---@param reviewed golua.Review
---@return golua.Markup
local function mistakes(reviewed)
  local items = {}
  for i, one in ipairs(reviewed.worst) do
    local label = ("%d. %s %s"):format(one.move, text.capitalise(one.colour), one.played)
    local better = (" loses %.1f points. Better: %s"):format(one.loss, review.advice(one))
    items[i] = tag("li", { tag("button", { data_step = one.move, label }), better })
  end
  return items[1] and tag("ul", { id = "mistakes", items }) or tag("p", { "None was found." })
end

---@param name string
---@return golua.Markup
local function asset(name)
  return html.trusted((assert(core.source("golua.play.review." .. name))))
end

---@param reviewed golua.Review
---@return string
return function(reviewed)
  local game = reviewed.record
  local title = ("%s (Black) against %s (White)"):format(game.black or "?", game.white or "?")
  local facts = ("%dx%d, komi %g, %s"):format(game.size, game.size, game.komi or 0, game.result or "no result")
  if #reviewed.moves < reviewed.length then
    facts = ("%s. The review was stopped after move %d of %d."):format(facts, #reviewed.moves, reviewed.length)
  end
  local head = tag("head", {
    tag("meta", { charset = "utf-8" }),
    tag("meta", { name = "viewport", content = "width=device-width, initial-scale=1" }),
    tag("title", { title }),
    tag("style", { asset "page.css" }),
  })
  local viewer = tag("section", {
    tag("svg", { id = "board", role = "img", aria_label = "The board" }),
    tag("div", {
      class = "controls",
      tag("button", { id = "back", aria_label = "Previous move", "←" }),
      tag("input", { id = "slider", type = "range", min = 0, max = #reviewed.moves, value = 0, aria_label = "Move" }),
      tag("button", { id = "next", aria_label = "Next move", "→" }),
      tag("button", { id = "better", "Better line" }),
    }),
    tag("h2", { id = "step" }),
    tag("p", { id = "remark", aria_live = "polite" }),
    tag("p", { id = "comment" }),
  })
  local overview = tag("section", { graph(reviewed), tag("h2", { "The worst mistakes" }), mistakes(reviewed) })
  local body = tag("body", {
    tag("h1", { title }),
    tag("p", { facts }),
    tag("main", { viewer, overview }),
    html.data(json.encode(data_for(reviewed))),
    tag("script", { asset "page.js" }),
  })
  return "<!DOCTYPE html>\n" .. tag("html", { lang = "en", head, body }).source .. "\n"
end
