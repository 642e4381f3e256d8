-- Writes report.html, a single file that needs no network, for a run, a study, or several side by side.
local agents = require "golua.agents"
local archive = require "golua.agents.archive"
local boards = require "golua.run.report.boards"
local champions = require "golua.run.report.champions"
local charts = require "golua.run.report.charts"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local history = require "golua.run.report.history"
local html = require "golua.internal.html"
local json = require "golua.internal.json"
local machine = require "golua.internal.machine"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local script_model = require "golua.agents.script_model"
local text = require "golua.internal.text"

local tag = html.tag
local report = { FILE = "report.html" }

report.options = options.declare {
  out = { type = "string", placeholder = " FILE", help = "by default report.html, in the folder if there is only one" },
  game = { type = "any", placeholder = " GAME", help = "needed to show games if the run's game is a file" },
  script = { type = "string", placeholder = " FILE", help = "needed to show games if the run's model is a file" },
  threads = machine.threads_option,
}

local SIGNATURE = '<!DOCTYPE html>\n<!-- golua report -->\n'
local POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"

---@class golua.ReportGroup: golua.Group
---@field runs golua.History[]

---@param value any
---@return string
local function show(value)
  if value == nil then
    return ""
  end
  return type(value) == "string" and value or json.encode(value)
end

---@param group golua.ReportGroup
---@return table<string, string>
local function settings_of(group)
  local shown, seeds = { script = group.runs[1].script }, {}
  for name, value in pairs(group.runs[1].settings) do
    shown[name] = show(value)
  end
  for i, run in ipairs(group.runs) do
    seeds[i] = show(run.settings.seed)
  end
  shown.seed, shown.generations, shown.threads = table.concat(seeds, ", "), tostring(group.runs[1].generations), nil
  return shown
end

local ALWAYS_SHOWN = { seed = true, generations = true, script = true }

