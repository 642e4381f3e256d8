-- The Lua side of a golua_Engine: code in, and JSON out.
local errors = require "golua.internal.errors"
local json = require "golua.internal.json"
local runs = require "golua.run"
local source = require "golua.internal.source"
local sparse = require "golua.internal.sparse"

---A value as JSON can hold it. golua's objects, such as positions and agents, become their text.
---@param value any
---@param open table<table, true> the tables that enclose it
---@return any
local function plain(value, open)
  if getmetatable(value) == sparse.CLASS then
    return table.move(value, 1, #value, 1, {})
  elseif type(value) == "userdata" or (type(value) == "table" and type(getmetatable(value)) == "string") then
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

---@param name? string
---@return string
local function keep_locale(name)
  if name ~= nil and name ~= "C" then
    errors.fail "os.setlocale would change the program that golua is embedded in; an engine is always in the C locale"
  end
  return "C"
end

---Takes from the engine's standard library what would end the host or change it.
local function protect_host()
  local system = rawget(_G, "os")
  function system.exit()
    errors.fail "os.exit would end the program that golua is embedded in; use return or error"
  end
  rawset(os, "setlocale", keep_locale) -- Users' files get copies of this library.
  system.setlocale = keep_locale
end

---@param report fun(progress: string)
---@return fun(code: string): string
return function(report)
  source.install()
  protect_host()
  for _, name in ipairs { "package", "warn" } do
    rawset(_ENV, name, rawget(_G, name)) -- so that the host's code may use these names for globals of its own
  end
  rawset(_G, "golua", require "golua")
  math.randomseed(0)
  function runs.observer.progress(phase, done, total, latest, _, beginning)
    if not beginning then
      report(json.encode { phase = phase, generation = done, total = total, metrics = latest })
    end
  end
  return function(code)
    local chunk, problem = load("return " .. code, "=code", "t")
    if not chunk then
      chunk, problem = load(code, "=code", "t")
    end
    chunk = chunk or errors.misuse("%s", problem)
    return json.encode(plain((chunk()), {}))
  end
end
