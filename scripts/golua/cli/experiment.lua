-- `golua FILE [FLAGS]`, for a file that returns an experiment.
local cluster = require "golua.play.arena.cluster"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local flags = require "golua.cli.flags"
local game = require "golua.games"
local messages = require "golua.cli.messages"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local runs = require "golua.run"
local spec = require "golua.internal.spec"
local stopping = require "golua.cli.stopping"
local stores = require "golua.run.store"
local text = require "golua.internal.text"

local FOLDER_FLAGS = options.declare {
  out = { type = "string", placeholder = " DIR", help = "the run's folder; by default a new one under runs/" },
  resume = { type = "string", placeholder = " DIR", help = "carry on the run in this folder" },
}

---@param experiment golua.Experiment
---@param command string
local function show_help(experiment, command)
  local common, own = options.merge(FOLDER_FLAGS, run_settings.limits), {}
  for name, field in pairs(experiment.settings) do
    local shown = options.merge(field, { default = run_settings.by_name(field, field.default) })
    if run_settings.common[name] then
      common[name] = shown
    else
      own[name] = shown
    end
  end
  io.write("usage: ", command, " [FLAGS]\n\n")
  if experiment.about then
    messages.show(experiment.about .. "\n\n")
  end
  io.write("The run:\n", flags.describe(common))
  if next(own) then
    io.write("\nThe experiment:\n", flags.describe(own))
    io.write "\nA number may also be a schedule: a FILE.lua that returns function(generation, ctx).\n"
  end
end

---A setting as a flag would give it from here, where the file that it names may have another path than it had.
---@param field golua.Option
---@param setting golua.Setting
---@return any
local function from_here(field, setting)
  local path, file = setting.code and setting.code.path, run_settings.file_in(field, setting.given)
  if path and file and core.absolute_path(file) ~= path then
    return run_settings.with_file(field, setting.given, path)
  end
  return setting.given
end

