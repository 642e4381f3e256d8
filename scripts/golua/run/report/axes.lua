-- Labelled axes, for charts and the matrix.
local html = require "golua.internal.html"
local text = require "golua.internal.text"

local tag = html.tag
local axes = {}

---@class golua.Axis
---@field label string
---@field low number
---@field high number
---@field ticks number[]

---An axis that covers a range, with about five ticks at round values.
---@param label string
---@param low number
---@param high number
---@param whole? boolean put ticks only at whole numbers, and do not extend the range to a tick
---@return golua.Axis
function axes.fit(label, low, high, whole)
  low, high = low + 0.0, high + 0.0
  if high - low <= math.max(1e-300, 1e-5 * math.abs(high)) then
    -- The range is too narrow to draw, so it is widened.
    local padding = 1
    if not whole and high ~= 0 then
      padding = math.max(math.abs(high) / 10, 1e-300)
    end
    low, high = low == 0 and 0 or low - padding, high + padding
  end
  local step = 10 ^ math.floor(math.log((high - low) / 5, 10))
  for _, factor in ipairs { 2, 2.5, 2 } do -- to 2, 5 and then 10 times the power of ten
    if (high - low) / step > 6 then
      step = step * factor
    end
  end
  if whole then
    step = math.max(1, step)
  end
  local axis = { label = label, low = low, high = high, ticks = {} }
  if not whole then
    axis.low, axis.high = step * ((low / step + 1e-9) // 1), -step * ((1e-9 - high / step) // 1)
  end
  for k = math.ceil(axis.low / step - 1e-6), math.floor(axis.high / step + 1e-6) do
    axis.ticks[#axis.ticks + 1] = k * step
  end
  return axis
end

---@param value number
---@return string
local function shorten(value)
  local size = math.abs(value)
  if size >= 1e6 and size < 1e9 then
    return text.number(value / 1e6, 6) .. "M"
  elseif size >= 1e4 and size < 1e6 then
    return text.number(value / 1e3, 6) .. "k"
  end
  return text.number(value + 0.0, 6)
end

---@class golua.Frame
---@field left number
---@field top number
---@field width number
---@field height number

---A picture is as wide as a phone, in pixels, so its lettering can be read on one.
local WIDTH, RIGHT, TOP, BOTTOM, DIGIT = 330, 16, 8, 36, 7

---The frame of a plot, with room for the numbers beside it.
---@param y golua.Axis
---@param height? integer by default it is square
---@return golua.Frame
function axes.frame(y, height)
  local digits = 3
  for _, tick in ipairs(y.ticks) do
    digits = math.max(digits, #shorten(tick))
  end
  local left = 26 + DIGIT * digits
  return { left = left, top = TOP, width = WIDTH - RIGHT - left, height = height or WIDTH - RIGHT - left }
end

---A plot, with its grid, its ticks and its labels.
---@param frame golua.Frame
---@param x golua.Axis
---@param y golua.Axis
---@param title string
---@param contents table
---@return golua.Markup
function axes.picture(frame, x, y, title, contents)
  local parts, right, bottom = {}, frame.left + frame.width, frame.top + frame.height
  for _, tick in ipairs(x.ticks) do
    local at = frame.left + frame.width * (tick - x.low) / (x.high - x.low)
    parts[#parts + 1] = tag("line", { class = "grid", x1 = at, x2 = at, y1 = bottom, y2 = bottom + 4 })
    parts[#parts + 1] = tag("text", { class = "tick middle", x = at, y = bottom + 16, shorten(tick) })
  end
  for _, tick in ipairs(y.ticks) do
    local at = bottom - frame.height * ((tick - y.low) / (y.high - y.low))
    parts[#parts + 1] = tag("line", { class = "grid", x1 = frame.left - 4, x2 = right, y1 = at, y2 = at })
    parts[#parts + 1] = tag("text", { class = "tick end", x = frame.left - 6, y = at + 4, shorten(tick) })
  end
  parts[#parts + 1] =
    tag("text", { class = "label middle", x = frame.left + frame.width / 2, y = bottom + 31, x.label })
  local turned = ("translate(12 %d) rotate(-90)"):format(frame.top + frame.height // 2)
  parts[#parts + 1] = tag("text", { class = "label middle", transform = turned, y.label })
  local box = ("0 0 %d %d"):format(WIDTH, bottom + BOTTOM)
  return tag("svg", { viewBox = box, role = "img", aria_label = title, parts, contents })
end

return axes
