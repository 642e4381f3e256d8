-- The command line: picks what to run, and turns the outcome into a message and an exit status.
local app = require "golua.internal.app"
local citation = require "golua.run.citation"
local cluster = require "golua.play.arena.cluster"
local core = require "golua.internal.core"
local driver = require "golua.run.driver"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local flags = require "golua.cli.flags"
local limits = require "golua.internal.limits"
local messages = require "golua.cli.messages"
local options = require "golua.internal.options"
local script = require "golua.cli.script"
local source = require "golua.internal.source"
local stopping = require "golua.cli.stopping"
local text = require "golua.internal.text"

---The command NAME is the module golua.cli.NAME.
local COMMANDS = {
  "match",
  "tournament",
  "play",
  "gtp",
  "sgf",
  "review",
  "move",
  "profile",
  "test",
  "solve",
  "check",
  "list",
  "study",
  "monitor",
  "report",
  "export",
  "bench",
}

---@class golua.Command
---@field usage string what follows the command's name
---@field about string
---@field flags table<string, golua.Option>
---@field own_checks? boolean the command checks its flags itself, and so `chosen` is empty
---@field operands? [integer, number] the fewest and the most arguments that are not flags
---@field run? fun(chosen: table<string, any>, operands: string[], given: table<string, any>): integer?
---@field run_unparsed? fun(arguments: string[]): integer in place of those two, if its files have flags of their own
---@field assist? fun(request: table, link: golua.Link) its part on the other ranks of a cluster

local function show_help()
  local rows = {
    { "golua", "probe positions and agents in the REPL" },
    { "golua EXPERIMENT.lua [FLAGS]", "run an experiment; --help lists its flags" },
    { "golua SCRIPT.lua [ARGS]", "run a Lua script" },
    { "golua -e CODE", "run a line of Lua" },
    { "golua -i SCRIPT.lua [ARGS]", "run a script, and stay in the REPL" },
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
  if command.run_unparsed then
    if not (" %s "):format(table.concat(arguments, " ")):find " %-%-?he?l?p? " then
      return command.run_unparsed(arguments)
    end
    arguments = { "--help" }
  end
  local given, operands, help = flags.parse(arguments, command.flags)
  local usage = ("usage: golua %s %s"):format(name, command.usage)
  if help then
    io.write(usage, "\n\n", text.capitalise(command.about) .. ".\n\n", flags.describe(command.flags))
    return 0
  elseif #operands < command.operands[1] then
    errors.misuse("too few arguments; %s", usage)
  elseif #operands > command.operands[2] then
    errors.misuse("too many arguments; %s", usage)
  end
  local chosen = command.own_checks and {} or options.resolve(name, command.flags, given)
  local _ <close> = limits.impose(chosen)
  math.randomseed(chosen.seed or 0)
  return command.run(chosen, operands, given) or 0
end

---@param argv string[] with the program at 0
---@return integer status
local function dispatch(argv)
  local first, rest = argv[1], table.move(argv, 2, #argv, 1, {})
  if app.cluster and app.cluster.rank > 0 then
    app.patient(true) -- rank 0 gets the same interrupt, and needs the other ranks until it has saved
    cluster.serve(require("golua.play.arena.dispatch").here, function(...)
      require("golua.cli.study").assist(...)
    end)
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
    if not rest[1] then
      errors.misuse "-e needs a line of Lua"
    end
    return script.run_line(argv[0], table.remove(rest, 1), rest)
  elseif first == "-i" then
    return require "golua.cli.repl"(rest[1] and function()
      dispatch(table.move(rest, 1, #rest, 1, { [0] = argv[0] }))
    end)
  elseif first:find "^%-." then
    errors.unknown("flag", first, { "-e", "-i", "--help", "--version" })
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

---@param folder string
local function announce_saved(folder)
  messages.say(("golua: saved %s; give it as `resume` to go on"):format(folder))
end

---@param argv string[]
---@return integer status 0 done, 1 failed, 2 wrong usage, 130 interrupted
return function(argv)
  source.install()
  rawset(_G, "golua", require "golua")
  driver.set_interrupts { defer = app.patient, saved = announce_saved, hit_programs = app.hit_programs }
  cluster.join(app.cluster)
  citation.command = "golua"
  for _, word in ipairs(argv) do
    citation.command = citation.command .. " " .. text.shell_word(word)
  end
  local ok, result, kind = errors.catch(dispatch, argv)
  local interrupted = app.clear_interrupt()
  if ok then
    return result
  end
  local prefix = "golua: "
  if app.cluster and app.cluster.rank > 0 then
    prefix = ("golua: rank %d: "):format(app.cluster.rank)
  end
  if interrupted or kind == "interrupted" then
    messages.say(prefix .. "interrupted")
    return stopping.STATUS
  end
  messages.say(prefix .. tostring(result))
  return kind == "misuse" and 2 or 1
end
