-- Users' Lua files: read once, then run any number of times, in any state.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"

local source = {}

---How many instructions one call into a user's code may take by default.
source.INSTRUCTION_LIMIT = core.instruction_limit

---Plain data, so that it can be sent to a worker.
---@class golua.Source
---@field text string
---@field chunkname string
---@field path? string absolute; golua's own modules have none
---@field hash? string
---@field copied? string the shipped experiment that it is a compiled-in copy of

---@param text string
---@param name string
---@return golua.Source
function source.from_text(text, name)
  text = text:gsub("^#[^\n]*", "")
  return { text = text, chunkname = "@" .. name, hash = core.checksum(text) }
end

---@param path string
---@return golua.Source
function source.read(path)
  local code = source.from_text(files.read_text(path), path)
  code.path = core.absolute_path(path) or path
  return code
end

---@param module string
---@return golua.Source
function source.shipped(module)
  local text, path = core.source(module)
  return { text = assert(text), chunkname = "=" .. path }
end

---A search path for the modules beside `file`.
---@param file string
---@return string
function source.path_beside(file)
  local folder = files.folder_of(file)
  return folder:find "[;?]" and "" or ("%s/?.lua;%s/?/init.lua"):format(folder, folder)
end

---Modules found beside users' files, by folder and name: two agents may each have their own `shapes`.
---@type table<string, any>
local neighbours = {}

---Whether a table is a module's, and so shared with whoever else requires it.
---@param value table
---@return boolean
function source.is_module(value)
  for _, modules in ipairs { package.loaded, neighbours } do
    for _, module in next, modules do
      if module == value then
        return true
      end
    end
  end
  return false
end

---@param file string
---@return fun(module: string): any
local function require_beside(file)
  local path = source.path_beside(file)
  return function(module)
    local key = path .. ":" .. tostring(module)
    if not neighbours[key] then
      local found = type(module) == "string" and not package.preload[module] and package.searchpath(module, path)
      if not found then
        return (require(module))
      end
      neighbours[key] = source.compile(source.read(found))() or true
    end
    return neighbours[key]
  end
end

---@param code golua.Source
---@return function chunk with the state's own globals
function source.load(code)
  local chunk, problem = load(code.text, code.chunkname, "t")
  if not chunk then
    errors.fail("%s", problem)
  end
  return chunk --[[@as function]]
end

---A function that runs the code afresh, with globals of its own, each time it is called.
---@param code golua.Source
---@return fun(): any
function source.compile(code)
  local bytecode = string.dump(source.load(code))
  local own_require = code.path and require_beside(code.path)
  return function()
    local globals = repeatable.environment()
    globals.require = own_require
    return (assert(load(bytecode, code.chunkname, "b", globals))())
  end
end

---@param ok boolean
---@param ... any
---@return any ...
local function unwrap(ok, ...)
  if not ok then
    error((...), 0)
  end
  return ...
end

---Calls a user's function under the default instruction limit.
---@param f function
---@param ... any
---@return any ...
function source.call(f, ...)
  return unwrap(core.guard(source.INSTRUCTION_LIMIT, f, ...))
end

return source
