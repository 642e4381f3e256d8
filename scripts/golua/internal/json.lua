-- JSON (RFC 8259), for run.json and --json. Keys are written in order, so equal values give equal
-- text. An empty table is a list unless it is marked as an object, and null reads as nil.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local json = { MAX_DEPTH = 100 }

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t", ["\r"] = "\\r" }
local UNESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\", ["/"] = "/" }

---@param value string
---@return string
local function quote(value)
  local quoted = text.as_utf8(value):gsub('[\0-\31\127"\\]', function(byte)
    return ESCAPES[byte] or ("\\u%04x"):format(byte:byte())
  end)
  return '"' .. quoted:gsub("\xc2([\x80-\x9f])", function(control) -- a terminal would obey these too
    return ("\\u%04x"):format(control:byte())
  end) .. '"'
end

---Marks a table as one of named values, so that it is written as an object even when it is empty.
---@generic T
---@param value T
---@return T
function json.object(value)
  if type(value) == "table" and next(value) == nil then
    core.objects[value] = true
  end
  return value
end

---@param value any
---@param indent? string the current indentation, to write one entry a line; nil for one line in all
---@return string
function json.encode(value, indent)
  if type(value) == "string" then
    return quote(value)
  elseif type(value) == "number" then
    return errors.is_finite(value) and text.number(value) or "null"
  elseif type(value) ~= "table" then
    return type(value) == "boolean" and tostring(value) or "null"
  end
  local inner, parts, keys = indent and indent .. "  ", {}, repeatable.keys(value)
  local list = #value == #keys and (#keys > 0 or not core.objects[value])
  for i, key in ipairs(keys) do
    parts[i] = (list and "" or quote(tostring(key)) .. ": ") .. json.encode(value[key], inner)
  end
  local body = table.concat(parts, inner and ",\n" .. inner or ", ")
  if inner and #parts > 0 then
    body = "\n" .. inner .. body .. "\n" .. indent
  end
  return list and "[" .. body .. "]" or "{" .. body .. "}"
end

---@class golua.JsonReader
---@field source string
---@field at integer
local Reader = {}
Reader.__index = Reader

---@param wanted string
---@return any never
function Reader:refuse(wanted)
  local _, breaks = self.source:sub(1, self.at - 1):gsub("\n", "")
  return errors.fail("expected %s on line %d", wanted, breaks + 1)
end

---Skips space, then consumes and returns a match of the pattern, if there is one.
---@param pattern string
---@return string?
function Reader:take(pattern)
  self.at = self.source:find("%S", self.at) or #self.source + 1
  local found = self.source:match("^" .. pattern, self.at)
  self.at = self.at + #(found or "")
  return found
end

---The rest of a string whose opening quote has been taken.
---@return string
function Reader:string()
  local parts = {}
  while true do
    local plain, mark, after = self.source:match('^([^"\\]*)(.?)()', self.at)
    parts[#parts + 1], self.at = plain, after
    if mark == '"' then
      return table.concat(parts)
    end
    local high, low = self.source:match("^u([dD][89abAB]%x%x)\\u([dD]%x%x%x)", after)
    local unit = self.source:match("^u(%x%x%x%x)", after)
    local escaped = UNESCAPES[self.source:sub(after, after)]
    if high then -- a surrogate pair
      local code = 0x10000 + (tonumber(high, 16) & 0x3ff) * 0x400 + (tonumber(low, 16) & 0x3ff)
      parts[#parts + 1], self.at = utf8.char(code), after + 11
    elseif unit then
      parts[#parts + 1], self.at = utf8.char(tonumber(unit, 16)), after + 5
    elseif escaped then
      parts[#parts + 1], self.at = escaped, after + 1
    else
      self:refuse "the end of a string"
    end
  end
end

---The name of an object's member, and the colon after it.
---@return string
function Reader:name()
  if self:take '"' then
    local name = self:string()
    if self:take ":" then
      return name
    end
  end
  return self:refuse "a name and ':'"
end

---The rest of an array or object whose opening bracket has been taken.
---@param close "]"|"}"
---@param depth integer
---@return table
function Reader:collection(close, depth)
  local result, count = close == "}" and json.object {} or {}, 0
  while not self:take("%" .. close) do
    if count > 0 and not self:take "," then
      self:refuse("',' or '" .. close .. "'")
    end
    count = count + 1
    local key = close == "]" and count or self:name()
    result[key] = self:value(depth + 1)
  end
  return result
end

---@param depth integer
---@return any
function Reader:value(depth)
  local opening = depth <= json.MAX_DEPTH and self:take '[{["]'
  if opening == '"' then
    return self:string()
  elseif opening then
    return self:collection(opening == "[" and "]" or "}", depth)
  end
  local word = self:take "[%w.+-]+" or ""
  if word == "null" then
    return nil
  elseif word == "true" or word == "false" then
    return word == "true"
  end
  local number = tonumber(word)
  if not number then
    self:refuse "a value"
  end
  return number
end

---Raises if the text is malformed.
---@param source string
---@return any
function json.decode(source)
  local reader = setmetatable({ source = source, at = 1 }, Reader)
  local value = reader:value(1)
  if source:find("%S", reader.at) then
    reader:refuse "the end"
  end
  return value
end

---The object in a file.
---@param path string
---@param remedy? string for the end of a message
---@return table
function json.read_file(path, remedy)
  local ok, value, kind = errors.try(json.decode, files.read_text(path))
  if not ok then
    errors.explain(kind, "%s is damaged: %s%s", path, value, remedy or "")
  elseif type(value) ~= "table" then
    errors.fail("%s is damaged: it holds no object%s", path, remedy or "")
  end
  return value
end

return json
