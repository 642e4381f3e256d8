-- The links that save a figure. page.js makes each file when it is wanted.
local csv = require "golua.internal.csv"
local html = require "golua.internal.html"
local json = require "golua.internal.json"
local text = require "golua.internal.text"

local tag = html.tag

---@param name string for the files
---@param sheet golua.Sheet
---@param as_picture? boolean it can be saved as SVG too
---@return golua.Markup
return function(name, sheet, as_picture)
  local stem = text.printable(name):gsub("[^%w\x80-\xff_-]+", "-")
  return tag("p", {
    class = "save",
    "Save as ",
    as_picture and { tag("a", { href = "#", download = stem .. ".svg", data_svg = true, "SVG" }), " or " } or false,
    tag("a", { href = "#", download = stem .. ".csv", data_csv = true, "CSV" }),
    html.data(json.encode(csv.blocks(sheet))),
  })
end
