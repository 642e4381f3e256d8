-- A chart for each metric, with a line for each side of each run.
local axes = require "golua.run.report.axes"
local html = require "golua.internal.html"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local tag = html.tag
local charts = { COLOURS = 8 }

---The most points on a line. Lines from several runs are smoothed more, so that they can be told apart.
local POINTS_ALONE, POINTS_TOGETHER = 150, 40

local FRAME = { left = 74, top = 10, width = 366, height = 190 }

---A pattern for each known metric, with its title and unit, in the order that the charts appear. A title's
---%s is what the pattern captures, such as a judge's name.
local KNOWN = {
  { "^test_accuracy$", "Moves predicted in the test games", "share of moves", first = true },
  { "^train_accuracy$", "Moves predicted in the training games", "share of moves", first = true },
  { "^rival_rate$", "Strength: against the rival", "win rate", first = true },
  { "^policy_loss$", "Loss of the policy", "cross-entropy" },
  { "^value_loss$", "Loss of the value", "mean squared error" },
  { "^ownership_loss$", "Loss of the ownership", "mean squared error" },
  { "^examples$", "New positions to learn from", "positions" },
  { "^replay$", "Size of the replay", "positions" },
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

---A line's points. Each is a column's mean over all the runs and over `span` generations.
---@param runs golua.History[]
---@param column string
---@param span integer generations in a bucket
---@return number[][] points
local function points_of(runs, column, span)
  local buckets, points = {}, {}
  for _, run in ipairs(runs) do
    for generation, value in repeatable.pairs(run.columns[column] or {}) do
      local index = (generation - 1) // span
      local bucket = buckets[index] or { 0, 0, count = 0 }
      buckets[index], bucket.count = bucket, bucket.count + 1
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
  local colour = (line.group - 1) % charts.COLOURS
  if groups == 1 then
    colour = line.side == "white" and 1 or 0
  end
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
    local class = charts.style(line, groups)
    if #places == 1 then -- a line of length 0 shows as a dot
      class, places[2] = class .. " dot", places[1]
    end
    drawn[i] = tag("polyline", {
      class = class,
      points = table.concat(places, " "),
      data_run = line.group,
      data_side = line.side,
      data_name = line.name,
    })
  end
  -- page.js uses this scale to turn the pointer's position back into values.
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
---@return boolean sided whether some metric is for Black or White
function charts.all(groups)
  local metrics, generations, sided = {}, 1, false
  for _, group in ipairs(groups) do
    for _, run in ipairs(group.runs) do
      generations = math.max(generations, run.generations)
      for column in pairs(run.columns) do
        if column == "games" then
          metrics.games = nil
        else
          metrics[column:match "^black_(.+)" or column:match "^white_(.+)" or column] = true
        end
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
        if #points > 0 then
          local line = { points = points, group = number, name = #groups > 1 and group.name .. " " or "" }
          if side then
            line.side, line.name = side, line.name .. text.capitalise(side)
            sided = true
          end
          lines[#lines + 1] = line
        end
      end
    end
    if #lines > 0 then
      drawn[#drawn + 1] = draw(metric, lines, #groups, generations)
    end
  end
  return drawn, span, sided
end

return charts
