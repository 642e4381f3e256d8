-- What keeps a result from depending on the process, the processor or the caller.
--
-- Stock Lua visits keys, and sorts long lists, in an order that changes from one process to the next, and its `math`
-- gives other bits on other processors. Users' code gets versions that do not. A caller may also have a locale and a
-- stream of math.random of its own. A call of golua depends on neither, and leaves both as they were.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"

local repeatable = {}

local stock_pairs, stock_sort = pairs, table.sort

---A table's keys: numbers, strings and booleans in order, then any others as they come.
---@generic K
---@param t table<K, any>
---@return K[]
function repeatable.keys(t)
  local keys, strings, others = {}, {}, {}
  for key in next, t do
    local kind = type(key)
    if kind == "number" then
      keys[#keys + 1] = key
    elseif kind == "string" then
      strings[#strings + 1] = key
    elseif kind ~= "boolean" then
      others[#others + 1] = key
    end
  end
  stock_sort(keys)
  stock_sort(strings)
  table.move(strings, 1, #strings, #keys + 1, keys)
  if rawget(t, false) ~= nil then
    keys[#keys + 1] = false
  end
  if rawget(t, true) ~= nil then
    keys[#keys + 1] = true
  end
  return table.move(others, 1, #others, #keys + 1, keys)
end

---@generic K, V
---@param t table<K, V>
---@return fun(): K, V
---@return any?
---@return any?
function repeatable.pairs(t)
  local class = debug.getmetatable(t)
  if class and rawget(class, "__pairs") then
    return stock_pairs(t)
  elseif type(t) ~= "table" then
    error(("bad argument #1 to 'pairs' (table expected, got %s)"):format(type(t)), 2)
  end
  local keys, at = repeatable.keys(t), 0
  return function()
    while at < #keys do
      at = at + 1
      local value = rawget(t, keys[at])
      if value ~= nil then
        return keys[at], value
      end
    end
    return nil, nil
  end, t, nil
end

---A stable merge sort: items that `before` cannot tell apart keep their order.
---@generic T
---@param list T[]
---@param before? fun(a: T, b: T): boolean
function repeatable.sort(list, before)
  if type(list) ~= "table" or (before ~= nil and type(before) ~= "function") then
    return stock_sort(list, before)
  end
  before = before or function(a, b)
    return a < b
  end
  local count, run = #list, 1
  local from, to = table.move(list, 1, count, 1, {}), {}
  while run < count do
    for start = 1, count, 2 * run do
      local middle, stop = math.min(start + run, count + 1), math.min(start + 2 * run, count + 1)
      local left, right = start, middle
      for out = start, stop - 1 do
        if right < stop and (left == middle or before(from[right], from[left])) then
          to[out], right = from[right], right + 1
        else
          to[out], left = from[left], left + 1
        end
      end
    end
    from, to, run = to, from, 2 * run
  end
  table.move(from, 1, count, 1, list)
end

---@param library table a `math`
function repeatable.mend_math(library)
  for name, f in next, core.mathematics do
    rawset(library, name, f)
  end
end

---Replaces `next` in this Lua state, and `pairs`, `table.sort` and most of `math` for golua's modules too. Call it only
---in golua's own states, never in a host's.
function repeatable.install()
  rawset(_G, "next", core.next)
  for _, globals in ipairs { _G, _ENV } do
    rawset(globals, "pairs", repeatable.pairs)
    rawset(globals.table, "sort", repeatable.sort)
    repeatable.mend_math(globals.math)
  end
end

---Puts math.random back as it is now, when the result is closed.
---@param state? string what it is meanwhile
---@return table
function repeatable.borrow_random(state)
  local callers = core.math_random_state(state)
  return errors.finally(function()
    core.math_random_state(callers)
  end)
end

---A function that calls `f`, which may seed math.random, and then lets the caller's stream go on.
---@generic F: function
---@param f F
---@return F
function repeatable.keeping_random(f)
  return function(...)
    local _ <close> = repeatable.borrow_random()
    return f(...)
  end
end

local in_c_locale, call_in_c_locale = core.in_c_locale, core.call_in_c_locale

---A function that calls `f` in the C locale. Only a host with a Lua state of its own is ever in another.
---@generic F: function
---@param f F
---@return F
local function with_c_locale(f)
  return function(...)
    if in_c_locale() then
      return f(...)
    end
    return call_in_c_locale(f, ...)
  end
end

---Does that to each of a table's functions that is written in Lua. No result of those in C depends on the locale.
---@param functions table
function repeatable.use_c_locale(functions)
  for name, f in next, functions do
    if type(f) == "function" and debug.getinfo(f, "S").what == "Lua" then
      functions[name] = with_c_locale(f)
    end
  end
end

---The same for the iterator that a function returns, which does its work later.
---@generic F: function
---@param f F
---@return F
function repeatable.iterating_in_c_locale(f)
  return function(...)
    return with_c_locale(f(...))
  end
end

return repeatable
