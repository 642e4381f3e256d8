-- The top of a report: a run's verdict, or which of a study's arms is better.
local charts = require "golua.run.report.charts"
local html = require "golua.internal.html"
local pages = require "golua.play.page"
local saving = require "golua.play.page.saving"
local tables = require "golua.run.study.tables"

local tag = html.tag
local answers = {}

---@param found golua.Verdict
---@param whose string|false
---@return golua.Markup
function answers.verdict(found, whose)
  local sentences = {}
  for i, sentence in ipairs(found.details) do
    sentences[i] = tag("p", { sentence })
  end
  local headings = { whose and tag("h3", { whose }), tag("h2", { found.headline }) }
  return tag("div", { class = "verdict " .. found.kind, headings, sentences })
end

---@param study golua.StudyComparison
---@param compared golua.ComparedMetric
---@param groups golua.ReportGroup[]
---@return golua.Markup[]
local function show_metric(study, compared, groups)
  local rows, samples = {}, {}
  for number, group in ipairs(#groups > 1 and groups or {}) do
    samples[group.study == study.folder and group.folder or ""] = charts.sample_of(number, #groups)
  end
  for i, row in ipairs(compared.rows) do
    rows[i] = { { samples[study.folder_of[row.arm]] or false, row.arm }, table.unpack(compared.cells[i + 1], 2) }
  end
  local title = ("%s, %s"):format(compared.metric, compared.period)
  return { tag("h3", { title }), pages.table(compared.cells[1], rows, "cards") }
end

---With more arms than this, the tables after the first are folded.
local MOST_UNFOLDED = 4

---A study's answer, and the terminal's tables.
---@param study golua.StudyComparison
---@param groups golua.ReportGroup[]
---@param named boolean
---@return table
function answers.study(study, groups, named)
  local answer, others = answers.verdict(study.answer, named and study.folder), {}
  if not study.metrics[1] then
    return answer
  end
  for i = 2, #study.metrics do
    others[i - 1] = show_metric(study, study.metrics[i], groups)
  end
  local folded = { data_key = study.folder, open = #study.metrics[1].rows <= MOST_UNFOLDED }
  folded[1], folded[2] = tag("summary", { "Other metrics" }), others
  local comparison = tag("div", {
    class = "comparison",
    show_metric(study, study.metrics[1], groups),
    others[1] ~= nil and tag("details", folded),
    study.metrics[1].rows[2] ~= nil and tag("p", { tables.METHOD }),
    saving("comparison", tables.sheet(study)),
  })
  return { answer, comparison }
end

local WORDS = {
  short = "too short",
  nothing = "learned nothing",
  worse = "got worse",
  cycles = "cycles",
  weak = "learned little",
  level = "learned",
  improving = "still improving",
  stopped = "ended by its stop",
  unknown = "finished",
}

---Every run of every arm, with its verdict. On the study's own page each leads to the run's.
---@param groups golua.ReportGroup[]
---@param linked boolean
---@return table
function answers.runs(groups, linked)
  local rows = {}
  for number, group in ipairs(groups) do
    local runs = {}
    for i, seed in ipairs(group.seeds or {}) do
      local run, name = group.runs[i], "seed " .. seed
      local words = run.verdict and WORDS[run.verdict.kind] or WORDS.unknown
      if not run.finished then
        words = "unfinished, at generation " .. run.generations
      end
      local link = ("./%s/seed-%d/%s"):format(group.folder, seed, pages.REPORT)
      runs[i] = tag("li", { linked and tag("a", { href = link, name }) or name, ": ", words })
    end
    if runs[1] then
      local sample = #groups > 1 and charts.sample_of(number, #groups)
      rows[#rows + 1] = { { sample, group.name }, tag("ul", { class = "seeds", runs }) }
    end
  end
  return rows[1] and { tag("h2", { "Each run's verdict" }), pages.table({ "arm", "" }, rows, "cards runs") } or {}
end

return answers
