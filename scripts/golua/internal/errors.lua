-- Raising and catching errors. An error is a plain string, which callers can print and match, and it also has a
-- kind, which the core carries beside it. Code decides from the kind, and never from the text.
local core = require "golua.internal.core"

local errors = {}

---@alias golua.ErrorKind
---| "failure" anything that has no kind of its own
---| "misuse" something was asked for wrongly; the command line then exits with status 2
---| "illegal_move" the rules refused a move
---| "memory" an allocation failed
---| "interrupted" the work was cancelled from outside
---| "game" the code of a user's game failed
---| "limit" a user's code ran past its time, its instructions or its memory
---| "needs_host" a user's code on a worker wanted something that only the caller has
---| "unready" an outside engine never got ready to play, and so has lost no game

---Raises a message as it is.
errors.raise = core.raise

---Like pcall, but an error's kind follows its message.
errors.catch = core.catch

---Raises a formatted message, without a place in golua's own code.
---@param format string
---@param ... any
---@return any never
function errors.fail(format, ...)
  errors.raise("failure", format:format(...))
end

---The same, for something that was asked for wrongly.
---@param format string
---@param ... any
---@return any never
function errors.misuse(format, ...)
  errors.raise("misuse", format:format(...))
end

---@return any never
function errors.interrupt()
  errors.raise("interrupted", "interrupted")
end

---Raises an error that someone else's code raised, with more said about it. It keeps its kind, except that misuse by
---that code is no misuse by the caller.
---@param kind golua.ErrorKind
---@param format string
---@param ... any
---@return any never
function errors.explain(kind, format, ...)
  errors.raise(kind == "misuse" and "failure" or kind, format:format(...))
end

---@param ok boolean
---@param ... any
---@return boolean ok
---@return any ...
local function unless_fatal(ok, ...)
  local message, kind = ...
  if not ok and (kind == "memory" or kind == "interrupted") then
    errors.raise(kind, message)
  end
  return ok, ...
end

---Like errors.catch, for trying something that may fail. A shortage of memory or an interrupt says nothing about
---what was being tried, and so is raised again.
---@param f function
---@param ... any
---@return boolean ok
---@return any ...
function errors.try(f, ...)
  return unless_fatal(errors.catch(f, ...))
end

---The results of a protected call; or, if it failed, its error is raised again.
---@param ok boolean
---@param ... any
---@return any ...
function errors.unwrap(ok, ...)
  if not ok then
    local message, kind = ...
    errors.raise(kind, message)
  end
  return ...
end

---A value for a `<close>` variable, which calls `f` however its block is left.
---@param f fun()
---@return table
function errors.finally(f)
  return setmetatable({}, { __close = f })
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

---An optional argument that follows a position. In `agent:move(golua.sgf.position "x.sgf")` Lua passes the game's
---record there too, and that gives nil.
---@generic T
---@param value T
---@return T?
function errors.unless_record(value)
  if getmetatable(value) == "golua.Record" then
    return nil
  end
  return value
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
  local hint = "there are none"
  if near then
    hint = ("did you mean '%s'?"):format(near)
  elseif #names > 0 then
    hint = "choose from " .. table.concat(names, ", ")
  end
  return errors.misuse("unknown %s %s; %s", what, errors.show(word), hint)
end

return errors
