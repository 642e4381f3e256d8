-- Writes report.html, a single file that needs no network, for a run, a study, or several side by side.
local agents = require "golua.agents"
local archive = require "golua.agents.archive"
local boards = require "golua.play.page.board"
local champions = require "golua.run.report.champions"
local charts = require "golua.run.report.charts"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local games = require "golua.run.report.games"
local history = require "golua.run.report.history"
local html = require "golua.internal.html"
local limits = require "golua.internal.limits"
local options = require "golua.internal.options"
local page = require "golua.play.page"
local script_model = require "golua.agents.script_model"
local settings_tables = require "golua.run.report.settings"
local strength = require "golua.run.report.strength"
local text = require "golua.internal.text"
local verdicts = require "golua.run.report.verdict"

local tag = html.tag
local report = { FILE = "report.html" }

report.options = options.declare {
  out = { type = "string", placeholder = " FILE", help = "by default report.html, in the folder if there is only one" },
  game = { type = "any", placeholder = " GAME", help = "needed to show games if the run's game is a file" },
  script = { type = "string", placeholder = " FILE", help = "needed to show games if the run's model is a file" },
  inputs = agents.inputs_setting,
  threads = limits.threads_option,
}

local SIGNATURE = '<!DOCTYPE html>\n<!-- golua report -->\n'

---@alias golua.ReportOptions { out?: string, game?: any, script?: string, inputs?: string, threads?: integer }

---@class golua.ReportGroup: golua.Group
---@field runs golua.History[]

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
---@return table figures
---@return golua.Verdict?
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
  local missing, option = agents.missing_file(newest)
  if missing then
    local flag = (" as --%s."):format(option)
    return { tag("p", { "To see games here, give golua report the file ", tag("code", { missing }), flag }) }
  end
  local start = game.position(chosen.game or agents.default_game { newest })
  local reported = { start = start, board = boards.of(start), last = stored:latest(), threads = chosen.threads }
  local kind = game.kind_of(start)
  reported.quick = newest.players ~= nil and not kind.in_lua
  reported.judge = agents.new(kind.judge or (kind.in_lua and "alphabeta:depth=2,random_ties=true" or "average"))
  reported.opponents = { reported.judge }
  local opponent = run.settings.opponent
  if type(opponent) == "string" and opponent ~= reported.judge.name and is_quick_and_shipped(opponent) then
    table.insert(reported.opponents, 1, agents.new(opponent))
  end
  reported.large = newest.model ~= nil and newest.model.has_ownership
  local found = setmetatable({}, { __mode = "v" })
  function reported.find(generation, colour)
    local key = generation .. (newest.colour and colour or "")
    local agent = found[key] or stored:find(generation, newest.colour and colour)
    found[key] = agent
    return agent
  end
  -- A missing figure is false, since nil would end the list.
  local figures =
    { champions.matrix(reported) or false, games.openings(reported) or false, games.viewer(reported) or false }
  return figures, verdicts.of_champions(strength.measure(reported), run.settings)
end

---The most points that a side can score in the runs' game, if they share one that is known without running a file.
---Raises if a run has no file of champions.
---@param groups golua.ReportGroup[]
---@param given? golua.Position
---@return number?
local function full_score_of(groups, given)
  local shared
  for _, group in ipairs(groups) do
    local stored <close> = archive.open(group.runs[1].folder .. "/" .. archive.FILE)
    local spec = stored:count() > 0 and stored:get(1).game
    local start = given or (spec and not game.file_in(spec) and game.new(spec))
    local score = start and core.game_info(start).full_score
    if not score or (shared or score) ~= score then
      return nil
    end
    shared = score
  end
  return shared
end

---@param found golua.Verdict
---@param whose string|false
---@return golua.Markup
local function show_verdict(found, whose)
  local sentences = {}
  for i, sentence in ipairs(found.details) do
    sentences[i] = tag("p", { sentence })
  end
  local headings = { whose and tag("h3", { whose }), tag("h2", { found.headline }) }
  return tag("div", { class = "verdict " .. found.kind, headings, sentences })
end

