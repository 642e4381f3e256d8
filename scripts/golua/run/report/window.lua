-- A window is a range of generations, over which a metric can be averaged.
local errors = require "golua.internal.errors"

local windows = {}

---Generations, both ends included.
---@alias golua.Window { first: integer, last: integer }

---@param label string
---@param given string such as "501-1000" or "1000"
---@return golua.Window
function windows.read(label, given)
  local first, last = given:match "^%s*(%d+)%s*%-?%s*(%d*)%s*$"
  if last == "" then
    last = first
  end
  first, last = math.tointeger(tonumber(first or "")), math.tointeger(tonumber(last or ""))
  if not (first and last and first <= last) then
    errors.misuse("%s must be generations such as 501-1000, not %s", label, errors.show(given))
  end
  return { first = first, last = last }
end

return windows
