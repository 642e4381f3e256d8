-- `golua study EXPERIMENT.lua...`.
local arms = require "golua.run.study.arms"
local compare = require "golua.run.study.compare"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local flags = require "golua.cli.flags"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local messages = require "golua.cli.messages"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local report = require "golua.run.report"
local run_settings = require "golua.run.settings"
local script = require "golua.cli.script"
local stopping = require "golua.cli.stopping"
local study = require "golua.run.study"
local text = require "golua.internal.text"
local values_csv = require "golua.run.study.values"
local window = require "golua.run.report.window"

local FLAGS = options.declare {
  vary = { type = "string", many = true, placeholder = " SETTING=A,B", help = "may be repeated; A is the baseline" },
  each = { default = false, help = "vary one setting at a time, instead of in every combination" },
  seeds = { default = 5, type = "integer", min = 1, max = 1000, help = "for each arm, from --seed or 1" },
  out = { type = "string", placeholder = " DIR", help = "the study's folder; give the same command again to go on" },
  metric = { type = "string", many = true, placeholder = " NAME", help = "to compare on; may be repeated" },
  window = { type = "string", placeholder = " FIRST-LAST", help = "generations to average; by default the last tenth" },
  since = { type = "string", placeholder = " FIRST-LAST", help = "compare the change since these generations" },
  side_by_side = {
    type = "integer",
    min = 1,
    max = 1024,
    help = "runs at once; by default, one for each core, or for each --threads",
  },
  json = { default = false, help = "write one JSON object for each metric and arm" },
}

---@param estimate golua.Estimate
---@param format string
---@return string
local function with_interval(estimate, format)
  local mean, range = format:format(estimate.mean), estimate.interval
  if not range then
    return mean
  end
  return ("%s (%s to %s)"):format(mean, format:format(range[1]), format:format(range[2]))
end

