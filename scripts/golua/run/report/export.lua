-- All that a report draws, as tidy tables: one value in each cell, and one observation in each row.
local lines = require "golua.run.report.lines"
local repeatable = require "golua.internal.repeatable"
local settings = require "golua.run.report.settings"
local tables = require "golua.run.study.tables"

---Adds a sheet's rows to the table of that name. If they are one run's or study's, that goes in a first column.
---@param sheets golua.Sheets
---@param name string
---@param sheet golua.Sheet
---@param owner? [string, string] that column's heading, and its value
local function add(sheets, name, sheet, owner)
  for i, row in ipairs(sheet) do
    row = owner and { owner[math.min(i, 2)], table.unpack(row) } or row
    if i > 1 then
      table.insert(sheets[name], row)
    elseif sheet[2] and not sheets[name] then
      sheets[name] = { row }
    end
  end
end

---@param sheets golua.Sheets
---@param chart golua.Chart
---@param groups golua.ReportGroup[]
local function add_chart(sheets, chart, groups)
  add(sheets, chart.known and "strength" or "metrics", chart.sheet)
  local drawn = { { "run", "phase", "side", "metric", "first_generation", "last_generation", "mean", "low", "high" } }
  for _, line in ipairs(chart.lines) do
    for _, point in ipairs(line.points) do
      local name, interval = groups[line.group].name, point.interval or { false, false }
      local row = { name, chart.phase, line.side or false, chart.metric, point.first, point.last, point.value }
      drawn[#drawn + 1] = table.move(interval, 1, 2, #row + 1, row)
    end
  end
  add(sheets, "lines", drawn)
  local known = { { "game", "player", "elo" } }
  for i, player in ipairs(chart.known or {}) do
    known[i + 1] = { chart.sheet[2][3], player.name, player.elo }
  end
  add(sheets, "known_players", known)
end

---@param samples { title: string, played: golua.PlayedGame }[]
---@param start golua.Position
---@return golua.Sheet
local function sheet_of_games(samples, start)
  local sheet = { { "game", "winner", "black_points", "white_points", "number", "side", "move" } }
  for _, sample in ipairs(samples) do
    local played, pos = sample.played, start:copy()
    for number, move in ipairs(played.moves) do
      local points = played.points
      sheet[#sheet + 1] =
        { sample.title, played.winner or "drawn", points.black, points.white, number, pos:to_play(), move }
      pos:play(move)
    end
  end
  return sheet
end

---@param sheets golua.Sheets
---@param group golua.ReportGroup
local function add_group(sheets, group)
  local owner, verdicts, own =
    { "run", group.name }, { { "seed", "generations", "kind", "verdict" } }, { { "setting", "value" } }
  for i, run in ipairs(group.runs) do
    local verdict, exhibits = assert(run.verdict), run.exhibits
    verdicts[i + 1] = { run.seed, run.generations, verdict.kind, verdict.headline }
    for _, one in ipairs(group.study and {} or run.tables) do
      add(sheets, one.name, one.sheet, owner)
    end
    if exhibits then
      add(sheets, "champions", exhibits.matrix and exhibits.matrix.sheet or {}, owner)
      add(sheets, "openings", exhibits.openings.sheet, owner)
      add(sheets, "games", sheet_of_games(exhibits.samples, exhibits.start), owner)
    end
  end
  for name, value in repeatable.pairs(settings.of(group)) do
    own[#own + 1] = { name, value }
  end
  add(sheets, "verdicts", verdicts, owner)
  add(sheets, "settings", own, owner)
end

---@param found golua.Findings
---@return golua.Sheets
return function(found)
  local sheets, groups = {}, found.groups
  for _, list in ipairs {
    lines.of_strength(groups),
    lines.of_metrics(groups, "evolve"),
    lines.of_metrics(groups, "pretrain"),
  } do
    for _, chart in ipairs(list) do
      add_chart(sheets, chart, groups)
    end
  end
  for _, group in ipairs(groups) do
    add_group(sheets, group)
  end
  for _, study in ipairs(found.studies) do
    add(sheets, "comparison", tables.sheet(study))
  end
  return sheets
end
