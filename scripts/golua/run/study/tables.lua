-- A study's comparison as tables: of text, which the terminal and the page share, and of numbers for CSV.
local csv = require "golua.internal.csv"
local text = require "golua.internal.text"

local tables = {}

tables.METHOD =
  "Differences are paired by seed, and p is Student's, two-sided and not corrected for the number of them."

---@param estimate golua.Estimate
---@param format string
---@return string
local function with_interval(estimate, format)
  local function show(value)
    return format:format(tonumber(format:format(value)) == 0 and 0 or value) -- and never -0.00
  end
  local range = estimate.interval
  return show(estimate.mean) .. (range and (" (%s to %s)"):format(show(range[1]), show(range[2])) or "")
end

---One metric's table, with its heading.
---@param rows golua.Comparison[]
---@return string[][]
function tables.cells(rows)
  local size, cells = 0, { { "arm", "seeds", "mean (95% interval)" } }
  if rows[2] then
    cells[1][4], cells[1][5] = "difference from " .. rows[1].arm, "p"
  end
  for _, row in ipairs(rows) do
    size = math.max(size, math.abs(row.mean))
  end
  local digits = size > 0 and math.max(0, math.min(9, 3 - math.floor(math.log(size, 10)))) or 3
  local format = "." .. digits .. "f"
  if size >= 1e15 or (size > 0 and size < 1e-6) then
    format = ".3e"
  end
  for i, row in ipairs(rows) do
    local line, difference = { row.arm, tostring(row.count), with_interval(row, "%" .. format) }, row.difference
    if rows[2] then
      line[4] = difference and with_interval(difference, "%+" .. format) or ""
      line[5] = difference and difference.p and text.number(difference.p + 0.0, 2) or ""
    end
    cells[i + 1] = line
  end
  return cells
end

---@param study golua.StudyComparison
---@return golua.Sheet
function tables.sheet(study)
  local sheet = { csv.split "study,metric,arm,seeds,mean,low,high,difference,difference_low,difference_high,p" }
  for _, compared in ipairs(study.metrics) do
    for _, row in ipairs(compared.rows) do
      local line = { study.folder, row.metric, row.arm, row.count } ---@type any[]
      local difference = row.difference or {}
      for _, estimate in ipairs { row, difference } do
        local interval = estimate.interval or {}
        table.move({ estimate.mean or false, interval[1] or false, interval[2] or false }, 1, 3, #line + 1, line)
      end
      line[#line + 1], sheet[#sheet + 1] = difference.p or false, line
    end
  end
  return sheet
end

return tables
