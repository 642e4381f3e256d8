-- A review's graph: Black's chance of winning and expected lead, after each move.
local html = require "golua.internal.html"

local tag = html.tag

---The plot's size, and the room around it for the axes' numbers.
local WIDTH, HEIGHT, SIDE, TOP, BOTTOM = 360, 170, 42, 8, 34

local MOST_TICKS = 8

---@param count integer of moves
---@return integer between the numbers along the bottom
local function tick_stride(count)
  for power = 0, math.huge do
    for _, factor in ipairs { 1, 2, 5 } do
      if count <= MOST_TICKS * factor * 10 ^ power then
        return math.floor(factor * 10 ^ power)
      end
    end
  end
  return 1
end

---@param widest? integer the lead at the top and at the bottom, if there are scores
---@return golua.Markup[]
local function side_axes(widest)
  local parts = {}
  for quarter = 0, 4 do
    local y, lead = HEIGHT * (1 - quarter / 4), widest and widest * (quarter - 2) // 2
    parts[#parts + 1] = {
      tag("line", { class = quarter == 2 and "even" or "rule", x1 = 0, x2 = WIDTH, y1 = y, y2 = y }),
      tag("text", { class = "c0 left", x = -4, y = y, 25 * quarter, "%" }),
      lead and tag(
        "text",
        { class = "c1 right", x = WIDTH + 4, y = y, lead > 0 and "B+" or lead < 0 and "W+", math.abs(lead) }
      ),
    }
  end
  return parts
end

---@param reviewed golua.Review
---@param steps integer[] the viewer's step for each move
---@return golua.Markup
return function(reviewed, steps)
  local figures = table.move(reviewed.moves, 1, #reviewed.moves, 2, { reviewed.start })
  local widest = reviewed.start.score and 10
  for _, one in ipairs(widest and figures or {}) do
    widest = math.max(assert(widest), 10 * math.ceil(math.abs(one.score) / 10))
  end
  local stride, every = WIDTH / #figures, tick_stride(#figures)
  local chances, scores, parts, links = {}, {}, {}, {}
  for i, one in ipairs(figures) do
    local x, y = (i - 0.5) * stride, HEIGHT * (1 - one.win_rate)
    chances[i] = ("%.1f,%.1f"):format(x, y)
    if widest then
      y = HEIGHT / 2 * (1 - one.score / widest)
      scores[i] = ("%.1f,%.1f"):format(x, y)
    end
    if one.mistake then
      parts[#parts + 1] = tag("circle", { cx = x, cy = y, r = 3.5 })
    end
    if (i - 1) % every == 0 then
      parts[#parts + 1] = tag("text", { x = x, y = HEIGHT + 11, i - 1 })
    end
    links[i] = tag("rect", { data_step = steps[i - 1] or 0, x = (i - 1) * stride, width = stride, height = HEIGHT })
  end
  return tag("figure", {
    tag("svg", {
      id = "graph",
      viewBox = ("%d %d %d %d"):format(-SIDE, -TOP, WIDTH + 2 * SIDE, TOP + HEIGHT + BOTTOM),
      role = "img",
      aria_label = "Black's chance of winning and expected lead, after each move",
      side_axes(widest),
      tag("polyline", { class = "c0", points = table.concat(chances, " ") }),
      tag("polyline", { class = "c1 dashed", points = table.concat(scores, " ") }),
      parts,
      tag("text", { x = WIDTH / 2, y = HEIGHT + 26, "Move" }),
      links,
    }),
    tag("figcaption", {
      tag("span", { class = "c0", "Solid: Black's chance of winning. " }),
      widest ~= nil and tag("span", { class = "c1", "Dashed: the expected score. " }),
      "Dots mark the mistakes.",
    }),
  })
end
