-- What a GTP server knows between commands: the game, the agent and the clocks.
local core = require "golua.internal.core"
local game = require "golua.game"
local go = require "golua.go.position"
local options = require "golua.internal.options"

---@class golua.GtpSession
---@field agent golua.Agent
---@field pos golua.Position
---@field rng golua.Rng
---@field clock? { main: number, period: number, stones: integer }
---@field left table<golua.Colour, { seconds: number, stones: integer }>
local Session = {}
Session.__index = Session

---The controller decides when a game is over, so there is next to no limit on its length.
local ENDLESS = { max_moves = 1000000 }

---Starts a new game from `pos`.
---@param pos golua.Position
function Session:begin(pos)
  self.pos, self.left = go.with_rules(pos, ENDLESS), {}
  self.agent:reset()
end

---An empty board under the present rules, but for `changes`.
---@param changes? table
---@return golua.Position
function Session:empty_board(changes)
  return game.new("go", options.merge(self.pos:rules(), { handicap = 0 }, changes))
end

---The position with `colour` to play, even out of turn or after two passes.
---@param colour golua.Colour
---@return golua.Position
function Session:turn_of(colour)
  local pos = self.pos:copy()
  pos:set_turn(colour)
  return pos
end

---The share of its clock that a side can spend on this move.
---@param colour golua.Colour
---@return number?
function Session:move_time(colour)
  local clock = self.clock
  if not clock or (clock.period > 0 and clock.stones == 0) then
    return nil
  end
  local left = self.left[colour] or { seconds = clock.main, stones = 0 }
  if left.stones > 0 then
    return left.seconds / left.stones
  end
  local moves_to_come = math.max(10, (self.pos:size() ^ 2 - self.pos:move_count()) / 2)
  local seconds = math.max(left.seconds / moves_to_come, clock.stones > 0 and clock.period / clock.stones or 0)
  return seconds > 0 and seconds or nil
end

---@param colour golua.Colour
---@return string
function Session:choose(colour)
  return self.agent:move(self:turn_of(colour), self.rng, self:move_time(colour))
end

---@param move string
---@param colour golua.Colour
---@return boolean played
---@return string? reason
function Session:play(move, colour)
  local pos = self.pos:over() and self:turn_of(colour) or self.pos
  local played, reason = pos:play(move, colour)
  self.pos = played and pos or self.pos
  return played or false, reason
end

---@param agent golua.Agent
---@param start golua.Position
---@param seed integer
---@return golua.GtpSession
return function(agent, start, seed)
  local session = setmetatable({ agent = agent, rng = core.rng(seed) }, Session)
  session:begin(start)
  return session
end
