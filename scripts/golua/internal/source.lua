-- Running users' Lua files, and the modules that they require, alike in every Lua state.
--
-- A file runs afresh each time, with globals and libraries of its own. A module is kept, but whether it has run before
-- must make no difference. So it runs again if its text, its data or anything in it has changed, and what it
-- draws from math.random never comes from a game's or a generation's stream.
--
-- The script that the user started, and the REPL, have the state's globals and modules instead, as in plain Lua.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local data = require "golua.internal.data"
local environment = require "golua.internal.environment"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local imprint = require "golua.internal.imprint"
local limits = require "golua.internal.limits"
local manifest = require "golua.internal.manifest"
local repeatable = require "golua.internal.repeatable"
local standard = require "golua.internal.standard"

local source = { read = chunks.read, shipped = chunks.shipped }

---How many instructions one call into a user's code may take by default.
source.INSTRUCTION_LIMIT = core.instruction_limit

---One run of a file or a module.
---@class golua.Running: golua.Environment
---@field root golua.Source the file that began it all, which keeps the modules' text
---@field loading boolean its main chunk has not yet returned
---@field stream? string the state of math.random for the modules that it loads; nil if they draw on its own stream
---@field needs golua.Need[]
---@field modules golua.Modules those of its side
---@field in_use table<golua.Module, true> those that this run of the root has required, however indirectly
---@field taken table<string, golua.Module> by path, those that it has required

---A module that another has required, however indirectly.
---@alias golua.Need { name: string, folder: string, path?: string, hash?: string, module?: golua.Module }

---@class golua.Module
---@field code golua.Source
---@field value any
---@field imprint golua.Imprint as it was when it had loaded
---@field read golua.Manifest what it read as it loaded
---@field seen table<string, string?> data.hash_of each of those inputs
---@field dropped? true another run of it has taken its place
---@field needs golua.Need[]
---@field changes { library: string, key: any, value: any }[]
---@field before? string the state of math.random that it began with, if it drew any numbers
---@field after? string and the state that it left

---The modules that have run in this state, by path. A list has several only if the module draws random numbers.
---@alias golua.Modules table<string, golua.Module[]>

---@type table<string, golua.Modules>
local modules_by_side = { black = {}, white = {}, none = {} }

local modules = modules_by_side.none

---The tables that `require` has given to a file.
---@type table<table, true>
local module_values = setmetatable({}, { __mode = "k" })

---@param seed integer
---@return string a state of math.random
local function state_for(seed)
  local state = core.math_random_state()
  math.randomseed(seed)
  return core.math_random_state(state)
end

---The state of math.random for a module that is required late, when anything might have been required before it.
---@param name string
---@return string
local function late_stream(name)
  return state_for(core.encode_rng(core.rng(0, "module", name)))
end

---Calls a function with math.random in another state, and then puts the caller's back.
---@param state string
---@param f function
---@param ... any
---@return any result
---@return string state the one that the function left
local function with_stream(state, f, ...)
  local _ <close> = repeatable.borrow_random(state)
  local result = f(...)
  return result, core.math_random_state()
end

local FIRST_STREAM = state_for(0)

---Whether a table is a module's, and so shared with whoever else requires it.
---@param value table
---@return boolean
function source.is_module(value)
  return module_values[value] ~= nil
end

---Says whose files run next. The two players of a game never have the same copy of a module, so neither can affect the
---other, and it makes no difference whether they share a process.
---@param colour? golua.Colour
---@return table closer which puts back the one before
function source.play_as(colour)
  local before = modules
  modules = modules_by_side[colour or "none"]
  return errors.finally(function()
    modules = before
  end)
end

---A module's text, which is read only once for each root.
---@param root golua.Source
---@param need golua.Need
---@return golua.Source?
local function find(root, need)
  local name, key = need.name, need.folder .. "\0" .. need.name
  local code = root.modules and root.modules[key]
  if not code then
    local path, on_path = chunks.find_module(name, need.folder, need.path)
    if not path then
      data.note_read(package.loaded[name] == nil and ("%s/%s.lua"):format(need.folder, (name:gsub("%.", "/"))))
      return nil
    end
    code = chunks.read(path)
    code.on_path = on_path
    root.modules = root.modules or {}
    root.modules[key] = code
  end
  chunks.use(code)
  return code
