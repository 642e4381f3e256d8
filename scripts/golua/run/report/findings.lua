-- All that a report shows, as data: the runs' histories, their strength and verdicts, their champions' games, and the
-- studies' comparisons. The page draws these, and `golua export` writes them.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local comparison_of = require "golua.run.study.comparison"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local games = require "golua.run.report.games"
local history = require "golua.run.report.history"
local limits = require "golua.internal.limits"
local matrix = require "golua.run.report.matrix"
local measure = require "golua.run.measure"
local open_champions = require "golua.run.strength.champions"
local options = require "golua.internal.options"
local script_model = require "golua.agents.script_model"
local strength = require "golua.run.strength"
local verdicts = require "golua.run.strength.verdict"

local findings = {}

findings.options = options.declare {
  game = { type = "any", placeholder = " GAME", help = "needed to play the champions if the run's game is a file" },
  script = { type = "string", placeholder = " FILE", help = "needed to play them if the run's model is a file" },
  inputs = agents.inputs_setting,
  threads = limits.threads_option,
}

---@class golua.ReportedRun: golua.History
---@field verdict? golua.Verdict
---@field fault? string why its champions have not played
---@field exhibits? golua.Exhibits unless it is in a study, and has a page of its own for them

---@class golua.Exhibits
---@field start golua.Position
---@field matrix? golua.ChampionMatrix
---@field openings { panels: golua.OpeningShares[], sheet: golua.Sheet }
---@field samples { title: string, played: golua.PlayedGame }[]

---@class golua.ReportGroup: golua.Group
---@field runs golua.ReportedRun[]

---@class golua.Findings
---@field groups golua.ReportGroup[]
---@field studies golua.StudyComparison[]
---@field statuses golua.Status[] of each run or study that was named

---The checked options, and these.
---@class golua.Gathering
---@field game? golua.Position
---@field threads? integer
---@field moment? golua.Moment if the caller is doing the work itself
---@field opponents? table<string, golua.Agent> the caller's own judge and rival
---@field keep? boolean save each strength that is measured

---One of a run's opponents, unless playing it would run code that only stored data names.
---@param name string of the setting
---@param run golua.History
---@param how golua.Gathering
---@return golua.Agent?
local function opponent_of(name, run, how)
  local given = how.opponents and how.opponents[name] or run.settings[name]
  if type(given) == "string" and not agents.names_code(given) then
    given = select(2, errors.try(agents.new, given))
  end
  return base.is_agent(given) and given or nil
end

---The opponent that the run's summary has, if that can be played, and the most games that the run thought it worth.
---@param run golua.History
---@param start golua.Position
---@param how golua.Gathering
---@return golua.Agent?
---@return number games
local function yardstick_of(run, start, how)
  local settings = run.settings
  if settings.judge or settings.rival then
    local agent = opponent_of(settings.judge and "judge" or "rival", run, how)
    return agent, 2 * (tonumber(settings.rival_games or settings.monitor_games) or math.huge)
  elseif game.kind_of(start).in_lua and (settings.monitor_every or 0) == 0 then
    return nil, 0 -- The usual judge is slow in such a game, and the run has not used it.
  end
  return measure.judge({}, start), math.huge
end

---@param run golua.History
---@return number
local function games_played(run)
  local sum = 0
  for _, count in next, run.columns.games or {} do
    sum = sum + count
  end
  return sum
end

---@param run golua.ReportedRun
---@param how golua.Gathering
---@param exhibited boolean
local function play_champions(run, how, exhibited)
  local opened, fault = open_champions(run.folder, how)
  local champions <close> = opened
  run.fault = fault
  if not champions then
    return
  end
  local yardstick, most_games = yardstick_of(run, champions.start, how)
  if not (run.strength and run.strength.game == game.label(champions.start)) then
    run.strength = strength.measure(champions, games_played(run), yardstick, most_games)
    if how.keep then
      strength.save(run.folder, run.strength)
    end
  end
  if exhibited then
    local opponents = { run.strength.against and yardstick or agents.new "random" }
    local trainer = opponent_of("opponent", run, how)
    if trainer and trainer.name ~= opponents[1].name then
      table.insert(opponents, 1, trainer)
    end
    run.exhibits = {
      start = champions.start,
      matrix = matrix.play(champions),
      openings = games.play_openings(champions, opponents[1]),
      samples = games.play_samples(champions, opponents),
    }
  end
end

---@param folder string
---@param how golua.Gathering
---@param exhibited boolean
---@return golua.ReportedRun
local function examine(folder, how, exhibited)
  local run, quick = history.read(folder) --[[@as golua.ReportedRun]], how.moment and how.moment.quick
  if not quick and (exhibited or not run.strength) then
    local ok, problem, kind = errors.catch(play_champions, run, how, exhibited)
    if not ok and core.interrupted() then
      errors.raise(kind, problem)
    end
    run.fault = not ok and "No games: " .. tostring(problem) or run.fault
  end
  if run.strength then
    run.verdict = verdicts.of_champions(run.strength, run.settings, run.stopped)
  elseif not quick then
    run.verdict = verdicts.of_fitness(run.columns, run.stopped)
  end
  return run
end

---@param folder string
---@param finished boolean
---@param moment? golua.Moment
---@return "running"|"stopped"|"finished"
local function state_of(folder, finished, moment)
  if moment and moment.running or not moment and not finished and files.is_locked(folder) then
    return "running"
  end
  return finished and "finished" or "stopped"
end

---A run with a time limit is stored with a length that is only more than it has done, so none is given here.
---@param run golua.History
---@return string
local function progress_of(run)
  if run.generations == 0 and next(run.pretraining) then
    return "in pre-training"
  end
  return "at generation " .. run.generations
end

---Checks the options, and loads the files that they name.
---@param name string of the caller, for messages
---@param fields table<string, golua.Option>
---@param given? table
---@return table
function findings.prepare(name, fields, given)
  local chosen = options.resolve(name, fields, given)
  chosen.game = chosen.game and game.position(chosen.game)
  if chosen.script then
    script_model.read(chosen.script)
  end
  if chosen.inputs then
    agents.inputs_setting.prepare(chosen.inputs)
  end
  return chosen
end

---@param paths string[] runs' folders, and studies'
---@param how golua.Gathering
---@return golua.Findings
function findings.gather(paths, how)
  local groups, folders = history.groups(paths)
  local found, by_folder = { groups = groups, studies = {}, statuses = {} }, {}
  local function add_status(noun, folder, finished, progress)
    local subject, state = #paths > 1 and folder or "the " .. noun, state_of(folder, finished, how.moment)
    table.insert(found.statuses, { subject = subject, state = state, progress = progress })
  end
  for _, group in ipairs(groups) do
    ---@cast group golua.ReportGroup
    group.runs = {}
    for i, folder in ipairs(group.folders) do
      group.runs[i] = examine(folder, how, not group.study)
      by_folder[folder] = group.runs[i]
    end
    if not group.study then
      add_status("run", group.name, group.runs[1].finished, progress_of(group.runs[1]))
    end
  end
  for i, folder in ipairs(folders) do
    local study = comparison_of(folder, by_folder)
    found.studies[i] = study
    add_status("study", folder, study.done == study.total, ("with %d of %d runs done"):format(study.done, study.total))
  end
  return found
end

return findings
