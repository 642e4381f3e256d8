-- The searches in C, as agents: their settings for each game, their clocks, and users' steps.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local hooks = require "golua.agents.hooks"
local options = require "golua.internal.options"
local searches = require "golua.agents.searches"
local spec = require "golua.internal.spec"
local weights = require "golua.games.weights"

local search = {}

---@class golua.SearchRecipe
---@field kind "search"
---@field name string of the search
---@field spec string
---@field given table<string, any> the options that are plain values
---@field hooks table<string, golua.HookRecipe>

---@class golua.SearchPlayer: golua.Player
---@field recipe golua.SearchRecipe
---@field options table<string, any>
---@field hooks? table<string, any>
---@field guide? golua.SharedNetwork
---@field clock? number seconds left for the game
---@field instruction_limit? integer
---@field private settings? golua.SearchSettings
---@field private fitted? table what they were worked out for
local Player = {}
Player.__index = Player

local BY_GAME = {
  go = { c = 0, rave = 3000 },
  other = { c = 0.6, rave = 10 },
}

local UNTIMED, TIMED = { depth = 4, playouts = 2000 }, { depth = 250, playouts = 2000000000 }

---A guided search seldom uses all of its playouts.
local GUIDED = { playouts = 14000 }

---What of a game's clock is never planned for, since even a move without thought takes a moment.
local RESERVE_SHARE, RESERVE_SECONDS = 0.1, 0.02

---@param pos golua.Position
---@param timed boolean
---@return golua.SearchSettings
function Player:settings_for(pos, timed)
  local kind, chosen, name = core.game_kind(pos), self.options, self.recipe.name
  if not (self.fitted and self.fitted.kind == kind and self.fitted.timed == timed and (kind or not chosen.weights)) then
    local settings =
      options.merge(UNTIMED, self.guide and GUIDED, timed and TIMED or nil, BY_GAME[kind] or BY_GAME.other, chosen)
    settings.kind, settings.weights = name, chosen.weights and weights.resolve(chosen.weights, pos)
    settings.informed = (chosen.policy or name == "mcts" and "informed") == "informed"
    settings.guide = self.guide
    settings.hunches = chosen.prior ~= "none"
    self.settings, self.fitted = settings, { kind = kind, timed = timed }
  end
  return self.settings
end

---How long to search: the least that any clock allows, less a margin for stopping.
---@return number?
function Player:allowance()
  local chosen, seconds = self.options, math.huge
  if self.clock then
    seconds = chosen.share * (self.clock - RESERVE_SHARE * chosen.clock - RESERVE_SECONDS)
  end
  seconds = math.max(0, math.min(seconds, chosen.time or seconds, self.move_time or seconds))
  return seconds < 1e9 and seconds - math.min(seconds / 2, 0.015 + seconds / 20) or nil
end

---@param pos golua.Position
---@param rng golua.Rng
---@param report? boolean
---@param changes? table
---@return any
function Player:think(pos, rng, report, changes)
  local seconds = self:allowance()
  local settings = self:settings_for(pos, seconds ~= nil)
  if self.hooks then
    self.hooks.instruction_limit = self.instruction_limit
  end
  return core.search(pos, rng, changes and options.merge(settings, changes) or settings, self.hooks, seconds, report)
end

---@param pos golua.Position
---@param rng golua.Rng
---@return string
function Player:move(pos, rng)
  local began = self.clock and core.wall_seconds()
  local move = self:think(pos, rng)
  self.clock = self.clock and self.clock - (core.wall_seconds() - began)
  return move
end

---@param pos golua.Position
---@param rng golua.Rng
---@return golua.Finding
function Player:search(pos, rng)
  return self:think(pos, rng, true)
end

---@param pos golua.Position
---@return table<string, number>
function Player:rank(pos)
  return pos:over() and {} or self:think(pos, core.rng(0), true, { every_move = true }).values
end

---By territory, Monte Carlo passes with dead stones left on the board.
---@param pos golua.Position
---@return string[]
function Player:dead_stones(pos)
  local samples = searches[self.recipe.name].options.playouts
  return samples and pos:rules().scoring == "territory" and pos:dead_stones() or {}
end

---@param recipe golua.SearchRecipe
---@return golua.Agent
function search.build(recipe)
  local fields = searches[recipe.name].options
  local chosen = options.resolve(recipe.name, fields, recipe.given)
  local make_hooks, guide = hooks.prepare(recipe.hooks)
  return base.new {
    name = recipe.spec,
    recipe = recipe,
    fields = fields,
    options = chosen,
    trusted = true,
    calls_users = make_hooks ~= nil,
    record = not next(recipe.hooks) and { kind = "search", name = recipe.name, options = recipe.given } or nil,
    check = function(pos)
      local _ = chosen.weights and weights.resolve(chosen.weights, pos)
      hooks.check(recipe.hooks, pos)
    end,
    new_player = function()
      local player = { recipe = recipe, options = chosen, clock = chosen.clock, hooks = make_hooks and make_hooks() }
      player.guide = guide
      return setmetatable(player, Player)
    end,
  }
end

---@param name string
---@param given table<string, any>
---@param new_agent? fun(value: any): golua.Agent without it, no option may name a function or an agent
---@return golua.Agent
function search.load(name, given, new_agent)
  local fields = (searches[name] or errors.fail("there is no search %s", errors.show(name))).options
  options.refuse_unknown(name .. " option", fields, given)
  given = options.merge(given)
  if given.weights ~= nil then
    weights.parse(given.weights)
    given.weights = weights.format(given.weights)
  end
  local plain, recipes = hooks.separate(name, given, new_agent)
  return search.build { kind = "search", name = name, spec = spec.format(name, given), given = plain, hooks = recipes }
end

return search
