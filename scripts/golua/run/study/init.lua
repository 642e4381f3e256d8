-- Running a study: every arm with every seed, each an ordinary run in a folder of its own.
local check = require "golua.run.study.check"
local core = require "golua.internal.core"
local drive = require("golua.run").drive
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local findings = require "golua.run.report.findings"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local migrate = require "golua.migrate"
local new_live_page = require "golua.play.page.live"
local new_pool = require "golua.run.study.pool"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local report = require "golua.run.report"
local serial = require "golua.internal.serial"
local side_by_side = require "golua.run.study.side_by_side"
local stores = require "golua.run.store"
local text = require "golua.internal.text"
local values_csv = require "golua.run.study.values"

local study = {}

---@class golua.Study
---@field folder string
---@field settings table<string, any> those that are the same in every arm that has them
---@field arms golua.Arm[]
---@field seeds integer[]
---@field asked { metrics?: string[], window?: string, since?: string } as the user gave them
---@field window? golua.Window the generations to compare
---@field since? golua.Window
---@field side_by_side? integer how many runs each rank has going at once; by default, as many as its cores allow
---@field needed integer how many generations the comparison needs of every run
---@field runs { arm: golua.Arm, seed: integer, folder: string }[]
---@field arm_in table<string, golua.Arm> by its folder
---@field varied table<string, any> has the name of each setting that this command or an earlier one has varied
---@field threads? integer for each run, if the user has chosen
---@field timed? boolean some run has a time limit
---@field private pool golua.Pool
local Study = {}
Study.__index = Study

---@param self table a study's fields, as far as `side_by_side`
---@return golua.Study
function study.new(self)
  self.needed = math.max(self.window and self.window.last or 0, self.since and self.since.last or 0)
  self.runs, self.arm_in, self.varied = {}, {}, {}
  for _, earlier in ipairs(history.arms_of(self.folder)) do
    local name = earlier.name
    for _, arm in ipairs(self.arms) do
      if migrate.arm(name, arm.experiment.fields) == arm.name then
        name, arm.folder = arm.name, earlier.folder
      end
    end
    -- An arm's name has the settings that set it apart.
    for setting in ("," .. name):gmatch ",([%w_]+)=" do
      self.varied[setting] = true
    end
  end
  -- All arms have one seed before any has the next, so that the runs of an interrupted study can still be paired.
  for _, seed in ipairs(self.seeds) do
    for _, arm in ipairs(self.arms) do
      local folder = ("%s/%s/seed-%d"):format(self.folder, arm.folder, seed)
      table.insert(self.runs, { arm = arm, seed = seed, folder = folder })
      self.arm_in[arm.folder], self.varied = arm, options.merge(self.varied, arm.settings)
    end
  end
  return setmetatable(self, Study)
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

---@param self golua.Study
---@return golua.Question
local function question_of(self)
  local question = options.merge(self.asked, { arms = {}, seeds = self.seeds })
  for i, arm in ipairs(self.arms) do
    question.arms[i] = { name = arm.name, folder = arm.folder }
    question.arms[i].generations = not arm.given.minutes and arm.given.generations or nil
  end
  return question
end

---Writes study.json. Besides the arms and seeds it holds this command's question, the time limit, which no run stores,
---and the checksum of values.csv, so that a values.csv which the user has edited is never replaced.
---@param values? string new contents for values.csv
---@return table the question that was there before
function Study:record(values)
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
  local description = { format = serial.FORMAT, values = checksum, minutes = minutes, question = question_of(self) }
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
  return type(before.question) == "table" and before.question or {}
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

---What a run tells of itself: a warning, a message, or its progress. It is plain data, which can leave a clone.
---@class golua.News
---@field task integer the run's number
---@field warn? string
---@field say? string
---@field phase? string
---@field done? integer
---@field total? integer
---@field seconds? number that are left of its time limit

local SECONDS_BETWEEN_PROGRESS = 0.1

