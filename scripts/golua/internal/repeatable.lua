-- Stock Lua visits keys, and sorts long lists, in an order that changes from one process to the next, and its `math`
-- gives other bits on other processors. Users' code gets versions that do not.
local core = require "golua.internal.core"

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

return repeatable
