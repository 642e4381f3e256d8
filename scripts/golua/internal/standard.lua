-- The standard library as users' files see it. Each run of a file gets copies, which are its own to change. They
-- differ from Lua's only where a file could otherwise escape its limits, end the process, print among golua's results,
-- read something unnoticed, or give results that do not repeat.
local core = require "golua.internal.core"
local data = require "golua.internal.data"
local errors = require "golua.internal.errors"
local printing = require "golua.internal.output"
local repeatable = require "golua.internal.repeatable"

local standard = {}

---Lua calls the handler of an error that a hook raised with the hook switched off, so nothing could stop it.
---@param f function
---@param handler function
---@param ... any
---@return any ...
function standard.xpcall(f, handler, ...)
  if type(handler) ~= "function" then
    return xpcall(f, handler, ...)
  end
  return xpcall(f, function(problem)
    if core.must_stop() then
      return problem
    end
    return handler(problem)
  end, ...)
end

local resume = core.watch_coroutine(coroutine.resume)

---@param ok boolean
---@param ... any
---@return any ...
local function raise_again(ok, ...)
  if not ok then
    error((...), 0)
  end
  return ...
end

---The pcall closes a failed coroutine's variables while its hook is still on.
---@param f function
---@return function
local function wrap(f)
  errors.expect(type(f) == "function", "f", "a function", f)
  return core.watch_coroutine(coroutine.wrap(function(...)
    return raise_again(pcall(f, ...))
  end))
end

function standard.refuse_exit()
  errors.fail "called os.exit, which only the script itself may do, outside its agents and experiments"
end

local SIGINT = 2

---While os.execute waits, Ctrl-C reaches only the program.
---@param command? string
---@return any ...
local function execute(command)
  local results = table.pack(os.execute(command))
  if results[2] == "signal" and results[3] == SIGINT then
    errors.interrupt()
  end
  return table.unpack(results, 1, results.n)
end

---@param command any
---@return any the same command, with its output on standard error
local function aside(command)
  if type(command) == "string" then
    return "exec >&2; " .. command
  end
  return command
end

---What each library's copy has in place of Lua's own functions.
---@type table<string, fun(copy: table)>
local CHANGES = {}

function CHANGES.table(copy)
  copy.sort = repeatable.sort
end

local random = core.watch_random(math.random)

---A seed within a day of the present time is taken to come from the clock.
local DAY_SECONDS = 86400

---Seeding by the clock is meant to make each game differ. The stream that golua has seeded does that, and repeats too.
---@param ... any
---@return any ...
local function randomseed(...)
  local seed = ...
  if select("#", ...) == 0 or (type(seed) == "number" and math.abs(seed - os.time() + 0.0) < DAY_SECONDS) then
    return 0, 0
  end
  return math.randomseed(...)
end

function CHANGES.math(copy)
  repeatable.mend_math(copy)
  copy.random, copy.randomseed = random, randomseed
end

function CHANGES.coroutine(copy)
  copy.resume, copy.wrap = resume, wrap
end

---Seconds that are added to os.time; nil unless the clock is racing.
---@type integer?
local skew

---Until the result is closed, os.time never gives users' files the same time twice, which shows who depends on it.
---@return table
function standard.race_clock()
  local before = skew
  skew = 0
  return errors.finally(function()
    skew = before
  end)
end

---@param date? osdateparam
---@return integer
local function time(date)
  if date or not skew then
    return os.time(date)
  end
  skew = skew % (DAY_SECONDS // 2) + 1
  return os.time() + skew
end

function CHANGES.os(copy)
  copy.time = time
  copy.exit = standard.refuse_exit
  function copy.execute(command)
    core.distrust()
    return execute(aside(command))
  end
end

function CHANGES.io(copy)
  local input, output = io.stdin, printing.file()
  copy.stdout, copy.stderr = output, output
  function copy.input(file)
    input = type(file) == "string" and assert(io.open(file)) or file or input
    return input
  end
  function copy.output(file)
    output = type(file) == "string" and assert(io.open(file, "w")) or file or output
    return output
  end
  function copy.read(...)
    return input:read(...)
  end
  function copy.lines(path, ...)
    if path == nil then
      return input:lines(...)
    end
    return io.lines(path, ...)
  end
  function copy.write(...)
    return output:write(...)
  end
  function copy.flush()
    return output:flush()
  end
  function copy.close(file)
    return (file or output):close()
  end
  function copy.popen(command, mode)
    core.distrust()
    return io.popen(mode == "w" and aside(command) or command, mode)
  end
end

---By name, each library as golua found it, and the metatable through which a copy sees what a script adds to it.
---@type table<string, { stock: table, class: table }>
local LIBRARIES = {}
for _, name in ipairs { "coroutine", "debug", "io", "math", "os", "package", "string", "table", "utf8" } do
  if _ENV[name] then
    LIBRARIES[name] = { stock = _ENV[name], class = { __index = rawget(_G, name) } }
  end
end

---@param name any
---@return boolean
function standard.is_library(name)
  return LIBRARIES[name] ~= nil
end

---@param name string
---@return table
function standard.library(name)
  if name == "debug" or name == "package" then
    core.distrust()
  end
  local copy = core.copy_table(LIBRARIES[name].stock)
  if CHANGES[name] then
    CHANGES[name](copy)
  end
  data.watch(name, copy)
  return setmetatable(copy, LIBRARIES[name].class)
end

---Changes the state's own libraries, which the script and its modules use. These keep their output, and may exit.
function standard.install()
  repeatable.install()
  rawset(_G, "xpcall", standard.xpcall)
  CHANGES.coroutine(_G.coroutine)
  rawset(_G.os, "execute", execute)
  rawset(_G.os, "exit", function(...)
    if core.guarded() then
      standard.refuse_exit()
    end
    os.exit(...)
  end)
  data.watch("io", _G.io)
  data.watch("os", _G.os)
end

return standard
