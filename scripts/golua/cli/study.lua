-- `golua study EXPERIMENT.lua`.
local app = require "golua.internal.app"
local arms = require "golua.study.arms"
local compare = require "golua.study.compare"
local errors = require "golua.internal.errors"
local flags = require "golua.cli.flags"
local history = require "golua.report.history"
local json = require "golua.internal.json"
local messages = require "golua.cli.messages"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local report = require "golua.report"
local script = require "golua.cli.script"
local spans = require "golua.report.window"
local study = require "golua.study"
local text = require "golua.internal.text"

local FLAGS = options.declare {
  vary = { type = "string", many = true, placeholder = " SETTING=A,B", help = "may be repeated; A is the baseline" },
  each = { default = false, help = "vary one setting at a time, instead of in every combination" },
  seeds = { default = 5, type = "integer", min = 1, max = 1000, help = "for each arm, from --seed or 1" },
  out = { type = "string", placeholder = " DIR", help = "the study's folder; give the same command again to go on" },
  metric = { type = "string", many = true, placeholder = " NAME", help = "to compare on; may be repeated" },
  window = { type = "string", placeholder = " FIRST-LAST", help = "generations to average; by default the last tenth" },
  since = { type = "string", placeholder = " FIRST-LAST", help = "compare the change since these generations" },
  json = { default = false, help = "write one JSON object for each metric and arm" },
}

---@param estimate golua.Estimate
---@param format string
---@return string
local function with_interval(estimate, format)
  local range = estimate.interval
  return format:format(estimate.mean)
    .. (range and (" (" .. format .. " to " .. format .. ")"):format(range[1], range[2]) or "")
end

---@param rows golua.Comparison[]
---@param period string
---@return string
local function describe(rows, period)
  local size, lines =
    0,
    { { "  arm", "seeds", "mean (95% interval)", #rows > 1 and "less " .. rows[1].arm or "", #rows > 1 and "p" or "" } }
  for _, row in ipairs(rows) do
    size = math.max(size, math.abs(row.mean))
  end
  local digits = size > 0 and math.max(0, math.min(9, 3 - math.floor(math.log(size, 10)))) or 3
  for _, row in ipairs(rows) do
    local difference = row.difference
    lines[#lines + 1] = {
      "  " .. text.printable(row.arm),
      row.count,
      with_interval(row, "%." .. digits .. "f"),
      difference and with_interval(difference, "%+." .. digits .. "f") or "",
      difference and difference.p and text.number(difference.p + 0.0, 2) or "",
    }
  end
  return ("%s, %s:\n%s\n"):format(rows[1].metric, period, (text.columns(lines):gsub(" +\n", "\n")))
end

---@param plan golua.Study
---@param chosen table
---@param windows { window?: golua.Window, since?: golua.Window }
local function conclude(plan, chosen, windows)
  local values = {}
  for number, arm in ipairs(plan.arms) do
    values[number] = {}
    for place, seed in ipairs(plan.seeds) do
      local run = history.read(study.folder_of(plan, arm, seed))
      values[number][place] = compare.values_of(run, windows.window, windows.since)
    end
  end
  study.record(plan, compare.as_csv(plan.arms, plan.seeds, values))
  report.write(plan.folder, { game = plan.settings.game })

  local period = chosen.window and "generations " .. chosen.window or "the last tenth of each run"
  period = chosen.since and ("%s less %s"):format(period, chosen.since) or period
  for _, metric in ipairs(compare.choose(values, chosen.metric)) do
    local rows = compare.arms(metric, plan.arms, values)
    for _, row in ipairs(chosen.json and rows or {}) do
      io.write(json.encode(row), "\n")
    end
    io.write(chosen.json and "" or describe(rows, period))
  end
  if not chosen.json then
    io.write "Differences are paired by seed, and p is Student's, two-sided and not corrected for the number of them.\n"
    io.write(("Each run's values are in %s/values.csv, and the charts in %s.\n"):format(plan.folder, report.FILE))
  end
end

---@param path string
---@param arguments string[]
---@return golua.Study
---@return table chosen
local function read_plan(path, arguments)
  local experiment, code = script.load_experiment(path)
  local given, words = flags.parse(arguments, options.merge(experiment.settings, FLAGS))
  local own, variables, varied = {}, {}, {}
  for name, field in pairs(FLAGS) do
    if not field.many then
      own[name], given[name] = given[name], nil
    end
  end
  local chosen = options.resolve("study", FLAGS, own)
  chosen.vary, chosen.metric, given.vary, given.metric = given.vary or {}, given.metric or {}, nil, nil
  if words[1] or not chosen.out then
    errors.misuse(words[1] and "unexpected argument '%s'" or "a study needs a folder: give --out DIR", words[1])
  end
  for i, assignment in ipairs(chosen.vary) do
    variables[i] = arms.read_variable(assignment, experiment.settings)
    if varied[variables[i].name] or given[variables[i].name] ~= nil then
      errors.misuse("%s is varied, and so cannot be given again", variables[i].name)
    end
    varied[variables[i].name] = true
  end
  local first, seeds = options.read("seed", experiment.settings.seed, given.seed or 1), {}
  for i = 1, chosen.seeds do
    seeds[i] = first + i - 1
  end
  local plan = { folder = chosen.out, settings = given, arms = (chosen.each and arms.each or arms.grid)(variables) }
  plan.seeds, plan.script = seeds, code
  function plan.load()
    return (script.load_experiment(path, code))
  end
  return plan, chosen
end

---@param path string
---@param arguments string[]
---@return integer status
local function run(path, arguments)
  local plan, chosen = read_plan(path, arguments)
  local windows = { window = chosen.window and spans.read("--window", chosen.window) }
  windows.since = chosen.since and spans.read("--since", chosen.since)
  plan.needed = math.max(windows.window and windows.window.last or 0, windows.since and windows.since.last or 0)
  local progress <close> = new_progress(true)
  local said = {}
  app.patient(true)
  local finished = study.run(plan, function(arm, seed, number)
    local label = ("run %d/%d (%s, seed %d) "):format(number, #plan.arms * #plan.seeds, text.printable(arm.name), seed)
    return {
      warn = messages.warn,
      say = function(message)
        io.stderr:write(said[message] and "" or message .. "\n")
        said[message] = true
      end,
      progress = function(phase, done, total)
        progress:update(label .. messages.phases[phase], done, total)
      end,
    }
  end)
  app.patient(false)
  app.clear_interrupt()
  progress:finish()
  if not finished then
    io.stderr:write "Interrupted. The same command goes on from here.\n"
    return 130
  end
  conclude(plan, chosen, windows)
  return 0
end

---@type golua.Command
return {
  usage = "EXPERIMENT.lua",
  about = "compare settings over several seeds; it takes the experiment's flags too",
  words = { 1, 1 },
  flags = FLAGS,
  own_checks = true,
  run_file = run,
  run = function()
    return errors.misuse "the experiment's file comes first: golua study EXPERIMENT.lua --vary ..."
  end,
}
