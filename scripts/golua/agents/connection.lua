-- The controller's end of GTP: commands to one engine's process, and its replies.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local text = require "golua.internal.text"

---@class golua.Connection
---@field key string its command line
---@field process? golua.Process nil once it has failed
local Connection = {}
Connection.__index = Connection

local connection = {}

local MOST_LINES, MOST_IDLE = 10000, 8

---Engines between games, oldest first. Each worker has its own Lua state, and so its own engines.
---@type golua.Connection[]
local idle = {}

---Splits a command line on spaces. Quotes keep words together, and nothing else is special.
---@param line string
---@return string[]
function connection.split(line)
  local words, at = {}, 1
  while line:find("%S", at) do
    local word = ""
    at = line:find("%S", at) --[[@as integer]]
    while line:find("^%S", at) do
      local quote, piece, after = line:match("^(['\"])(.-)%1()", at)
      if not quote then
        piece, after = line:match("^([^%s'\"]+)()", at)
      end
      word, at = word .. (piece or errors.misuse("a quote is not closed in %s", errors.show(line))), after
    end
    words[#words + 1] = word
  end
  return words
end

---An idle engine with this command line, or a new one.
---@param command string[]
---@return golua.Connection
function connection.take(command)
  local key = table.concat(command, "\0")
  for i, candidate in ipairs(idle) do
    if candidate.key == key then
      return table.remove(idle, i)
    end
  end
  local process, problem = core.spawn(command)
  return setmetatable({ key = key, process = process or errors.fail("cannot start %s", problem) }, Connection)
end

---Keeps a sound engine for the next game.
function Connection:give_back()
  idle[#idle + 1] = self.process and self or nil
  if #idle > MOST_IDLE then
    table.remove(idle, 1).process:stop()
  end
end

---@param said string
---@return string
local function excerpt(said)
  return text.printable((said:sub(1, 200):gsub("%s+$", "")))
end

---Ends the engine, whose state is now unknown, and raises.
---@param problem string what it did
---@return any never
function Connection:fail(problem)
  local last_words = self.process and self.process:stop():match "([^\n]*%S)%s*$"
  self.process = nil
  return errors.fail("the engine %s%s", problem, last_words and "; it last said: " .. excerpt(last_words) or "")
end

---@param command string
---@param seconds number how long to wait
---@return boolean accepted
---@return string reply
function Connection:try(command, seconds)
  local process, deadline, lines = assert(self.process), core.wall_seconds() + seconds, {}
  ---@param problem? string
  local function lost(problem)
    local wait = problem == "did not answer in time" and (" (%g s)"):format(seconds) or ""
    self:fail(("%s%s on '%s'"):format(problem, wait, command))
  end
  local sent, cause = process:send(command .. "\n", deadline)
  if not sent then
    lost(cause)
  end
  for _ = 1, MOST_LINES do
    local line, problem = process:line(deadline)
    if not line then
      lost(problem)
    elseif line:find "%S" then
      if not lines[1] and not line:find "^[=?]" then
        self:fail(("answered '%s' with '%s', which is not GTP"):format(command, excerpt(line)))
      end
      lines[#lines + 1] = line
    elseif lines[1] then
      local reply = table.concat(lines, "\n")
      return reply:sub(1, 1) == "=", text.trim(reply:match "^.%d*(.*)")
    end
  end
  return false, self:fail(("answered '%s' with more than %d lines"):format(command, MOST_LINES))
end

---A command that the engine must accept.
---@param command string
---@param seconds number
---@return string reply
function Connection:ask(command, seconds)
  local accepted, reply = self:try(command, seconds)
  return accepted and reply or self:fail(("refused '%s': %s"):format(command, excerpt(reply)))
end

return connection
