-- report.html: one file, which needs no network, for a run, a study, or several side by side.
local agents = require "golua.agent"
local archive = require "golua.agents.archive"
local boards = require "golua.report.boards"
local champions = require "golua.report.champions"
local charts = require "golua.report.charts"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.game"
local history = require "golua.report.history"
local html = require "golua.report.html"
local json = require "golua.internal.json"
local machine = require "golua.internal.machine"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local tag = html.tag
local report = { FILE = "report.html" }

report.options = options.declare {
  out = { type = "string", placeholder = " FILE", help = "by default report.html, in the folder if there is only one" },
  game = { type = "any", placeholder = " GAME", help = "needed to show games if the run's game is a file" },
  threads = machine.threads_option,
}

local SIGNATURE = '<!DOCTYPE html>\n<!-- golua report -->\n'
local POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"

---@class golua.ReportGroup: golua.Group
---@field runs golua.History[]

---@param value any
---@return string
local function show(value)
  return value == nil and "" or type(value) == "string" and value or json.encode(value)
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

---The settings that tell the runs apart, and then all of them, folded away.
---@param groups golua.ReportGroup[]
---@return golua.Markup[]
local function settings_tables(groups)
  local columns, heading, differing, all = {}, { tag("th", { "setting" }) }, {}, {}
  for i, group in ipairs(groups) do
    columns[i], heading[i + 1] = settings_of(group), tag("th", { #groups > 1 and group.name or "value" })
  end
  for name in repeatable.pairs(options.merge(table.unpack(columns))) do
    local cells, differs = { tag("th", { name }) }, name == "seed" or name == "generations" or name == "script"
    for i, column in ipairs(columns) do
      cells[i + 1], differs = tag("td", { column[name] or "" }), differs or column[name] ~= columns[1][name]
    end
    all[#all + 1] = tag("tr", cells)
    differing[#differing + 1] = differs and all[#all] or nil
  end
  return {
    tag("div", { class = "wide", tag("table", { tag("tr", heading), differing }) }),
    tag("details", { class = "wide", tag("summary", { "All settings" }), tag("table", { tag("tr", heading), all }) }),
  }
end

---@param groups golua.ReportGroup[]
---@param sided boolean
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
  for number, group in ipairs(#groups > 1 and groups or {}) do
    switches[number] = switch({ data_run = number }, charts.style({ group = number }, #groups), group.name)
  end
  for _, side in ipairs(sided and { "black", "white" } or {}) do
    local style = charts.style({ group = 1, side = side }, #groups)
    switches[#switches + 1] =
      switch({ data_side = side }, #groups > 1 and style:gsub("^c0", "plain") or style, text.capitalise(side))
  end
  return tag("div", { class = "legend", switches })
end

---@param spec string
---@return boolean
local function is_quick_and_shipped(spec)
  local name = spec:match "^%l+"
  return (name == "novice" or name == "classic" or name == "average") and spec:find "^%l+:?[%w=]*$" ~= nil
end

---What a run's champions show. A stored game's file is never run: the caller must give it.
---@param run golua.History
---@param chosen table
---@return table
local function champions_of(run, chosen)
  local path = run.folder .. "/" .. archive.FILE
  local shelf <close> = core.file_kind(path) and archive.open(path) or nil
  if not shelf or shelf:latest() == 0 then
    return { tag("p", { "This run has no champions." }) }
  end
  local newest = shelf:get(shelf:count())
  local spec = newest.game or newest.size and "go:size=" .. newest.size or "go"
  if not chosen.game and game.file_in(spec) then
    return { tag("p", { "To see games here, give golua report the file of ", tag("code", { spec }), " as --game." }) }
  end
  local gallery = { start = game.position(chosen.game or spec), last = shelf:latest(), threads = chosen.threads }
  gallery.quick = (newest.population or newest.shared) ~= nil and core.game_kind(gallery.start) ~= nil
  gallery.opponents = { agents.new(gallery.start:game() == "go" and "novice" or "average") }
  local trainer = run.settings.opponent
  if type(trainer) == "string" and trainer ~= gallery.opponents[1].name and is_quick_and_shipped(trainer) then
    table.insert(gallery.opponents, 1, agents.new(trainer))
  end
  function gallery.find(generation, colour)
    return shelf:find(generation, newest.colour and colour)
  end
  return { champions.matrix(gallery) or false, boards.openings(gallery) or false, boards.viewer(gallery) or false }
end

---@param name string
---@return golua.Markup
local function asset(name)
  return html.trusted((assert(core.source("golua.report." .. name))))
end

---@param title string
---@param groups golua.ReportGroup[]
---@param chosen table
---@return string
local function page(title, groups, chosen)
  local figures, span, sided = charts.all(groups)
  local sections, averaged = {}, false
  for number, group in ipairs(groups) do
    local ok, parts = pcall(champions_of, group.runs[1], chosen)
    parts = ok and parts or core.interrupted() and error(parts, 0) or tag("p", { class = "fault", "No games: ", parts })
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
---@param given? { out?: string, game?: string|golua.Position, threads?: integer }
---@return string path of the report
function report.write(paths, given)
  paths = type(paths) == "string" and { paths } or paths
  errors.expect(type(paths) == "table" and #paths > 0, "runs", "a folder or a list of them", paths)
  ---@cast paths string[]
  for _, path in ipairs(paths) do
    errors.expect(type(path) == "string", "runs", "a list of folders", path)
  end
  local chosen, groups = options.resolve("report", report.options, given), history.groups(paths)
  chosen.game = chosen.game and game.position(chosen.game)
  for _, group in ipairs(groups) do
    ---@cast group golua.ReportGroup
    group.runs = {}
    for i, folder in ipairs(group.folders) do
      group.runs[i] = history.read(folder)
    end
  end
  local title = #paths == 1 and (paths[1]:match "^(.*[^/])" or paths[1])
    or text.count(#groups, "run") .. " side by side"
  local path = chosen.out or (#paths == 1 and title .. "/" or "") .. report.FILE
  if core.file_kind(path) and not files.clean(files.read(path, 1)):find(SIGNATURE, 1, true) then
    errors.fail("%s is there already, and is no report of golua's; move it, or choose another name", path)
  end
  files.write(path, page(title, groups --[[@as golua.ReportGroup[] ]], chosen))
  return path
end

return report
