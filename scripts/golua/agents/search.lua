-- The searches in C, as agents: their settings for each game, their clocks, and users' steps.
local base = require "golua.agents.base"
local clock = require "golua.agents.clock"
local core = require "golua.internal.core"
local ending = require "golua.agents.ending"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local hooks = require "golua.agents.hooks"
local options = require "golua.internal.options"
local puct = require "golua.agents.puct"
local searches = require "golua.agents.searches"
local spec = require "golua.internal.spec"
local weights = require "golua.games.weights"

local search = {}

---@class golua.SearchRecord: golua.AgentRecord
---@field name string of the search
---@field options table<string, any> those that are plain values
---@field attached? { spec: string, steps: table<string, golua.Step> }

---@class golua.SearchPlayer: golua.Player
---@field name string of the search
---@field options table<string, any>
---@field hooks? table<string, any>
---@field policy_model? golua.Evaluator
---@field value_model? golua.Evaluator
---@field clock? number seconds left for the game
---@field instruction_limit? integer
---@field private settings? golua.SearchSettings
---@field private settings_for? { game: string?, timed: boolean } what they were worked out for
local Player = {}
Player.__index = Player
Player.allowance = clock.allowance

---The defaults that depend on circumstances. A game's slot `search_defaults` overrides the first.
local FOR_ANY_GAME = { c = 0.6, rave = 10 }
local UNTIMED = { depth = 4, playouts = 2000 }
local TIMED = { depth = core.alphabeta_options.depth.max, playouts = core.montecarlo_options.playouts.max }

---A search with a policy usually stops early, so it may have more playouts.
local WITH_POLICY = { playouts = 14000 }

---@param pos golua.Position
---@param timed boolean
---@return golua.SearchSettings
function Player:new_settings(pos, timed)
  local chosen, defaults = self.options, UNTIMED
  if timed then
    defaults = TIMED
  elseif self.policy_model then
    defaults = options.merge(UNTIMED, WITH_POLICY)
  end
  local settings = options.merge(defaults, FOR_ANY_GAME, game.kind_of(pos).search_defaults, chosen)
  settings.kind, settings.weights = self.name, chosen.weights and weights.resolve(chosen.weights, pos)
  settings.informed = chosen.policy == "informed" or (chosen.policy == nil and self.name == "mcts")
  settings.game_priors = chosen.prior ~= "none"
  settings.policy_model, settings.value_model = self.policy_model, self.value_model
  return settings
end

---The settings are kept from move to move. Games in Lua cannot be told apart cheaply, so for those any weights
---are worked out each time.
---@param pos golua.Position
---@param timed boolean
---@return golua.SearchSettings
function Player:present_settings(pos, timed)
  local name, last = core.game_kind(pos), self.settings_for
  if not last or last.game ~= name or last.timed ~= timed or (not name and self.options.weights) then
    self.settings, self.settings_for = self:new_settings(pos, timed), { game = name, timed = timed }
  end
  return self.settings
end

---@param pos golua.Position
---@param rng golua.Rng
---@param report? boolean
---@param changes? table
---@return any
function Player:run(pos, rng, report, changes)
  local seconds = self:allowance()
  local settings = self:present_settings(pos, seconds ~= nil)
  if self.hooks then
    self.hooks.instruction_limit = self.instruction_limit
  end
  return core.search(pos, rng, changes and options.merge(settings, changes) or settings, self.hooks, seconds, report)
end

---@param pos golua.Position
---@param rng golua.Rng
---@return string
function Player:move(pos, rng)
  if not self.clock then
    return self:run(pos, rng)
  end
  local began = core.wall_seconds()
  local move = self:run(pos, rng)
  self.clock = self.clock - (core.wall_seconds() - began)
  return move
end

---@param pos golua.Position
---@param rng golua.Rng
---@return golua.SearchResult
function Player:search(pos, rng)
  return self:run(pos, rng, true)
end

---@param pos golua.Position
---@return table<string, number>
function Player:rank(pos)
  return pos:over() and {} or self:run(pos, core.rng(0), true, { every_move = true }).values
end

---Checks a search's options, and reads any steps among them.
---@param name string
---@param given table<string, any>
---@param new_agent? fun(value: any): golua.Agent without it, no option may name a function or an agent
---@return golua.SearchRecord
function search.new_record(name, given, new_agent)
  if not searches.kinds[name] then
    errors.fail("there is no search %s", errors.show(name))
  end
  options.refuse_unknown(name .. " option", searches.kinds[name].options, given)
  given = options.merge(given)
  if given.weights ~= nil then
    weights.parse(given.weights)
    given.weights = weights.format(given.weights)
  end
  local plain, steps = hooks.separate(name, given, new_agent)
  local attached = { spec = spec.format(name, given), steps = steps }
  return { kind = "search", name = name, options = plain, attached = attached }
end

---@param given golua.SearchRecord
---@param build fun(record: golua.AgentRecord): golua.Agent for the agents among its steps
---@return golua.Agent
function search.build(given, build)
  local record = given.attached and given or search.new_record(given.name, given.options)
  local fields, attached = searches.kinds[record.name].options, assert(record.attached)
  local chosen, prepared = options.resolve(record.name, fields, record.options), hooks.prepare(attached.steps, build)
  local agent = base.new {
    name = attached.spec,
    record = record,
    savable = not next(attached.steps),
    fields = fields,
    options = chosen,
    trusted = true,
    calls_users = prepared.new ~= nil,
  }
  if record.name == "puct" then
    puct.equip(agent, prepared, build)
    return base.with_origin(agent, given)
  end

  if prepared.value_model then
    agent.game = prepared.value_model.game
  end

  function agent.check(pos)
    if chosen.weights then
      weights.resolve(chosen.weights, pos)
    end
    for _, part in ipairs(prepared.agents) do
      base.admit(part, pos)
    end
  end

  function agent.new_player()
    return setmetatable({
      name = record.name,
      options = chosen,
      clock = chosen.clock,
      dead_stones = fields.playouts and ending.dead_stones, -- only these searches have an opinion
      hooks = prepared.new and prepared.new(),
      policy_model = prepared.policy_model and prepared.policy_model.evaluator(),
      value_model = prepared.value_model and prepared.value_model.evaluator(),
    }, Player)
  end

  return base.with_origin(agent, given)
end

return search
