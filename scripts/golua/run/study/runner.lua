-- One rank's part in a study whose runs go side by side. Each run is a clone of the study's process, and sends messages
-- about itself to rank 0.
local clones = require "golua.internal.clones"
local core = require "golua.internal.core"
local serial = require "golua.internal.serial"

local runner = {}

local SECONDS_BETWEEN_PROGRESS = 0.1

---How often ranks look for each other's notes.
runner.POLL_SECONDS = 0.01

---Rank 0's word to a rank: to start a run, to interrupt one, or that the study is over.
---@class golua.Order
---@field start? integer
---@field left? integer this rank's share of the runs that are yet to start, with that one
---@field interrupt? integer
---@field over? true

---@class golua.Runner
---@field capacity integer how many runs it takes at once
---@field private cores integer
---@field private threads? integer for each run, if the user has chosen
---@field private even boolean every run must have the same threads
---@field private perform golua.PerformRun
---@field group golua.CloneGroup
local Runner = {}
Runner.__index = Runner

---Starts or resumes one run, and returns false if it was interrupted.
---@alias golua.PerformRun fun(number: integer, observer: golua.Observer): boolean

---@param study golua.Study
---@param perform golua.PerformRun
---@param cores integer this rank's
---@param ranks integer
---@return golua.Runner
function runner.new(study, perform, cores, ranks)
  local count, threads = study.side_by_side, study.threads
  if not count and study.timed and not threads then
    count = 1 -- Runs with a time limit go one at a time, so that each has all the cores.
  elseif not count then
    count = math.max(1, cores // (threads or 1))
  end
  return setmetatable({
    capacity = math.min(count, (#study.arms * #study.seeds + ranks - 1) // ranks),
    cores = cores,
    threads = threads,
    even = study.timed,
    perform = perform,
    group = clones.group(),
  }, Runner)
end

---An observer whose calls are sent to the parent.
---@param parent golua.Process
---@return golua.Observer
local function relay(parent)
  local due = 0
  return {
    warn = function(message)
      clones.send(parent, { warn = message })
    end,
    say = function(message)
      clones.send(parent, { say = message })
    end,
    progress = function(phase, done, total, _, deadline)
      local now = core.wall_seconds()
      if now >= due or done == total then
        clones.send(parent, { phase = phase, done = done, total = total, seconds = deadline and deadline - now })
        due = now + SECONDS_BETWEEN_PROGRESS
      end
    end,
  }
end

---@param order golua.Order
function Runner:obey(order)
  if order.start then
    -- The last runs have fewer neighbours, and so take more threads.
    local sharing = self.even and self.capacity or math.min(self.capacity, order.left)
    local clone = self.group:start(self.threads or math.max(1, self.cores // sharing), function(parent)
      if not self.perform(order.start, relay(parent)) then
        clones.send(parent, { interrupted = true })
      end
    end)
    self.group.task_of[clone] = order.start
  end
  for clone, number in next, self.group.task_of do
    if number == order.interrupt then
      clone:interrupt()
    end
  end
end

function Runner:__close()
  local _ <close> = self.group
end

---@param link golua.Link
---@param rank integer
---@param note table
function runner.tell(link, rank, note)
  link.tell(serial.encode(note, "the note", nil, "message"), rank)
end

---The notes that have come, each with its rank.
---@param link? golua.Link
---@return fun(): table?, integer?
function runner.notes(link)
  return function()
    if not link then
      return nil
    end
    local bytes, rank = link.hear()
    return bytes and serial.decode(bytes, nil, "message"), rank
  end
end

---What a rank other than 0 does during a study.
---@param link golua.Link
---@param own? golua.Runner nil if it can take no runs
function runner.serve(link, own)
  local _ <close> = own
  local function pass_on(message)
    runner.tell(link, 0, message)
  end
  pass_on { capacity = own and own.capacity or 0 }
  while true do
    for order in runner.notes(link) do
      if order.over then
        return
      end
      assert(own):obey(order)
    end
    if own then
      own.group:listen(runner.POLL_SECONDS, pass_on)
    else
      core.ready({}, runner.POLL_SECONDS)
    end
  end
end

return runner
