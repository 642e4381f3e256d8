-- The Lua side of a golua_Engine: the functions that bindings/host/ calls.
local agents = require "golua.agents"
local codecs = require "golua.agents.codecs"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local generation = require "golua.learners.generation"
local json = require "golua.internal.json"
local runs = require "golua.run"
local serial = require "golua.internal.serial"
local source = require "golua.internal.source"
local sparse = require "golua.internal.sparse"

local host = {}

---A value as JSON can hold it. golua's objects, such as positions and agents, become their text.
---@param value any
---@param open table<table, true> the tables that enclose it
---@param depth integer how many they are
---@return any
local function plain(value, open, depth)
  if getmetatable(value) == sparse.CLASS then
    return table.move(value, 1, #value, 1, {})
  elseif type(value) == "userdata" or (type(value) == "table" and type(getmetatable(value)) == "string") then
    return tostring(value)
  elseif type(value) ~= "table" or next(value) == nil then
    return value
  elseif open[value] then
    errors.fail "the result holds itself, so it cannot be written as JSON"
  elseif depth >= json.MAX_DEPTH then
    errors.fail("the result has tables more than %d deep", json.MAX_DEPTH)
  end
  local copy = {}
  open[value] = true
  for key, item in next, value do
    copy[key] = plain(item, open, depth + 1)
  end
  open[value] = nil
  return copy
end

---What a golua_Agent is.
---@class golua.HostedAgent
---@field move fun(pos: golua.Position): string
---@field evaluate fun(pos: golua.Position): number, table<string, number>
---@field release fun()

---@param spec string
---@param seed integer
---@return golua.HostedAgent
local function new_agent(spec, seed)
  local agent, rng = agents.new(spec), core.rng(seed)
  return {
    move = function(pos)
      return agent:move(pos, rng)
    end,
    evaluate = function(pos)
      return agent:evaluate(pos)
    end,
    release = function()
      agent:reset()
    end,
  }
end

---A host's fitness as a problem's `judge`, and as a co-evolution's `fitness`.
---@param call fun(rows: integer, columns: integer, row: fun(i: integer): any): number[]
---@return fun(members: golua.Members|golua.Row[]): number[]
local function for_members(call)
  return function(members)
    local first = generation.member(members, 1)
    local has_row = type(first) == "table" or getmetatable(first) == "golua.Genome"
    errors.expect(has_row, "members", "genomes or rows of results", first)
    return call(#members, #first, function(number)
      return generation.member(members, number)
    end)
  end
end

---The name that each of the host's functions was given.
---@type table<function, string>
local callbacks = setmetatable({}, { __mode = "k" })

---Those that Lua can still call. The host may free the others.
---@return string[]
function host.live_callbacks()
  collectgarbage()
  collectgarbage() -- What a finaliser could reach goes in the second cycle.
  local names = {}
  for _, name in next, callbacks do
    names[#names + 1] = name
  end
  return names
end

---The functions that C calls by name.
---@param globals table of the host's code
---@return table<string, function>
function host.functions(globals)
  local functions = { game = game.new, agent = new_agent }

  function functions.evaluate(code)
    local chunk, problem = load("return " .. code, "=code", "t", globals)
    if not chunk then
      chunk, problem = load(code, "=code", "t", globals)
    end
    chunk = chunk or errors.misuse("%s", problem)
    return json.encode(plain((chunk()), {}, 0))
  end

  function functions.set(name, value)
    errors.expect(type(name) == "string", "name", "a string", name)
    rawset(globals, name, value)
  end

  function functions.set_player(name, call)
    local player = { name = name }
    function player.move(_, pos)
      return call(pos)
    end
    local agent = agents.new(player)
    agent.hosted, callbacks[call] = true, name
    functions.set(name, agent)
  end

  function functions.set_fitness(name, call)
    callbacks[call] = name
    functions.set(name, for_members(call))
  end

  -- These two take a game from an engine into a sandbox.
  function functions.pack_game(name, pos)
    return serial.encode({ name = name, pos = pos }, "the game", codecs, "message")
  end

  function functions.unpack_game(bytes)
    local sent = serial.decode(bytes, codecs, "message")
    functions.set(sent.name, sent.pos)
    return ""
  end

  return functions
end

---@param name? string
---@return string
local function keep_locale(name)
  if name ~= nil and name ~= "C" then
    errors.fail "os.setlocale would change the program that golua is embedded in; an engine is always in the C locale"
  end
  return "C"
end

---Takes from the engine's standard library what would end the host or change it.
local function protect_host()
  local system = rawget(_G, "os")
  function system.exit()
    errors.fail "os.exit would end the program that golua is embedded in; use return or error"
  end
  rawset(os, "setlocale", keep_locale) -- Users' files get copies of this library.
  system.setlocale = keep_locale
end

---Makes this state an ordinary engine's.
---@param report fun(progress: string)
---@return table<string, function>
function host.open(report)
  source.install()
  protect_host()
  for _, name in ipairs { "package", "warn" } do
    rawset(_ENV, name, rawget(_G, name)) -- so that the host's code may use these names for globals of its own
  end
  rawset(_G, "golua", require "golua")
  math.randomseed(0)
  function runs.observer.progress(phase, done, total, latest, _, beginning)
    if not beginning then
      report(json.encode { phase = phase, generation = done, total = total, metrics = json.object(latest) })
    end
  end
  return host.functions(_G)
end

return host
