-- Lua values as bytes: the one serialiser, for files, checkpoints, workers and ranks. doc/formats.md gives the
-- layout. Tables that are shared or contain themselves come back so, and decoding never runs stored code.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"

local serial = {}

---Stored bytes are the same for equal values, and every later golua can read them. A message is quicker to
---make, and is only for another thread or rank of the same build.
---@alias golua.SerialForm "stored"|"message"

---Turns one class of object into plain values and back. Classes go by what getmetatable gives.
---@class golua.Codec
---@field encode fun(object: any, form: golua.SerialForm): any, string? nil and a reason, if it cannot be encoded
---@field decode fun(value: any, form: golua.SerialForm): any

local MOST_KEYS_SHOWN = 11

---@param name string of the whole value
---@param keys any[] that lead from there to the part that cannot be encoded
---@param value any that part
---@param why? string
local function refuse(name, keys, value, why)
  local path = { name }
  for i = 1, math.min(#keys, MOST_KEYS_SHOWN) do
    local is_word = type(keys[i]) == "string" and keys[i]:find "^[%a_][%w_]*$"
    path[i + 1] = is_word and "." .. keys[i] or "[" .. errors.show(keys[i]) .. "]"
  end
  local what = errors.show(value)
  if type(value) == "table" and type(getmetatable(value)) == "table" then
    what = "a table with a metatable"
  end
  why = why or ("it is %s; keep only plain values and golua objects there"):format(what)
  errors.fail("cannot save %s: %s", table.concat(path), why)
end

---@param value any
---@param name string what to call the value in an error
---@param codecs? table<string, golua.Codec>
---@param form? golua.SerialForm by default, stored
---@return string
function serial.encode(value, name, codecs, form)
  return core.encode(value, form or "stored", codecs or {}, function(...)
    refuse(name, ...)
  end)
end

---Raises if the bytes are malformed.
---@param bytes string
---@param codecs? table<string, golua.Codec>
---@param form? golua.SerialForm
---@return any
function serial.decode(bytes, codecs, form)
  return core.decode(bytes, form or "stored", codecs or {})
end

return serial
