-- A review as one HTML page that needs nothing else: the graph of the game, beside a board that steps through it.
local analysis = require "golua.play.analysis"
local boards = require "golua.play.page.board"
local html = require "golua.internal.html"
local pages = require "golua.play.page"
local review = require "golua.play.review"

local tag = html.tag

local WIDTH, HEIGHT = 600, 240

---@param reviewed golua.Review
---@return golua.Markup
local function viewer(reviewed)
  local game, start = reviewed.record, reviewed.start
  local steps = { { title = "Before the first move", remark = analysis.verdict(start), changes = start.changes } }
  steps[1].comment = table.concat(game.root.C or {}, "\n")
  for i, one in ipairs(reviewed.moves) do
    local step = { title = ("%d. %s"):format(i, review.name(one)), remark = review.remark(one), changes = one.changes }
    step.comment = table.concat(one.node.C or {}, "\n")
    if one.best ~= one.played then
      step.better = { colour = one.colour, line = one.line }
    end
    steps[i + 1] = step
  end
  return boards.viewer(boards.of(game:position(0)), { { opens_at = 0, steps = steps } })
end

---@param reviewed golua.Review
---@return golua.Markup
local function graph(reviewed)
  local figures, widest = table.move(reviewed.moves, 1, #reviewed.moves, 2, { reviewed.start }), 10
  for _, one in ipairs(figures) do
    widest = math.max(widest, math.ceil(math.abs(one.score)))
  end
  local stride, chances, scores, marks, links = WIDTH / #figures, {}, {}, {}, {}
  for i, one in ipairs(figures) do
    chances[i] = ("%.1f,%.1f"):format((i - 0.5) * stride, HEIGHT * (1 - one.win_rate))
    scores[i] = ("%.1f,%.1f"):format((i - 0.5) * stride, HEIGHT / 2 * (1 - one.score / widest))
    links[i] = tag("rect", { data_step = i - 1, x = (i - 1) * stride, width = stride, height = HEIGHT })
  end
  for i, one in ipairs(reviewed.worst) do
    local y = HEIGHT / 2 * (1 - one.score / widest)
    marks[i] = tag("circle", { cx = (one.move + 0.5) * stride, cy = y, r = 5 })
  end
  return tag("figure", {
    tag("svg", {
      id = "graph",
      viewBox = ("0 0 %d %d"):format(WIDTH, HEIGHT),
      role = "img",
      aria_label = "Black's chance of winning and expected lead, after each move",
      tag("line", { class = "even", x1 = 0, x2 = WIDTH, y1 = HEIGHT / 2, y2 = HEIGHT / 2 }),
      tag("polyline", { class = "c0", points = table.concat(chances, " ") }),
      tag("polyline", { class = "c1 dashed", points = table.concat(scores, " ") }),
      marks,
      links,
    }),
    tag("figcaption", {
      tag("span", { class = "c0", "Black's chance of winning, from 0 to 100%." }),
      " ",
      tag("span", { class = "c1", ("The score, from W+%d to B+%d (dashed)."):format(widest, widest) }),
      " Dots mark the worst mistakes.",
    }),
  })
end

---@param reviewed golua.Review
---@return golua.Markup
local function mistakes(reviewed)
  local items = {}
  for i, one in ipairs(reviewed.worst) do
    local label = ("%d. %s"):format(one.move, review.name(one))
    local better = (" loses %.1f points. Better: %s"):format(one.loss, review.advice(one))
    items[i] = tag("li", { tag("button", { data_step = one.move, label }), better })
  end
  return items[1] and tag("ul", { id = "mistakes", items }) or tag("p", { "None was found." })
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
  local overview = tag("div", { graph(reviewed), tag("h2", { "The worst mistakes" }), mistakes(reviewed) })
  local body = { tag("p", { facts }), tag("main", { class = "figures", viewer(reviewed), overview }) }
  return "<!DOCTYPE html>\n" .. pages.render { title = title, body = body, style = "golua.play.review.page.css" }
end
