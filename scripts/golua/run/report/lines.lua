-- What a report's charts show: a line for each run, or for each arm with a band over its seeds.
local descriptions = require "golua.run.descriptions"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local statistics = require "golua.internal.statistics"

local lines = {}

---@class golua.Point
---@field generation number where it is drawn
---@field first integer the generations that it stands for
---@field last integer
---@field value number
---@field range number[] the values that the chart must have room for
---@field interval? number[] at 95%

---@class golua.Line
---@field points golua.Point[]
---@field group integer
---@field side? golua.Colour

---@class golua.Chart
---@field phase "evolve"|"pretrain"
---@field metric string
---@field side? golua.Colour if it has only that side's lines
---@field about golua.Metric
---@field lines golua.Line[]
---@field generations integer along its axis
---@field along? string what that has in their place
---@field span integer the most generations that a point averages
---@field smoothed? boolean some point does average several
---@field sheet golua.Sheet the runs' own values
---@field known? { name: string, label: string, elo: number }[] players that have a level line

---The most points on a line. Lines from several runs are smoothed more, so that they can be told apart.
local POINTS_ALONE, POINTS_TOGETHER = 150, 40

---The sides of each of a metric's charts, where false is a column of no side.
local APART, TOGETHER = { { false }, { "black" }, { "white" } }, { { false, "black", "white" } }

local FIELD_OF = { evolve = "columns", pretrain = "pretraining" }

---Gives a point the mean of its seeds. Where they all agree, its band has no width.
---@param point table
---@param seeds number[]
---@return golua.Point
local function over_seeds(point, seeds)
  local estimate = statistics.estimate(seeds)
  point.value, point.range = estimate.mean, seeds
  if estimate.deviation and estimate.deviation < math.huge then
    point.interval = estimate.interval or { estimate.mean, estimate.mean }
  end
  return point
end

