-- The `ctx` that an experiment and each of its replaceable parts receive.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.game"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local saved = require "golua.agents.saved"

---What all the contexts of one generation share.
---@class golua.Occasion
---@field plan golua.Plan
---@field fields table<string, golua.Option>
---@field generation integer
---@field phase string
---@field state table
---@field champions table<string, golua.Agent> the latest, by colour or as "best"
---@field find_champion fun(generation: integer, colour?: golua.Colour): golua.Agent?
---@field say? fun(message: string)
---@field calls table<string, integer> how often each part has been called for each side
---@field crowned golua.Agent[] those of this generation

---@class golua.Context
---@field generation integer from 1; 0 in `start`
---@field pretraining boolean
---@field colour? golua.Colour the side being judged or bred
---@field settings table<string, any> this generation's values, with schedules worked out
---@field rng golua.Rng a stream for this part, side and generation alone
---@field state table for the user's own data; it is saved in the checkpoint
---@field champions table<string, golua.Agent>
---@field results golua.Results
---@field scores (number|false)[][]
---@field opponent_scores (number|false)[][]
---@field not_lost number
---@field full_score number
---@field game fun(i: integer, j: integer): string[]?
---@field previous? table<golua.Colour, { population: golua.Population, results: golua.Results }>
---@field play? fun(pairs: integer[][]): integer[]
---@field populations table<golua.Colour, golua.Population>
local Context = {}

local class = { __index = Context, __metatable = "golua.Context" }

---@type table<golua.Context, golua.Occasion>
local occasions = setmetatable({}, { __mode = "k" })

local context = {}

---@param occasion golua.Occasion
---@param ... string|integer
---@return golua.Rng
local function stream(occasion, ...)
  return core.rng(occasion.plan.seed.value, occasion.phase, occasion.generation, ...)
end

---@param ctx golua.Context
---@return golua.Occasion
local function occasion_of(ctx)
  errors.expect(occasions[ctx], "self", "a ctx", ctx)
  return occasions[ctx]
end

---@param ctx golua.Context
---@param fields table
---@return golua.Context
local function derive(ctx, fields)
  local derived = setmetatable(options.merge(ctx, fields), class)
  occasions[derived] = occasions[ctx]
  return derived
end

context.derive = derive

---Where a call happened, for messages.
---@param ctx golua.Context
---@return string
function context.describe(ctx)
  local phase = ctx.pretraining and "pre-training generation" or "generation"
  return ("%s %d%s"):format(phase, ctx.generation, ctx.colour and ", for " .. ctx.colour or "")
end

---@param ctx golua.Context after a call
---@param name string of what was called
function context.check_state(ctx, name)
  if ctx.state ~= occasions[ctx].state then
    errors.fail("%s replaced ctx.state, which would be lost; set its fields instead", name)
  end
end

---Calls the function in a setting, with a ctx of its own after the other arguments.
---@param name string
---@param ... any
---@return any ...
function Context:call(name, ...)
  local occasion = occasion_of(self)
  local setting = occasion.plan[name]
  errors.expect(setting and type(setting.value) == "function", "name", "a setting that holds a function", name)
  local arguments, key = table.pack(...), (self.colour or "") .. " " .. name
  occasion.calls[key] = (occasion.calls[key] or 0) + 1
  local own = derive(self, { rng = stream(occasion, key, occasion.calls[key]) })
  arguments[arguments.n + 1] = own
  math.randomseed(core.encode_rng(own.rng:branch "math.random"))
  local limit = setting.trusted and 0 or occasion.plan.instruction_limit.value
  local results = table.pack(core.guard(limit, setting.value, table.unpack(arguments, 1, arguments.n + 1)))
  if not results[1] then
    errors.fail("%s failed in %s: %s", name, context.describe(self), results[2])
  end
  context.check_state(own, name)
  return table.unpack(results, 2, results.n)
end

---Gives `ctx` its settings. A schedule is asked once, when its setting is first read.
---@param ctx golua.Context
---@param aliases table<string, string> settings that take another's value
---@return golua.Context
local function add_settings(ctx, aliases)
  local occasion, values, pending = occasions[ctx], {}, {}
  for name in next, occasion.plan do
    local setting = occasion.plan[aliases[name] or name]
    if not setting.scheduled and name ~= "generations" then
      values[name] = setting.value
      if game.is_position(setting.value) then -- so that playing on it cannot reach another generation
        values[name] = setting.value:copy()
      end
    end
  end
  ctx.settings = setmetatable(values, {
    __index = function(_, key)
      local name = aliases[key] or key
      if name == "generations" then
        return next(pending) and errors.fail "a schedule may not read the run's length, since resuming can change it"
          or occasion.plan.generations.value
      elseif not (occasion.plan[name] and occasion.plan[name].scheduled) then
        return nil
      elseif pending[name] then
        errors.fail("the schedule for %s reads its own value", name)
      end
      pending[name] = true
      local label = ("%s, as scheduled for %s,"):format(name, context.describe(ctx))
      local field, given = occasion.fields[name], ctx:call(name, ctx.generation)
      given = field.type == "integer" and type(given) == "number" and given == given and (given + 0.5) // 1 or given
      local ok, value = errors.try(options.read, label, field, given)
      values[key], pending[name] = ok and value or errors.fail("%s", value), nil
      return value
    end,
    __pairs = function()
      local all = {}
      for name in repeatable.pairs(occasion.plan) do
        all[name] = values[name]
      end
      return repeatable.pairs(all)
    end,
  })
  return ctx
end

---A ctx for one colour, with its own stream and its own reading of the schedules.
---@param colour golua.Colour
---@param aliases? table<string, string> settings that take another's value
---@return golua.Context
function Context:side(colour, aliases)
  local occasion = occasion_of(self)
  errors.expect(colour == "black" or colour == "white", "colour", "'black' or 'white'", colour)
  return add_settings(derive(self, { colour = colour, rng = stream(occasion, colour) }), aliases or {})
end

---Records this generation's champion: for this ctx's colour, or the only one.
---@param champion golua.Agent
---@param pos? golua.Position in the game that a search was tuned for
function Context:crown(champion, pos)
  local occasion = occasion_of(self)
  local storable = getmetatable(champion) == "golua.Agent" and (champion.population or champion.record)
  errors.expect(storable, "champion", "a network, or a search with no step of your own", champion)
  if champion.record then
    local origin = { game = pos and game.label(game.position(pos)), colour = self.colour, generation = self.generation }
    champion = saved.build(options.merge(saved.record(champion), origin))
  end
  occasion.champions[self.colour or "best"] = champion
  occasion.crowned[#occasion.crowned + 1] = champion
end

---Tells whoever is running the experiment something that they should know. From Lua, nobody is told.
---@param message string
function Context:say(message)
  errors.expect(type(message) == "string", "message", "a string", message)
  local say = occasion_of(self).say
  local _ = say and say(message)
end

---The champion of a finished generation, if it had one.
---@param generation integer
---@param colour? golua.Colour none for a run's only champion
---@return golua.Agent?
function Context:champion(generation, colour)
  errors.expect(math.type(generation) == "integer", "generation", "a whole number", generation)
  return occasion_of(self).find_champion(generation, colour)
end

---@param occasion golua.Occasion
---@return golua.Context
function context.new(occasion)
  local ctx = setmetatable({
    generation = occasion.generation,
    pretraining = occasion.phase == "pretrain",
    state = occasion.state,
    champions = occasion.champions,
    rng = stream(occasion),
  }, class)
  occasions[ctx] = occasion
  math.randomseed(core.encode_rng(stream(occasion, "math.random")))
  return add_settings(ctx, {})
end

return context
