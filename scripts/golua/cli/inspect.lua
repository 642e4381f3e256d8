-- Values as the REPL shows them.
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local WIDTH, MOST_ENTRIES, MOST_DEPTH = 78, 400, 5

---@param entries string[]
---@param indent string
---@return string
local function lay_out(entries, indent)
  local line = "{ " .. table.concat(entries, ", ") .. " }"
  if #entries == 0 then
    return "{}"
  elseif #indent + #line <= WIDTH and not line:find "\n" then
    return line
  end
  local lines, inner = {}, indent .. "  "
  for _, entry in ipairs(entries) do
    local last = lines[#lines]
    if last and #entries > 20 and #last + #entry + 2 <= WIDTH then
      lines[#lines] = last .. " " .. entry .. ","
    else
      lines[#lines + 1] = inner .. entry .. ","
    end
  end
  return "{\n" .. table.concat(lines, "\n") .. "\n" .. indent .. "}"
end

---@param value any
---@param indent string
---@param open table<table, boolean> the tables that enclose this value, for detecting a cycle
---@param budget { left: integer } how many more entries may be shown, over all tables
---@return string
local function show(value, indent, open, budget)
  local class = debug.getmetatable(value)
  if type(value) == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif math.type(value) == "float" and value == value and value % 1 ~= 0 then
    return text.number(value, 6)
  elseif type(value) ~= "table" or (class and class.__tostring) then
    return (tostring(value):gsub("^.*\n.*$", "\n%0"):gsub("\n", "\n  " .. indent))
  elseif open[value] or #indent >= 2 * MOST_DEPTH then
    return "{...}"
  end
  open[value] = true
  local entries, keys, inner = {}, repeatable.keys(value), indent .. "  "
  for i, key in ipairs(keys) do
    if budget.left <= 0 then
      entries[i] = ("... %d more"):format(#keys - i + 1)
      break
    end
    budget.left = budget.left - 1
    local label = ""
    if type(key) == "string" and key:find "^[%a_][%w_]*$" then
      label = key .. " = "
    elseif key ~= i then
      label = "[" .. show(key, inner, open, budget) .. "] = "
    end
    entries[i] = label .. show(rawget(value, key), inner, open, budget)
  end
  open[value] = nil
  return lay_out(entries, indent)
end

---@param value any
---@return string
return function(value)
  local class = debug.getmetatable(value)
  if type(value) ~= "table" or (class and class.__tostring) then
    return tostring(value)
  end
  return show(value, "", {}, { left = MOST_ENTRIES })
end
