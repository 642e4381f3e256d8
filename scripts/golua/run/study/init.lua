-- Running a study: every arm with every seed, each an ordinary run in a folder of its own.
local check = require "golua.run.study.check"
local cluster = require "golua.play.arena.cluster"
local core = require "golua.internal.core"
local dealing = require "golua.run.study.dealing"
local drive = require("golua.run").drive
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local limits = require "golua.internal.limits"
local new_pool = require "golua.run.study.pool"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local runner = require "golua.run.study.runner"
local serial = require "golua.internal.serial"
local stores = require "golua.run.store"
local text = require "golua.internal.text"

local study = {}

---@class golua.Study
---@field folder string
---@field settings table<string, any> those that are the same in every arm that has them
---@field arms golua.Arm[]
---@field seeds integer[]
---@field window? golua.Window the generations to compare
---@field since? golua.Window
---@field side_by_side? integer how many runs each rank has going at once; by default, as many as its cores allow
---@field needed integer how many generations the comparison needs of every run
---@field runs { arm: golua.Arm, seed: integer, folder: string }[]
---@field arm_in table<string, golua.Arm> by its folder
---@field varied table<string, any> has the name of each setting that this command or an earlier one has varied
---@field threads? integer for each run, if the user has chosen
---@field timed? boolean some run has a time limit

---@param self table a study's fields, as far as `side_by_side`
---@return golua.Study
function study.new(self)
  self.needed = math.max(self.window and self.window.last or 0, self.since and self.since.last or 0)
  self.runs, self.arm_in, self.varied = {}, {}, {}
  -- All arms have one seed before any has the next, so that the runs of an interrupted study can still be paired.
  for _, seed in ipairs(self.seeds) do
    for _, arm in ipairs(self.arms) do
      local folder = ("%s/%s/seed-%d"):format(self.folder, arm.folder, seed)
      table.insert(self.runs, { arm = arm, seed = seed, folder = folder })
      self.arm_in[arm.folder], self.varied = arm, options.merge(self.varied, arm.settings)
    end
  end
  -- An arm's name has the settings that set it apart.
  for _, arm in ipairs(history.arms_of(self.folder)) do
    for name in ("," .. arm.name):gmatch ",([%w_]+)=" do
      self.varied[name] = true
    end
  end
  return self
end