---The command that resumes a run. The flags that name the user's own code must be given again, because
---code that only stored data names is never run.
---@param command string
---@param folder string
---@param plan golua.Plan
---@param fields table<string, golua.Option>
---@param given table<string, any>
---@return string
local function resume_command(command, folder, plan, fields, given)
  local words = { command, text.shell_flag("--resume", folder) }
  for name, setting in repeatable.pairs(plan) do
    if setting.code or (given[name] and setting.opaque) then
      words[#words + 1] = text.shell_flag(flags.spell(name), given[name] or from_here(fields[name], setting))
    end
  end
  if given.memory_limit then
    words[#words + 1] = "--memory-limit " .. text.shell_word(given.memory_limit)
  end
  return table.concat(words, " ")
end

---The flags that give an interrupted run the rest of its time.
---@param given table<string, any>
---@param seconds number that are left
---@return string
local function time_flags(given, seconds)
  local minutes = (" --minutes %.2f"):format(math.max(0, seconds) / 60)
  if given.generations then
    return " --generations " .. text.shell_word(given.generations) .. minutes
  end
  return minutes
end

---The command by which a person plays against a run's champion, if it has one.
---@param result golua.RunResult
---@param plan golua.Plan
---@param fields table<string, golua.Option>
---@param program string
---@return string?
local function play_command(result, plan, fields, program)
  local side = result.champions.best and "best" or result.champions.white and "white" or "black"
  local champion, given = result.champions[side], {}
  if not champion then
    return nil
  end
  local record = champion.record --[[@as table]]
  local files = { inputs = (record.neurons or {}).file and plan.inputs, script = record.script and plan.model }
  for option, setting in pairs(files) do
    given[option] = setting.code and setting.code.path
  end
  local agent = spec.format(result.folder:gsub("^%-", "./-") .. "/" .. stores.champion_file(side), given)
  local words = { text.shell_word(program), "play", text.shell_word(agent) }
  if champion.game and game.file_in(champion.game) then
    words[#words + 1] = text.shell_flag("--game", plan.game and from_here(fields.game, plan.game) or champion.game)
  end
  words[#words + 1] = side == "black" and "--colour white" or nil
  return table.concat(words, " ")
end

---@param result golua.RunResult
---@param resume string the command that resumes the run
---@param minutes? string its time limit
local function show_result(result, resume, minutes)
  io.write(("Finished generation %d, with seed %d.\n"):format(result.generation, result.seed))
  if result.summary then
    io.write(result.summary .. "\n")
  end
  local names = {}
  for _, colour in ipairs { "black", "white" } do
    names[#names + 1] = result.champions[colour] and stores.champion_file(colour)
  end
  messages.show(("The files are in %s:\n"):format(result.folder))
  if result.report then
    io.write(("  %-36s charts and games, for a browser\n"):format "report.html")
  end
  if result.champions.best then
    io.write(("  %-36s the champion\n"):format(stores.champion_file "best"))
  end
  if #names > 0 then
    io.write(("  %-36s each side's fittest\n"):format(table.concat(names, ", ")))
  end
  io.write(("  %-36s a row for each generation\n  %-36s the settings\n"):format("metrics.csv", "run.json"))
  if result.verdict then
    messages.show(result.verdict .. "\n")
  end
  if result.stopped then
    return
  elseif minutes then
    io.write(("To go further: %s --minutes %s\n"):format(resume, text.shell_word(minutes)))
  else
    io.write(("To go further: %s --generations %d\n"):format(resume, 2 * math.max(1, result.generation)))
  end
end

---@param result golua.RunResult
---@return string
local function point_reached(result)
  if result.generation == 0 and result.pretrained > 0 then
    return "pre-training generation " .. result.pretrained
  end
  return "generation " .. result.generation
end

---@param threads integer the setting
---@return string
local function describe_threads(threads)
  if cluster.ranks() > 1 then
    return ("%d ranks of %s"):format(cluster.ranks(), text.count(cluster.threads(threads), "thread"))
  end
  return text.count(threads, "thread")
end

---@param experiment golua.Experiment
---@param script golua.Source
---@param program string
---@param command string how the user started it, up to the flags
---@param arguments string[]
---@return integer status
return function(experiment, script, program, command, arguments)
  local fields = options.merge(experiment.settings, FOLDER_FLAGS, run_settings.limits)
  local given, operands, help = flags.parse(arguments, fields)
  if help then
    show_help(experiment, command)
    return 0
  elseif operands[1] then
    errors.misuse("unexpected argument '%s'; an experiment takes only flags, which --help lists", operands[1])
  end

  run_settings.anchor_files(experiment, script)
  local began, seconds = core.wall_seconds(), run_settings.take_limits(options.merge(given))
  local progress = new_progress()
  local resume, chosen -- the command that resumes the run, and its plan, once the run is on disk
  local observer = { script = script }
  function observer.warn(message)
    progress:finish()
    messages.warn(message)
  end
  observer.say = messages.say
  function observer.opened(folder, plan)
    resume, chosen = resume_command(command, folder, plan, fields, given), plan
    local verb, threads = given.resume and "Resuming" or "Starting", describe_threads(plan.threads.value)
    messages.say(("%s %s (seed %d, %s, %s kernel)"):format(verb, folder, plan.seed.value, threads, core.kernel()))
  end
  function observer.progress(phase, done, total, latest, deadline)
    progress:update(messages.phases[phase], done, total, function()
      return experiment.headline and experiment.headline(latest)
    end, deadline)
  end

  local interrupted, ok, result, kind = stopping.gently(runs.drive, experiment, given, observer)
  progress:finish()
  if ok and not result.interrupted then
    show_result(result, resume, seconds and given.minutes)
    local play = play_command(result, chosen, fields, program)
    if play then
      messages.show(("To play against the champion: %s\n"):format(play))
    end
    return 0
  elseif not resume and not interrupted then
    errors.unwrap(ok, result, kind)
  elseif not resume then
    messages.say "golua: interrupted"
    return stopping.STATUS
  end
  local what_happened
  if ok then
    what_happened = ("Interrupted, and saved after %s."):format(point_reached(result))
  elseif interrupted then
    what_happened = "Interrupted. The last checkpoint is intact."
  else
    what_happened = ("golua: %s\nThe last checkpoint is intact."):format(result)
  end
  if seconds then
    resume = resume .. time_flags(given, began + seconds - core.wall_seconds())
  end
  messages.say(("%s To resume:\n  %s"):format(what_happened, resume))
  return interrupted and stopping.STATUS or 1
end
