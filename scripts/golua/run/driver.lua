-- The loop that runs every experiment. It calls `step` for each generation, and the monitor when that is due. It
-- records the metrics and champions, and writes checkpoints.
local citation = require "golua.run.citation"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local counter = require "golua.play.arena.counter"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local json = require "golua.internal.json"
local limits = require "golua.internal.limits"
local manifest = require "golua.internal.manifest"
local measure = require "golua.run.measure"
local metrics = require "golua.run.metrics"
local new_changes = require "golua.run.changes"
local new_live_page = require "golua.play.page.live"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local repeatable = require "golua.internal.repeatable"
local report = require "golua.run.report"
local tables = require "golua.run.report.tables"

local driver = {}

---What the executable does about Ctrl-C. Any other host has signal handlers of its own.
---@class golua.Interrupts
---@field defer fun(deferred: boolean) while deferred, an interrupt only asks the run to stop
---@field saved fun(folder: string) called when an interrupted run has been saved
---@field hit_programs fun(): boolean whether an interrupt may have reached the programs that a run has started

---@param given golua.Interrupts
function driver.set_interrupts(given)
  driver.interrupts = given
end

---A crash loses at most this much work, or one generation if that takes longer.
local SECONDS_BETWEEN_CHECKPOINTS = 2

---The length of a run that only its time limit will stop.
local ENDLESS = 1000000000
driver.ENDLESS = ENDLESS

---`total` is nil while the phase has no known length. `deadline` is by core.wall_seconds.
---@alias golua.OnProgress
---| fun(phase: string, done: integer, total?: integer, latest: table, deadline?: number, beginning?: boolean)

---Callbacks by which the command line follows a run. The library prints nothing by itself.
---@class golua.Observer
---@field runs? string where a run with no `out` gets its folder
---@field script? golua.Source the experiment's file
---@field opened? fun(folder: string, plan: golua.Plan) called once the run is on disk and can be resumed
---@field progress? golua.OnProgress
---@field warn? fun(message: string)
---@field say? fun(message: string) receives the messages of ctx:say
---@field in_study? boolean a study's run needs no summary, and no new report if it had already finished

---@class golua.RunResult
---@field folder string
---@field seed integer
---@field generation integer the last one finished
---@field pretrained integer generations of pre-training finished
---@field interrupted boolean
---@field stopped boolean its `stop` ended it
---@field metrics table<string, number> each metric's latest value
---@field champions table<string, golua.Agent> by colour, or as "best"
---@field state any the experiment's state
---@field summary? string
---@field report? string the report's path, if one was written
---@field verdict? string what the report says was learned

---@class golua.Run
---@field experiment golua.Experiment
---@field plan golua.Plan
---@field record table<string, golua.StoredSetting> the plan, as it is stored
---@field store golua.Store
---@field observer golua.Observer
---@field warn fun(message: string)
---@field loaded golua.Manifest what its users' code has read in this process
---@field changes golua.Changes
---@field citation golua.Citation
---@field stop? golua.Stop
---@field finished? integer the latest generation since it was opened; 0 for pre-training
---@field megabytes? integer its limit of memory
---@field pages golua.LivePage
---@field save_at number when the next checkpoint is due
---@field began number when it would have begun, if it had never been interrupted under a time limit
---@field deadline? number when its time limit runs out; nil once the run's length is known
local Run = {}
Run.__index = Run

---@param phase string
---@param generation integer
---@return golua.Context
---@return golua.Agent[] crowned the list that ctx:crown adds to
function Run:context(phase, generation)
  local checkpoint, crowned = self.store.checkpoint, {}
  return context.new {
    plan = self.plan,
    fields = self.experiment.settings,
    phase = phase,
    generation = generation,
    state = checkpoint.state,
    champions = checkpoint.champions,
    find_champion = function(number, colour)
      return self.store:champion(number, colour)
    end,
    say = self.observer.say,
    calls = {},
    crowned = crowned,
    described = self.store.described[phase] or {},
    is_monitored = phase == "evolve" and self.experiment.monitor ~= nil,
  }, crowned
end

---Calls one of the experiment's own functions.
---@param name "start"|"pretrain"|"step"|"summary"
---@param ctx golua.Context
---@return any
function Run:call(name, ctx)
  local arguments = name == "start" and { ctx } or { self.store.checkpoint.experiment, ctx }
  local result = limits.call_long(self.experiment[name], table.unpack(arguments))
  context.check_state(ctx, name)
  return result
