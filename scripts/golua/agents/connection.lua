-- The controller's end of GTP: commands to one engine's process, and its replies.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local text = require "golua.internal.text"

---GTP has no sure way to take a clock away, so engines of each use are kept apart.
---@alias golua.EngineUse "player"|"timed player"|"judge"

---@class golua.Connection
---@field key string the engine's command line, and its use
---@field use golua.EngineUse
---@field reached? string a key for the position on the engine's board
---@field sent? integer the moves that led there
---@field stalled_at? integer the visits at which its analysis last stood still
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

---A judge holds up nobody but the user who asked for it, and KataGo tunes itself for minutes when it first starts.
local PLAYER_LOAD_SECONDS, JUDGE_LOAD_SECONDS = 60, 1800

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
---@param use? golua.EngineUse
---@return number
function connection.load_seconds(use)
  local given = os.getenv "GOLUA_LOAD_TIME" or ""
  local usual = use == "judge" and JUDGE_LOAD_SECONDS or PLAYER_LOAD_SECONDS
  local seconds = given == "" and usual or tonumber(given)
  if not (errors.is_finite(seconds) and seconds > 0) then
    errors.misuse("GOLUA_LOAD_TIME must be a number of seconds above 0, not %s", errors.show(given))
  end
  return seconds --[[@as number]]
end

---An idle engine with this command line, or a new one.
---@param command string[]
---@param use golua.EngineUse
---@return golua.Connection
function connection.acquire(command, use)
  local key = table.concat(command, "\0") .. "\0" .. use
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
  local fields = { key = key, use = use, process = process, started = core.wall_seconds() }
  fields.loading = connection.load_seconds(use)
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

---Stops the engine, if it is running.
---@return string printed the end of its standard error
function Connection:stop()
  local printed = self.process and self.process:stop() or ""
  self.process = nil
  return printed
end

---Stops the engine, whose state is unknown after a failure, and raises an error.
---@param problem string what the engine did
---@return any never
function Connection:fail(problem)
  local printed = self:stop()
  if self.loading then
    local ending = printed:find "%S" and "; the end of what it printed:\n" .. text.trim(printed) or ""
    local outcome = self.use == "judge" and " to judge" or ", and so has lost no game"
    errors.raise("unready", ("the engine never got ready%s: it %s%s"):format(outcome, problem, ending))
  end
  local last_line = printed:match "([^\n]*%S)%s*$"
  return errors.fail("the engine %s%s", problem, last_line and "; it last said: " .. excerpt(last_line) or "")
end

---A command that has been sent, and how long the engine has for it.
---@alias golua.Request { command: string, seconds: number, deadline: number }

---@private
---@param request golua.Request
---@param problem? string
---@param cause? string
function Connection:fail_request(request, problem, cause)
  if cause == "timeout" and self.loading then
    self:fail(("did not load in time (%g s, set by GOLUA_LOAD_TIME) on '%s'"):format(self.loading, request.command))
  end
  local wait = cause == "timeout" and (" (%g s)"):format(request.seconds) or ""
  self:fail(("%s%s on '%s'"):format(problem, wait, request.command))
end

---@private
---@param command string
---@param seconds? number in place of `patience`
---@return golua.Request
function Connection:send(command, seconds)
  local request = { command = command, seconds = seconds or self.patience }
  request.deadline = self.loading and self.started + self.loading or core.wall_seconds() + request.seconds
  local sent, problem, cause = assert(self.process):send(command .. "\n", request.deadline)
  if not sent then
    self:fail_request(request, problem, cause)
  end
  return request
end

---Reads a reply to its end.
---@private
---@param request golua.Request
---@param lines string[] those of it that have been read
---@return boolean accepted
---@return string reply
function Connection:receive(request, lines)
  for _ = 1, MOST_LINES do
    local line, problem, cause = assert(self.process):line(request.deadline)
    if not line then
      self:fail_request(request, problem, cause)
    elseif line:find "%S" then
      if not lines[1] and not line:find "^[=?]" then
        self:fail(("answered '%s' with '%s', which is not GTP"):format(request.command, excerpt(line)))
      end
      lines[#lines + 1] = line
    elseif lines[1] then
      local reply = table.concat(lines, "\n")
      return reply:sub(1, 1) == "=", text.trim(reply:match "^.%d*(.*)")
    end
  end
  return false, self:fail(("answered '%s' with more than %d lines"):format(request.command, MOST_LINES))
end

---Sends a command that the engine may refuse.
---@param command string
---@param seconds? number in place of `patience`
---@return boolean accepted
---@return string reply
function Connection:try(command, seconds)
  return self:receive(self:send(command, seconds), {})
end

---Sends a command whose reply goes on until the next command, and gives `hear` each line of it.
---@param command string
---@param hear fun(line: string): number? the time until which to listen; by default, as before
function Connection:listen(command, hear)
  local request, begun, deadline = self:send(command), false, nil
  while core.wall_seconds() < (deadline or request.deadline) do
    local line, problem, cause = assert(self.process):line(deadline or request.deadline)
    if not line then
      if cause ~= "timeout" then
        self:fail_request(request, problem, cause)
      end
    elseif line:find "%S" then
      if not (begun or line:find "^=") then
        self:fail(("refused '%s': %s"):format(command, excerpt(line)))
      end
      begun, deadline = true, hear(line) or deadline
    elseif begun then
      return
    end
  end
  if not deadline then
    self:fail_request(request, "did not answer in time", "timeout")
  end
  local stop = self:send "name"
  self:receive(stop, { "=" })
  self:receive(stop, {})
end

---Sends a command that the engine must accept.
---@param command string
---@param seconds? number
---@param explain? fun(): string adds to the message if it is refused
---@return string reply
function Connection:ask(command, seconds, explain)
  local accepted, reply = self:try(command, seconds)
  if not accepted then
    if self.use == "judge" then -- It is ready, if not for this game.
      self.loading = nil
    end
    self:fail(("refused '%s': %s%s"):format(command, excerpt(reply), explain and explain() or ""))
  end
  return reply
end

---Whether the engine lists a command; nil if it lists none.
---@param name string
---@return boolean?
function Connection:has(name)
  if not self.listed then
    local accepted, reply = self:try "list_commands"
    self.listed = {}
    for known in (accepted and reply or ""):gmatch "%S+" do
      self.listed[known] = true
    end
  end
  if next(self.listed) then
    return self.listed[name] ~= nil
  end
end

---Sends an optional command, unless the engine lists its commands and this is not among them.
---@param command string
---@return boolean accepted
function Connection:offer(command)
  return self:has(command:match "%S+") ~= false and (self:try(command))
end

return connection
