-- A chart for each metric, with a line for each side of each run.
local axes = require "golua.report.axes"
local html = require "golua.report.html"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local tag = html.tag
local charts = { COLOURS = 8 }

---Lines that share a chart with other runs' are smoothed more, to be told apart.
local POINTS_ALONE, POINTS_TOGETHER = 150, 40

local FRAME = { left = 74, top = 10, width = 366, height = 190 }

---Titles and units, in the order that the charts appear. %s is a judge's name.
local KNOWN = {
  { "^test_accuracy$", "Moves predicted in the test games", "share of moves", first = true },
  { "^train_accuracy$", "Moves predicted in the training games", "share of moves", first = true },
  { "^wins$", "Wins for each side", "games won" },
  { "^best_score$", "The champion's score in training", "points" },
  { "^random_wins$", "Against random blueprints", "share of games won" },
  { "^past_wins$", "Against earlier champions", "share of games won" },
  { "^equal_wins$", "Against equal weights", "win rate" },
  { "^(%l+)_score$", "Score against %s", "mean points", first = true },
  { "^(%l+)_wins$", "Wins against %s", "share of games won" },
  { "^generalization$", "Generalization", "share of test players beaten" },
  { "^diversity$", "Diversity of neurons", "mean distance" },
  { "^mean_size$", "Blueprint size", "mean neurons" },
  { "^immigration$", "Immigration", "% of worse neurons replaced" },
  { "^opening_line$", "The first seven moves", "mean line from the edge" },
  { "^best_fitness$", "The champion's fitness", "fitness" },
  { "^best_result$", "The champion's result in training", "from -1, lost, to 1, won" },
  { "^weight_(.+)$", "The weight of %s", "weight" },
  { "^max_fitness$", "The highest fitness", "fitness" },
  { "^mean_fitness$", "The mean fitness", "fitness" },
  { "^min_fitness$", "The lowest fitness", "fitness" },
  { "^fitness_deviation$", "The spread of fitness", "standard deviation" },
  { "^f$", "Variance, over the first generation's", "F" },
  { "^f_p$", "F-test against the first generation", "p" },
  { "^t$", "Mean, against the first generation's", "t" },
  { "^t_p$", "t-test against the first generation", "p" },
  { "^step$", "Step size", "sigmas" },
  { "^gene_size$", "Size of the genes", "root mean square" },
  { "^draws$", "Draws", "games drawn" },
  { "^moves$", "Work", "moves played" },
}

---@param metric string
---@return { title: string, unit: string, order: integer }
local function describe(metric)
  for order, known in ipairs(KNOWN) do
    local name = metric:match(known[1])
    if name then
      return { title = known[2]:format(name), unit = known[3], order = known.first and 0 or order }
    end
  end
  return { title = metric, unit = "value", order = #KNOWN - 2 }
end

---The mean over the runs, and over as many generations at a time as keeps the points few.
---@param runs golua.History[]
---@param column string
---@param span integer generations in a bucket
---@return number[][] points
local function points_of(runs, column, span)
  local buckets, points = {}, {}
  for _, run in ipairs(runs) do
    for generation, value in repeatable.pairs(run.columns[column] or {}) do
      local bucket = buckets[(generation - 1) // span] or { 0, 0, count = 0 }
      buckets[(generation - 1) // span], bucket.count = bucket, bucket.count + 1
      bucket[1] = bucket[1] + (generation - bucket[1]) / bucket.count
      bucket[2] = bucket[2] + (math.max(-1e300, math.min(value, 1e300)) - bucket[2]) / bucket.count
    end
  end
  for _, bucket in repeatable.pairs(buckets) do
    points[#points + 1] = bucket
  end
  return points
end

---@class golua.Line
---@field points number[][]
---@field group integer
---@field side? golua.Colour
---@field name string

---One run's sides differ in colour. Several runs differ in colour, and White's lines are dashed.
---@param line { group: integer, side?: golua.Colour }
---@param groups integer
---@return string
function charts.style(line, groups)
  local colour = groups == 1 and (line.side == "white" and 1 or 0) or (line.group - 1) % charts.COLOURS
  return ("c%d%s"):format(colour, line.side == "white" and " dashed" or "")
end

---@param metric string
---@param lines golua.Line[]
---@param groups integer
---@param generations integer
---@return golua.Markup
local function draw(metric, lines, groups, generations)
  local about, low, high, drawn = describe(metric), math.huge, -math.huge, {}
  for _, line in ipairs(lines) do
    for _, point in ipairs(line.points) do
      low, high = math.min(low, point[2]), math.max(high, point[2])
    end
  end
  local x, y = axes.fit("generation", 0, generations, true), axes.fit(about.unit, low, high)
  for i, line in ipairs(lines) do
    local places = {}
    for k, point in ipairs(line.points) do
      local across = FRAME.left + FRAME.width * (point[1] - x.low) / (x.high - x.low)
      local down = FRAME.top + FRAME.height * (y.high - point[2]) / (y.high - y.low)
      places[k] = text.number(across, 5) .. "," .. text.number(down, 5)
    end
    drawn[i] = tag("polyline", {
      class = charts.style(line, groups) .. (#places == 1 and " dot" or ""),
      points = table.concat(places, " ") .. (#places == 1 and " " .. places[1] or ""),
      data_run = line.group,
      data_side = line.side,
      data_name = line.name,
    })
  end
  -- The page turns a pointer's place back into values with these.
  local scale =
    { FRAME.left, x.low, (x.high - x.low) / FRAME.width, FRAME.top, y.high, (y.low - y.high) / FRAME.height }
  for i, number in ipairs(scale) do
    scale[i] = text.number(number, 9) --[[@as any]]
  end
  return tag("figure", {
    class = "chart",
    data_scale = table.concat(scale, " "),
    tag("h3", { about.title }),
    tag("svg", { viewBox = "0 0 460 240", role = "img", aria_label = about.title, axes.draw(FRAME, x, y), drawn }),
    tag("figcaption", { class = "readout" }),
  })
end

---@param groups golua.ReportGroup[]
---@return golua.Markup[] charts
---@return integer span the generations that each point averages
---@return boolean sided some metric is for Black or White
function charts.all(groups)
  local metrics, generations, sided = {}, 1, false
  for _, group in ipairs(groups) do
    for _, run in ipairs(group.runs) do
      generations = math.max(generations, run.generations)
      for column in pairs(run.columns) do
        metrics[column:match "^black_(.+)" or column:match "^white_(.+)" or column] = column ~= "games" or nil
      end
    end
  end
  local names, drawn = repeatable.keys(metrics), {}
  local span = (generations - 1) // (#groups > 1 and POINTS_TOGETHER or POINTS_ALONE) + 1
  repeatable.sort(names, function(a, b)
    return describe(a).order < describe(b).order
  end)
  for _, metric in ipairs(names) do
    local lines = {}
    for number, group in ipairs(groups) do
      for _, side in ipairs { false, "black", "white" } do
        local points = points_of(group.runs, side and side .. "_" .. metric or metric, span)
        local name = (#groups > 1 and group.name .. " " or "") .. (side and text.capitalise(side) or "")
        lines[#lines + 1] = points[1] and { points = points, group = number, side = side or nil, name = name } or nil
        sided = sided or (side and points[1] ~= nil)
      end
    end
    drawn[#drawn + 1] = lines[1] and draw(metric, lines, #groups, generations) or nil
  end
  return drawn, span, sided
end

return charts