end

---Runs one generation, and then the monitor if it is due. The generation's games and moves are those that the arena
---played, unless it gives counts of its own.
---@param name "pretrain"|"step"
---@param ctx golua.Context
---@return table<string, number> metrics
function Run:generation(name, ctx)
  local games_before, moves_before = counter.read()
  local programs_before = self.loaded.programs
  context.declare(ctx, descriptions.COUNTS)
  local measured = self:call(name, ctx) or {}
  metrics.check(measured)
  local games, moves = counter.read()
  local row = options.merge({ games = games - games_before, moves = moves - moves_before }, measured)
  row.generation = ctx.generation
  local monitors_ctx = context.for_monitor(ctx)
  if monitors_ctx then
    measure.monitor(self.experiment.monitor, row, monitors_ctx)
  end
  if self.loaded.programs ~= programs_before and driver.interrupts and driver.interrupts.hit_programs() then
    errors.interrupt() -- A program may have died of it, and spoiled this generation.
  end
  return row
end

---@param count integer
function Run:store_length(count)
  self.record.generations = { given = count }
  self.store.checkpoint.settings.generations = self.record.generations
end

---Makes the run one of just the generations that it has done.
function Run:stop_here()
  local done = self.store.checkpoint.tables.evolve.rows
  self.plan.generations, self.deadline = { given = done, value = done }, nil
  self:store_length(done)
end

---Asks the run's `stop` about its last generation, and ends it there if that says so.
---@param ctx golua.Context
---@return boolean
function Run:consult_stop(ctx)
  local checkpoint = self.store.checkpoint
  checkpoint.stopped = self.stop and limits.call_long(self.stop, options.merge(checkpoint.latest), ctx) and true or nil
  if checkpoint.stopped then
    self:stop_here()
  end
  return checkpoint.stopped == true
end

function Run:save()
  -- A run with a time limit may pass its stored length, and must still be seen to be unfinished.
  local done = self.store.checkpoint.tables.evolve.rows
  if self.deadline and self.plan.generations.value == ENDLESS then
    self:store_length(math.max(self.plan.generations.given, done + 1))
  end
  self.store.checkpoint.timed_seconds = nil
  if self.deadline and done < self.plan.generations.value then
    self.store.checkpoint.timed_seconds = core.wall_seconds() - self.began
  end
  self.changes:update_hashes(self.finished)
  if self.finished then -- Until then, it may have been resumed with the wrong files.
    self.citation:update(self.loaded)
  end
  self.store:commit()
  if self.experiment.tables and self.store.checkpoint.started then
    local made = self.experiment.tables(self.store.checkpoint.experiment, plans.constants(self.plan))
    self.store:write_json(tables.FILE, { tables = tables.check(made) })
  end
  self.save_at = core.wall_seconds() + SECONDS_BETWEEN_CHECKPOINTS
end

---@param phase "pretrain"|"evolve"
---@param total integer
---@param beginning? boolean no generation has just ended
function Run:show_progress(phase, total, beginning)
  local checkpoint, progress = self.store.checkpoint, self.observer.progress
  if not progress then
    return
  end
  local done = checkpoint.tables[phase].rows
  local deadline = phase == "evolve" and self.deadline or nil
  progress(phase, done, total ~= ENDLESS and total or nil, checkpoint.latest, deadline, beginning)
end

---The generations of pre-training in all, or ENDLESS until the experiment says that they are enough.
---@return integer
---@return string? warning
function Run:pretraining_length()
  local checkpoint, count = self.store.checkpoint, self.plan.pretrain and self.plan.pretrain.value
  local done = checkpoint.tables.pretrain.rows
  if not self.experiment.pretrain or count or not self.experiment.pretrained then
    return self.experiment.pretrain and count or 0
  elseif checkpoint.tables.evolve.rows > 0 then
    return done
  elseif done == 0 then
    return ENDLESS
  end
  local enough, warning = self.experiment.pretrained(checkpoint.experiment, (self:context("pretrain", done)))
  return enough and done or ENDLESS, warning
end

