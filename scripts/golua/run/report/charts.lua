-- A chart for each metric, with a line for each side of each run.
local axes = require "golua.run.report.axes"
local html = require "golua.internal.html"
local metrics = require "golua.run.report.metrics"
local repeatable = require "golua.internal.repeatable"
local saving = require "golua.run.report.saving"
local statistics = require "golua.internal.statistics"
local text = require "golua.internal.text"

local tag = html.tag
local charts = { COLOURS = 8 }

---The most points on a line. Lines from several runs are smoothed more, so that they can be told apart.
local POINTS_ALONE, POINTS_TOGETHER = 150, 40

local FRAME = { left = 74, top = 10, width = 366, height = 190 }

---@class golua.Point
---@field generation number
---@field value number
---@field seeds number[] each run's value
---@field interval? number[] at 95%, if there are several runs

---A line's points. Each is a column's mean over `span` generations, and then over the runs.
---@param tables golua.Columns[] each run's
---@param column string
---@param span integer generations in a bucket
---@return golua.Point[]
local function points_of(tables, column, span)
  local buckets, points = {}, {}
  for run, columns in ipairs(tables) do
    for generation, value in repeatable.pairs(columns[column] or {}) do
      local index = (generation - 1) // span
      local bucket = buckets[index] or { generation = 0, count = 0, runs = {} }
      local own = bucket.runs[run] or { mean = 0, count = 0 }
      buckets[index], bucket.runs[run], bucket.count, own.count = bucket, own, bucket.count + 1, own.count + 1
      bucket.generation = bucket.generation + (generation - bucket.generation) / bucket.count
      own.mean = own.mean + (math.max(-1e300, math.min(value, 1e300)) - own.mean) / own.count
    end
  end
  for _, bucket in repeatable.pairs(buckets) do
    local seeds = {}
    for _, own in repeatable.pairs(bucket.runs) do
      seeds[#seeds + 1] = own.mean
    end
    local over = statistics.estimate(seeds)
    points[#points + 1] = { generation = bucket.generation, value = over.mean, seeds = seeds, interval = over.interval }
  end
  return points
end

---@class golua.Line
---@field points golua.Point[]
---@field group integer
---@field side? golua.Colour
---@field name string
---@field run string

---One run's sides differ in colour. Several runs differ in colour, and White's lines are dashed.
---@param line { group: integer, side?: golua.Colour }
---@param groups integer
---@return string
function charts.style(line, groups)
  local colour = (line.group - 1) % charts.COLOURS
  if groups == 1 then
    colour = line.side == "white" and 1 or 0
  end
  return ("c%d%s"):format(colour, line.side == "white" and " dashed" or "")
end

---@param metric string
---@param lines golua.Line[]
---@return (string|number)[][]
local function tidy(metric, lines)
  local rows = { { "run", "side", "metric", "generation", "value", "low", "high" } }
  for _, line in ipairs(lines) do
    for _, point in ipairs(line.points) do
      local low, high = table.unpack(point.interval or { "", "" })
      rows[#rows + 1] = { line.run, line.side or "", metric, point.generation, point.value, low, high }
    end
  end
  return rows
end

---A line, and its band if it has one.
---@param line golua.Line
---@param class string
---@param locate fun(generation: number, value: number): string
---@return (golua.Markup|false)[]
local function draw_line(line, class, locate)
  local corners, edge = {}, {}
  for k, point in ipairs(line.points) do
    corners[k] = locate(point.generation, point.value)
    if point.interval then
      table.insert(edge, 1, locate(point.generation, point.interval[1]))
      table.insert(edge, locate(point.generation, point.interval[2]))
    end
  end
  local run, side = line.group, line.side
  local band = #edge > 0
    and tag("polygon", { class = class, points = table.concat(edge, " "), data_run = run, data_side = side })
  if #corners == 1 then -- a line of length 0 shows as a dot
    class, corners[2] = class .. " dot", corners[1]
  end
  local points = table.concat(corners, " ")
  return {
    band,
    tag("polyline", { class = class, points = points, data_run = run, data_side = side, data_name = line.name }),
  }
end

---@class golua.ChartSet
---@field prefix string of the saved files' names
---@field groups integer
---@field generations integer
---@field evens table<string, number> the break-even values that depend on the run

---@param metric string
---@param lines golua.Line[]
---@param set golua.ChartSet
---@return golua.Markup
local function draw(metric, lines, set)
  local about = metrics.describe(metric)
  local even = tonumber(about.even) or set.evens[about.even]
  local low, high, drawn = even or math.huge, even or -math.huge, {}
  for _, line in ipairs(lines) do
    for _, point in ipairs(line.points) do
      low, high = math.min(low, table.unpack(point.seeds)), math.max(high, table.unpack(point.seeds))
    end
  end
  local x, y = axes.fit("generation", 0, set.generations, true), axes.fit(about.unit, low, high)

  ---A band over a few seeds can be far wider than the data, so it is cut off at the frame.
  ---@param value number
  ---@return number
  local function down(value)
    return FRAME.top + FRAME.height * (y.high - math.max(y.low, math.min(value, y.high))) / (y.high - y.low)
  end

  for i, line in ipairs(lines) do
    drawn[i] = draw_line(line, charts.style(line, set.groups), function(generation, value)
      local across = FRAME.left + FRAME.width * (generation - x.low) / (x.high - x.low)
      return text.number(across, 5) .. "," .. text.number(down(value), 5)
    end)
  end
  if even then
    local ends = { x1 = FRAME.left, x2 = FRAME.left + FRAME.width, y1 = down(even), y2 = down(even), class = "even" }
    table.insert(drawn, tag("line", ends))
  end
  -- page.js uses this scale to turn the pointer's position back into values.
  local scale =
    { FRAME.left, x.low, (x.high - x.low) / FRAME.width, FRAME.top, y.high, (y.low - y.high) / FRAME.height }
  for i, number in ipairs(scale) do
    scale[i] = text.number(number, 9) --[[@as any]]
  end
  -- Some points may go to neither side, so a player can win with less than half.
  local meaning = about.even == "half the score" and "half of all the points" or "break-even"
  return tag("figure", {
    class = "chart",
    data_scale = table.concat(scale, " "),
    tag("h3", { about.title }),
    tag("svg", { viewBox = "0 0 460 240", role = "img", aria_label = about.title, axes.draw(FRAME, x, y), drawn }),
    tag("p", { class = "readout" }),
    saving(set.prefix .. metric, tidy(metric, lines)),
    tag("figcaption", { about.caption, even and (" The dotted line is %s, at %g."):format(meaning, even) }),
  })
end

---@param groups golua.ReportGroup[]
---@param tables golua.Columns[][] by group and run
---@param metric string
---@param span integer
---@return golua.Line[]
local function lines_of(groups, tables, metric, span)
  local lines = {}
  for number, group in ipairs(groups) do
    for _, side in ipairs { false, "black", "white" } do
      local points = points_of(tables[number], side and side .. "_" .. metric or metric, span)
      if #points > 0 then
        local line = { points = points, group = number, run = group.name, side = side or nil }
        line.name = (#groups > 1 and group.name .. " " or "") .. text.capitalise(side or "")
        lines[#lines + 1] = line
      end
    end
  end
  return lines
end

---@param groups golua.ReportGroup[]
---@param phase "columns"|"pretraining" the field of each run that has the columns
---@param full_score? number of the runs' game
---@return golua.Markup[] charts
---@return integer span the generations that each point averages
---@return boolean sided whether some metric is for Black or White
function charts.all(groups, phase, full_score)
  local tables, named, sided, counts = {}, {}, false, {}
  local set = { prefix = phase == "columns" and "" or "pretraining-", groups = #groups, generations = 1, evens = {} }
  for number, group in ipairs(groups) do
    tables[number] = {}
    for i, run in ipairs(group.runs) do
      tables[number][i] = run[phase]
      for column, values in pairs(run[phase]) do
        local of_side = column:match "^black_(.+)" or column:match "^white_(.+)"
        named[of_side or column], sided = true, sided or of_side ~= nil
        for generation, value in next, values do
          set.generations = math.max(set.generations, generation)
          if column == "games" then
            counts[value] = true
          end
        end
      end
    end
  end
  named.games = nil
  if full_score and full_score > 1 then
    set.evens["half the score"] = full_score / 2
  end
  -- Only where the two sides play each other, and always as many games, does half of the games mean a tie.
  local count = next(counts)
  if count and not next(counts, count) and named.draws then
    set.evens["half the games"] = count / 2
  end
  local names, drawn = repeatable.keys(named), {}
  local span = (set.generations - 1) // ((#groups > 1 or #groups[1].runs > 1) and POINTS_TOGETHER or POINTS_ALONE) + 1
  repeatable.sort(names, function(a, b)
    return metrics.describe(a).order < metrics.describe(b).order
  end)
  for _, metric in ipairs(names) do
    if phase == "columns" or metric ~= "moves" then
      drawn[#drawn + 1] = draw(metric, lines_of(groups, tables, metric, span), set)
    end
  end
  return drawn, span, sided
end

return charts