---A table of the settings that differ between the runs, and then a collapsed table of all settings.
---@param groups golua.ReportGroup[]
---@return golua.Markup[]
local function settings_tables(groups)
  local columns, heading, differing, all = {}, { tag("th", { "setting" }) }, {}, {}
  for i, group in ipairs(groups) do
    columns[i], heading[i + 1] = settings_of(group), tag("th", { #groups > 1 and group.name or "value" })
  end
  for name in repeatable.pairs(options.merge(table.unpack(columns))) do
    local cells, differs = { tag("th", { name }) }, ALWAYS_SHOWN[name]
    for i, column in ipairs(columns) do
      cells[i + 1] = tag("td", { column[name] or "" })
      differs = differs or column[name] ~= columns[1][name]
    end
    all[#all + 1] = tag("tr", cells)
    if differs then
      differing[#differing + 1] = all[#all]
    end
  end
  return {
    tag("div", { class = "wide", tag("table", { tag("tr", heading), differing }) }),
    tag("details", { class = "wide", tag("summary", { "All settings" }), tag("table", { tag("tr", heading), all }) }),
  }
end

---@param groups golua.ReportGroup[]
---@param sided boolean whether some metric is for Black or White
---@return golua.Markup
local function legend(groups, sided)
  local function switch(attributes, style, label)
    local sample = tag("svg", { viewBox = "0 0 24 8", tag("polyline", { class = style, points = "1,4 23,4" }) })
    return tag(
      "label",
      { tag("input", options.merge(attributes, { type = "checkbox", checked = true })), sample, label }
    )
  end
  local switches = {}
  if #groups > 1 then
    for number, group in ipairs(groups) do
      switches[number] = switch({ data_run = number }, charts.style({ group = number }, #groups), group.name)
    end
  end
  if sided then
    for _, side in ipairs { "black", "white" } do
      local style = charts.style({ group = 1, side = side }, #groups)
      if #groups > 1 then -- colours stand for runs, so a side's sample has none
        style = style:gsub("^c0", "plain")
      end
      switches[#switches + 1] = switch({ data_side = side }, style, text.capitalise(side))
    end
  end
  return tag("div", { class = "legend", switches })
end

---@param spec string
---@return boolean
local function is_quick_and_shipped(spec)
  local name = spec:match "^%l+"
  return (name == "novice" or name == "classic" or name == "average") and spec:find "^%l+:?[%w=]*$" ~= nil
end

---The figures about a run's champions. If their game or model is a file, the caller must give it, because
---code that only stored data names is never run.
---@param run golua.History
---@param chosen table
---@return table
local function champions_of(run, chosen)
  local path = run.folder .. "/" .. archive.FILE
  local stored <close> = core.file_kind(path) and archive.open(path)
  if not stored or stored:latest() == 0 then
    return { tag("p", { "This run has no champions." }) }
  end
  local newest = stored:get(stored:count())
  local spec = newest.game
  if not chosen.game and spec and game.file_in(spec) then
    return { tag("p", { "To see games here, give golua report the file of ", tag("code", { spec }), " as --game." }) }
  end
  local missing = script_model.missing_file(newest)
  if missing then
    return { tag("p", { "To see games here, give golua report the file ", tag("code", { missing }), " as --script." }) }
  end
  local start = game.position(chosen.game or agents.default_game { newest })
  local reported = { start = start, last = stored:latest(), threads = chosen.threads }
  local kind = game.kind_of(reported.start)
  reported.quick = newest.players ~= nil and not kind.in_lua
  reported.opponents = { agents.new(kind.judge or (kind.in_lua and "alphabeta:depth=2" or "average")) }
  local opponent = run.settings.opponent
  if type(opponent) == "string" and opponent ~= reported.opponents[1].name and is_quick_and_shipped(opponent) then
    table.insert(reported.opponents, 1, agents.new(opponent))
  end
  function reported.find(generation, colour)
    return stored:find(generation, newest.colour and colour)
  end
  -- A missing figure is false, since nil would end the list.
  return { champions.matrix(reported) or false, boards.openings(reported) or false, boards.viewer(reported) or false }
end

---@param name string
---@return golua.Markup
local function asset(name)
  return html.trusted((assert(core.source("golua.run.report." .. name))))
end

---@param title string
---@param groups golua.ReportGroup[]
---@param chosen table
---@return string
local function page(title, groups, chosen)
  local figures, span, sided = charts.all(groups)
  local sections, averaged = {}, false
  for number, group in ipairs(groups) do
    local ok, parts, kind = errors.catch(champions_of, group.runs[1], chosen)
    if not ok then
      if core.interrupted() then
        errors.raise(kind, parts)
      end
      parts = tag("p", { class = "fault", "No games: ", parts })
    end
    local whose = #groups > 1 and "Champions of " .. group.name or "Champions"
    local heading = tag("h2", { whose, #group.runs > 1 and ", seed " .. show(group.runs[1].settings.seed) })
    sections[number] = tag("section", { data_run = number, heading, tag("div", { class = "figures", parts }) })
    averaged = averaged or #group.runs > 1
  end
  local head = tag("head", {
    tag("meta", { charset = "utf-8" }),
    tag("meta", { name = "viewport", content = "width=device-width, initial-scale=1" }),
    tag("meta", { http_equiv = "Content-Security-Policy", content = POLICY }),
    tag("title", { title, " · golua" }),
    tag("style", { asset "page.css" }),
  })
  local body = tag("body", {
    tag("header", { tag("h1", { title }), tag("button", { type = "button", id = "theme", "Light or dark" }) }),
    settings_tables(groups),
    tag("h2", { "Over the generations" }),
    legend(groups, sided),
    tag("p", {
      figures[1] and "Point at a chart to read it." or "No generation has been recorded yet.",
      span > 1 and (" Each point is the mean of up to %d generations."):format(span),
      averaged and " Each line is the mean of its seeds.",
    }),
    tag("div", { class = "figures", figures }),
    sections,
    tag("script", { asset "page.js" }),
  })
  return SIGNATURE .. tag("html", { lang = "en", head, body }).source .. "\n"
end

---@param paths string|string[] runs' folders, and studies'
---@param given? { out?: string, game?: string|golua.Position, script?: string, threads?: integer }
---@return string path of the report
function report.write(paths, given)
  if type(paths) == "string" then
    paths = { paths }
  end
  errors.expect(type(paths) == "table" and #paths > 0, "runs", "a folder or a list of them", paths)
  ---@cast paths string[]
  for _, path in ipairs(paths) do
    errors.expect(type(path) == "string", "runs", "a list of folders", path)
  end
  local chosen, groups = options.resolve("report", report.options, given), history.groups(paths)
  chosen.game = chosen.game and game.position(chosen.game)
  if chosen.script then
    script_model.read(chosen.script)
  end
  for _, group in ipairs(groups) do
    ---@cast group golua.ReportGroup
    group.runs = {}
    for i, folder in ipairs(group.folders) do
      group.runs[i] = history.read(folder)
    end
  end
  local title, path = text.count(#groups, "run") .. " side by side", report.FILE
  if #paths == 1 then
    title = paths[1]:match "^(.*[^/])" or paths[1]
    path = title .. "/" .. report.FILE
  end
  path = chosen.out or path
  if core.file_kind(path) and not files.clean(files.read(path, 1)):find(SIGNATURE, 1, true) then
    errors.fail("%s is there already, and is no report of golua's; move it, or choose another name", path)
  end
  files.write(path, page(title, groups --[[@as golua.ReportGroup[] ]], chosen))
  return path
end

return report
