-- The comparison that a study's latest command asked for, from the files in its folder. The terminal, the page and
-- `golua export` all show this one.
local answer = require "golua.run.study.answer"
local compare = require "golua.run.study.compare"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local history = require "golua.run.report.history"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local tables = require "golua.run.study.tables"
local windows = require "golua.run.report.window"

local ELO = { strength = true, better = "higher" }

---The metrics to show, the most telling first. They are chosen from those that every arm has: the measures of strength
---and the user's own if there are any of the first, and else all of them.
---@param arms_with table<string, integer> how many arms have each metric
---@param arms integer
---@param about table<string, golua.Metric|false>
---@return string[]
local function usual_metrics(arms_with, arms, about)
  local all, telling, any_strength = {}, {}, false
  for name, count in repeatable.pairs(arms_with) do
    -- One colour's metric is left out when the mean of both colours can be shown instead.
    local metric, side = descriptions.split(name)
    if count == arms and not (side and arms_with[metric] == arms) and name ~= "games" and name ~= "moves" then
      local own = about[metric]
      all[#all + 1], any_strength = name, any_strength or (own or {}).strength == true
      telling[#telling + 1] = (not own or own.strength or own.better) and name or nil
    end
  end
  local function rank(name)
    return about[name] == ELO and 0 or descriptions.rank(about[descriptions.split(name)])
  end
  local chosen = any_strength and telling or all
  repeatable.sort(chosen, function(a, b)
    return rank(a) < rank(b)
  end)
  return chosen
end

---@class golua.ComparedMetric
---@field metric string
---@field what string in words: the metric, or its change
---@field period string
---@field early? integer a generation in the first half of some run, after which it was not measured there
---@field about golua.Metric
---@field rows golua.Comparison[]
---@field cells string[][]

---@class golua.StudyComparison
---@field folder string
---@field metrics golua.ComparedMetric[]
---@field names string[] of all the metrics that could be compared
---@field folder_of table<string, string> each arm's, by its name
---@field answer golua.Verdict
---@field done integer runs
---@field total integer

---What a study's latest command asked. A study that does not say compares all its runs.
---@class golua.Question
---@field arms { name: string, folder: string, generations?: integer }[]
---@field seeds integer[]
---@field metrics? string[]
---@field window? string
---@field since? string

---@param folder string
---@return golua.Question
local function question_of(folder)
  local path = folder .. "/" .. history.STUDY
  local study = history.read_json(path)
  local question = type(study.question) == "table" and study.question or study
  local is_whole = errors.is_list(question.arms) and errors.is_list(question.seeds)
  for _, arm in ipairs(is_whole and question.arms or {}) do
    is_whole = is_whole
      and type(arm) == "table"
      and type(arm.name) == "string"
      and math.type(arm.generations or 0) ~= nil
  end
  if not (is_whole and errors.is_list(question.metrics or {})) then
    errors.fail("%s is damaged: it lacks its arms or its seeds", path)
  end
  return question
end

---The values of the runs that have finished, and what those say of their metrics.
---@param study golua.StudyComparison whose runs are counted here
---@param question golua.Question
---@param runs table<string, golua.History> by folder
---@return golua.Values
---@return table<string, golua.Metric|false>
---@return table<string, { generation: integer, early: boolean }> the earliest last value that stands for a window
---@return boolean any_stopped
local function collect(study, question, runs)
  local window = question.window and windows.read("window", tostring(question.window))
  local since = question.since and windows.read("since", tostring(question.since))
  local values, about, games, stand_ins, any_stopped = {}, {}, {}, {}, false
  for number, arm in ipairs(question.arms) do
    values[number], study.folder_of[arm.name] = {}, arm.folder
    for i, seed in ipairs(question.seeds) do
      local run = runs[("%s/%s/seed-%s"):format(study.folder, arm.folder, seed)]
      local is_done = run and run.finished and (run.stopped or run.generations >= (arm.generations or 0))
      local own, earlier = {}, {}
      any_stopped = any_stopped or is_done and run.stopped
      if is_done then
        own, earlier = compare.values_of(run, window, since)
      end
      values[number][i] = own
      for column, generation in pairs(earlier) do
        local name = descriptions.split(column)
        if not stand_ins[name] or generation < stand_ins[name].generation then
          stand_ins[name] = { generation = generation, early = generation <= run.generations // 2 }
        end
      end
      study.done, study.total = study.done + (is_done and 1 or 0), study.total + 1
      for column in pairs(own) do
        local name = descriptions.split(column)
        about[name] = descriptions.shared(about[name], run.described.evolve[name])
      end
      if own.elo and not run.columns.elo then
        games[run.strength.game] = true
      end
    end
  end
  if next(games) then -- Each game has a scale of its own.
    about.elo = next(games, next(games)) and {} or ELO
  end
  return values, about, stand_ins, any_stopped
end

---@param values golua.Values
---@return table<string, integer> how many arms have each metric
---@return integer how many have any
local function count_arms(values)
  local arms_with, arms_done = {}, 0
  for _, of_arm in ipairs(values) do
    local own = options.merge(table.unpack(of_arm))
    arms_done = arms_done + (next(own) and 1 or 0)
    for name in pairs(own) do
      arms_with[name] = (arms_with[name] or 0) + 1
    end
  end
  return arms_with, arms_done
end

---@param name string
---@param question golua.Question
---@param stand_in? { generation: integer, early: boolean }
---@param any_stopped? boolean
---@return table the parts of a golua.ComparedMetric that say what is compared
local function in_words(name, question, stand_in, any_stopped)
  local period = "the last tenth of each run" .. (any_stopped and ", or the generation in which it stopped" or "")
  period = question.window and "generations " .. question.window or period
  if stand_in then
    period = "the last value in each run, from as early as generation " .. stand_in.generation
  end
  return {
    metric = name,
    what = (question.since and "change in " or "") .. name,
    period = period .. (question.since and ", less its mean in generations " .. question.since or ""),
    early = stand_in and stand_in.early and stand_in.generation or nil,
  }
end

---A study's comparison, from those of its runs that have finished.
---@param folder string
---@param runs table<string, golua.History> by folder
---@return golua.StudyComparison
return function(folder, runs)
  local question = question_of(folder)
  local study = { folder = folder, metrics = {}, folder_of = {}, done = 0, total = 0 }
  local values, about, stand_ins, any_stopped = collect(study, question, runs)
  local arms_with, arms_done = count_arms(values)
  local names = {}
  for _, name in ipairs(question.metrics or {}) do
    names[#names + 1] = arms_with[name] and name
  end
  for _, name in ipairs(names[1] and names or usual_metrics(arms_with, arms_done, about)) do
    local rows = compare.arms(name, question.arms, values)
    local metric = descriptions.split(name)
    local compared = in_words(name, question, stand_ins[metric], any_stopped)
    compared.about, compared.rows = about[metric] or {}, rows
    if rows[1].arm == question.arms[1].name or study.done == study.total then -- The others wait for the first arm.
      compared.cells, study.metrics[#study.metrics + 1] = tables.cells(rows), compared
    end
  end
  study.names, study.answer = repeatable.keys(arms_with), answer(study.metrics, study.done < study.total)
  return study
end
