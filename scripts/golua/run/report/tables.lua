-- Tables that an experiment makes of its state, for its report. The run keeps them in tables.json.
local errors = require "golua.internal.errors"
local html = require "golua.internal.html"
local json = require "golua.internal.json"
local pages = require "golua.play.page"
local saving = require "golua.play.page.saving"
local text = require "golua.internal.text"

local tag = html.tag
local tables = { FILE = "tables.json" }

---@class golua.ReportTable
---@field name string of small letters and underscores, for its CSV file
---@field title string
---@field caption string
---@field sheet golua.Sheet

---Raises unless this is a list of such tables.
---@param list any
---@return golua.ReportTable[]
function tables.check(list)
  errors.expect(errors.is_list(list), "tables", "a list", list)
  for _, one in ipairs(list) do
    local is_named = type(one) == "table" and type(one.name) == "string" and one.name:find "^[%l_]+$"
    local is_whole = is_named and type(one.title) == "string" and type(one.caption) == "string"
    local wanted = "a table with a name in small letters, a title, a caption and a sheet"
    errors.expect(is_whole and errors.is_list(one.sheet) and one.sheet[1], "each of tables", wanted, one)
    for _, row in ipairs(one.sheet) do
      errors.expect(errors.is_list(row) and #row == #one.sheet[1], "each row", "as long as the heading", row)
      for _, cell in ipairs(row) do
        local is_plain = cell == false or type(cell) == "string" or errors.is_finite(cell)
        errors.expect(is_plain, "each cell", "text, a finite number or false", cell)
      end
    end
  end
  return list
end

---A file that is missing or damaged has none, and a run writes it again.
---@param folder string
---@return golua.ReportTable[]
function tables.read(folder)
  local ok, list = errors.try(function()
    return tables.check(json.read_file(folder .. "/" .. tables.FILE).tables)
  end)
  return ok and list or {}
end

---@param cell string|number|false
---@return string
local function show(cell)
  if type(cell) == "number" then
    return math.tointeger(cell) and text.thousands(assert(math.tointeger(cell))) or text.number(cell, 3)
  end
  return cell or ""
end

---@param one golua.ReportTable
---@param whose string|false
---@return golua.Markup[]
function tables.draw(one, whose)
  local heading, rows = {}, {}
  for column, name in ipairs(one.sheet[1]) do
    heading[column] = show(name):gsub("_", " ")
    for i = 2, #one.sheet do
      rows[i - 1] = rows[i - 1] or {}
      rows[i - 1][column] = show(one.sheet[i][column])
    end
  end
  local drawn = pages.table(heading, rows, "cards own")
  return {
    tag("h2", { one.title, whose and ", in " .. whose }),
    tag("p", { one.caption }),
    drawn,
    saving(one.name, one.sheet),
  }
end

return tables
