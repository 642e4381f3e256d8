-- `golua study EXPERIMENT.lua...`.
local arms = require "golua.run.study.arms"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local messages = require "golua.cli.messages"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local script = require "golua.cli.script"
local scripts = require "golua.run.scripts"
local stopping = require "golua.cli.stopping"
local study = require "golua.run.study"
local tables = require "golua.run.study.tables"
local text = require "golua.internal.text"
local verdicts = require "golua.run.strength.verdict"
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

---@param compared golua.StudyComparison
---@param chosen table
local function show_results(compared, chosen)
  for _, one in ipairs(compared.metrics) do
    for _, row in ipairs(chosen.json and one.rows or {}) do
      io.write(json.encode(row), "\n")
    end
    if not chosen.json then
      local cells = {}
      for i, line in ipairs(one.cells) do
        cells[i] = { "  " .. text.printable(line[1]), table.unpack(line, 2) }
      end
      messages.show(("%s, %s:\n%s\n"):format(one.metric, one.period, (text.columns(cells):gsub(" +\n", "\n"))))
    end
  end
  if not chosen.json then
    local has_differences = compared.metrics[1] and compared.metrics[1].rows[2]
    messages.show((has_differences and tables.METHOD .. "\n\n" or "") .. verdicts.as_text(compared.answer) .. "\n")
    messages.show(("Each run's values are in %s/values.csv, and the charts in report.html.\n"):format(compared.folder))
  end
end

---@param path string
---@return golua.StudiedExperiment
local function open_experiment(path)
  local code = script.read(path)
  local experiment = scripts.load_experiment(path, code)
  return {
    name = files.stem(path),
    fields = options.merge(experiment.settings, run_settings.limits),
    script = code,
    load = function()
      return scripts.load_experiment(path, code)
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
    asked = { metrics = chosen.metric, window = chosen.window, since = chosen.since },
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
  local interrupted, ok, result, kind = stopping.gently(plan.run, plan, function(news)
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
  show_results(errors.unwrap(ok, result, kind), chosen)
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