---@param rows golua.Comparison[]
---@param period string
---@return string
local function describe(rows, period)
  local heading = { "  arm", "seeds", "mean (95% interval)", "", "" }
  if #rows > 1 then
    heading[4], heading[5] = "less " .. rows[1].arm, "p"
  end
  local size, lines = 0, { heading }
  for _, row in ipairs(rows) do
    size = math.max(size, math.abs(row.mean))
  end
  local digits = size > 0 and math.max(0, math.min(9, 3 - math.floor(math.log(size, 10)))) or 3
  local format = "." .. digits .. "f"
  if size >= 1e15 or (size > 0 and size < 1e-6) then
    format = ".3e"
  end
  for _, row in ipairs(rows) do
    local line = { "  " .. text.printable(row.arm), row.count, with_interval(row, "%" .. format), "", "" }
    local difference = row.difference
    if difference then
      line[4] = with_interval(difference, "%+" .. format)
      line[5] = difference.p and text.number(difference.p + 0.0, 2) or ""
    end
    lines[#lines + 1] = line
  end
  return ("%s, %s:\n%s\n"):format(rows[1].metric, period, (text.columns(lines):gsub(" +\n", "\n")))
end

---@param plan golua.Study
---@param chosen table
local function show_results(plan, chosen)
  local values = {}
  for number, run in ipairs(plan.runs) do
    local arm = (number - 1) % #plan.arms + 1
    values[arm] = values[arm] or {}
    table.insert(values[arm], compare.values_of(history.read(run.folder), plan.window, plan.since))
  end
  plan:record(values_csv(plan))
  report.write(plan.folder, { game = plan.settings.game })

  local period = chosen.window and "generations " .. chosen.window or "the last tenth of each run"
  if chosen.since then
    period = ("%s less %s"):format(period, chosen.since)
  end
  for _, metric in ipairs(compare.choose(values, chosen.metric or {})) do
    local rows = compare.arms(metric, plan.arms, values)
    if chosen.json then
      for _, row in ipairs(rows) do
        io.write(json.encode(row), "\n")
      end
    else
      messages.show(describe(rows, period))
    end
  end
  if not chosen.json then
    io.write "Differences are paired by seed, and p is Student's, two-sided and not corrected for the number of them.\n"
    messages.show(("Each run's values are in %s/values.csv, and the charts in %s.\n"):format(plan.folder, report.FILE))
  end
end

---@param path string
---@return golua.StudiedExperiment
local function open_experiment(path)
  local experiment, code = script.load_experiment(path)
  return {
    name = files.stem(path),
    fields = options.merge(experiment.settings, run_settings.limits),
    script = code,
    load = function()
      return (script.load_experiment(path, code))
    end,
  }
end

---Says so if a setting will reach only some of the experiments.
---@param name string
---@param experiments golua.StudiedExperiment[]
local function note_reach(name, experiments)
  local owners = {}
  for _, experiment in ipairs(experiments) do
    if experiment.fields[name] then
      owners[#owners + 1] = experiment.name
    end
  end
  if #owners < #experiments then
    io.stderr:write(("%s applies only to %s.\n"):format(flags.spell(name), table.concat(owners, " and ")))
  end
end

---@param arguments string[] the experiments, and then the flags
---@param quiet? boolean
---@return golua.Study
---@return table chosen
local function read_plan(arguments, quiet)
  local experiments, fields = {}, {}
  for i, word in ipairs(arguments) do
    if word:find "^%-" or (i > 1 and not files.has_extension(word, "lua")) then
      break
    end
    experiments[i] = open_experiment(word)
    fields = options.merge(experiments[i].fields, fields)
  end
  if not experiments[1] then
    errors.misuse "the experiment's file comes first: golua study EXPERIMENT.lua --vary ..."
  end
  local given, operands = flags.parse(arguments, options.merge(fields, FLAGS))
  local own, variables, varied = {}, {}, {}
  for name in pairs(FLAGS) do
    own[name], given[name] = given[name], nil
  end
  local chosen = options.resolve("study", FLAGS, own)
  if operands[#experiments + 1] then
    errors.misuse("unexpected argument '%s'", operands[#experiments + 1])
  elseif not chosen.out then
    errors.misuse "a study needs a folder: give --out DIR"
  end
  for i, assignment in ipairs(chosen.vary or {}) do
    variables[i] = arms.read_variable(assignment, fields)
    if varied[variables[i].name] or given[variables[i].name] ~= nil then
      errors.misuse("%s is varied, and so cannot be given again", variables[i].name)
    end
    varied[variables[i].name] = true
  end
  for name in repeatable.pairs(quiet and {} or options.merge(given, varied)) do
    note_reach(name, experiments)
  end
  local first, seeds = options.read("seed", fields.seed, given.seed or 1), {}
  for i = 1, chosen.seeds do
    seeds[i] = first + i - 1
  end
  local plan = study.new {
    folder = chosen.out,
    settings = given,
    arms = arms.across(experiments, variables, chosen.each and arms.each or arms.grid, given),
    seeds = seeds,
    window = chosen.window and window.read("--window", chosen.window),
    since = chosen.since and window.read("--since", chosen.since),
    side_by_side = chosen.side_by_side,
  }
  return plan, chosen
end

---What a rank other than 0 does for a study.
---@param request table
---@param link golua.Link
local function assist(request, link)
  local ok, plan = errors.try(read_plan, request.command, true)
  study.assist(ok and plan or nil, request, link)
end

---@param arguments string[]
---@return integer status
local function run(arguments)
  local plan, chosen = read_plan(arguments)
  local progress, said = new_progress(true), {}
  local interrupted, ok, problem, kind = stopping.gently(plan.run, plan, function(news)
    if news.phase then
      local its, phase = plan.runs[news.task], messages.phases[news.phase]
      local label = ("run %d/%d (%s, seed %d) %s"):format(news.task, #plan.runs, its.arm.name, its.seed, phase)
      progress:update(label, news.done, news.total, nil, news.seconds and core.wall_seconds() + news.seconds)
    elseif news.warn then
      messages.warn(news.warn)
    elseif not said[news.say] then
      said[news.say] = true
      messages.say(news.say)
    end
  end, arguments)
  progress:finish()
  if interrupted then
    io.stderr:write "Interrupted. The same command goes on from here.\n"
    return stopping.STATUS
  end
  errors.unwrap(ok, problem, kind)
  show_results(plan, chosen)
  return 0
end

---@type golua.Command
return {
  usage = "EXPERIMENT.lua...",
  about = "compare settings or learners over several seeds; it takes their flags too",
  flags = FLAGS,
  run_unparsed = run,
  assist = assist,
}
