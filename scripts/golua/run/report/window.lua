-- A window is a range of generations, over which a metric can be averaged.
local errors = require "golua.internal.errors"
local repeatable = require "golua.internal.repeatable"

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

---The mean of a column's values in a window, if it has any there.
---@param values? table<integer, number>
---@param window golua.Window
---@return number?
function windows.mean(values, window)
  local sum, count = 0.0, 0
  for generation, value in repeatable.pairs(values or {}) do
    if generation >= window.first and generation <= window.last then
      sum, count = sum + value, count + 1
    end
  end
  return count > 0 and sum / count or nil
end

return windows