---Each point is a column's mean over `span` generations, and then over the runs.
---@param columns table<integer, number>[] each run's
---@param span integer
---@return golua.Point[]
local function points_of(columns, span)
  local buckets, points = {}, {}
  for run, column in ipairs(columns) do
    for generation, value in repeatable.pairs(column) do
      local index = (generation - 1) // span
      local bucket = buckets[index] or { first = generation, last = generation, runs = {} }
      local own = bucket.runs[run] or { mean = 0, count = 0 }
      buckets[index], bucket.runs[run], own.count = bucket, own, own.count + 1
      bucket.first, bucket.last = math.min(bucket.first, generation), math.max(bucket.last, generation)
      own.mean = own.mean + (math.max(-1e300, math.min(value, 1e300)) - own.mean) / own.count
    end
  end
  for _, bucket in repeatable.pairs(buckets) do
    local seeds = {}
    for _, own in repeatable.pairs(bucket.runs) do
      seeds[#seeds + 1] = own.mean
    end
    local point = { generation = bucket.first / 2 + bucket.last / 2, first = bucket.first, last = bucket.last }
    points[#points + 1] = over_seeds(point, seeds)
  end
  return points
end

---@param chart golua.Chart
---@param number integer
---@param group golua.ReportGroup
---@param side golua.Colour|false
local function add_line(chart, number, group, side)
  local columns = {}
  for _, run in ipairs(group.runs) do
    local column = run[FIELD_OF[chart.phase]][side and side .. "_" .. chart.metric or chart.metric]
    if column then
      columns[#columns + 1] = column
      table.insert(chart.sheet, { group.name, run.seed, chart.phase, side, chart.metric, series = column })
    end
  end
  if columns[1] then
    local points = points_of(columns, chart.span)
    table.insert(chart.lines, { points = points, group = number, side = side or nil })
    for _, point in ipairs(points) do
      chart.smoothed = chart.smoothed or point.first < point.last
    end
  end
end

lines.HEADING = { "run", "seed", "phase", "side", "metric", "generation", "value" }

---The metrics of one phase, those of strength first, and what the runs say of them if they agree.
---@param groups golua.ReportGroup[]
---@param phase string
---@return string[] names
---@return table<string, golua.Metric|false>
---@return integer generations
local function survey(groups, phase)
  local about, generations = {}, 1
  for _, group in ipairs(groups) do
    for _, run in ipairs(group.runs) do
      for column, values in pairs(run[FIELD_OF[phase]]) do
        local name = descriptions.split(column)
        about[name] = descriptions.shared(about[name], run.described[phase][name])
        for generation in next, values do
          generations = math.max(generations, generation)
        end
      end
    end
  end
  local names = repeatable.keys(about)
  local function rank(name)
    return descriptions.COUNTS[name] and math.huge or descriptions.rank(about[name])
  end
  repeatable.sort(names, function(a, b)
    return rank(a) < rank(b)
  end)
  return names, about, generations
end

---A chart for each metric of a phase. Where there are several runs, each side has its own.
---@param groups golua.ReportGroup[]
---@param phase "evolve"|"pretrain"
---@return golua.Chart[]
function lines.of_metrics(groups, phase)
  local charts, names, about, generations = {}, survey(groups, phase)
  local alone = #groups == 1 and #groups[1].runs == 1
  local span = (generations - 1) // (alone and POINTS_ALONE or POINTS_TOGETHER) + 1
  for _, metric in ipairs(names) do
    for _, sides in ipairs(#groups > 1 and APART or TOGETHER) do
      local chart = { phase = phase, metric = metric, side = sides[1] or nil, about = about[metric] or {}, lines = {} }
      chart.generations, chart.span, chart.sheet = generations, span, { lines.HEADING }
      for number, group in ipairs(groups) do
        for _, side in ipairs(sides) do
          add_line(chart, number, group, side)
        end
      end
      charts[#charts + 1] = chart.lines[1] and chart or nil
    end
  end
  return charts
end

---A curve's rating, and its generation, at some share of its length.
---@param stages golua.Stage[]
---@param share number
---@return number elo
---@return number generation
local function interpolate(stages, share)
  local generation, after = share * stages[#stages].last, 1
  while after < #stages and stages[after].last < generation - 1e-6 do
    after = after + 1
  end
  local a, b = stages[math.max(1, after - 1)], stages[after]
  local part = a == b and 1 or (generation - a.last) / (b.last - a.last)
  return (1 - part) * a.elo + part * b.elo, generation
end

---One run's curve has the band of its own games. That of several is over their seeds, whose lengths may differ.
---@param curves golua.Stage[][]
---@return golua.Point[]
local function points_of_curves(curves)
  local points, model = {}, curves[1]
  for i, stage in ipairs(model) do
    local point, seeds = { generation = 0, first = stage.first, last = stage.last }, {}
    for k, stages in ipairs(curves) do
      local elo, generation = interpolate(stages, stage.last / model[#model].last)
      seeds[k], point.generation = elo, point.generation + generation / #curves
    end
    points[i] = over_seeds(point, seeds)
    if #curves == 1 then
      point.interval = { stage.elo - stage.margin, stage.elo + stage.margin }
      point.range = point.interval
    end
  end
  return points
end

local STRENGTH = {
  title = "Strength",
  unit = "Elo",
  caption = "Champions against each other and against fixed players, on a scale where random play is 0.",
}

---The chart of strength for each game, since each has a scale of its own.
---@param groups golua.ReportGroup[]
---@return golua.Chart[]
function lines.of_strength(groups)
  local charts, of_game, timed = {}, {}, true ---@type golua.Chart[], table, any
  for number, group in ipairs(groups) do
    local curves, chart = {}, nil
    for _, run in ipairs(group.runs) do
      local found = run.strength
      if found and found.stages[2] then
        chart = of_game[found.game] or { phase = "evolve", metric = "elo", lines = {}, generations = 1, span = 1 }
        if not of_game[found.game] then
          chart.about, chart.known = options.merge(STRENGTH, { title = "Strength in " .. found.game }), found.known
          chart.sheet = { { "run", "seed", "game", "first_generation", "generation", "elo", "low", "high" } }
          of_game[found.game], charts[#charts + 1] = chart, chart
        end
        curves[#curves + 1], chart.generations = found.stages, math.max(chart.generations, run.generations)
        for _, stage in ipairs(found.stages) do
          local low, high = stage.elo - stage.margin, stage.elo + stage.margin
          table.insert(chart.sheet, { group.name, run.seed, found.game, stage.first, stage.last, stage.elo, low, high })
        end
      end
    end
    if chart then
      table.insert(chart.lines, { points = points_of_curves(curves), group = number })
    end
    timed = timed and group.minutes and group.minutes == groups[1].minutes
  end
  for _, chart in ipairs(timed and charts or {}) do -- Runs that had equal time are drawn equally long.
    chart.generations, chart.along = 100, "% of its generations"
    for _, line in ipairs(chart.lines) do
      local length = line.points[#line.points].generation
      for _, point in ipairs(line.points) do
        point.generation = 100 * point.generation / length
      end
    end
  end
  return charts
end

return lines
