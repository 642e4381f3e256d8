-- Rank 0's part in a study whose runs go side by side: it gives each run, in order, to a rank that has room. The
-- outcome is that of running them in turn. So a failure stops the later runs, but the earlier ones finish.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local runner = require "golua.run.study.runner"

local dealing = {}

---@class golua.Runs
---@field count integer
---@field observe fun(number: integer): golua.Observer
---@field folder fun(number: integer): string
---@field ended fun(number: integer) raises if the study must stop

---@class golua.Ending
---@field interrupted? boolean
---@field problem? string
---@field kind? golua.ErrorKind

---@class golua.Dealing: golua.Ending
---@field runs golua.Runs
---@field own golua.Runner
---@field link? golua.Link
---@field free integer[] a rank for each further run that can start
---@field rank_of table<integer, integer> for the runs that are going
---@field observers table<integer, golua.Observer>
---@field started integer
---@field last integer the last run that is wanted
local Dealing = {}
Dealing.__index = Dealing

---@param rank integer
---@param order golua.Order
function Dealing:order(rank, order)
  if rank == 0 then
    self.own:obey(order)
  else
    runner.tell(assert(self.link), rank, order)
  end
end

---@param last integer
function Dealing:stop_after(last)
  for number, rank in next, self.rank_of do
    if number > last and number <= self.last then
      self:order(rank, { interrupt = number })
    end
  end
  self.last = math.min(self.last, last)
end

function Dealing:start_runs()
  local ranks = self.link and self.link.ranks or 1
  while self.started < self.last and self.free[1] do
    local rank, number = table.remove(self.free, 1), self.started + 1
    self.started, self.rank_of[number], self.observers[number] = number, rank, self.runs.observe(number)
    self:order(rank, { start = number, left = (self.runs.count - number) // ranks + 1 })
  end
end

---@param number integer
---@param exit golua.CloneExit
function Dealing:end_run(number, exit)
  table.insert(self.free, self.rank_of[number])
  self.rank_of[number], self.observers[number] = nil, nil
  if number > self.last then
    return
  end
  local problem, kind = exit.problem, exit.kind
  if not exit.files then
    problem = ("%s: %s"):format(self.runs.folder(number), problem)
  elseif not problem then
    local ok, refusal, its_kind = errors.catch(self.runs.ended, number)
    if not ok then
      problem, kind = refusal, its_kind
    end
  end
  if problem then
    self.problem, self.kind = problem, kind
    self:stop_after(number - 1)
  end
end

---Only the earliest of the runs that are going shows its progress.
---@param number integer
---@return boolean
function Dealing:is_shown(number)
  for other in next, self.rank_of do
    if other < number then
      return false
    end
  end
  return true
end

---@param message table from a run
function Dealing:hear(message)
  local observer = self.observers[message.task]
  if message.ended then
    self:end_run(message.task, message)
  elseif message.interrupted then
    self.interrupted = self.interrupted or message.task <= self.last
  elseif message.warn then
    (observer.warn or warn)(message.warn)
  elseif message.say and observer.say then
    observer.say(message.say)
  elseif message.phase and observer.progress and self:is_shown(message.task) then
    local deadline = message.seconds and core.wall_seconds() + message.seconds
    observer.progress(message.phase, message.done, message.total, {}, deadline)
  end
end

---Each rank, as often as it can take a run. Every rank gets one run before any gets a second.
---@param own golua.Runner
---@param link? golua.Link
---@return integer[]
local function list_ranks(own, link)
  local counts, heard, most, list = { [0] = own.capacity }, 1, own.capacity, {}
  while link and heard < link.ranks do
    core.ready({}, runner.POLL_SECONDS)
    for note, rank in runner.notes(link) do
      counts[rank], heard, most = note.capacity, heard + 1, math.max(most, note.capacity)
    end
  end
  for round = 1, most do
    for rank = 0, heard - 1 do
      if counts[rank] >= round then
        list[#list + 1] = rank
      end
    end
  end
  return list
end

function Dealing:deal()
  local function hear(message)
    self:hear(message)
  end
  repeat
    if self.interrupted or core.interrupted() then
      self.interrupted = true
      self:stop_after(0)
    end
    self:start_runs()
    self.own.group:listen(runner.POLL_SECONDS, hear)
    for note in runner.notes(self.link) do
      hear(note)
    end
  until self.started >= self.last and not next(self.rank_of)
end

---@param runs golua.Runs
---@param own golua.Runner
---@param link? golua.Link
---@return golua.Ending? ending nil if no other rank of a cluster can take a run. Nothing has then been run.
function dealing.run(runs, own, link)
  local free = list_ranks(own, link)
  local self = { runs = runs, own = own, link = link, free = free, started = 0, last = runs.count }
  self.rank_of, self.observers = {}, {}
  local alone = link and #free == own.capacity
  if not alone then
    setmetatable(self, Dealing):deal()
  end
  for rank = 1, link and link.ranks - 1 or 0 do
    runner.tell(assert(link), rank, { over = true })
  end
  return not alone and self or nil
end

return dealing
