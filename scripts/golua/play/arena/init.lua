-- Batches of games on all cores, between any agents and populations.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local dispatch = require("golua.play.arena.dispatch").run
local ending = require "golua.agents.ending"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local limits = require "golua.internal.limits"
local models = require "golua.models"
local options = require "golua.internal.options"

---@alias golua.Entrants golua.AgentLike|golua.Population|golua.Players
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
---@field epsilon? number the chance that a move is random, and its player is not asked
---@field first? integer the number of the first game, to carry on an earlier batch with the same seed
---@field instruction_limit? integer for each call into a user's agent
---@field memory_limit? integer megabytes that a user's agent may hold

local FIELDS = options.declare {
  black = { type = "any" },
  white = { type = "any" },
  game = { type = "any", default = game.default },
  pairs = { type = "any" },
  seed = { type = "any", default = 0 },
  threads = limits.threads_option,
  spare_eyes = false,
  forfeits = false,
  timed = false,
  move_time = { type = "number", min = 0.001, max = 1000000 },
  epsilon = { default = 0, min = 0, max = 1 },
  first = { default = 1, type = "integer", min = 1, max = 1000000000 },
  instruction_limit = { type = "integer", min = 1 },
  memory_limit = limits.memory_option.memory_limit,
}

---@param value any
---@return any[]
local function as_list(value)
  local list = type(value) == "table" and getmetatable(value) == nil and value.move == nil
  return list and value or { value }
end

---@param value golua.Entrants
---@param batch golua.Batch
---@param start golua.Position
---@param in_lua golua.Agent[] the agents that the core cannot play by itself are added here
---@return golua.Entry
local function entry_of(value, batch, start, in_lua)
  if getmetatable(value) == "golua.Population" then
    local record = { kind = "blueprint", population = value, spare_eyes = batch.spare_eyes }
    return { name = "network", players = models.players(record) }
  elseif getmetatable(value) == "golua.Players" then
    return { name = value.record.kind, players = value }
  end
  local entrant = agents.new(value --[[@as golua.AgentLike]])
  if entrant.players and not (entrant.model.has_ownership and ending.applies(start)) then
    return { name = entrant.name, players = entrant.players }
  end
  base.admit(entrant, start)
  in_lua[#in_lua + 1] = entrant
  return { name = entrant.name, agent = #in_lua }
end

---@param population golua.Population
---@return golua.Agent[]
local function agents_of(population)
  local list = {}
  for blueprint = 1, population:shape().blueprints do
    list[blueprint] = population:agent(blueprint)
  end
  return list
end

---@param batch golua.Batch
---@param colour golua.Colour
---@param start golua.Position
---@param in_lua golua.Agent[]
---@return golua.Entry[]
local function entries_of(batch, colour, start, in_lua)
  local entries = {}
  for _, item in ipairs(as_list(batch[colour])) do
    if getmetatable(item) == "golua.Population" and core.inputs_file(item) then
      item = agents_of(item)
    end
    -- The players of a model in Lua are a list of agents, which may stand in a side as other players do.
    local is_players = type(item) == "table" and base.is_agent(rawget(item, 1)) and item.move == nil
    for _, value in ipairs(is_players and item or { item }) do
      entries[#entries + 1] = entry_of(value, batch, start, in_lua)
    end
  end
  errors.expect(#entries > 0, colour, "an agent, a population or a list of them", batch[colour])
  return entries
end

---@param batch golua.Batch
local function check_pairs(batch)
  errors.expect(batch.pairs == nil or type(batch.pairs) == "table", "pairs", "a list", batch.pairs)
  for k, pair in ipairs(batch.pairs or {}) do
    if type(pair) ~= "table" then
      errors.expect(false, ("pairs[%d]"):format(k), "a list such as {1, 2}", pair)
    end
  end
end

---Plays a batch of games. The results depend on the seed, and never on the number of threads.
---@param given golua.Batch
---@param salvage? { games?: golua.Games } if the batch fails, this gets its games up to the first unfinished one
---@return golua.Games
return function(given, salvage)
  errors.expect(type(given) == "table", "batch", "a table", given)
  local batch = options.resolve("arena", FIELDS, given) --[[@as golua.Batch]]
  check_pairs(batch)
  local seed, starts, in_lua = batch.seed, {}, {}
  if getmetatable(seed) == "golua.Rng" then
    seed = (seed --[[@as golua.Rng]]):int(math.mininteger, math.maxinteger)
  end
  errors.expect(math.type(seed) == "integer", "seed", "an integer or a stream", seed)
  for i, start in ipairs(as_list(batch.game)) do
    starts[i] = game.position(start)
  end
  errors.expect(starts[1], "game", "a spec, a position or a list of them", batch.game)
  ---@type golua.BatchDescription
  local description = {
    job = "play",
    black = entries_of(batch, "black", starts[1], in_lua),
    white = entries_of(batch, "white", starts[1], in_lua),
    starts = starts,
    pairs = batch.pairs,
    rng = core.rng(seed --[[@as integer]]),
    threads = batch.threads or limits.threads(),
    strict = not batch.forfeits,
    timed = batch.timed,
    move_time = batch.move_time,
    epsilon = batch.epsilon,
    first = batch.first,
    salvage = salvage,
  }
  local _ <close> = limits.impose(batch)
  return dispatch(description, in_lua)
end
