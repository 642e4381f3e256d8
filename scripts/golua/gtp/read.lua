-- Reading a GTP command's arguments. Each function raises a syntax error that names the argument.
local errors = require "golua.internal.errors"

local read = { MOST_SECONDS = 1 << 31 }

local COLOURS = { b = "black", black = "black", w = "white", white = "white" }

---Returns `value`, or raises a syntax error if there is none.
---@param words string[]
---@param i integer
---@param wanted string
---@param value any what the word was read as, or nil
---@return any
function read.need(words, i, wanted, value)
  if not value then
    local found = words[i] and "not " .. errors.show(words[i]) or "and is missing"
    errors.fail("syntax error: argument %d must be %s, %s", i, wanted, found)
  end
  return value
end

---@param words string[]
---@param i integer
---@return golua.Colour
function read.colour(words, i)
  return read.need(words, i, "a colour", COLOURS[(words[i] or ""):lower()])
end

---@param words string[]
---@param i integer
---@return integer
function read.count(words, i)
  return read.need(words, i, "a whole number", (words[i] or ""):find "^%d+$" and math.tointeger(tonumber(words[i])))
end

---@param words string[]
---@param i integer
---@param most number
---@return number
function read.number(words, i, most)
  local value = tonumber(words[i] or "")
  local in_range = value and math.abs(value + 0.0) <= most
  return read.need(words, i, "a number up to " .. most, in_range and value)
end

---@param words string[]
---@param i integer
---@return string
function read.vertex(words, i)
  local word = words[i] or ""
  local is_vertex = word:find "^%a%d+$" or word:lower() == "pass"
  return read.need(words, i, "a vertex", is_vertex and word)
end

return read
