-- Writes report.html, a single file that needs no network, for a run, a study, or several side by side.
local answers = require "golua.run.report.answers"
local base = require "golua.agents.base"
local boards = require "golua.play.page.board"
local charts = require "golua.run.report.charts"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local findings = require "golua.run.report.findings"
local game = require "golua.games"
local games = require "golua.run.report.games"
local history = require "golua.run.report.history"
local html = require "golua.internal.html"
local lines = require "golua.run.report.lines"
local matrix = require "golua.run.report.matrix"
local options = require "golua.internal.options"
local pages = require "golua.play.page"
local settings = require "golua.run.report.settings"
local tables = require "golua.run.report.tables"
local verdicts = require "golua.run.strength.verdict"

local tag = html.tag
local report = {}

report.options = options.merge(
  findings.options,
  options.declare {
    out = {
      type = "string",
      placeholder = " FILE",
      help = "by default report.html, in the folder if there is only one",
    },
  }
)

---@alias golua.ReportOptions { out?: string, game?: any, script?: string, inputs?: string, threads?: integer }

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

---@param groups golua.ReportGroup[]
---@return golua.Markup
local function show_charts(groups)
  local sided = false
  local function figures(list)
    local drawn = {}
    for i, chart in ipairs(list) do
      drawn[i], sided = charts.draw(chart, groups), sided or chart.lines[#chart.lines].side ~= chart.lines[1].side
    end
    return drawn[1] ~= nil and tag("div", { class = "figures", drawn })
  end
  local strength, later = figures(lines.of_strength(groups)), figures(lines.of_metrics(groups, "evolve"))
  local earlier = figures(lines.of_metrics(groups, "pretrain"))
  local legend = charts.legend(groups, sided)
  return tag("div", {
    tag("h2", { "Over the generations" }),
    tag("p", {
      (later or earlier) and "Point at a chart, or tap it, to read it." or "No generation has been recorded yet.",
      #groups > 4 and " Bands show when at most four lines are switched on.",
    }),
    #groups > 1 and legend,
    strength and tag("div", { class = "leading", strength }),
    #groups == 1 and legend,
    later,
    earlier and { tag("h2", { "Pre-training" }), earlier },
  })
end

---@param run golua.ReportedRun
---@param number integer of its group
---@param name string|false the run's, if the page has others
---@return golua.Markup|false
local function show_run(run, number, name)
  local exhibits, body = run.exhibits, run.fault and tag("p", { run.fault })
  if exhibits then
    local board = boards.of(exhibits.start)
    body = tag("div", {
      class = "figures",
      exhibits.matrix and matrix.draw(exhibits.matrix) or false,
      games.draw_samples(exhibits.samples, exhibits.start, board),
      games.draw_openings(exhibits.openings, board),
    })
  end
  local parts = body and { tag("h2", { name and "Champions of " .. name or "Champions" }), body } or {}
  for _, one in ipairs(run.tables) do
    parts[#parts + 1] = tables.draw(one, name)
  end
  return parts[1] ~= nil and tag("section", { data_run = number, parts })
end

local UNJUDGED = {
  kind = "unknown",
  headline = "There is no verdict yet.",
  details = { "A run gets one at its end. For one on the run as it is now, give its folder to golua report." },
}

---@param found golua.Findings
---@param paths integer how many were named
---@param in_folder boolean whether the page is in the only one
---@return table
local function body_of(found, paths, in_folder)
  local top, sections, groups = {}, {}, found.groups
  for i, study in ipairs(found.studies) do
    top[i] = answers.study(study, groups, paths > 1)
  end
  for number, group in ipairs(groups) do
    if not group.study then
      top[#top + 1] = answers.verdict(group.runs[1].verdict or UNJUDGED, paths > 1 and group.name)
      sections[#sections + 1] = show_run(group.runs[1], number, paths > 1 and group.name)
    end
  end
  local rest = groups[1]
    and {
      show_charts(groups),
      answers.runs(groups, in_folder),
      sections,
      tag("h2", { "Settings" }),
      settings.draw_commands(groups),
      settings.draw(groups),
    }
  return { show_changes(groups), top, rest }
end

---@param paths string[] runs' folders, and studies'
---@param how golua.Gathering|golua.ReportOptions
---@return string path of the report
---@return string? verdict on the first run, if it has one
---@return golua.Findings
function report.make(paths, how)
  local folder = #paths == 1 and files.without_slash(paths[1])
  local path = how.out or folder and folder .. "/" .. pages.REPORT or pages.REPORT
  local in_folder, moment = folder and not how.out, how.moment or {}
  pages.check_place(path)
  local found = findings.gather(paths, options.merge(how, { keep = in_folder }))
  pages.write_report(path, {
    title = folder or table.concat(paths, ", "),
    body = body_of(found, #paths, in_folder),
    style = "golua.run.report.page.css",
    script = "golua.run.report.page.js",
    statuses = found.statuses,
    live = in_folder,
    patience = moment.patience,
    problem = moment.problem,
    whole = not moment.quick,
  })
  local verdict = found.groups[1] and found.groups[1].runs[1].verdict
  return path, verdict and verdict.kind ~= "unknown" and verdicts.as_text(verdict) or nil, found
end

---The page that a run writes for itself. Its game and its opponents may be its user's code, which is running already.
---@param folder string
---@param plan golua.Plan
---@param moment golua.Moment
---@return string path
---@return string? verdict
function report.of_run(folder, plan, moment)
  local how = { threads = plan.threads.value, moment = moment, opponents = {} }
  if plan.game and game.is_position(plan.game.value) then
    how.game = plan.game.value
  end
  for _, name in ipairs { "judge", "rival" } do
    how.opponents[name] = plan[name] and base.is_agent(plan[name].value) and plan[name].value or nil
  end
  local path, verdict = report.make({ folder }, how)
  return path, verdict
end

---@param paths string|string[] runs' folders, and studies'
---@param given? golua.ReportOptions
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
  return (report.make(paths, findings.prepare("report", report.options, given)))
end

return report
