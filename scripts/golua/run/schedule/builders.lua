-- Functions that build schedules: golua.ramp and golua.phases.
local errors = require "golua.internal.errors"

local builders = {}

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

---A schedule that moves linearly from `first` in generation 1 to `last` in generation `generations`, and
---then stays at `last`.
---@param first number
---@param last number
---@param generations integer
---@return golua.Schedule
function builders.ramp(first, last, generations)
  expect_number("first", first)
  expect_number("last", last)
  expect_count("generations", generations)
  return function(generation)
    if generation >= generations then
      return last
    end
    return first + (last - first) * (generation - 1) / (generations - 1)
  end
end

---Chains numbers, schedules or other replaceable parts, such as fitness functions:
---`{ { 100, 0.1 }, { 400, ramp }, 0.01 }`. Every phase but the last gives its length in generations. A
---schedule within a phase counts generations from the start of that phase.
---@param list any[]
---@return function
function builders.phases(list)
  errors.expect(type(list) == "table" and #list > 0, "phases", "a list", list)
  local lengths, parts = {}, {}
  for i, phase in ipairs(list) do
    local label, timed = ("phases[%d]"):format(i), type(phase) == "table"
    errors.expect(timed or i == #list, label, "{ generations, value }", phase)
    if timed then
      lengths[i], parts[i] = phase[1] or 1, phase[2] or phase
    else
      lengths[i], parts[i] = 1, phase
    end
    expect_count(label .. "[1]", lengths[i])
    errors.expect(type(parts[i]) == "number" or type(parts[i]) == "function", label, "a number or a function", parts[i])
  end
  return function(first, ...)
    -- A schedule gets the generation as its first argument. Any other part gets a ctx as its last.
    local is_schedule = math.type(first) == "integer"
    local generation = is_schedule and first or select(-1, first, ...).generation
    local i = 1
    while i < #parts and generation > lengths[i] do
      generation, i = generation - lengths[i], i + 1
    end
    if type(parts[i]) == "number" then
      return parts[i]
    elseif is_schedule then
      return parts[i](generation, ...)
    end
    return parts[i](first, ...)
  end
end

return builders
