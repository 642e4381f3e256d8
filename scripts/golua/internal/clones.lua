-- Copies of this process, for users' code that is to run on several cores. A copy has every function and upvalue as it
-- was when the copy began. Nothing that it changes comes back, except in the plain values that it sends.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local limits = require "golua.internal.limits"
local manifest = require "golua.internal.manifest"
local serial = require "golua.internal.serial"

local clones = {}

---The last message of every clone.
---@class golua.CloneExit
---@field ended true
---@field problem? string its error, if it failed
---@field kind? golua.ErrorKind
---@field files? golua.Manifest what its users' code read; nil if it died

---@param process golua.Process a clone, or in a clone its parent
---@param message table
function clones.send(process, message)
  process:send(string.pack("s", serial.encode(message, "the message", nil, "message")), math.huge)
end

---Waits for a message. If the other process has died, that is told as a golua.CloneExit.
---@param process golua.Process
---@return table
function clones.receive(process)
  local bytes, _, cause = process:message()
  if cause == "interrupted" then
    errors.interrupt()
  elseif not bytes then
    return { ended = true, kind = "failure", problem = "its process was killed, or called os.exit" }
  end
  return serial.decode(bytes --[[@as string]], nil, "message")
end

---Clones that all end when the group is closed.
---@class golua.CloneGroup
---@field running golua.Process[]
---@field task_of table<golua.Process, integer> a number for what each is doing, which the owner sets
local Group = {}
Group.__index = Group

---@return golua.CloneGroup
function clones.group()
  return setmetatable({ running = {}, task_of = {} }, Group)
end

---@param threads integer the most that it may use
---@param work fun(parent: golua.Process)
---@return golua.Process
function Group:start(threads, work)
  local clone, problem = core.clone(function(parent)
    limits.limit_threads(threads)
    local loaded = manifest.open()
    local ok, message, kind = errors.catch(work, parent)
    local exit = { ended = true, files = manifest.plain(loaded) }
    if not ok then
      exit.problem, exit.kind = tostring(message), kind
    end
    clones.send(parent, exit)
  end)
  if not clone then
    errors.fail("cannot start another process: %s", problem)
  end
  self.running[#self.running + 1] = clone
  return clone --[[@as golua.Process]]
end

---Waits so long at most, and hands over a message from each clone that has one, with that clone's `task`.
---@param seconds number
---@param hear fun(message: table, clone: golua.Process)
function Group:listen(seconds, hear)
  for _, clone in ipairs(core.ready(self.running, seconds)) do
    local message = clones.receive(clone)
    message.task = self.task_of[clone]
    for i = #self.running, 1, -1 do
      if message.ended and self.running[i] == clone then
        self.task_of[clone] = nil
        table.remove(self.running, i):stop()
      end
    end
    hear(message, clone)
  end
end

function Group:__close()
  for _, clone in ipairs(self.running) do
    clone:kill()
    clone:stop()
  end
  self.running = {}
end

return clones