---The arms and seeds of this command, and those of earlier ones that have runs.
---@param self golua.Study
---@param earlier golua.Group[]
---@return { name: string, folder: string }[] arms
---@return integer[] seeds
local function arms_and_seeds(self, earlier)
  local arms, seeds = {}, {}
  for i, arm in ipairs(self.arms) do
    arms[i] = { name = arm.name, folder = arm.folder }
  end
  for _, seed in ipairs(self.seeds) do
    seeds[seed] = true
  end
  for _, arm in ipairs(earlier) do
    if not self.arm_in[arm.folder] then
      arms[#arms + 1] = { name = arm.name, folder = arm.folder }
    end
    for _, seed in ipairs(arm.seeds) do
      seeds[seed] = true
    end
  end
  return arms, repeatable.keys(seeds)
end

---Writes study.json. Besides the arms and seeds it holds the time limit, which no run stores, and the checksum of
---values.csv, so that a values.csv which the user has edited is never replaced.
---@param self golua.Study
---@param values? string new contents for values.csv
function study.record(self, values)
  local path, values_path = self.folder .. "/" .. history.STUDY, self.folder .. "/values.csv"
  local before = core.file_kind(path) and history.read_json(path) or {}
  local checksum
  if core.file_kind(values_path) then
    checksum = core.checksum(files.read_text(values_path))
    if checksum ~= before.values and checksum ~= before.earlier_values then
      errors.fail("%s is not as this study left it, and would be replaced; move it", values_path)
    end
  end
  local minutes, earlier = tonumber(self.settings.minutes) or false, history.arms_of(self.folder)
  local description = { format = serial.FORMAT, values = checksum, minutes = minutes }
  if before.minutes ~= nil and before.minutes ~= minutes and earlier[1] then
    local had = before.minutes and "--minutes " .. text.number(before.minutes) or "no --minutes"
    errors.misuse("the runs in %s had %s; give what they were begun with, or another --out", self.folder, had)
  end
  if values then
    -- Both checksums are kept, in case the process is killed between writing the two files.
    description.values, description.earlier_values = core.checksum(files.clean(values)), checksum
  end
  description.arms, description.seeds = arms_and_seeds(self, earlier)
  files.write(path, json.encode(description, "") .. "\n")
  if values then
    files.write(values_path, values)
  end
end

---Gives a run that is resumed only the rest of its time, and none if it has finished.
---@param given table<string, any> the settings that resume the run
local function limit_resumed_run(given)
  local checkpoint = stores.peek(given.resume)
  local done, length = checkpoint.tables.evolve.rows, checkpoint.settings.generations or {}
  if checkpoint.started and done == length.given then
    given.minutes, given.generations = nil, done
  else
    given.minutes = math.max(0, tonumber(given.minutes) - (checkpoint.timed_seconds or 0) / 60)
  end
end

---@param self golua.Study
---@return golua.PerformRun
local function performer(self)
  return function(number, watcher)
    local arm, folder = self.runs[number].arm, self.runs[number].folder
    local experiment, given = arm.experiment.load(), options.merge(arm.given, { seed = self.runs[number].seed })
    given[stores.exists(folder) and "resume" or "out"] = folder
    if given.resume and given.minutes then
      limit_resumed_run(given)
    end
    local observer = options.merge(watcher, { in_study = true, script = arm.experiment.script })
    local ok, result, kind = errors.catch(drive, experiment, given, observer)
    if core.interrupted() then
      return false
    elseif not ok then
      errors.raise(kind, ("%s: %s"):format(folder, result))
    elseif result.generation < self.needed then
      errors.fail("%s has %d generations, and the comparison needs %d", folder, result.generation, self.needed)
    end
    return true
  end
end

---Runs the runs side by side, if there are the cores or ranks for that. A cluster with more ranks than runs does better
---to share each run's games.
---@param self golua.Study
---@param runs golua.Runs
---@param command table what another rank can make the same study from
---@return golua.Ending? nil if they are to go in turn
local function run_side_by_side(self, runs, command)
  local ranks = cluster.ranks()
  local own <close> = runner.new(self, performer(self), cluster.threads(limits.threads()), ranks)
  if ranks == 1 then
    return own.capacity > 1 and dealing.run(runs, own) or nil
  elseif runs.count < ranks or self.side_by_side == 1 or (self.timed and not (self.threads or self.side_by_side)) then
    return nil
  end
  local request = { command = command, threads = self.threads, timed = self.timed, hashes = {}, given = {} }
  for i, arm in ipairs(self.arms) do
    request.hashes[i], request.given[i] = arm.experiment.script.hash, arm.given
  end
  return cluster.confer(request, function(link)
    return dealing.run(runs, own, link)
  end)
end

---Takes runs from rank 0, provided that this rank sees the same scripts and the same folder.
---@param self? golua.Study nil if this rank could not make it
---@param request table
---@param link golua.Link
function study.assist(self, request, link)
  local same = self ~= nil and core.file_kind(self.folder .. "/" .. history.STUDY) ~= nil
  for i, arm in ipairs(self and self.arms or {}) do
    same, arm.given = same and arm.experiment.script.hash == request.hashes[i], request.given[i]
  end
  if not (self and same) then
    return runner.serve(link)
  end
  self.threads, self.timed = request.threads, request.timed
  runner.serve(link, runner.new(self, performer(self), cluster.threads(limits.threads()), link.ranks))
end

---Starts or resumes every run.
---@param self golua.Study
---@param observe fun(arm: golua.Arm, seed: integer, number: integer): golua.Observer
---@param command table is given to the other ranks of a cluster
---@return boolean finished
function study.run(self, observe, command)
  local pool = new_pool(self)
  check(self, pool)
  files.check("make the folder", core.make_folder(self.folder))
  local _ <close> = files.lock(self.folder)
  study.record(self)
  local runs = { count = #self.runs }
  function runs.observe(number)
    return observe(self.runs[number].arm, self.runs[number].seed, number)
  end
  function runs.folder(number)
    return self.runs[number].folder
  end
  function runs.ended(number)
    pool:add(pool:read(self.runs[number].folder, self.runs[number].arm))
  end

  local ok, ending, kind = errors.catch(run_side_by_side, self, runs, command)
  if core.interrupted() or (ok and ending and ending.interrupted) then
    return false
  elseif not ok then
    errors.raise(kind, ending)
  elseif ending and ending.problem then
    errors.raise(ending.kind, ending.problem)
  elseif ending then
    return true
  end
  local perform = performer(self)
  for number = 1, runs.count do
    if not perform(number, runs.observe(number)) then
      return false
    end
    runs.ended(number)
  end
  return true
end

return study
