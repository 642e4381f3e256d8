-- Making schedules, and chaining schedules or any other parts in phases.
local errors = require "golua.internal.errors"

local shapes = {}

---@param name string
---@param value any
local function expect_number(name, value)
  errors.expect(type(value) == "number" and value == value, name, "a number", value)
end

---@param name string
---@param value any
local function expect_count(name, value)
  errors.expect(math.type(value) == "integer" and value >= 1, name, "a whole number of at least 1", value)
end

---From `first` in generation 1 to `last` in generation `generations`, evenly, and then level.
---@param first number
---@param last number
---@param generations integer
---@return golua.Schedule
function shapes.ramp(first, last, generations)
  expect_number("first", first)
  expect_number("last", last)
  expect_count("generations", generations)
  return function(generation)
    return generation >= generations and last or first + (last - first) * (generation - 1) / (generations - 1)
  end
end

---One value or function after another: `{ { 100, 0.1 }, { 400, ramp }, 0.01 }`. Each but the last
---lasts so many generations. A schedule in a phase counts from that phase's start.
---@param list any[]
---@return function
function shapes.phases(list)
  errors.expect(type(list) == "table" and #list > 0, "phases", "a list", list)
  local lengths, parts = {}, {}
  for i, phase in ipairs(list) do
    local label, timed = ("phases[%d]"):format(i), type(phase) == "table"
    errors.expect(timed or i == #list, label, "{ generations, value }", phase)
    lengths[i], parts[i] = timed and phase[1] or 1, timed and phase[2] or phase
    expect_count(label .. "[1]", lengths[i])
    errors.expect(type(parts[i]) == "number" or type(parts[i]) == "function", label, "a number or a function", parts[i])
  end
  return function(first, ...)
    local schedule = math.type(first) == "integer"
    local generation, i = schedule and first or select(-1, first, ...).generation, 1
    while i < #parts and generation > lengths[i] do
      generation, i = generation - lengths[i], i + 1
    end
    if type(parts[i]) == "number" then
      return parts[i]
    end
    return parts[i](schedule and generation or first, ...)
  end
end

return shapes
