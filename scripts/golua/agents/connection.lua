-- The controller's end of GTP: commands to one engine's process, and its replies.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local text = require "golua.internal.text"

---@class golua.Connection
---@field key string the engine's command line, and whether it has been given a clock
---The seconds that the engine may take to load. They last until it has set up its first game, since some engines load
---their networks only when they learn the board's size.
---@field loading? number
---@field patience number the seconds to wait for a reply, once it has loaded
---@field started number when the engine was started
---@field listed? table<string, true> the commands that the engine says it has
---@field process? golua.Process nil once the engine has failed
local Connection = {}
Connection.__index = Connection

local connection = {}

local MOST_LINES, MOST_IDLE = 10000, 8

local DEFAULT_LOAD_SECONDS = 60

---The engines that are between games, oldest first. Each worker has its own Lua state, and so its own engines.
---@type golua.Connection[]
local idle = {}

---The process that started them. A fork must not talk to its parent's engines.
local owner = core.process_id()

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
      if not piece then
        errors.misuse("a quote is not closed in %s", errors.show(line))
      end
      word, at = word .. piece, after
    end
    words[#words + 1] = word
  end
  return words
end

---How long an engine may take to load.
---@return number
function connection.load_seconds()
  local given = os.getenv "GOLUA_LOAD_TIME" or ""
  local seconds = given == "" and DEFAULT_LOAD_SECONDS or tonumber(given)
  if not (errors.is_finite(seconds) and seconds > 0) then
    errors.misuse("GOLUA_LOAD_TIME must be a number of seconds above 0, not %s", errors.show(given))
  end
  return seconds --[[@as number]]
end

---An idle engine with this command line, or a new one. GTP has no sure way to take a clock away, so engines that
---have been given one are kept apart.
---@param command string[]
---@param clocked boolean
---@return golua.Connection
function connection.acquire(command, clocked)
  local key = table.concat(command, "\0") .. (clocked and "\0clock" or "\0none")
  if owner ~= core.process_id() then
    idle, owner = {}, core.process_id()
  end
  for i, candidate in ipairs(idle) do
    if candidate.key == key then
      return table.remove(idle, i)
    end
  end
  local process, problem = core.spawn(command)
  if not process then
    errors.raise("unready", "cannot start " .. problem)
  end
  local fields = { key = key, process = process, started = core.wall_seconds(), loading = connection.load_seconds() }
  return setmetatable(fields, Connection)
end

---Keeps the engine for a later game, unless it has failed.
function Connection:release()
  if self.process then
    idle[#idle + 1] = self
  end
  if #idle > MOST_IDLE then
    table.remove(idle, 1).process:stop()
  end
end

---@param output string
---@return string
local function excerpt(output)
  return text.printable((output:sub(1, 200):gsub("%s+$", "")))
end

---Stops the engine, whose state is unknown after a failure, and raises an error.
---@param problem string what the engine did
---@return any never
function Connection:fail(problem)
  local printed = self.process and self.process:stop() or ""
  self.process = nil
  if self.loading then
    local ending = printed:find "%S" and "; the end of what it printed:\n" .. text.trim(printed) or ""
    errors.raise("unready", ("the engine never got ready, and so has lost no game: it %s%s"):format(problem, ending))
  end
  local last_line = printed:match "([^\n]*%S)%s*$"
  return errors.fail("the engine %s%s", problem, last_line and "; it last said: " .. excerpt(last_line) or "")
end

---Sends a command that the engine may refuse.
---@param command string
---@param seconds? number in place of `patience`
---@return boolean accepted
---@return string reply
function Connection:try(command, seconds)
  seconds = seconds or self.patience
  local process, deadline, lines = assert(self.process), core.wall_seconds() + seconds, {}
  if self.loading then
    deadline = self.started + self.loading
  end
  ---@param problem? string
  ---@param cause? string
  local function fail_command(problem, cause)
    if cause == "timeout" and self.loading then
      self:fail(("did not load in time (%g s, set by GOLUA_LOAD_TIME) on '%s'"):format(self.loading, command))
    end
    local wait = cause == "timeout" and (" (%g s)"):format(seconds) or ""
    self:fail(("%s%s on '%s'"):format(problem, wait, command))
  end
  local sent, send_problem, send_cause = process:send(command .. "\n", deadline)
  if not sent then
    fail_command(send_problem, send_cause)
  end
  for _ = 1, MOST_LINES do
    local line, problem, cause = process:line(deadline)
    if not line then
      fail_command(problem, cause)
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

---Sends a command that the engine must accept.
---@param command string
---@param seconds? number
---@param explain? fun(): string adds to the message if it is refused
---@return string reply
function Connection:ask(command, seconds, explain)
  local accepted, reply = self:try(command, seconds)
  if not accepted then
    self:fail(("refused '%s': %s%s"):format(command, excerpt(reply), explain and explain() or ""))
  end
  return reply
end

---Sends an optional command, unless the engine lists its commands and this is not among them.
---@param command string
---@return boolean accepted
function Connection:offer(command)
  if not self.listed then
    local accepted, reply = self:try "list_commands"
    self.listed = {}
    for name in (accepted and reply or ""):gmatch "%S+" do
      self.listed[name] = true
    end
  end
  if next(self.listed) and not self.listed[command:match "%S+"] then
    return false
  end
  return (self:try(command))
end

return connection
