-- The player of the PUCT search: its model, the tree that it keeps between moves, and when it resigns.
local base = require "golua.agents.base"
local clock = require "golua.agents.clock"
local core = require "golua.internal.core"
local ending = require "golua.agents.ending"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local options = require "golua.internal.options"
local trained = require "golua.agents.trained"

local puct = {}

---@class golua.PuctPlayer: golua.Player
---@field options table<string, any>
---@field clock? number seconds left for the game
---@field model_for fun(pos: golua.Position): golua.ModelAgent
---@field hooks? { evaluate?: function, prior?: function, instruction_limit?: integer } of a model in Lua
---@field tree golua.Tree
---@field private avoided? string the moves that its last analysis had to avoid
---@field private rules? string those under which the tree was grown
---@field private colour? golua.Colour the side that it last moved for
---@field private hopeless table<golua.Colour, integer?> moves running; nil until that side has had hope
local Player = {}
Player.__index = Player
Player.allowance = clock.allowance

local UNTIMED_VISITS, TIMED_VISITS = 400, core.puct_options.visits.max

---A trained policy is a little too sharp for priors. The logits of a model without a value were evolved to pick
---one move, and are far too sharp.
local TEMPERATURE_WITH_VALUE, TEMPERATURE_WITHOUT = 1.4, 6

local HOPELESS_MOVES = 3

---@param pos golua.Position
---@param timed boolean
---@return golua.PuctSettings
function Player:settings(pos, timed)
  local defaults = { visits = timed and TIMED_VISITS or UNTIMED_VISITS, temperature = TEMPERATURE_WITH_VALUE }
  if self.hooks then
    self.hooks.instruction_limit = self.instruction_limit
    return options.merge(defaults, self.options, { hooks = self.hooks })
  end
  local model = self.model_for(pos)
  if not model.model.has_value then
    defaults.temperature = TEMPERATURE_WITHOUT
  end
  return options.merge(defaults, self.options, { model = model.evaluator() })
end

---The core checks that a position continues the kept tree's, and this checks that the rules are the same.
---@private
---@param pos golua.Position
function Player:follow_rules(pos)
  local rules = core.game_definition(pos) or pos:spec()
  if rules ~= self.rules then
    self.tree:clear()
    self.rules = rules
  end
end

---@param pos golua.Position
---@param rng golua.Rng
---@param report? boolean
---@return golua.SearchResult
function Player:run(pos, rng, report)
  self:follow_rules(pos)
  local seconds = self:allowance()
  local found, continues = core.puct(pos, rng, self:settings(pos, seconds ~= nil), self.tree, seconds, report)
  if not continues then
    self.hopeless = {}
  end
  self.colour = pos:to_play()
  return found
end

---A game that was hopeless from its start, as a handicap game may be, is never resigned.
---@param win_rate number
---@return boolean
function Player:should_resign(win_rate)
  local colour, hopeless = assert(self.colour), self.hopeless
  if win_rate >= self.options.resign then
    hopeless[colour] = 0
  elseif hopeless[colour] then
    hopeless[colour] = hopeless[colour] + 1
  end
  return (hopeless[colour] or 0) >= HOPELESS_MOVES
end

---@param pos golua.Position
---@param rng golua.Rng
---@return string
function Player:move(pos, rng)
  local began = core.wall_seconds()
  local found = self:run(pos, rng)
  if self.clock then
    self.clock = self.clock - (core.wall_seconds() - began)
  end
  return self:should_resign(assert(found.value)) and "resign" or found.move
end

---@param pos golua.Position
---@param rng golua.Rng
---@return golua.SearchResult
function Player:search(pos, rng)
  return self:run(pos, rng, true)
end

---@alias golua.AnalysisSearch { visits: integer, avoid?: string[], threads?: integer }

---Grows the tree at this position until it has so many visits, and reports on each move. The game is counted as
---people count it, without its dead stones.
---@param pos golua.Position
---@param changes golua.AnalysisSearch
---@return golua.SearchResult
function Player:analyse(pos, changes)
  local settings = { resume = true, partial = true, friendly = true, stop_early = false }
  self:follow_rules(pos)
  local avoided = table.concat(changes.avoid or {}, " ")
  if avoided ~= (self.avoided or "") then -- The visits so far were shared among other moves.
    self.tree, self.avoided = core.tree(), avoided
  end
  settings = options.merge(self:settings(pos, false), settings, changes)
  return (core.puct(pos, core.rng(0), settings, self.tree, nil, true))
end

---Ranking has a tree of its own, so that it changes nothing in a game that is being played.
---@param pos golua.Position
---@return table<string, number>
function Player:rank(pos)
  if pos:over() then
    return {}
  end
  local seconds = self:allowance()
  local settings = options.merge(self:settings(pos, seconds ~= nil), { stop_early = false })
  return assert(core.puct(pos, core.rng(0), settings, nil, seconds, true).values)
end

---@param pos golua.Position
---@return string[]
function Player:dead_stones(pos)
  local evaluator = self.colour and self.model_for(pos).evaluator
  return evaluator and core.claim_dead(pos, evaluator(), self.colour) or ending.dead_stones(self, pos)
end

---The collector cannot see how large a tree is, so the tree is freed as soon as its game ends.
function Player:leave()
  self.tree:clear()
end

---Gives an agent its `check` and its `new_player`.
---@param agent golua.Agent
---@param prepared golua.Hooks without a model, it uses the game's strongest
---@param build fun(record: golua.AgentRecord): golua.Agent
function puct.equip(agent, prepared, build)
  local given, shipped = prepared.model, {}

  local function model_for(pos)
    if given then
      return given
    end
    local name = game.kind_of(pos).model
    if not name then
      return errors.misuse("puct needs a model for %s, as in puct:model=best.agent", pos:game())
    end
    shipped[name] = shipped[name] or build(trained.record(name))
    return shipped[name]
  end

  if given then
    agent.game = given.game
  end

  function agent.check(pos)
    base.admit(model_for(pos), pos)
  end

  function agent.new_player()
    local chosen = assert(agent.options)
    local player = { options = chosen, clock = chosen.clock, model_for = model_for, tree = core.tree() }
    player.hooks = prepared.new and prepared.new().model
    return setmetatable(player, Player)
  end
end

return puct