---Runs the generations of one phase that are still to do. The time limit never cuts pre-training short,
---because the result would then be that of no count of generations.
---@param phase "pretrain"|"evolve"
---@param total integer
---@param once? boolean stop after one generation
---@return table<string, number>? metrics of that one
function Run:advance(phase, total, once)
  local checkpoint = self.store.checkpoint
  local first = checkpoint.tables[phase].rows + 1
  if first <= total and not self.finished then
    self.pages:begin()
  end
  if first <= total and not once then
    self:show_progress(phase, total, true)
  end
  for generation = first, total do
    if core.interrupted() then
      return
    end
    local ctx, crowned = self:context(phase, generation)
    local row = self:generation(phase == "pretrain" and "pretrain" or "step", ctx)
    self.store:record(phase, row, crowned)
    checkpoint.settings = self.record
    local is_first = not self.finished
    self.finished = phase == "evolve" and generation or 0
    if is_first or next(self.loaded.varied) then -- An input may have changed while the run was closed, or since.
      self.changes:record(self.finished)
    end
    if generation == 1 then
      checkpoint.latest = {} -- The metrics of pre-training do not carry over.
    end
    checkpoint.latest = options.merge(checkpoint.latest, row)
    if phase == "evolve" and (self:consult_stop(ctx) or self.deadline and core.wall_seconds() >= self.deadline) then
      self:stop_here()
      self:show_progress(phase, generation)
      return row
    end
    local warning
    if phase == "pretrain" then
      total, warning = self:pretraining_length()
    end
    -- Generation 1 is always saved, so that a state which cannot be saved is reported early.
    if generation < total and (generation == 1 or core.wall_seconds() >= self.save_at) then
      self:save()
      self.pages:refresh()
    end
    self:show_progress(phase, total)
    if warning then
      self.warn(warning)
    end
    if once or generation == total then
      return row
    end
  end
end

---Makes the experiment's first state, unless the checkpoint already has one.
function Run:start()
  local checkpoint = self.store.checkpoint
  if not checkpoint.started then
    local ctx, untrained = self:context("start", 0)
    checkpoint.experiment = self:call("start", ctx) or {}
    self.store:record_untrained(untrained)
    checkpoint.started = true
  end
end

---Puts the run's limits in force and notes the files that are loaded, until the result is closed. Between the steps of
---a run, its caller may do other work.
---@return table
function Run:enter()
  local loaded = manifest.reopen(self.loaded)
  local imposed = limits.impose { memory_limit = self.megabytes, instruction_limit = self.plan.instruction_limit.value }
  return errors.finally(function()
    local _ <close> = loaded
    local _ <close> = imposed
  end)
end

---Frees the run's folder, without saving.
function Run:close()
  local _ <close> = self.store
  local _ <close> = self.pages
end
Run.__close = Run.close

---Runs one generation, after any pre-training that is due, and finishes the run if that was its last.
---@return table<string, number>? metrics nil if there was none to run, or if it was interrupted
---@return golua.RunResult?
function Run:step()
  local row
  do
    local _ <close> = self:enter()
    self:start()
    self:advance("pretrain", (self:pretraining_length()))
    row = self:advance("evolve", self.plan.generations.value, true)
  end
  if self.store.checkpoint.tables.evolve.rows < self.plan.generations.value or core.interrupted() then
    return row
  end
  return row, self:finish()
end

---Runs all the generations that remain, and then writes the report and the summary.
---@return golua.RunResult
function Run:finish()
  local _ <close>, checkpoint, plan, in_study = self:enter(), self.store.checkpoint, self.plan, self.observer.in_study
  local was_finished = checkpoint.started and checkpoint.tables.evolve.rows == plan.generations.value
  self:start()
  self:advance("pretrain", (self:pretraining_length()))
  self:advance("evolve", plan.generations.value)
  self:save()

  local generation, pretrained = checkpoint.tables.evolve.rows, checkpoint.tables.pretrain.rows
  ---@type golua.RunResult
  local result = {
    folder = self.store.folder,
    seed = plan.seed.value,
    generation = generation,
    pretrained = pretrained,
    interrupted = generation < plan.generations.value or pretrained < self:pretraining_length(),
    stopped = checkpoint.stopped == true,
    metrics = json.object(checkpoint.latest),
    champions = json.object(checkpoint.champions),
    state = checkpoint.experiment,
  }
  if result.interrupted then
    return result
  end
  if not (in_study and was_finished and self.pages:is_finished()) then
    result.report, result.verdict = self.pages:finish(self.warn)
  end
  if self.experiment.summary and not in_study then
    result.summary = self:call("summary", (self:context("summary", generation))) or nil
  end
  return result
