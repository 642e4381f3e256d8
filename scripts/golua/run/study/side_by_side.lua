-- A study's runs, side by side. Rank 0 gives each run, in order, to a rank that has room, which starts a clone for it.
-- The outcome is that of running them in turn. So a failure stops the later runs, but the earlier ones finish.
local clones = require "golua.internal.clones"
local cluster = require "golua.play.arena.cluster"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local limits = require "golua.internal.limits"
local repeatable = require "golua.internal.repeatable"
local serial = require "golua.internal.serial"

local side_by_side = {}

---How often ranks look for each other's notes.
local POLL_SECONDS = 0.01

---The link of a process that is in no cluster.
local NO_LINK = { ranks = 1, hear = function() end }

---@param link golua.Link
---@param rank integer
---@param note table
local function tell(link, rank, note)
  link.tell(serial.encode(note, "the note", nil, "message"), rank)
end

---The notes that have come, each with its rank.
---@param link golua.Link
---@return fun(): table?, integer?
local function notes(link)
  return function()
    local bytes, rank = link.hear()
    return bytes and serial.decode(bytes, nil, "message"), rank
  end
end

---@return integer
local function own_cores()
  return cluster.threads(limits.threads())
end

---How many runs this rank takes at once.
---@param study golua.Study
---@return integer
local function capacity_for(study)
  local count, ranks = study.side_by_side or math.max(1, own_cores() // (study.threads or 1)), cluster.ranks()
  return math.min(count, (#study.runs + ranks - 1) // ranks)
end

---Rank 0's word to a rank: to start a run, to interrupt one, or that the study is over.
---@alias golua.Order { start?: integer, interrupt?: integer, over?: true }

---@param study golua.Study
---@param group golua.CloneGroup this rank's runs
---@param order golua.Order
local function obey(study, group, order)
  if order.start then
    -- The last runs have fewer neighbours, and so take more threads. Runs with a time limit must all have the same.
    local left = (#study.runs - order.start) // cluster.ranks() + 1
    local sharing = study.timed and capacity_for(study) or math.min(capacity_for(study), left)
    local clone = group:start(study.threads or math.max(1, own_cores() // sharing), function(parent)
      study:perform(order.start, function(news)
        clones.send(parent, news)
      end)
    end)
    group.task_of[clone] = order.start
  end
  for clone, number in next, group.task_of do
    if number == order.interrupt then
      clone:interrupt()
    end
  end
end

---What a rank other than 0 does during a study.
---@param study? golua.Study nil if it can take no runs
---@param link golua.Link
function side_by_side.serve(study, link)
  local group <close> = clones.group()
  local function pass_on(news)
    tell(link, 0, news)
  end
  pass_on { capacity = study and capacity_for(study) or 0 }
  while true do
    for order in notes(link) do
      if order.over then
        return
      end
      obey(assert(study), group, order)
    end
    group:listen(POLL_SECONDS, pass_on)
  end
end

---Each rank, as often as it can take a run. Every rank gets one run before any gets a second.
---@param capacity integer rank 0's
---@param link golua.Link
---@return integer[]
local function list_ranks(capacity, link)
  local counts, heard, most, list = { [0] = capacity }, 1, capacity, {}
  while heard < link.ranks do
    core.ready({}, POLL_SECONDS)
    for note, rank in notes(link) do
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

---@param study golua.Study
---@param free integer[] a rank for each further run that can start
---@param link golua.Link
---@param show fun(news: golua.News)
---@return { problem?: string, kind?: golua.ErrorKind } ending
local function deal(study, free, link, show)
  local group <close> = clones.group()
  local started, last, ending = 0, #study.runs, {}
  local rank_of = {} -- for the runs that are going

  local function order(rank, note)
    if rank == 0 then
      obey(study, group, note)
    else
      tell(link, rank, note)
    end
  end

  -- Stops the runs from this number on. An interrupt stops them all.
  local function fail(first, problem, kind)
    ending, first = { problem = problem, kind = kind }, kind == "interrupted" and 1 or first
    for number, rank in next, rank_of do
      if number >= first and number <= last then
        order(rank, { interrupt = number })
      end
    end
    last = first - 1
  end

  local function end_run(number, exit)
    if not exit.files then
      fail(number, ("%s: %s"):format(study.runs[number].folder, exit.problem), exit.kind)
    elseif exit.problem then
      fail(number, exit.problem, exit.kind)
    else
      local pooled, refusal, kind = errors.catch(study.take_in, study, number)
      if not pooled then
        fail(number, refusal, kind)
      end
    end
  end

  local function hear(news)
    local number = news.task
    if news.ended then
      free[#free + 1], rank_of[number] = rank_of[number], nil
      if number <= last then
        end_run(number, news)
      end
    elseif not news.phase or number == repeatable.keys(rank_of)[1] then -- only the earliest run shows its progress
      show(news)
    end
  end

  repeat
    if core.interrupted() then
      fail(1, "interrupted", "interrupted")
    end
    while started < last and free[1] do
      started = started + 1
      rank_of[started] = table.remove(free, 1)
      order(rank_of[started], { start = started })
    end
    group:listen(POLL_SECONDS, hear)
    for note in notes(link) do
      hear(note)
    end
  until started >= last and not next(rank_of)
  return ending
end

---Runs the runs side by side, if there are the cores or ranks for that. A cluster with more ranks than runs does better
---to share each run's games.
---@param study golua.Study
---@param request table what another rank can make the same study from
---@param show fun(news: golua.News)
---@return boolean done false if they are to go in turn
function side_by_side.run(study, request, show)
  local capacity, ending = capacity_for(study), nil
  if cluster.ranks() == 1 then
    ending = capacity > 1 and deal(study, list_ranks(capacity, NO_LINK), NO_LINK, show)
  elseif #study.runs >= cluster.ranks() and study.side_by_side ~= 1 then
    ending = cluster.confer(request, function(link)
      local free = list_ranks(capacity, link)
      local dealt = #free > capacity and deal(study, free, link, show)
      for rank = 1, link.ranks - 1 do
        tell(link, rank, { over = true })
      end
      return dealt
    end)
  end
  if ending and ending.problem then
    errors.raise(ending.kind, ending.problem)
  end
  return ending and true or false
end

return side_by_side
