-- Draws a chart, and the legend that its lines share with the other charts of a page.
local axes = require "golua.run.report.axes"
local html = require "golua.internal.html"
local options = require "golua.internal.options"
local saving = require "golua.play.page.saving"
local text = require "golua.internal.text"

local tag = html.tag
local charts = {}

local COLOURS, DASHES = 16, { "", " dashed", " dotted", " mixed" }

---One run's sides differ in colour and in dashes. So do several runs.
---@param line { group: integer, side?: golua.Colour }
---@param groups integer
---@return string
local function style_of(line, groups)
  if groups == 1 then
    return line.side == "white" and "c1 dashed" or line.side == "black" and "c0" or "c2"
  end
  return "c" .. (line.group - 1) % COLOURS .. DASHES[(line.group - 1) // 8 % #DASHES + 1]
end

---A few pixels of a line or an area, for a key.
---@param class string
---@param is_area? boolean
---@return golua.Markup
function charts.sample(class, is_area)
  local shape = is_area and tag("polygon", { class = class, points = "1,0 23,0 23,10 1,10" })
    or tag("polyline", { class = class, points = "1,5 23,5" })
  return tag("svg", { class = "sample", viewBox = "0 0 24 10", aria_hidden = "true", shape })
end

---@param number integer
---@param groups integer
---@return golua.Markup
function charts.sample_of(number, groups)
  return charts.sample(style_of({ group = number }, groups))
end

---A switch for each run, or else for each side.
---@param groups golua.ReportGroup[]
---@param sided boolean whether some metric is for Black or White
---@return golua.Markup|false
function charts.legend(groups, sided)
  local switches = {}
  local function add(attributes, line, label)
    local box = tag("input", options.merge(attributes, { type = "checkbox", checked = true }))
    switches[#switches + 1] = tag("label", { box, charts.sample(style_of(line, #groups)), tag("span", { label }) })
  end
  for number, group in ipairs(#groups > 1 and groups or {}) do
    add({ data_run = number }, { group = number }, group.name)
  end
  for _, side in ipairs(#groups == 1 and sided and { "black", "white" } or {}) do
    add({ data_side = side }, { group = 1, side = side }, text.capitalise(side))
  end
  local many = #switches > 4
  local all_or_none = many and tag("button", { type = "button", ("All %d, or none"):format(#switches) })
  return switches[1] ~= nil and tag("div", { class = many and "legend many" or "legend", all_or_none, switches })
end

---A line, and its band. The band breaks off where there is only one seed.
---@param line golua.Line
---@param attributes table
---@param locate fun(generation: number, value: number): string
---@return golua.Markup[] bands
---@return golua.Markup
local function draw_line(line, attributes, locate)
  local corners, bands, edge = {}, {}, {}
  for k, point in ipairs(line.points) do
    corners[k] = locate(point.generation, point.value)
    if point.interval then
      table.insert(edge, 1, locate(point.generation, point.interval[1]))
      table.insert(edge, locate(point.generation, point.interval[2]))
    end
    if edge[1] and not (line.points[k + 1] and line.points[k + 1].interval) then
      local own = { class = attributes.class .. " band", points = table.concat(edge, " "), data_name = false }
      bands[#bands + 1], edge = tag("polygon", options.merge(attributes, own)), {}
    end
  end
  if #corners == 1 then -- a line of length 0 shows as a dot
    attributes.class, corners[2] = attributes.class .. " dot", corners[1]
  end
  return bands, tag("polyline", options.merge(attributes, { points = table.concat(corners, " ") }))
end

---@param chart golua.Chart
---@return golua.Axis
local function value_axis(chart)
  local low, high = chart.about.even or math.huge, chart.about.even or -math.huge
  for _, player in ipairs(chart.known or {}) do
    low, high = math.min(low, player.elo), math.max(high, player.elo + 1)
  end
  for _, line in ipairs(chart.lines) do
    for _, point in ipairs(line.points) do
      low, high = math.min(low, table.unpack(point.range)), math.max(high, table.unpack(point.range))
    end
  end
  return axes.fit(chart.about.unit or "", low, high)
end

---Whether any of some points is in a label's way.
---@param points [number, number][]
---@param x number where the label begins
---@param y number its foot
---@param width number
---@return boolean
local function is_taken(points, x, y, width)
  for _, point in ipairs(points) do
    if point[1] > x - 4 and point[1] < x + width + 4 and math.abs(point[2] - (y - 4)) < 8 then
      return true
    end
  end
  return false
end

---Points all along a chart's lines.
---@param chart golua.Chart
---@param place fun(generation: number, value: number): number, number
---@return [number, number][]
local function trace(chart, place)
  local points = {}
  for _, line in ipairs(chart.lines) do
    for k = 2, #line.points do
      local a, b = line.points[k - 1], line.points[k]
      for part = 0, 1, 1 / 16 do
        local generation = a.generation + part * (b.generation - a.generation)
        points[#points + 1] = { place(generation, a.value + part * (b.value - a.value)) }
      end
    end
  end
  return points
end

---The known players' labels, each above or below its line, in the first place where it covers nothing.
---@param chart golua.Chart
---@param frame golua.Frame
---@param place fun(generation: number, value: number): number, number
---@return golua.Markup[]
local function label_known(chart, frame, place)
  local labels, taken = {}, trace(chart, place)
  for i, player in ipairs(chart.known) do
    local width, level, free = 7 * #player.label, select(2, place(0, player.elo)), nil
    for _, x in ipairs { frame.left + frame.width - width, frame.left + (frame.width - width) / 2, frame.left + 4 } do
      for _, y in ipairs { level - 3, level + 11 } do
        local fits = y > frame.top + 4 and y < frame.top + frame.height and not is_taken(taken, x, y, width)
        for _, other in ipairs(chart.known) do
          fits = fits and (other == player or math.abs(select(2, place(0, other.elo)) - (y - 4)) > 6)
        end
        free = free or fits and { x, y }
      end
    end
    local x, y = table.unpack(free or { frame.left + (frame.width - width) * (i % 2) * 0.6 + 4, level + 4 })
    labels[i] = tag("text", { class = "label end", x = x + width, y = y, player.label })
    for along = 0, width, 8 do
      table.move({ { x + along, y - 8 }, { x + along, y } }, 1, 2, #taken + 1, taken)
    end
  end
  return labels
end

---@param chart golua.Chart
---@param banded boolean
---@param of_seeds boolean
---@return golua.Markup
local function key_of(chart, banded, of_seeds)
  local items = {}
  local function add(class, sample, words)
    items[#items + 1] = tag("li", { class = class, sample, words })
  end
  if banded then
    add("band", charts.sample("plain band", true), of_seeds and "95% interval, over its seeds" or "95% interval")
  end
  if chart.known then
    local players = {}
    for i, player in ipairs(chart.known) do
      players[i] = ("%s: %.0f"):format(player.label, player.elo)
    end
    add(false, charts.sample "even", table.concat(players, "; "))
  elseif chart.about.even then
    add(false, charts.sample "even", "even, at " .. text.number(chart.about.even, 6))
  end
  return tag("ul", { class = "key", items })
end

---@param chart golua.Chart
---@return string
function charts.title(chart)
  return (chart.about.title or chart.metric) .. (chart.side and ", as " .. text.capitalise(chart.side) or "")
end

---@param chart golua.Chart
---@param groups golua.ReportGroup[]
---@return golua.Markup picture
---@return golua.Markup key
---@return string scale by which page.js turns the pointer's position back into values
function charts.picture(chart, groups)
  local x, y = axes.fit(chart.along or "generation", 0, chart.generations, true), value_axis(chart)
  local frame = axes.frame(y, chart.known and 210 or 160)
  local function place(generation, value)
    local across = frame.left + frame.width * (generation - x.low) / (x.high - x.low)
    return across, frame.top + frame.height * ((y.high - value) / (y.high - y.low))
  end
  local function locate(generation, value)
    return ("%.5g,%.5g"):format(place(generation, value))
  end

  local bands, drawn, banded, of_seeds = {}, {}, false, false
  for i, line in ipairs(chart.lines) do
    local name = #groups > 1 and groups[line.group].name or text.capitalise(line.side or "")
    local attributes =
      { class = style_of(line, #groups), data_run = line.group, data_side = line.side, data_name = name }
    bands[i], drawn[i] = draw_line(line, attributes, locate)
    banded, of_seeds = banded or bands[i][1] ~= nil, of_seeds or #groups[line.group].runs > 1
  end
  local rules = {}
  for i, player in ipairs(chart.known or { chart.about.even and { elo = chart.about.even } }) do
    local _, level = place(0, player.elo)
    rules[i] = tag("line", { class = "even", x1 = frame.left, x2 = frame.left + frame.width, y1 = level, y2 = level })
  end
  -- A band over a few seeds can be far wider than the data. An inner picture clips it.
  local clip = { x = frame.left, y = frame.top, width = frame.width, height = frame.height, overflow = "hidden", bands }
  clip.viewBox = table.concat({ frame.left, frame.top, frame.width, frame.height }, " ")

  local scale =
    { frame.left, x.low, (x.high - x.low) / frame.width, frame.top, y.high, (y.low - y.high) / frame.height }
  for i, number in ipairs(scale) do
    scale[i] = text.number(number, 9) --[[@as any]]
  end
  local contents = { banded and tag("svg", clip), rules, drawn, chart.known and label_known(chart, frame, place) }
  local picture = axes.picture(frame, x, y, charts.title(chart), contents)
  return picture, key_of(chart, banded, of_seeds), table.concat(scale, " ")
end

---@param chart golua.Chart
---@param groups golua.ReportGroup[]
---@return golua.Markup
function charts.draw(chart, groups)
  local picture, key, scale = charts.picture(chart, groups)
  local file = (chart.phase == "pretrain" and "pretraining-" or "") .. (chart.side and chart.side .. "_" or "")
  local smoothed = chart.smoothed == true and (" Each point is the mean of up to %d generations."):format(chart.span)
  return tag("figure", {
    class = chart.known and "chart strength" or "chart",
    data_scale = scale,
    tag("h3", { charts.title(chart) }),
    picture,
    key,
    tag("p", { class = "readout", aria_live = "polite" }),
    tag("figcaption", { chart.about.caption or "", smoothed }),
    saving(file .. chart.metric, chart.sheet, true),
  })
end

return charts