---Starts or resumes one run, and takes it to its end.
---@param number integer
---@param send fun(news: golua.News)
function Study:perform(number, send)
  local arm, folder, due = self.runs[number].arm, self.runs[number].folder, 0
  local experiment, given = arm.experiment.load(), options.merge(arm.given, { seed = self.runs[number].seed })
  given[stores.exists(folder) and "resume" or "out"] = folder
  if given.resume and given.minutes then
    limit_resumed_run(given)
  end
  local observer = { in_study = true, script = arm.experiment.script }
  function observer.warn(message)
    send { task = number, warn = message }
  end
  function observer.say(message)
    send { task = number, say = message }
  end
  function observer.progress(phase, done, total, _, deadline)
    local now = core.wall_seconds()
    if now >= due or done == total then
      send { task = number, phase = phase, done = done, total = total, seconds = deadline and deadline - now }
      due = now + SECONDS_BETWEEN_PROGRESS
    end
  end
  local ok, result, kind = errors.catch(drive, experiment, given, observer)
  if core.interrupted() then
    errors.interrupt()
  elseif not ok then
    errors.raise(kind, ("%s: %s"):format(folder, result))
  elseif result.generation < self.needed then
    local why = result.stopped and "; its `stop` ended it, so compare earlier ones, or leave out the window" or ""
    errors.fail("%s has %d generations, and the comparison needs %d%s", folder, result.generation, self.needed, why)
  end
end

---Adds a finished run to the pool, and raises if it is not like the others.
---@param number integer
function Study:take_in(number)
  self.pool:add(self.pool:read(self.runs[number].folder, self.runs[number].arm))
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
    return side_by_side.serve(nil, link)
  end
  self.threads, self.timed = request.threads, request.timed
  side_by_side.serve(self, link)
end

---@param wanted string[]
---@param compared golua.StudyComparison
local function check_metrics(wanted, compared)
  for i, name in ipairs(wanted) do
    if (compared.metrics[i] or {}).metric ~= name and name == "elo" then
      errors.misuse "no run has an elo in those generations: it is rated at each tenth, if it is not too short"
    elseif (compared.metrics[i] or {}).metric ~= name then
      errors.unknown("metric, in those generations,", name, compared.names)
    end
  end
end

---Starts or resumes every run, and keeps the study's page up to date.
---@param listen fun(news: golua.News)
---@param command table is given to the other ranks of a cluster
---@return golua.StudyComparison
function Study:run(listen, command)
  self.pool = new_pool(self)
  check(self, self.pool)
  if self.timed and not (self.threads or self.side_by_side) then
    self.side_by_side = 1 -- Runs with a time limit go one at a time, so that each has all the cores.
  end
  files.check("make the folder", core.make_folder(self.folder))
  local _ <close> = files.lock(self.folder)
  local before = self:record()
  local page <close> = new_live_page(self.folder, function(moment)
    return (select(3, report.make({ self.folder }, { moment = moment })))
  end)
  page:begin()
  local function show(news)
    listen(news)
    page:refresh()
  end
  local request = { command = command, threads = self.threads, timed = self.timed, hashes = {}, given = {} }
  for i, arm in ipairs(self.arms) do
    request.hashes[i], request.given[i] = arm.experiment.script.hash, arm.given
  end
  if not side_by_side.run(self, request, show) then
    for number = 1, #self.runs do
      self:perform(number, show)
      self:take_in(number)
    end
  end
  self:record(values_csv(self))
  local function finish()
    local found = page:finish(function(message)
      listen { task = 0, warn = message }
    end)
    return (found or findings.gather({ self.folder }, { moment = { running = false, quick = true } })).studies[1]
  end
  local compared = finish()
  local known, problem, kind = errors.try(check_metrics, self.asked.metrics or {}, compared)
  if not known then -- Only the runs could show that. The page goes back to the last question that had an answer.
    self.asked = { metrics = before.metrics, window = before.window, since = before.since }
    self:record()
    finish()
    errors.raise(kind, problem)
  end
  return compared
end

return study
