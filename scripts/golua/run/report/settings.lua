-- The tables of the runs' settings, and how they were made.
local html = require "golua.internal.html"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local pages = require "golua.play.page"
local repeatable = require "golua.internal.repeatable"

local tag = html.tag
local settings = {}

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
function settings.of(group)
  local shown, seeds = { script = group.runs[1].script }, {}
  for name, value in pairs(group.runs[1].settings) do
    shown[name] = show(value)
  end
  for i, run in ipairs(group.runs) do
    seeds[i] = show(run.settings.seed)
  end
  shown.seed, shown.threads = table.concat(seeds, ", "), nil
  return shown
end

---The versions and commands that made each run, or a study's first.
---@param groups golua.ReportGroup[]
---@return golua.Markup[]
function settings.draw_commands(groups)
  local shown, studies = {}, {}
  for _, group in ipairs(groups) do
    for _, by in ipairs(not studies[group.study or group] and group.runs[1].commands or {}) do
      local words = ("From generation %s, %s ran under golua %s"):format(
        show(by.generation),
        group.study or group.name,
        show(by.version)
      )
      local commit, command =
        by.commit and ", commit " .. show(by.commit), by.command and { ": ", tag("code", { show(by.command) }) }
      shown[#shown + 1] = tag("p", { class = "command", words, commit or false, command or "." })
    end
    studies[group.study or group] = true
  end
  return shown
end

---A table of the settings that differ between the runs, and a folded one of those that they share.
---@param groups golua.ReportGroup[]
---@return golua.Markup[]
function settings.draw(groups)
  local of_group, heading, rows, shared, all = {}, { "run" }, {}, {}, {}
  for i, group in ipairs(groups) do
    of_group[i], rows[i] = settings.of(group), { group.name }
    all = options.merge(all, of_group[i])
  end
  for name, value in repeatable.pairs(all) do
    local differs = false
    for _, own in ipairs(of_group) do
      differs = differs or own[name] ~= value
    end
    for i, own in ipairs(differs and of_group or {}) do
      table.insert(rows[i], own[name] or "")
    end
    table.insert(differs and heading or shared, differs and name or { name, value })
  end
  local summary = tag("summary", { #groups > 1 and "The settings that they share" or "All settings" })
  return {
    heading[2] and pages.table(heading, rows, "cards") or false,
    tag("details", { class = "settings", summary, pages.table({ "setting", "value" }, shared) }),
  }
end

return settings
