-- The `ctx` that an experiment and each of its replaceable parts receive.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local limits = require "golua.internal.limits"
local options = require "golua.internal.options"
local record = require "golua.agents.record"
local repeatable = require "golua.internal.repeatable"

---What all the contexts of one generation have in common. It is kept out of the user's reach.
---@class golua.GenerationScope
---@field plan golua.Plan
---@field fields table<string, golua.Option>
---@field generation integer
---@field phase string
---@field state table
---@field champions table<string, golua.Agent> the latest, by colour or as "best"
---@field find_champion fun(generation: integer, colour?: golua.Colour): golua.Agent?
---@field say? fun(message: string)
---@field calls table<string, integer> how often each part has been called for each side
---@field member? integer whose fitness is being found, in a clone
---@field crowned golua.Agent[] the champions that this generation has recorded
---@field described table<string, golua.Metric> what has been said of the metrics of this phase
---@field is_monitored? boolean the phase is one that the experiment's monitor measures
---@field shown? table<golua.Colour, golua.Population> copies for the monitor, in a generation that it is to measure

---@class golua.Context
---@field generation integer from 1; 0 in `start`
---@field pretraining boolean
---@field colour? golua.Colour the side being evaluated or bred
---@field settings table<string, any> this generation's values, with schedules worked out
---@field rng golua.Rng a random stream for this part, side and generation alone
---@field state table for the user's own data; it is saved in the checkpoint
---@field champions table<string, golua.Agent>
---@field results golua.Matrix
---@field scores golua.Matrix
---@field opponent_scores golua.Matrix
---@field not_lost number
---@field full_score number
---@field game fun(i: integer, j: integer): string[]?
---@field members? integer on each side, for a sampling scheme
---@field previous? table<golua.Colour, golua.Previous>
---@field play? fun(pairs: integer[][]): integer[]
---@field bounds_on? fun(genome: golua.Genome): golua.Bounds? for an optimiser
---@field afterwards? boolean `golua monitor` is measuring, and so `populations` may be empty
---@field populations table<golua.Colour, golua.Population>
local Context = {}

local class = { __index = Context, __metatable = "golua.Context" }

---@type table<golua.Context, golua.GenerationScope>
local scopes = setmetatable({}, { __mode = "k" })

---How often each side has been asked of a ctx, and the stream that it began with, from which theirs are branched.
---@type table<golua.Context, { rng: golua.Rng, black?: integer, white?: integer }>
local sides = setmetatable({}, { __mode = "k" })

local context = {}

---A random stream that depends only on the seed, the phase, the generation, any member and the given keys.
---@param scope golua.GenerationScope
---@param ... string|integer
---@return golua.Rng
local function stream(scope, ...)
  local rng = core.rng(scope.plan.seed.value, scope.phase, scope.generation)
  return (scope.member and rng:branch("member", scope.member) or rng):branch(...)
end

---@param ctx golua.Context
---@return golua.GenerationScope
local function scope_of(ctx)
  errors.expect(scopes[ctx], "self", "a ctx", ctx)
  return scopes[ctx]
end

---A copy of `ctx`, in the same generation, with some fields added or replaced.
---@param ctx golua.Context
---@param fields table
---@return golua.Context
function context.derive(ctx, fields)
  local derived = setmetatable(options.merge(ctx, fields), class)
  scopes[derived], sides[derived] = scopes[ctx], fields.rng and { rng = fields.rng:branch() } or sides[ctx]
  return derived
end

---A ctx for one member's parallel fitness, with streams that no other member's calls affect. Making it also seeds
---math.random.
---@param ctx golua.Context
---@param member integer
---@return golua.Context
function context.for_member(ctx, member)
  local own = context.derive(ctx, { rng = stream(scopes[ctx], "member", member) })
  scopes[own] = options.merge(scopes[ctx], { calls = {}, member = member })
  math.randomseed(core.encode_rng(own.rng:branch "math.random"))
  return own
end

