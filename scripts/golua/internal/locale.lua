-- golua always runs in the C locale. The executable, engines and worker threads are in it throughout. A host with a
-- Lua state of its own keeps its locale, so there each public function enters the C locale, and leaves it again.
local core = require "golua.internal.core"

local locale = {}

local in_c_locale, call_in_c_locale = core.in_c_locale, core.call_in_c_locale

---A function that calls `f` in the C locale.
---@generic F: function
---@param f F
---@return F
local function independent(f)
  return function(...)
    if in_c_locale() then
      return f(...)
    end
    return call_in_c_locale(f, ...)
  end
end

---Does that to each of a table's functions that is written in Lua. No result of those in C depends on the locale.
---@param functions table
function locale.make_independent(functions)
  for name, f in next, functions do
    if type(f) == "function" and debug.getinfo(f, "S").what == "Lua" then
      functions[name] = independent(f)
    end
  end
end

---For a function that returns an iterator, which does its work later.
---@generic F: function
---@param f F
---@return F
function locale.with_independent_iterator(f)
  return function(...)
    return independent(f(...))
  end
end

return locale
