-- Lua values as bytes; doc/formats.md gives the layout. Equal values give equal bytes, and tables
-- that are shared or contain themselves come back so. Decoding never runs stored code.
local errors = require "golua.internal.errors"
local repeatable = require "golua.internal.repeatable"

local serial = {}

---Turns one class of object into plain values and back. Classes go by what getmetatable gives.
---@class golua.Codec
---@field encode fun(object: any): any, string? nil and a reason, if this one cannot be stored
---@field decode fun(value: any): any

local MAX_DEPTH = 10000

---@param path any[]
---@return string
local function show_path(path)
  local parts = { path[1] }
  for i = 2, math.min(#path, 12) do
    local word = type(path[i]) == "string" and path[i]:find "^[%a_][%w_]*$"
    parts[i] = word and "." .. path[i] or "[" .. errors.show(path[i]) .. "]"
  end
  return table.concat(parts)
end

---@param root any
---@param name string what to call the value in an error
---@param codecs? table<string, golua.Codec>
---@return string
function serial.encode(root, name, codecs)
  local out, numbers, count, path = {}, {}, 0, { name }

  ---@param why string
  local function refuse(why)
    errors.fail("cannot save %s: %s", show_path(path), why)
  end

  local put

  ---@param value table|userdata|function|thread
  local function put_object(value)
    local class = getmetatable(value) --[[@as any]]
    count = count + 1
    numbers[value] = count
    if codecs and codecs[class] then
      local plain, why = codecs[class].encode(value)
      if plain == nil then
        refuse(why --[[@as string]])
      end
      out[#out + 1] = ("<c1s1"):pack("o", class)
      put(plain)
    elseif type(value) ~= "table" or class then
      local what = type(class) == "table" and type(value) == "table" and "a table with a metatable"
      refuse(("it is %s; keep only plain values and golua objects there"):format(what or errors.show(value)))
    elseif #path > MAX_DEPTH then
      refuse "it is nested too deeply"
    else
      local keys = repeatable.keys(value)
      out[#out + 1] = ("<c1I4"):pack("T", #keys)
      for _, key in ipairs(keys) do
        path[#path + 1] = key
        put(key)
        put(value[key])
        path[#path] = nil
      end
    end
  end

  ---@param value any
  function put(value)
    if value == nil or type(value) == "boolean" then
      out[#out + 1] = value == nil and "n" or value and "t" or "f"
    elseif math.type(value) == "integer" then
      out[#out + 1] = ("<c1i8"):pack("i", value)
    elseif type(value) == "number" then
      out[#out + 1] = ("<c1d"):pack("d", value)
    elseif type(value) == "string" then
      out[#out + 1] = ("<c1I4"):pack("s", #value)
      out[#out + 1] = value
    elseif numbers[value] then
      out[#out + 1] = ("<c1I4"):pack("r", numbers[value])
    else
      put_object(value)
    end
  end

  put(root)
  return table.concat(out)
end

local SCALARS = { i = "<i8", d = "<d", s = "<s4" }

---Raises if the bytes are malformed.
---@param bytes string
---@param codecs? table<string, golua.Codec>
---@return any
function serial.decode(bytes, codecs)
  local at, objects, count = 1, {}, 0

  ---@param format string
  ---@return any
  local function take(format)
    local value
    value, at = format:unpack(bytes, at)
    return value
  end

  ---@param depth integer
  ---@return any
  local function get(depth)
    local tag = take "c1"
    if SCALARS[tag] then
      return take(SCALARS[tag])
    elseif tag == "n" then
      return nil
    elseif tag == "t" or tag == "f" then
      return tag == "t"
    elseif tag == "r" then
      return objects[take "<I4"] or errors.fail("a reference to nothing at byte %d", at)
    elseif (tag ~= "T" and tag ~= "o") or depth > 2 * MAX_DEPTH then
      errors.fail("nonsense at byte %d", at - 1)
    end
    count = count + 1
    local number = count
    if tag == "o" then
      local codec = codecs and codecs[take "<s1"] or errors.fail("an unknown object at byte %d", at)
      objects[number] = codec.decode(get(depth + 1))
    else
      objects[number] = {}
      for _ = 1, take "<I4" do
        local key = get(depth + 1)
        objects[number][key] = get(depth + 1)
      end
    end
    return objects[number]
  end

  local root = get(1)
  if at <= #bytes then
    errors.fail("stray bytes from byte %d", at)
  end
  return root
end

return serial