---Each group's verdict and its figures about champions, which are those of its first run.
---@param groups golua.ReportGroup[]
---@param chosen table
---@return golua.Markup[] verdicts
---@return golua.Markup[] sections
---@return golua.Verdict first
local function assess(groups, chosen)
  local shown, sections, first = {}, {}, nil
  for number, group in ipairs(groups) do
    local ok, parts, found = errors.catch(champions_of, group.runs[1], chosen)
    if not ok then
      if core.interrupted() then
        errors.raise(found, parts)
      end
      parts, found = tag("p", { class = "fault", "No games: ", parts }), nil
    end
    found = found or verdicts.of_fitness(group.runs[1])
    local seed = #group.runs > 1 and ", seed " .. tostring(group.runs[1].settings.seed) or ""
    local heading = tag("h2", { #groups > 1 and "Champions of " .. group.name or "Champions", seed })
    sections[number] = tag("section", { data_run = number, heading, tag("div", { class = "figures", parts }) })
    shown[number], first = show_verdict(found, (#groups > 1 or seed ~= "") and group.name .. seed), first or found
  end
  return shown, sections, assert(first)
end

---@param groups golua.ReportGroup[]
---@param chosen table
---@return table
local function all_charts(groups, chosen)
  local known, full_score = errors.try(full_score_of, groups, chosen.game)
  local figures, span, sided = charts.all(groups, "columns", known and full_score or nil)
  local earlier, _, earlier_sided = charts.all(groups, "pretraining", known and full_score or nil)
  local averaged = false
  for _, group in ipairs(groups) do
    averaged = averaged or #group.runs > 1
  end
  return {
    tag("h2", { "Over the generations" }),
    legend(groups, sided or earlier_sided),
    tag("p", {
      figures[1] and "Point at a chart to read it." or "No generation has been recorded yet.",
      span > 1 and (" Each point is the mean of up to %d generations."):format(span),
      averaged and " Each line is the mean of its seeds, and its band is that mean's 95% interval.",
    }),
    tag("div", { class = "figures", figures }),
    #earlier > 0 and { tag("h2", { "Pre-training" }), tag("div", { class = "figures", earlier }) },
  }
end

---A paragraph for each run that did not have the same inputs throughout.
---@param groups golua.ReportGroup[]
---@return golua.Markup[]
local function show_changes(groups)
  local shown = {}
  for _, group in ipairs(groups) do
    for _, run in ipairs(group.runs) do
      local phrases = {}
      for i, change in ipairs(run.changes) do
        phrases[i] = history.describe_change(change)
      end
      if phrases[1] then
        local sentence = "The code or data of %s changed during the run: %s."
        shown[#shown + 1] = tag("p", { class = "fault", sentence:format(run.folder, table.concat(phrases, "; ")) })
      end
    end
  end
  return shown
end

local REFRESH_SECONDS = 5

local UNFINISHED = {
  running = "This run is under way. The page refreshes itself, and gives a verdict at the end.",
  stopped = "This run stopped before its end. Resume it, or get a verdict on it as it is with golua report.",
}

---@param title string
---@param groups golua.ReportGroup[]
---@param chosen table
---@param state? "running"|"stopped" of an unfinished run, whose page plays no games
---@return string
---@return golua.Verdict
local function compose(title, groups, chosen, state)
  local found = { kind = "unknown", headline = UNFINISHED[state], details = {} }
  local shown, sections = { show_verdict(found, false) }, {}
  if not state then
    shown, sections, found = assess(groups, chosen)
  end
  local body = {
    shown,
    show_changes(groups),
    all_charts(groups, chosen),
    sections,
    tag("h2", { "Settings" }),
    settings_tables(groups),
  }
  local parts = { title = title, body = body, style = "golua.run.report.page.css", script = "golua.run.report.page.js" }
  if state == "running" then
    parts.refresh = REFRESH_SECONDS
  end
  return SIGNATURE .. page(parts), found
end

---@param paths string|string[] runs' folders, and studies'
---@param given? golua.ReportOptions
---@param state? "running"|"stopped" if the run is unfinished
---@return string path of the report
---@return string? verdict on the first run, if it has one
function report.make(paths, given, state)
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
  if chosen.inputs then
    agents.inputs_setting.prepare(chosen.inputs)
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
  local bytes, found = compose(title, groups --[[@as golua.ReportGroup[] ]], chosen, state)
  files.write(path, bytes)
  return path, found.kind ~= "unknown" and verdicts.as_text(found) or nil
end

---@param paths string|string[] runs' folders, and studies'
---@param given? golua.ReportOptions
---@return string path of the report
function report.write(paths, given)
  return (report.make(paths, given))
end

return report
