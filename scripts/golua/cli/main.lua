-- The command line: picks what to run, and turns its end into a message and an exit status.
local app = require "golua.internal.app"
local cluster = require "golua.arena.cluster"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local flags = require "golua.cli.flags"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local script = require "golua.cli.script"

---Each is the module golua.cli.NAME.
local COMMANDS =
  { "match", "tournament", "play", "gtp", "sgf", "solve", "check", "list", "study", "monitor", "report", "bench" }

---@class golua.Command
---@field usage string what follows the command's name
---@field about string
---@field flags table<string, golua.Option>
---@field own_checks? boolean it reads the flags as they were given
---@field words [integer, number] the fewest and most other arguments
---@field run fun(chosen: table<string, any>, words: string[], given: table<string, any>): integer?
---@field run_file? fun(path: string, arguments: string[]): integer in its place, when a file comes first and adds flags

local function show_help()
  local rows = {
    { "golua", "probe positions and agents in the REPL" },
    { "golua EXPERIMENT.lua [FLAGS]", "run an experiment; --help lists its flags" },
    { "golua SCRIPT.lua [ARGS]", "run a Lua script" },
    { "golua -e CODE", "run a line of Lua" },
  }
  for _, name in ipairs(COMMANDS) do
    local command = require("golua.cli." .. name)
    rows[#rows + 1] = { ("golua %s %s"):format(name, command.usage), command.about }
  end
  io.write "golua: an engine for evolving game players\n\n"
  for _, row in ipairs(rows) do
    io.write(("  %-32s %s\n"):format(row[1], row[2]))
  end
  io.write "\nAn agent is a name from `golua list`, FILE.lua, FILE.agent or 'gtp:COMMAND'.\n"
  io.write "`golua COMMAND --help` says more, and `golua --version` gives the version.\n"
end

---@param name string
---@param arguments string[]
---@return integer status
local function run_command(name, arguments)
  local command = require("golua.cli." .. name) --[[@as golua.Command]]
  local asks = (" %s "):format(table.concat(arguments, " ")):find " %-%-?he?l?p? "
  if command.run_file and arguments[1] and not arguments[1]:find "^%-" and not asks then
    return command.run_file(table.remove(arguments, 1), arguments)
  end
  local given, words, help = flags.parse(command.run_file and asks and { "--help" } or arguments, command.flags)
  local usage = ("usage: golua %s %s"):format(name, command.usage)
  if help then
    io.write(usage, "\n\n", command.about:gsub("^%l", string.upper) .. ".\n\n", flags.describe(command.flags))
    return 0
  elseif #words < command.words[1] or #words > command.words[2] then
    errors.misuse("too %s arguments; %s", #words < command.words[1] and "few" or "many", usage)
  end
  return command.run(command.own_checks and {} or options.resolve(name, command.flags, given), words, given) or 0
end

---@param argv string[] with the program at 0
---@return integer status
local function dispatch(argv)
  local first, rest = argv[1], table.move(argv, 2, #argv, 1, {})
  if app.cluster and app.cluster.rank > 0 then
    app.patient(true) -- rank 0 has the same interrupt, and needs a moment to save
    cluster.serve()
    return 0
  elseif not first then
    return require "golua.cli.repl"()
  elseif first == "--help" or first == "-h" or first == "help" then
    show_help()
    return 0
  elseif first == "--version" or first == "-v" then
    io.write("golua ", core.version, "\n")
    return 0
  elseif first == "-e" then
    return script.run_line(argv[0], table.remove(rest, 1) or errors.misuse "-e needs a line of Lua", rest)
  elseif first:find "^%-." then
    errors.unknown("flag", first, { "-e", "--help", "--version" })
  end
  for _, name in ipairs(COMMANDS) do
    if first == name then
      return run_command(name, rest)
    end
  end
  if first ~= "-" and not core.file_kind(first) and not first:find "/" and not files.has_extension(first, "lua") then
    errors.unknown("command", first, COMMANDS)
  end
  return script.run_file(argv[0], first, rest)
end

---Makes `golua.run` in a script answer Ctrl-C as the command line does, by saving first.
---@param golua golua
local function save_on_interrupt(golua)
  local run = golua.run
  function golua.run(experiment, settings)
    app.patient(true)
    local ok, result = pcall(run, experiment, settings)
    app.patient(false)
    if ok and result.interrupted then
      io.stderr:write(("golua: saved %s; give it as `resume` to go on\n"):format(result.folder))
    end
    return ok and not core.interrupted() and result or error(ok and "interrupted" or result, 0)
  end
end

---@param argv string[]
---@return integer status 0 done, 1 failed, 2 wrong usage, 130 interrupted
return function(argv)
  repeatable.install()
  rawset(_G, "golua", require "golua")
  save_on_interrupt(require "golua")
  cluster.join(app.cluster)
  local ok, result = pcall(dispatch, argv)
  local interrupted = app.clear_interrupt()
  if ok then
    return result
  end
  io.stdout:flush()
  local rank = app.cluster and app.cluster.rank > 0 and ("rank %d: "):format(app.cluster.rank) or ""
  io.stderr:write("golua: " .. rank .. (interrupted and "interrupted" or tostring(result)) .. "\n")
  return interrupted and 130 or errors.is_misuse(result) and 2 or 1
end
