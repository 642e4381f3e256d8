-- Where users' files print: to standard error, so as not to mix with golua's results, unless that has been diverted.
local errors = require "golua.internal.errors"

local output = {}

---@type fun(text: string)?
local listener

---Until the result is closed, a function gets whatever is printed, here and in the forks that start meanwhile.
---@param listen? fun(text: string)
---@return table
function output.divert(listen)
  local before = listener
  listener = listen
  return errors.finally(function()
    listener = before
  end)
end

---A listener that keeps nothing.
function output.discard() end

---@return boolean
function output.is_diverted()
  return listener ~= nil
end

---As much of a file as printing needs.
local DIVERTED = {}

---@param ... string|number
---@return table
function DIVERTED:write(...)
  local text = table.concat { ... }
  if listener then
    listener(text)
  else
    io.stderr:write(text)
  end
  return self
end

---@return table
function DIVERTED:flush()
  return self
end

DIVERTED.setvbuf, DIVERTED.close = DIVERTED.flush, DIVERTED.flush

---@return file*
function output.file()
  return listener and setmetatable({}, { __index = DIVERTED }) --[[@as file*]] or io.stderr
end

---@param ... any
function output.print(...)
  local parts = table.pack(...)
  for i = 1, parts.n do
    parts[i] = tostring(parts[i])
  end
  DIVERTED:write(table.concat(parts, "\t") .. "\n")
end

return output
