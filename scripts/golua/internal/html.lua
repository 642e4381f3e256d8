-- Writing HTML and SVG so that text stays text: a plain string is always escaped.
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local html = {}

---Markup that needs no more escaping. Only this module makes it.
---@class golua.Markup
---@field source string

local markup = {}

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

---@param value any
---@return string
local function escape(value)
  if type(value) == "number" then
    return text.number(value, 6)
  end
  return (text.printable(tostring(value)):gsub("[&<>\"']", ENTITIES))
end

---Markup from text that is not escaped. The text must be golua's own, and never a user's.
---@param source string
---@return golua.Markup
function html.trusted(source)
  return setmetatable({ source = source }, markup)
end

---@param child any markup, text, a list of those, or false for nothing
---@param out string[]
local function add(child, out)
  if getmetatable(child) == markup then
    out[#out + 1] = child.source
  elseif type(child) == "table" then
    for _, item in ipairs(child) do
      add(item, out)
    end
  elseif child then
    out[#out + 1] = escape(child)
  end
end

---An element. The named entries of `contents` are its attributes, with _ for -, and the rest are its children.
---@param name string
---@param contents table
---@return golua.Markup
function html.tag(name, contents)
  local out = { "<" .. name }
  for key, value in repeatable.pairs(contents) do
    if type(key) == "string" and value then
      out[#out + 1] = (' %s="%s"'):format(key:gsub("_", "-"), value == true and "" or escape(value))
    end
  end
  out[#out + 1] = ">"
  add(contents, out)
  if name ~= "input" and name ~= "meta" then -- void elements have no end tag
    out[#out + 1] = "</" .. name .. ">"
  end
  return html.trusted(table.concat(out))
end

---Text that keeps its lines.
---@param lines string
---@return golua.Markup
function html.lines(lines)
  return html.tag("pre", { html.trusted((lines:gsub("[^\n\t]+", escape))) })
end

---@param source string JSON
---@return golua.Markup
function html.data(source)
  return html.tag("script", { type = "application/json", html.trusted((source:gsub("<", "\\u003c"))) })
end

return html