end

---Whether a module is as it would be if it ran now. A file may change one that it has, and the modules that it requires
---later then see that.
---@param module golua.Module
---@param caller golua.Running
---@return boolean
local function is_current(module, caller)
  if caller.in_use[module] then
    return true
  end
  for input, hash in next, module.seen do
    if data.hash_of(input) ~= hash then
      return false
    end
  end
  for _, need in ipairs(module.needs) do
    local now = find(caller.root, need)
    if not now or now.hash ~= need.hash or need.module.dropped or not need.module.imprint:is_intact() then
      return false
    end
  end
  return module.imprint:is_intact()
end

local start -- It is defined below, since a module that is loaded may require others.

---@param caller golua.Running
---@param code golua.Source
---@param name string
---@param stream string
---@return golua.Module
local function load_module(caller, code, name, stream)
  local running = { code = code, root = caller.root, originals = {}, watched = true }
  running.modules, running.in_use = caller.modules, caller.in_use
  start(running)
  if caller.libraries.package then
    local path = caller.libraries.package.path
    environment.library(running, "package").path = path
    running.originals.package.path = path
  end
  local spills = { count = 0 }
  if code.on_path then
    -- The modules of a library may count on each other's globals. Setting one is a change of the module.
    getmetatable(running.globals).__newindex = function(_, key, value)
      core.distrust()
      _G[key], spills.count = value, spills.count + 1
    end
  end
  local read <close> = manifest.open()
  local value, after = with_stream(stream, chunks.load(code, running.globals), name, code.path)
  running.loading = false
  local module = { code = code, value = value, needs = running.needs, changes = environment.changes(running) }
  if value == nil then
    module.value = true
  end
  module.read, module.seen = manifest.plain(read), {}
  for input, hash in next, read.hashes do
    if hash ~= true then
      module.seen[input] = data.hash_of(input)
    end
  end
  local roots = { running.globals, spills, module.value }
  for _, change in ipairs(module.changes) do
    roots[#roots + 1] = change.value
  end
  module.imprint = imprint.take(roots)
  if after ~= stream then
    module.before, module.after = stream, after
  end
  return module
end

---@param caller golua.Running
---@param code golua.Source
---@param name string
---@param stream string
---@return golua.Module
local function module_for(caller, code, name, stream)
  local current = {}
  for _, module in ipairs(caller.modules[code.path] or {}) do
    if module.dropped or module.code.hash ~= code.hash or not is_current(module, caller) then
      module.dropped = true
    elseif module.before == nil or module.before == stream then
      manifest.add { hashes = module.read.hashes, varied = {}, written = {} }
      return module
    else
      current[#current + 1] = module
    end
  end
  current[#current + 1] = load_module(caller, code, name, stream)
  caller.modules[code.path] = current
  return current[#current]
end

---Takes a module, and moves the stream past the numbers that it drew.
---@param running golua.Running
---@param code golua.Source
---@param name string
---@return golua.Module
local function take(running, code, name)
  if not running.loading then
    return module_for(running, code, name, late_stream(name))
  end
  local module = module_for(running, code, name, running.stream or core.math_random_state())
  if running.stream then
    running.stream = module.after or running.stream
  else
    core.math_random_state(module.after)
  end
  return module
end

---@param running golua.Running
---@param name any
---@return any
local function require_for(running, name)
  if environment.is_library(name) then
    return environment.library(running, name)
  elseif type(name) ~= "string" or package.preload[name] then
    core.distrust()
    return (require(name))
  end
  local own = running.libraries.package
  local need = { name = name, folder = files.folder_of(running.code.path), path = own and own.path }
  local code = find(running.root, need)
  if not code then
    core.distrust()
    package.cpath = own and own.cpath or package.cpath
    return (require(name))
  end
  local module = running.taken[code.path]
  if not module then
    module = take(running, code, name)
    running.taken[code.path] = module
    need.hash, need.module = code.hash, module
    for _, one in ipairs { need, table.unpack(module.needs) } do
      running.needs[#running.needs + 1], running.in_use[one.module] = one, true
    end
    for _, change in ipairs(module.changes) do
      environment.library(running, change.library)[change.key] = change.value
    end
  end
  return module.value
end

---@param running table
function start(running)
  environment.open(running)
  running.loading, running.needs, running.taken = true, {}, {}
  running.modules, running.in_use = running.modules or modules, running.in_use or {}
  chunks.use(running.code)
  if running.code.path and not running.script then
    function running.globals.require(name)
      local value = require_for(running, name)
      if type(value) == "table" then
        module_values[value] = true
      end
      return value
    end
  end
end

---A sandbox puts here what it has in place of `compile`.
---@type (fun(code: golua.Source): function)?
source.confined = nil

---A function that runs a file afresh each time that it is called, as for each game. The file draws on its caller's
---math.random, and by default its modules draw on a stream that is always the same.
---@param code golua.Source
---@param how? { watched?: boolean, script?: boolean } fields of each golua.Running
---@return fun(): any
function source.compile(code, how)
  if source.confined then
    return source.confined(code)
  end
  local bytecode = string.dump(chunks.load(code))
  return function()
    local running = core.copy_table(how or { stream = FIRST_STREAM })
    running.code, running.root = code, code
    start(running)
    local result = assert(load(bytecode, code.chunkname, "b", running.globals))()
    running.loading = false
    return result
  end
end

---Calls a user's function that loads or describes something. A low limit that is meant for moves does not apply.
---@param f function
---@param ... any
---@return any ...
function source.call(f, ...)
  return errors.unwrap(core.guard(math.max(source.INSTRUCTION_LIMIT, limits.instructions()), f, ...))
end

---Runs a file, with math.random as a script finds it, and returns its result.
---@param code golua.Source
---@param watched? boolean an imprint may be taken of what it returns
---@return any
function source.run(code, watched)
  return (with_stream(FIRST_STREAM, source.call, source.compile(code, { watched = watched })))
end

---The modules that the state's own `require` has loaded from files, by name.
---@type table<string, { path: string, hash: string? }>
local state_modules = {}

---The searcher of that `require`. A module that a main chunk requires goes on with that chunk's stream of math.random.
---One that a function requires gets a stream of its own, since a resumed run may first want it in another generation.
---@param name string
---@return function? loader
---@return string? path
local function search(name)
  local folder = chunks.script_folder() -- It is on package.path, whose order counts, unless its name cannot go there.
  local path = not (folder or ""):find "[;?]" and chunks.find_module(name) or chunks.find_module(name, folder)
  if not path then
    return nil
  end
  local chunk, problem = environment.loadfile(_G, path)
  if not chunk then
    return errors.fail("error loading module '%s' from file '%s':\n\t%s", name, path, problem)
  end
  state_modules[name] = { path = path, hash = data.hash(path) }
  local caller = debug.getinfo(3, "S")
  if caller and caller.what == "main" then
    return chunk, path
  end
  return function(...)
    return (with_stream(late_stream(name), chunk, ...))
  end, path
end

---Prepares the state's own globals for a script. Call it only in golua's own states, never in a host's.
function source.install()
  standard.install()
  limits.pace_collector()
  rawset(_G, "loadfile", environment.loader("loadfile", _G))
  rawset(_G, "dofile", environment.loader("dofile", _G))
  table.insert(package.searchers, 2, search)
end

---Makes the state's `require` run its modules again.
function source.forget_modules()
  for name in next, state_modules do
    package.loaded[name], state_modules[name] = nil, nil
  end
end

---The same, if any of them has been edited.
function source.forget_edited_modules()
  for _, module in next, state_modules do
    if data.hash(module.path) ~= module.hash then
      return source.forget_modules()
    end
  end
end

return source
