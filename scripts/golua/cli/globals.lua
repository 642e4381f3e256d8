-- The globals of the executable's own state, in which the user's script and the REPL run. A script's modules share
-- its globals and its output, as in plain Lua. But they are noted in the manifest, and what they draw is repeatable.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local data = require "golua.internal.data"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"
local source = require "golua.internal.source"
local standard = require "golua.internal.standard"

local globals = {}

---The modules that have been loaded from files, by name.
---@type table<string, golua.Source>
local loaded = {}

---Whether a search path can name the folder.
---@param folder string
---@return boolean
local function is_plain(folder)
  return not folder:find "[;?]"
end

---@param name string
---@return string?
local function find(name)
  local folder = chunks.script_folder()
  local beside = folder and not is_plain(folder) and chunks.find_module(name, folder)
  return beside or package.searchpath(name, package.path)
end

local stock_loadfile = loadfile

---Like loadfile, but a file of text is read as any other user's file is.
---@param path? string
---@param ... any the mode, and other globals
---@return function? chunk
---@return golua.Source|string|nil code or else the problem
local function load_file(path, ...)
  if type(path) ~= "string" or core.file_kind(chunks.locate(path)) ~= "file" then
    data.note_read(path)
    return stock_loadfile(path, ...)
  end
  local code = chunks.read(path)
  if code.text:find "^\27" then
    return stock_loadfile(code.path, ...)
  end
  local chunk, problem = load(code.text, code.chunkname, ...)
  return chunk, problem or code
end

---A searcher for `require`. A module that a main chunk requires goes on with that chunk's stream of math.random. One
---that a function requires gets a stream of its own, since a resumed run may first want it in another generation.
---@param name string
---@return function? loader
---@return string? path
local function search(name)
  local path = find(name)
  if not path then
    return nil
  end
  local chunk, code = load_file(path)
  if not chunk then
    errors.fail("error loading module '%s' from file '%s':\n\t%s", name, path, code)
  end
  ---@cast chunk function
  loaded[name] = code --[[@as golua.Source?]]
  local caller = debug.getinfo(3, "S")
  if caller and caller.what == "main" then
    return chunk, path
  end
  return function(...)
    return (source.with_stream(source.late_stream(name), chunk, ...))
  end, path
end

---@param ... any
---@return function? chunk
---@return string? problem
local function tracked_loadfile(...)
  local chunk, problem = load_file(...)
  if chunk then
    return chunk
  end
  return nil, problem --[[@as string]]
end

---@param path? string
---@return any ...
local function tracked_dofile(path)
  return assert(tracked_loadfile(path))()
end

---@param ... any
local function exit(...)
  if core.guarded() then
    standard.refuse_exit()
  end
  os.exit(...)
end

function globals.install()
  repeatable.install()
  rawset(_G, "golua", require "golua")
  rawset(_G, "xpcall", standard.xpcall)
  rawset(_G, "loadfile", tracked_loadfile)
  rawset(_G, "dofile", tracked_dofile)
  rawset(_G.os, "exit", exit)
  rawset(_G.os, "execute", standard.execute)
  data.watch("io", _G.io)
  data.watch("os", _G.os)
  rawset(_G.coroutine, "resume", standard.resume)
  rawset(_G.coroutine, "wrap", standard.wrap)
  table.insert(package.searchers, 2, search)
end

---What the latest script's folder has added to package.path.
local added_path = ""

---Makes modules and other files be looked for beside a script, and no longer beside the one before.
---@param path string
function globals.enter_folder_of(path)
  local folder = files.folder_of(path)
  chunks.script_folder(core.absolute_path(folder))
  local others = package.path:gsub(added_path:gsub("%p", "%%%0"), "", 1)
  added_path = is_plain(folder) and ("%s/?.lua;%s/?/init.lua;"):format(folder, folder) or ""
  package.path = added_path .. others
end

---Makes `require` run the modules again.
function globals.forget_modules()
  for name in next, loaded do
    package.loaded[name] = nil
  end
  loaded = {}
end

---The same, if any of them has been edited.
function globals.forget_edited_modules()
  for _, code in next, loaded do
    local found, now = errors.try(chunks.read, code.path)
    if found and now.hash ~= code.hash then
      return globals.forget_modules()
    end
  end
end

return globals