end

---@param fields table those of a golua.Run that do not follow from the others
---@return golua.Run
function driver.new(fields)
  fields.pages = new_live_page(fields.store.folder, function(moment)
    return report.of_run(fields.store.folder, fields.plan, moment)
  end)
  fields.changes = new_changes(fields.store, fields.plan, fields.loaded, fields.observer)
  fields.citation = citation.open(fields.store, fields.observer.script)
  fields.save_at = core.wall_seconds() + SECONDS_BETWEEN_CHECKPOINTS
  return setmetatable(fields, Run)
end

---A run that its caller takes forward, a generation at a time.
---@class golua.SteppedRun
---@field folder string
---@field result? golua.RunResult once it has ended
---@field private run? golua.Run nil once it has ended, failed or been closed
---@field private opened golua.Run
---@field private lent? [table, fun()] its populations, and what takes them back
local Stepped = {}
core.methods["golua.SteppedRun"] = Stepped

---Runs a generation, after any pre-training that is due. After an error, the run's last checkpoint is intact.
---@return table<string, number>? metrics nil at the end
function Stepped:step()
  errors.expect(getmetatable(self) == "golua.SteppedRun", "self", "a run from golua.start", self)
  local run = self.run
  if not run then
    return nil
  elseif not run.store:is_in_place() then
    errors.fail("%s is no longer this run's folder: it was removed, or the working folder has changed", self.folder)
  end
  self:settle()
  self.run = nil
  local ok, row, result = errors.catch(repeatable.keeping_random(run.step), run)
  if ok and not result then
    self.run = run
    return row or errors.interrupt()
  end
  run:close()
  row, self.result = errors.unwrap(ok, row, result)
  return row
end

---Populations are lent as they are, so they can be changed but not replaced.
---@param state any
---@return table
---@return fun() check
local function populations_in(state)
  local own = {}
  for key, value in next, type(state) == "table" and state or { state } do
    own[key] = getmetatable(value) == "golua.Population" and value or nil
  end
  local lent = options.merge(own)
  return lent, function()
    for key, population in pairs(own) do
      if lent[key] ~= population then
        errors.misuse("run:populations().%s cannot be replaced; change it in place, by its methods", key)
      end
    end
  end
end

---What is changed in these counts from the next step. Until then, each call gives the same table.
---@return table
function Stepped:populations()
  errors.expect(getmetatable(self) == "golua.SteppedRun", "self", "a run from golua.start", self)
  if not self.lent then
    local run = self.opened
    local state = run.store.checkpoint.experiment
    local lent, take_back = state, nil
    if run.experiment.populations then
      lent, take_back = run.experiment.populations(state, plans.constants(run.plan))
    end
    self.lent = take_back and { lent, take_back } or { populations_in(lent) }
  end
  return self.lent[1]
end

---Takes back what `populations` has lent. If that is refused, the run is as it was, and stays open.
---@package
function Stepped:settle()
  local lent = self.lent
  self.lent = nil
  if lent then
    lent[2]()
  end
end

---Saves an unfinished run, so that it can be resumed, and frees its folder.
function Stepped:close()
  errors.expect(getmetatable(self) == "golua.SteppedRun", "self", "a run from golua.start", self)
  local open = self.run
  self.run = nil
  if open and not open.store:is_in_place() then -- Another run may be there now.
    local _ <close> = open.store
  elseif open then
    local run <close> = open
    local settled, problem, kind = errors.catch(self.settle, self)
    run:save()
    errors.unwrap(settled, problem, kind)
  end
end

local STEPPED = {
  __index = Stepped,
  __metatable = "golua.SteppedRun",
  __close = function(run)
    run:close()
  end,
  __tostring = function(run)
    return "the run in " .. run.folder
  end,
}

---@param run golua.Run
---@return golua.SteppedRun
function driver.stepped(run)
  return setmetatable({ run = run, opened = run, folder = run.store.folder }, STEPPED)
end

return driver
