-- The Lua side of a sandboxed engine. Nothing is there unless a list in this file names it.
--
-- golua's own modules lose the system before any of them has loaded, so no spec or option can lead to it. A stranger's
-- code has globals of its own, and so has any text that reaches golua as a file, whoever claims to have written it.
local core = require "golua.internal.core"

local sandbox = {}

---The standard functions and libraries that a stranger has. A library is whole, or has only the names that follow it.
local STANDARD = [[
  _VERSION assert collectgarbage error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset select
  setmetatable tonumber tostring type xpcall coroutine math table utf8 os.clock os.time
  string.byte string.char string.find string.format string.gmatch string.gsub string.len string.lower string.match
  string.pack string.packsize string.rep string.reverse string.sub string.unpack string.upper
]]

---What golua's modules have besides.
local INTERNAL = [[
  _G load require string.dump debug.getinfo debug.getlocal debug.getmetatable debug.setmetatable
  package.loaded package.preload package.searchers
]]

---The public names that a stranger has. The others are functions that say why they fail.
local PUBLIC = [[
  version rng exp log nash ranking statistics game opponent solve check patterns diagram sgf.parse sgf.format sgf.record
  model population shared reals bits network agent heatmap arena match tournament pick
]]

---The modules that golua runs as it would a user's file, with its own names in reach.
local SHIPPED = { "golua.agents.novice", "golua.agents.classic", "golua.games.hex" }

---A table with only the listed names of another, each library being a copy.
---@param names string
---@param from table
---@return table
local function only(names, from)
  local kept = {}
  for name, member in names:gmatch "([%w_]+)%.?([%w_]*)" do
    local value = from[name]
    if member ~= "" then
      kept[name] = kept[name] or {}
      kept[name][member] = value[member]
    else
      kept[name] = type(value) == "table" and name ~= "_G" and core.copy_table(value) or value
    end
  end
  return kept
end

---@return any never
local function refuse()
  core.raise("misuse", "a sandbox has no files and starts no programs")
end

local function ignore() end

---In place of the C module's parts for the system.
local STAND_INS = {}

---@return integer
function STAND_INS.cores()
  return 1
end

---@return number
function STAND_INS.memory()
  return math.huge -- Its limit refuses whatever does not fit.
end

---A bare name is looked for as a file before it is taken for a spec.
---@param path string
function STAND_INS.file_kind(path)
  if path:find "/" then
    refuse()
  end
end

---The tables of other character sets are files.
---@param bytes string
---@return string
function STAND_INS.to_utf8(bytes)
  return utf8.len(bytes) and bytes or core.raise("failure", "a sandbox reads only text in UTF-8")
end

---Leaves golua's modules, and the state's own globals, only what computes.
local function give_up_system()
  local next, rawset, state = next, rawset, _G
  local kept, loaded = only(STANDARD .. INTERNAL, _ENV), package.loaded
  local absent = {
    __index = function()
      return refuse
    end,
  }
  table.move({}, 1, #package.searchers, 2, package.searchers) -- All but the first look for files.
  kept.package.path, kept.package.cpath, kept.os.getenv, kept.warn = "", "", ignore, ignore
  kept.io, kept.os = setmetatable({}, absent), setmetatable(kept.os, absent)
  setmetatable(core, { __index = setmetatable(STAND_INS, absent) })
  for name in next, state do
    rawset(_ENV, name, nil)
    state[name], loaded[name] = kept[name], nil
  end
  for name, value in next, kept do
    rawset(_ENV, name, value)
  end
end

---Puts `refuse` in place of each function that a copy lacks.
---@param copy table
---@param whole table
---@return table copy
local function explain_gaps(copy, whole)
  for name, value in next, whole do
    if type(value) == "table" then
      copy[name] = explain_gaps(copy[name] or {}, value)
    elseif copy[name] == nil then
      copy[name] = refuse
    end
  end
  return copy
end

---@return table
local function strangers_globals()
  local golua, standard = require "golua", require "golua.internal.standard"
  local mended = { next = core.next, xpcall = standard.xpcall, coroutine = standard.library "coroutine" }
  mended.math = standard.library "math"
  local globals = only(STANDARD, setmetatable(mended, { __index = _ENV }))
  globals.golua = explain_gaps(only(PUBLIC, golua), golua)
  local libraries = core.copy_table(globals)
  globals._G, globals.print = globals, ignore

  function globals.load(chunk, name, _, ...)
    return load(chunk, name, "t", select("#", ...) > 0 and (...) or globals)
  end

  function globals.require(name)
    if type(libraries[name]) ~= "table" then
      core.raise("failure", ("a sandbox has no module '%s'"):format(name))
    end
    return libraries[name]
  end

  -- A stranger may add methods to strings, but not change those that golua uses.
  local class = getmetatable ""
  class.__index = setmetatable(only(STANDARD, _ENV).string, { __index = globals.string })
  class.__metatable = { __index = globals.string }
  return globals
end

---@param globals table a stranger's
local function confine_files(globals)
  local source, own = require "golua.internal.source", {}
  for _, module in ipairs(SHIPPED) do
    local code = source.shipped(module)
    own[code.text] = source.compile(code)
  end
  function source.confined(code)
    return own[code.text]
      or function()
        return assert(load(code.text, code.chunkname, "t", setmetatable({}, { __index = globals })))()
      end
  end
end

---Makes this state a sandbox's.
---@return table<string, function>
function sandbox.open()
  give_up_system()
  require("golua.internal.repeatable").install()
  local limits = require "golua.internal.limits"
  limits.limit_threads(1)
  limits.pace_collector()
  local globals = strangers_globals()
  confine_files(globals)
  math.randomseed(0)
  return require("golua.host").functions(globals)
end

return sandbox