---Calls every schedule now, and not when its setting is first read.
---@param ctx golua.Context
function context.settle_schedules(ctx)
  for name, setting in repeatable.pairs(scopes[ctx].plan) do
    if setting.scheduled then
      local _ = ctx.settings[name]
    end
  end
end

---Where a call happened, for messages.
---@param ctx golua.Context
---@return string
function context.place(ctx)
  local phase = ctx.pretraining and "pre-training generation" or "generation"
  if ctx.colour then
    return ("%s %d, for %s"):format(phase, ctx.generation, ctx.colour)
  end
  return ("%s %d"):format(phase, ctx.generation)
end

---A shipped part may be called from a user's own experiment. This raises unless that gives it all that it reads.
---@param ctx any
---@param part string its name
---@param settings string the names of those that it reads, with spaces between
---@param fields? string likewise, for the fields of ctx
---@return table settings
function context.expect(ctx, part, settings, fields)
  errors.expect(type(ctx) == "table", "ctx", "the context of a run", ctx)
  local given, lacking = ctx.settings or {}, {}
  for name in settings:gmatch "%S+" do
    if given[name] == nil then
      lacking[#lacking + 1] = "the setting " .. name
    end
  end
  for name in (fields or ""):gmatch "%S+" do
    if ctx[name] == nil then
      lacking[#lacking + 1] = "ctx." .. name
    end
  end
  if lacking[1] then
    errors.fail("%s lacks %s", part, table.concat(lacking, ", "))
  end
  return given
end

---Raises if a call has replaced ctx.state, since the checkpoint saves only the original table.
---@param ctx golua.Context after a call
---@param name string of what was called
function context.check_state(ctx, name)
  if ctx.state ~= scopes[ctx].state then
    errors.fail("%s replaced ctx.state, which would be lost; set its fields instead", name)
  end
end

---Calls the function in a setting, with a ctx of its own after the other arguments.
---@param name string
---@param ... any
---@return any ...
function Context:call(name, ...)
  local scope = scope_of(self)
  local setting = scope.plan[name]
  errors.expect(setting and type(setting.value) == "function", "name", "a setting that holds a function", name)
  local arguments, key = table.pack(...), (self.colour or "") .. " " .. name
  scope.calls[key] = (scope.calls[key] or 0) + 1
  local own = context.derive(self, { rng = stream(scope, key, scope.calls[key]) })
  arguments[arguments.n + 1] = own
  math.randomseed(core.encode_rng(own.rng:branch "math.random"))
  local limit = setting.trusted and 0 or scope.plan.instruction_limit.value
  local results = table.pack(core.guard(limit, setting.value, table.unpack(arguments, 1, arguments.n + 1)))
  if not results[1] then
    local message, kind = results[2], results[3]
    errors.explain(kind, "%s failed in %s: %s", name, context.place(self), message)
  end
  context.check_state(own, name)
  return table.unpack(results, 2, results.n)
end

---Calls a setting's schedule, and checks the value as it would check one from a flag.
---@param ctx golua.Context
---@param name string
---@return number
local function scheduled_value(ctx, name)
  local label = ("%s, as scheduled for %s,"):format(name, context.place(ctx))
  local field, given = scopes[ctx].fields[name], ctx:call(name, ctx.generation)
  if field.type == "integer" and type(given) == "number" and given == given then
    given = (given + 0.5) // 1
  end
  -- A value out of range is a failure of the schedule's code, and not a misuse of the command.
  local ok, value, kind = errors.try(options.read, label, field, given)
  if not ok then
    errors.explain(kind, "%s", value)
  end
  return value
end

---Gives `ctx` its settings. Each schedule is called once, when its setting is first read.
---@param ctx golua.Context
---@param aliases table<string, string> settings that take another's value
---@return golua.Context
local function add_settings(ctx, aliases)
  local scope, values = scopes[ctx], {}
  local pending = {} -- the settings whose schedules are running
  for name in next, scope.plan do
    local setting = scope.plan[aliases[name] or name]
    if not setting.scheduled and name ~= "generations" then
      values[name] = setting.value
      if game.is_position(setting.value) then
        -- Moves that are played on a copy cannot affect another generation.
        values[name] = setting.value:copy()
      end
    end
  end
  values.threads = limits.within_limit(values.threads)
  ctx.settings = setmetatable(values, {
    __index = function(_, key)
      local name = aliases[key] or key
      if name == "generations" then
        if next(pending) then
          errors.fail "a schedule may not read the run's length, since resuming can change it"
        end
        return scope.plan.generations.value
      elseif not (scope.plan[name] and scope.plan[name].scheduled) then
        return nil
      elseif pending[name] then
        errors.fail("the schedule for %s reads its own value", name)
      end
      pending[name] = true
      local value = scheduled_value(ctx, name)
      values[key], pending[name] = value, nil
      return value
    end,
    __pairs = function()
      local all = {}
      for name in repeatable.pairs(scope.plan) do
        all[name] = values[name]
      end
      return repeatable.pairs(all)
    end,
  })
  return ctx
end

---A ctx for one colour, with a random stream that no other call gives. Schedules are called afresh for it.
---@param colour golua.Colour
---@param aliases? table<string, string> settings that take another's value
---@return golua.Context
function Context:side(colour, aliases)
  scope_of(self)
  errors.expect(colour == "black" or colour == "white", "colour", "'black' or 'white'", colour)
  local asked = sides[self]
  asked[colour] = (asked[colour] or 0) + 1
  local rng = asked[colour] == 1 and asked.rng:branch(colour) or asked.rng:branch(colour, asked[colour])
  return add_settings(context.derive(self, { colour = colour, rng = rng }), aliases or {})
end

---The game that a champion is to remember: the one given, or its own, or else the run's setting `game` if it fits.
---@param ctx golua.Context
---@param champion golua.Agent
---@param pos? golua.Position
---@return string?
local function game_for(ctx, champion, pos)
  if pos then
    return game.label(game.position(pos))
  elseif champion.game then
    return champion.game
  end
  local setting = ctx.settings.game
  if game.is_position(setting) and errors.try(base.admit, champion, setting) then
    return game.label(setting)
  end
  return nil
end

---Adds a champion to a generation's list, in place of any other of its colour.
---@param crowned golua.Agent[]
---@param champion golua.Agent
local function add_champion(crowned, champion)
  for i, earlier in ipairs(crowned) do
    if earlier.colour == champion.colour then
      table.remove(crowned, i)
      break
    end
  end
  crowned[#crowned + 1] = champion
end

---A champion that remembers where it comes from.
---@param ctx golua.Context
---@param champion golua.Agent
---@param pos? golua.Position
---@return golua.Agent
local function with_origin(ctx, champion, pos)
  local generation = scopes[ctx].phase == "evolve" and scopes[ctx].generation or 0
  local origin = { game = game_for(ctx, champion, pos), colour = ctx.colour, generation = generation }
  if champion.game ~= origin.game or champion.colour ~= origin.colour or champion.generation ~= generation then
    return record.copy(champion, origin)
  end
  return champion
end

---For `start`: records the untrained player, from which the run's strength is reckoned, without making it a champion.
---@param ctx golua.Context
---@param player golua.Agent
---@param pos? golua.Position
function context.begin_with(ctx, player, pos)
  if scopes[ctx] and scopes[ctx].phase == "start" then
    add_champion(scopes[ctx].crowned, with_origin(ctx, player, pos))
  end
end

---Records this generation's champion: for this ctx's colour, or the only one. A champion of `start` or of pre-training
---is of generation 0. The first is kept as the untrained player, and the second only until the next.
---@param champion golua.Agent
---@param pos? golua.Position a position of the game that the champion was trained for
function Context:crown(champion, pos)
  local scope = scope_of(self)
  local storable = getmetatable(champion) == "golua.Agent" and champion.savable
  errors.expect(storable, "champion", "a network, or a search with no step of your own", champion)
  if scope.phase == "summary" then
    errors.fail "a summary cannot crown a champion, since the run has been saved; crown it in step, or use agent:save"
  elseif scope.member then
    errors.fail "a parallel fitness cannot crown a champion, since nothing that it changes is kept; do that in champion"
  elseif self.champions ~= scope.champions then -- A monitor has copies.
    errors.fail "a monitor cannot crown a champion, since monitors never change a run; crown it in step"
  end
  champion = with_origin(self, champion, pos)
  scope.champions[self.colour or "best"] = champion
  if scope.phase ~= "pretrain" then
    add_champion(scope.crowned, champion)
  end
end

---Says what some of golua's own metrics are. A shipped part may have been given a plain table as its ctx.
---@param ctx golua.Context
---@param metrics table<string, golua.Metric> by name, without a colour
function context.declare(ctx, metrics)
  local described = scopes[ctx] and scopes[ctx].described or {}
  for name, about in next, metrics do
    described[name] = about
  end
end

---Says what a metric is, for its chart and for a study.
---@param name string without a colour
---@param about golua.Metric
function Context:describe(name, about)
  errors.expect(type(name) == "string", "name", "a metric's name", name)
  errors.expect(type(about) == "table", "about", "a table", about)
  scope_of(self).described[name] = options.resolve("describe", descriptions.fields, about)
end

---The table that the monitor will get as `ctx.populations`, if it is to measure this generation.
---@param ctx golua.Context
---@return table<golua.Colour, golua.Population>?
function context.shown_to_monitor(ctx)
  return scopes[ctx].shown
end

---A ctx for a monitor, if one is to measure this generation. It has copies of all that a monitor could change.
---@param ctx golua.Context
---@return golua.Context?
function context.for_monitor(ctx)
  local scope, settings, champions = scopes[ctx], ctx.settings, {}
  if not scope.shown then
    return nil
  end
  for side, champion in pairs(scope.champions) do
    champions[side] = record.copy(champion)
  end
  for _, champion in ipairs(scope.crowned) do -- These are measured, even where an earlier champion is preferred.
    champions[champion.colour or "best"] = record.copy(champion)
  end
  local own = setmetatable({ game = game.is_position(settings.game) and settings.game:copy() or nil }, {
    __index = settings,
    __pairs = function()
      return pairs(settings)
    end,
  })
  local rng = stream(scope, "monitor")
  return context.derive(ctx, { populations = scope.shown, champions = champions, settings = own, rng = rng })
end

---Makes an earlier champion the one in best.agent. The archive still gets the one that this generation has crowned.
---@param ctx golua.Context
---@param champion golua.Agent from ctx:champion
function context.prefer(ctx, champion)
  scopes[ctx].champions[ctx.colour or "best"] = champion
end

---Shows a message to the person who is running the experiment. Under `golua.run` it does nothing.
---@param message string
function Context:say(message)
  errors.expect(type(message) == "string", "message", "a string", message)
  local say = scope_of(self).say
  if say then
    say(message)
  end
end

---The champion of a finished generation, if it had one.
---@param generation integer
---@param colour? golua.Colour a run's only champion plays either
---@return golua.Agent?
function Context:champion(generation, colour)
  errors.expect(math.type(generation) == "integer", "generation", "a whole number", generation)
  local find = scope_of(self).find_champion
  return find(generation, colour) or colour and find(generation)
end

---The ctx that the experiment's own functions get. Making it also seeds math.random for the generation.
---@param scope golua.GenerationScope
---@return golua.Context
function context.new(scope)
  local ctx = setmetatable({
    generation = scope.generation,
    pretraining = scope.phase == "pretrain",
    state = scope.state,
    champions = scope.champions,
    rng = stream(scope),
  }, class)
  scopes[ctx], sides[ctx] = scope, { rng = stream(scope) }
  math.randomseed(core.encode_rng(stream(scope, "math.random")))
  add_settings(ctx, {})
  local every = scope.is_monitored and ctx.settings.monitor_every or 0
  if every > 0 and (scope.generation == 1 or scope.generation % every == 0) then
    scope.shown = {}
  end
  return ctx
end

return context
