-- Reading a GTP command's arguments. Each function raises a syntax error that names the argument.
local errors = require "golua.internal.errors"

local read = { MOST_SECONDS = 1 << 31 }

---@param words string[]
---@param i integer
---@param wanted string
---@param value any what the word was read as, or nil
---@return any
function read.need(words, i, wanted, value)
  local found = words[i] and "not " .. errors.show(words[i]) or "and is missing"
  return value or errors.fail("syntax error: argument %d must be %s, %s", i, wanted, found)
end

---@param words string[]
---@param i integer
---@return golua.Colour
function read.colour(words, i)
  local colours = { b = "black", black = "black", w = "white", white = "white" }
  return read.need(words, i, "a colour", colours[(words[i] or ""):lower()])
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
  return read.need(words, i, "a number up to " .. most, value and math.abs(value + 0.0) <= most and value)
end

---@param words string[]
---@param i integer
---@return string
function read.vertex(words, i)
  local word = words[i] or ""
  return read.need(words, i, "a vertex", (word:find "^%a%d+$" or word:lower() == "pass") and word)
end

return read
