-- The tables of the runs' settings.
local html = require "golua.internal.html"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"

local tag = html.tag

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
return function(groups)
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
