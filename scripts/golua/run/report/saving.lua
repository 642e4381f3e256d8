-- The buttons that save a figure.
local csv = require "golua.internal.csv"
local html = require "golua.internal.html"
local text = require "golua.internal.text"

local tag = html.tag

---@param byte string
---@return string
local function escape_for_link(byte)
  return ("%%%02X"):format(byte:byte())
end

---The CSV is in its link, and page.js makes the SVG.
---@param name string for the files
---@param rows (string|number)[][] with the heading first
---@return golua.Markup
return function(name, rows)
  local lines = {}
  for r, row in ipairs(rows) do
    local cells = {}
    for i, cell in ipairs(row) do
      cells[i] = type(cell) == "string" and csv.text(text.printable(cell)) or text.number(cell --[[@as number]], 7)
    end
    lines[r] = csv.join(cells)
  end
  local stem = name:gsub("[^%w_-]+", "-")
  local link = "data:text/csv;charset=utf-8," .. table.concat(lines):gsub("[^%w,._-]", escape_for_link)
  return tag("p", {
    class = "save",
    "Save as ",
    tag("a", { href = "#", download = stem .. ".svg", data_svg = true, "SVG" }),
    " or ",
    tag("a", { href = link, download = stem .. ".csv", "CSV" }),
  })
end
