-- Batches of games on all cores, between any agents and populations.
local agent = require "golua.agent"
local base = require "golua.agents.base"
local cluster = require "golua.arena.cluster"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.game"
local machine = require "golua.internal.machine"
local options = require "golua.internal.options"
local serial = require "golua.internal.serial"
local source = require "golua.internal.source"

---@alias golua.Entrants golua.AgentLike|golua.Population|golua.SharedEntry
---@alias golua.Side golua.Entrants|golua.Entrants[]

---@class golua.Batch
---@field black golua.Side a population stands for all its blueprints
---@field white golua.Side
---@field game? string|golua.Position|golua.Position[] where games start; "go" by default
---@field pairs? integer[][] {black, white} or {black, white, start} for each game; by default all meet all
---@field seed? integer|golua.Rng
---@field threads? integer
---@field spare_eyes? boolean for the populations
---@field forfeits? boolean an agent that fails loses that game, instead of raising an error
---@field timed? boolean measure each side's processor time
---@field move_time? number seconds for each move
---@field first? integer the number of the first game, to carry on an earlier batch with the same seed
---@field instruction_limit? integer for each call into a user's agent

local FIELDS = options.declare {
  black = { type = "any" },
  white = { type = "any" },
  game = { type = "any", default = "go" },
  pairs = { type = "any" },
  seed = { type = "any", default = 0 },
  threads = { type = "integer", min = 1, max = 1024 },
  spare_eyes = false,
  forfeits = false,
  timed = false,
  move_time = { type = "number", min = 0.001, max = 1000000 },
  first = { default = 1, type = "integer", min = 1, max = 1000000000 },
  instruction_limit = { type = "integer", min = 1, default = source.INSTRUCTION_LIMIT },
}

local NEEDS_HOST, GAME_FAULT = " is only in the host's state", "the game failed: "

---Agents that were found to use something of this state's, and so play here.
local housebound = setmetatable({}, { __mode = "k" })

---@param value any
---@return any[]
local function as_list(value)
  local list = type(value) == "table" and getmetatable(value) == nil and value.move == nil
  return list and value or { value }
end

---@param batch golua.Batch
---@param colour golua.Colour
---@param start golua.Position
---@param guests golua.Agent[] those that are not networks are added here
---@return table[]
local function entries_of(batch, colour, start, guests)
  local entries = {}
  for i, value in ipairs(as_list(batch[colour])) do
    if getmetatable(value) == "golua.Population" then
      entries[i] = { name = "network", population = value, spare_eyes = batch.spare_eyes }
    elseif getmetatable(value) == "golua.SharedCloud" then
      entries[i] = { name = "shared", shared = value }
    else
      local entrant = agent.new(value) --[[@as golua.NetworkAgent]]
      entries[i] = { name = entrant.name, population = entrant.population, spare_eyes = entrant.spare_eyes }
      entries[i].shared = entrant.shared
      if not entrant.population and not entrant.shared then
        base.admit(entrant, start)
        guests[#guests + 1] = entrant
        entries[i].guest = #guests
      end
    end
  end
  errors.expect(#entries > 0, colour, "an agent, a population or a list of them", batch[colour])
  return entries
end

---@param ... table
---@return table<string, true>
local function names_in(...)
  local names = {}
  for name in next, options.merge(...) do
    names[type(name) == "string" and name or ""] = true
  end
  return names
end

---Decides which guests stay in this state, and packs the others' recipes for the workers.
---@param description table
---@param guests golua.Agent[]
local function assign_guests(description, guests)
  local recipes = {}
  description.guests = {}
  for i, guest in ipairs(guests) do
    -- Options given from Lua may hold functions, which cannot travel.
    local travels = not (housebound[guest] or description.games_stay) and guest.recipe
    recipes[i] = travels and errors.try(serial.encode, guest.recipe, "") and guest.recipe or false
    description.guests[i] = not recipes[i] and guest
  end
  local needs_lua = #guests > 0
  for _, start in ipairs(description.starts) do
    needs_lua = needs_lua or not core.game_kind(start)
  end
  description.recipes = not needs_lua and ""
    or serial.encode({
      recipes = recipes,
      path = package.path,
      cpath = package.cpath,
      host = { globals = names_in(_G), modules = names_in(package.loaded, package.preload) },
    }, "the batch")
end

---@param description table
---@param guests golua.Agent[]
---@return boolean ok
---@return golua.Games|string games or the error
local function attempt(description, guests)
  assign_guests(description, guests)
  return cluster.play(description)
end

---@param result golua.Games|string
---@return boolean
local function needs_host(result)
  if type(result) ~= "userdata" then
    return tostring(result):find(NEEDS_HOST, 1, true) ~= nil
  end
  for k = 1, result:totals().forfeits > 0 and #result or 0 do
    if needs_host(result:get(k).forfeit or "") then
      return true
    end
  end
  return false
end

---@param batch golua.Batch
local function check_pairs(batch)
  errors.expect(batch.pairs == nil or type(batch.pairs) == "table", "pairs", "a list", batch.pairs)
  for k, pair in ipairs(batch.pairs or {}) do
    errors.expect(type(pair) == "table", ("pairs[%d]"):format(k), "a list such as {1, 2}", pair)
  end
end

---Plays a batch of games. The results depend on the seed, and never on the number of threads.
---@param given golua.Batch
---@return golua.Games
return function(given)
  errors.expect(type(given) == "table", "batch", "a table", given)
  local batch = options.resolve("arena", FIELDS, given) --[[@as golua.Batch]]
  check_pairs(batch)
  local seed, starts, guests = batch.seed, {}, {}
  if getmetatable(seed) == "golua.Rng" then
    seed = (seed --[[@as golua.Rng]]):int(math.mininteger, math.maxinteger)
  end
  errors.expect(math.type(seed) == "integer", "seed", "an integer or a stream", seed)
  for i, start in ipairs(as_list(batch.game)) do
    starts[i] = game.position(start)
  end
  errors.expect(starts[1], "game", "a spec, a position or a list of them", batch.game)
  local description = {
    black = entries_of(batch, "black", starts[1], guests),
    white = entries_of(batch, "white", starts[1], guests),
    starts = starts,
    pairs = batch.pairs,
    rng = core.rng(seed --[[@as integer]]),
    threads = batch.threads or machine.threads(),
    strict = not batch.forfeits,
    timed = batch.timed,
    move_time = batch.move_time,
    first = batch.first,
    instruction_limit = batch.instruction_limit,
  }

  local ok, result = attempt(description, guests)
  for _ = 1, 2 do -- once for the agents, and once for the game
    if description.recipes ~= "" and needs_host(result) then
      description.games_stay = not ok and tostring(result):find(GAME_FAULT, 1, true) ~= nil
      for _, guest in ipairs(description.games_stay and {} or guests) do
        housebound[guest] = guest.calls_users or not guest.trusted
      end
      ok, result = attempt(description, guests)
    end
  end
  if not ok then
    error(result, 0)
  end
  return result --[[@as golua.Games]]
end
