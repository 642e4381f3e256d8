-- The Lua side of a golua_Engine: code in, and JSON out.
local errors = require "golua.internal.errors"
local interruptible = require "golua.run.interruptible"
local json = require "golua.internal.json"
local repeatable = require "golua.internal.repeatable"

---A value as JSON can hold it. golua's objects, such as positions and agents, become their text.
---@param value any
---@param open table<table, true> the tables that enclose it
---@return any
local function plain(value, open)
  if type(value) == "userdata" or (type(value) == "table" and type(getmetatable(value)) == "string") then
    return tostring(value)
  elseif type(value) ~= "table" then
    return value
  elseif open[value] then
    errors.fail "the result holds itself, so it cannot be written as JSON"
  end
  local copy = {}
  open[value] = true
  for key, item in next, value do
    copy[key] = plain(item, open)
  end
  open[value] = nil
  return copy
end

---@param report fun(progress: string)
---@return fun(code: string): string
return function(report)
  repeatable.install()
  rawset(_G, "golua", require "golua")
  math.randomseed(0)
  interruptible.set_progress(function(phase, done, total, latest)
    if latest.generation == done then -- A phase also reports that it is about to begin.
      report(json.encode { phase = phase, generation = done, total = total, metrics = latest })
    end
  end)
  return function(code)
    local chunk = load("return " .. code, "=code", "t")
    if not chunk then
      local problem
      chunk, problem = load(code, "=code", "t")
      chunk = chunk or errors.misuse("%s", problem)
    end
    return json.encode(plain((chunk()), {}))
  end
end
