-- The globals of one run of a user's file. It can read the state's globals, but what it sets or changes is its own.
-- Each standard name is made when it is first used, since an agent's file runs afresh for every game.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local imprint = require "golua.internal.imprint"
local output = require "golua.internal.output"
local repeatable = require "golua.internal.repeatable"
local standard = require "golua.internal.standard"

local environment = {}

---@class golua.Environment
---@field code golua.Source
---@field globals table
---@field libraries table<string, table> its copies, by name
---@field originals? table<string, table> those copies as they began; only a module keeps them
---@field watched? boolean it will have an imprint, which the first use of a standard name must not spoil
---@field script? boolean it is the script that the user started, whose output is the command's

---The standard functions that need no copy.
local FUNCTIONS = core.copy_table(_ENV)
FUNCTIONS.pairs, FUNCTIONS.next = repeatable.pairs, core.next
FUNCTIONS.xpcall, FUNCTIONS.print = standard.xpcall, output.print

---What the script has as the state has it.
local SCRIPTS_OWN = { print = true, io = true, os = true, package = true, dofile = true, loadfile = true }

local STRING_CLASS = getmetatable ""

---The copy of `string` of each file that has added to it, by the name of its chunk.
---@type table<string, table>
local extended = {}

---Finds a method that the calling file has added to its `string`, as in `line:trim()`.
---@param _ table
---@param name any
---@return any
local function find_method(_, name)
  for level = 2, 100 do
    local frame = debug.getinfo(level, "S")
    local method = frame and extended[frame.source] and rawget(extended[frame.source], name)
    if method or not frame then
      return method
    end
  end
end

---The metatable of a copy of `string`, which notices a new method.
---@param chunkname string
---@return table
local function string_class(chunkname)
  local methods = STRING_CLASS.__index
  return {
    __index = methods,
    __newindex = function(copy, name, value)
      extended[chunkname] = copy
      rawset(copy, name, value)
      if type(methods) == "table" and not getmetatable(methods) then
        setmetatable(methods, { __index = find_method })
      end
    end,
  }
end

---A copy of a module, and of the tables in it.
---@param module table
---@return table
local function copy_module(module)
  local copy = core.copy_table(module)
  for name, value in next, copy do
    if type(value) == "table" then
      copy[name] = setmetatable(core.copy_table(value), debug.getmetatable(value))
    end
  end
  return copy
end

---@param name any
---@return boolean
function environment.is_library(name)
  return name == "golua" or standard.is_library(name)
end

---@param self golua.Environment
---@param name string
---@return table
function environment.library(self, name)
  local copy = self.libraries[name]
  if not copy then
    copy = standard.is_library(name) and standard.library(name) or copy_module(require(name))
    if name == "string" then
      setmetatable(copy, string_class(self.code.chunkname))
    end
    self.libraries[name] = self.watched and imprint.leave_out(copy) or copy
    if self.originals then
      self.originals[name] = core.copy_table(copy)
    end
  end
  return copy
end

---What a module has changed in its libraries. As in plain Lua, a file that requires it sees that too.
---@param self golua.Environment
---@return { library: string, key: any, value: any }[]
function environment.changes(self)
  local changes = {}
  for name, copy in next, self.libraries do
    for key, value in next, copy do
      if not rawequal(self.originals[name][key], value) then
        changes[#changes + 1] = { library = name, key = key, value = value }
      end
    end
  end
  return changes
end

---Like `load`, with other globals for a chunk that is given none.
---@param globals table
---@param chunk string|function
---@param name? string
---@param mode? string
---@param ... table
---@return function?
---@return string?
local function load_in(globals, chunk, name, mode, ...)
  if select("#", ...) > 0 then
    globals = ...
  end
  return load(chunk, name, mode, globals)
end

---The same for `loadfile`. The file is found, read and noted as any other user's file is.
---@param globals table
---@param path? string only a script may leave it out, to read standard input
---@param ... any the mode, and other globals
---@return function?
---@return string?
function environment.loadfile(globals, path, ...)
  if path == nil and globals == _G then
    return load_in(globals, chunks.from_text(files.clean(io.stdin:read "a"), "stdin").text, "=stdin", ...)
  end
  errors.expect(type(path) == "string", "path", "a string", path)
  local read, code = errors.try(chunks.read, path)
  if not read then
    return nil, code
  end
  local is_bytecode = code.text:find "^\27"
  return load_in(globals, is_bytecode and files.read(code.path) or code.text, code.chunkname, ...)
end

---The standard functions that load code. Each takes the caller's globals first.
---@type table<string, fun(globals: table, ...: any): ...>
local LOADERS = { load = load_in, loadfile = environment.loadfile }

function LOADERS.dofile(globals, path)
  return assert(environment.loadfile(globals, path))()
end

---One of those, for the code that has these globals.
---@param name string
---@param globals table
---@return function
function environment.loader(name, globals)
  return function(...)
    return LOADERS[name](globals, ...)
  end
end

---@param self golua.Environment
---@param name any
---@return any
local function make(self, name)
  if self.script and SCRIPTS_OWN[name] then
    return nil
  elseif standard.is_library(name) or (name == "golua" and rawget(_G, name) == package.loaded[name]) then
    return environment.library(self, name)
  elseif LOADERS[name] then
    return environment.loader(name, self.globals)
  elseif name == "getmetatable" then
    return function(value)
      return type(value) == "string" and { __index = environment.library(self, "string") } or getmetatable(value)
    end
  end
  return FUNCTIONS[name]
end

---Gives `self` its globals.
---@param self table with the file's `code`
function environment.open(self)
  local globals = {}
  globals._G, self.globals, self.libraries = globals, globals, {}
  extended[self.code.chunkname] = nil
  local made = globals
  if self.watched then
    made = {}
    setmetatable(globals, imprint.leave_out { __index = made })
  end
  setmetatable(made, {
    __index = function(_, name)
      local value = make(self, name)
      if value == nil then
        return _G[name]
      end
      rawset(made, name, value)
      return value
    end,
  })
end

return environment
