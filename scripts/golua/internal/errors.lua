-- Raising errors. They are plain strings, so that callers can print and match them.
local errors = {}

local latest_misuse

---Raises a formatted message, without a place in golua's own code.
---@param format string
---@param ... any
---@return any never
function errors.fail(format, ...)
  error(format:format(...), 0)
end

---The same, for something that was asked for wrongly. The command line then exits with status 2.
---@param format string
---@param ... any
---@return any never
function errors.misuse(format, ...)
  latest_misuse = format:format(...)
  error(latest_misuse, 0)
end

---@param message any
---@return boolean
function errors.is_misuse(message)
  return message == latest_misuse
end

---Whether an error is the machine's or the user's doing, and says nothing of what was being tried.
---@param problem any
---@return boolean
function errors.is_fatal(problem)
  return type(problem) == "string" and (problem:find("not enough memory", 1, true) ~= nil or problem == "interrupted")
end

---@param ok boolean
---@param ... any
---@return boolean ok
---@return any ...
local function unless_fatal(ok, ...)
  if not ok and errors.is_fatal((...)) then
    error((...), 0)
  end
  return ok, ...
end

---pcall, for trying something that may fail. Running out of memory is no answer, and is raised.
---@param f function
---@param ... any
---@return boolean ok
---@return any ...
function errors.try(f, ...)
  return unless_fatal(pcall(f, ...))
end

---@param value any
---@return boolean
function errors.is_finite(value)
  return type(value) == "number" and math.abs(value + 0.0) < math.huge
end

---Whether it is a table whose keys are just 1 to n. With a hole, its length would be a matter of chance.
---@param value any
---@return boolean
function errors.is_list(value)
  if type(value) ~= "table" then
    return false
  end
  local count = 0
  for _ in next, value do
    count = count + 1
    if value[count] == nil then
      return false
    end
  end
  return true
end

---A value as an error message should show it.
---@param value any
---@return string
function errors.show(value)
  local kind = type(value)
  if kind == "string" then
    return "'" .. (#value > 60 and value:sub(1, 60) .. "..." or value) .. "'"
  elseif value ~= value then
    return "NaN"
  elseif kind == "number" or kind == "boolean" or kind == "nil" then
    return tostring(value)
  end
  local class = getmetatable(value)
  return "a " .. (type(class) == "string" and class or kind)
end

---Raises unless `ok`, naming the argument.
---@param ok any
---@param name string
---@param wanted string
---@param value any
function errors.expect(ok, name, wanted, value)
  if not ok then
    errors.misuse("bad argument '%s' (must be %s, not %s)", name, wanted, errors.show(value))
  end
end

---Edits between two words, where swapping neighbours counts as one.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local rows = {}
  for i = 0, #a do
    rows[i] = { [0] = i }
    for j = 1, #b do
      local best = j
      if i > 0 then
        local change = a:byte(i) == b:byte(j) and 0 or 1
        best = math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + change)
      end
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        best = math.min(best, rows[i - 2][j - 2] + 1)
      end
      rows[i][j] = best
    end
  end
  return rows[#a][#b]
end

---The name that a mistyped word most resembles, if any is near.
---@param word any
---@param names string[]
---@return string?
function errors.nearest(word, names)
  word = tostring(word):sub(1, 40):lower()
  local best, least = nil, math.min(3, 1 + #word // 4) + 1
  for _, name in ipairs(names) do
    local edits = distance(word, name:lower())
    if #word > 3 and name:find(word, 1, true) == 1 then
      edits = math.min(edits, 1.5)
    end
    if edits < least then
      best, least = name, edits
    end
  end
  return best
end

---Refuses a word that is none of `names`, with the nearest of them or the whole list.
---@param what string such as "agent"
---@param word any
---@param names string[]
---@return any never
function errors.unknown(what, word, names)
  local near = errors.nearest(word, names)
  local hint = near and ("did you mean '%s'?"):format(near)
    or #names > 0 and "choose from " .. table.concat(names, ", ")
    or "there are none"
  return errors.misuse("unknown %s %s; %s", what, errors.show(word), hint)
end

return errors
