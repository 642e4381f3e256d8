-- Running a study: every arm with every seed, each an ordinary run in a folder of its own.
local check = require "golua.run.study.check"
local cluster = require "golua.play.arena.cluster"
local core = require "golua.internal.core"
local dealing = require "golua.run.study.dealing"
local driver = require "golua.run.driver"
local earlier = require "golua.run.study.earlier"
local envelope = require "golua.internal.envelope"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local layout = require "golua.run.study.layout"
local machine = require "golua.internal.machine"
local new_likeness = require "golua.run.study.likeness"
local options = require "golua.internal.options"
local places = require "golua.run.study.places"
local stores = require "golua.run.store"
local text = require "golua.internal.text"

local study = {}

---@class golua.Study
---@field folder string
---@field settings table<string, any> those that are the same in every arm that has them
---@field arms golua.Arm[]
---@field seeds integer[]
---@field needed integer how many generations the comparison needs of every run
---@field side_by_side? integer how many runs each rank has going at once; by default, as many as its cores allow
---@field threads? integer for each run, if the user has chosen
---@field timed? boolean some run has a time limit

---Appends to `list` the items of `more` that it lacks.
---@param list any[]
---@param more any read from a file, and ignored unless it is a table
---@param key fun(item: any): any items with equal keys are the same
---@return any[] list
local function extend(list, more, key)
  if type(more) ~= "table" then
    return list
  end
  local seen = {}
  for _, item in ipairs(list) do
    seen[key(item)] = true
  end
  for _, item in ipairs(more) do
    if not seen[key(item)] then
      list[#list + 1] = item
    end
  end
  return list
end

---Writes study.json, keeping the arms and seeds of earlier commands. That file also holds the time limit, which no run
---stores, and the checksum of values.csv, so that a values.csv which the user has edited is never replaced.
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
  local minutes = tonumber(self.settings.minutes) or false
  local description = { format = envelope.FORMAT, values = checksum, minutes = minutes }
  if before.minutes ~= nil and before.minutes ~= description.minutes and history.arms_of(self.folder)[1] then
    local had = before.minutes and "--minutes " .. text.number(before.minutes) or "no --minutes"
    errors.misuse("the runs in %s had %s; give what they were begun with, or another --out", self.folder, had)
  end
  if values then
    -- Both checksums are kept, in case the process is killed between writing the two files.
    description.values, description.earlier_values = core.checksum(files.clean(values)), checksum
  end
  local arms = {}
  for i, arm in ipairs(self.arms) do
    arms[i] = { name = arm.name, folder = arm.folder }
  end
  description.seeds = extend(options.merge(self.seeds), before.seeds, tostring)
  description.arms = extend(arms, before.arms, function(arm)
    return arm.folder
  end)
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

---The runs are numbered so that all arms have one seed before any has the next. Then the runs of an interrupted study
---can still be paired.
---@param self golua.Study
---@param number integer
---@return golua.Arm
---@return integer seed
---@return integer arm's number
local function run_numbered(self, number)
  local arm = (number - 1) % #self.arms + 1
  return self.arms[arm], self.seeds[(number - 1) // #self.arms + 1], arm
end

---@param self golua.Study
---@param lengths table<integer, integer>
---@return golua.PerformRun
local function performer(self, lengths)
  return function(number, watcher)
    local arm, seed, arm_number = run_numbered(self, number)
    local folder, experiment = layout.folder_of(self, arm, seed), arm.experiment.load()
    local given = options.merge(layout.settings_of(self, arm), { seed = seed, generations = lengths[arm_number] })
    if layout.has_checkpoint(folder) then
      given.resume = folder
    else
      given.out = folder
    end
    local observer = options.merge(watcher, { in_study = true, script = arm.experiment.script })
    if given.resume and not lengths[arm_number] then
      limit_resumed_run(given)
    end
    local ok, result, kind = errors.catch(driver.drive, experiment, given, observer)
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
---@param lengths table<integer, integer>
---@param command table what another rank can make the same study from
---@return golua.Ending? nil if they are to go in turn
local function run_side_by_side(self, runs, lengths, command)
  local ranks = cluster.ranks()
  local own <close> = places.new(self, performer(self, lengths), cluster.threads(machine.threads()), ranks)
  if ranks == 1 then
    return own.count > 1 and dealing.run(runs, own) or nil
  elseif runs.count < ranks or self.side_by_side == 1 or (self.timed and not (self.threads or self.side_by_side)) then
    return nil
  end
  local request = { command = command, lengths = lengths, threads = self.threads, timed = self.timed }
  request.hashes, request.defaults = {}, {}
  for i, arm in ipairs(self.arms) do
    request.hashes[i], request.defaults[i] = arm.experiment.script.hash, arm.defaults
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
    same, arm.defaults = same and arm.experiment.script.hash == request.hashes[i], request.defaults[i]
  end
  if not (self and same) then
    return places.serve(link)
  end
  self.threads, self.timed = request.threads, request.timed
  places.serve(link, places.new(self, performer(self, request.lengths), cluster.threads(machine.threads()), link.ranks))
end

---Starts or resumes every run.
---@param self golua.Study
---@param observe fun(arm: golua.Arm, seed: integer, number: integer): golua.Observer
---@param command table is given to the other ranks of a cluster
---@return boolean finished
function study.run(self, observe, command)
  local likeness, earlier_runs = new_likeness(), earlier.list(self)
  local _ <close> = earlier.keep_defaults(self, earlier_runs)
  local lengths = check(self, earlier_runs, likeness)
  files.check("make the folder", core.make_folder(self.folder))
  local _ <close> = files.lock(self.folder)
  study.record(self)
  local runs = { count = #self.arms * #self.seeds }
  function runs.observe(number)
    local arm, seed = run_numbered(self, number)
    return observe(arm, seed, number)
  end
  function runs.folder(number)
    return layout.folder_of(self, run_numbered(self, number))
  end
  function runs.ended(number)
    local folder, script = runs.folder(number), run_numbered(self, number).experiment.script
    likeness:add(folder, stores.peek(folder), core.absolute_path(files.folder_of(script.chunkname:sub(2))))
  end

  local ok, ending, kind = errors.catch(run_side_by_side, self, runs, lengths, command)
  if core.interrupted() or (ok and ending and ending.interrupted) then
    return false
  elseif not ok then
    errors.raise(kind, ending)
  elseif ending and ending.problem then
    errors.raise(ending.kind, ending.problem)
  elseif ending then
    return true
  end
  local perform = performer(self, lengths)
  for number = 1, runs.count do
    if not perform(number, runs.observe(number)) then
      return false
    end
    runs.ended(number)
  end
  return true
end

return study
