-- `golua FILE [FLAGS]`, for a file that returns an experiment.
local app = require "golua.internal.app"
local cluster = require "golua.arena.cluster"
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"
local flags = require "golua.cli.flags"
local messages = require "golua.cli.messages"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local stores = require "golua.run.store"
local text = require "golua.internal.text"

local PLACES = options.declare {
  out = { type = "string", placeholder = " DIR", help = "the run's folder; by default a new one under runs/" },
  resume = { type = "string", placeholder = " DIR", help = "carry on the run in this folder" },
}

---@param experiment golua.Experiment
---@param command string
local function show_help(experiment, command)
  local common, own = options.merge(PLACES), {}
  for name, field in pairs(experiment.settings) do
    (run_settings.common[name] and common or own)[name] =
      options.merge(field, { default = run_settings.by_name(field, field.default) })
  end
  io.write("usage: ", command, " [FLAGS]\n\n", experiment.about and experiment.about .. "\n\n" or "")
  io.write("The run:\n", flags.describe(common))
  if next(own) then
    io.write("\nThe experiment:\n", flags.describe(own))
    io.write "\nA number may also be a schedule: a FILE.lua that returns function(generation, ctx).\n"
  end
end

---The command that carries a run on. It repeats the flags that name the user's own code.
---@param command string
---@param folder string
---@param plan golua.Plan
---@param given table<string, any>
---@return string
local function resume_command(command, folder, plan, given)
  local words = { command, "--resume", text.shell_word(folder) }
  for name, setting in repeatable.pairs(plan) do
    if setting.code or (given[name] and setting.opaque) then
      words[#words + 1] = flags.spell(name) .. " " .. text.shell_word(given[name] or setting.given)
    end
  end
  return table.concat(words, " ")
end

---@param result golua.RunResult
---@param again string
local function show_result(result, again)
  io.write(("Finished generation %d, with seed %d.\n"):format(result.generation, result.seed))
  io.write(result.summary and result.summary .. "\n" or "")
  local names = {}
  for side in repeatable.pairs(result.champions) do
    names[#names + 1] = stores.champion_file(side)
  end
  io.write(("The files are in %s:\n"):format(result.folder))
  io.write(result.report and ("  %-36s charts and games, for a browser\n"):format "report.html" or "")
  io.write(#names > 0 and ("  %-36s the last champions\n"):format(table.concat(names, ", ")) or "")
  io.write(("  %-36s a row for each generation\n  %-36s the settings\n"):format("metrics.csv", "run.json"))
  io.write(("To go further: %s --generations %d\n"):format(again, 2 * math.max(1, result.generation)))
end

---@param result golua.RunResult
---@return string
local function point_reached(result)
  if result.generation == 0 and result.pretrained > 0 then
    return "pre-training generation " .. result.pretrained
  end
  return "generation " .. result.generation
end

---@param experiment golua.Experiment
---@param script golua.Source
---@param command string how the user started it, up to the flags
---@param arguments string[]
---@return integer status
return function(experiment, script, command, arguments)
  local given, words, help = flags.parse(arguments, options.merge(experiment.settings, PLACES))
  if help then
    show_help(experiment, command)
    return 0
  elseif words[1] then
    errors.misuse("unexpected argument '%s'; an experiment takes only flags, which --help lists", words[1])
  end

  run_settings.anchor_files(experiment, script)
  local progress, again = new_progress(), nil
  local observer = { script = script, warn = messages.warn }
  function observer.say(message)
    io.stderr:write(message, "\n")
  end
  function observer.opened(folder, plan)
    again = resume_command(command, folder, plan, given)
    local verb, ranks = given.resume and "Resuming" or "Starting", cluster.ranks()
    local threads = text.count(ranks > 1 and cluster.threads(plan.threads.value) or plan.threads.value, "thread")
    threads = ranks > 1 and ("%d ranks of %s"):format(ranks, threads) or threads
    io.stderr:write(("%s %s (seed %d, %s, %s kernel)\n"):format(verb, folder, plan.seed.value, threads, core.kernel()))
  end
  function observer.progress(phase, done, total, latest)
    progress:update(messages.phases[phase], done, total, experiment.headline and function()
      return experiment.headline(latest)
    end)
  end

  app.patient(true)
  local ok, result = pcall(driver.drive, experiment, given, observer)
  app.patient(false)
  local interrupted = app.clear_interrupt()
  progress:finish()
  if ok and not result.interrupted then
    show_result(result, again --[[@as string]])
    return 0
  elseif not interrupted and not again then
    error(result, 0)
  end
  local how = ok and ("Interrupted, and saved after %s."):format(point_reached(result))
    or interrupted and "Interrupted. The last checkpoint is intact."
    or ("golua: %s\nThe last checkpoint is intact."):format(result)
  io.stderr:write(again and ("%s To resume:\n  %s\n"):format(how, again) or "golua: interrupted\n")
  return interrupted and 130 or 1
end
