-- The Agent class, which every kind of agent shares.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.game"
local source = require "golua.internal.source"

---What an agent file returns, and what plays one game.
---@class golua.Player
---@field move fun(self: golua.Player, pos: golua.Position, rng: golua.Rng): string
---@field rank? fun(self: golua.Player, pos: golua.Position): table<string, number>
---@field dead_stones? fun(self: golua.Player, pos: golua.Position): string[]
---@field options? table<string, any>
---@field move_time? number seconds it may take, if there is a clock

---@class golua.Agent
---@field name string its spec, or a description
---@field recipe? table plain data from which any state can rebuild it; its `kind` names the module
---@field new_player fun(): golua.Player
---@field trusted? boolean golua's own code, which needs no instruction limit
---@field size? integer the only board it can play on
---@field save? fun(self: golua.Agent, path: string) networks only
---@field private player? golua.Player the one that answers direct calls
---@field private rng? golua.Rng
local Agent = {}
core.methods["golua.Agent"] = Agent

local class = {
  __index = Agent,
  __metatable = "golua.Agent",
  __tostring = function(agent)
    return agent.name
  end,
}

local base = {}

---@param fields table
---@return golua.Agent
function base.new(fields)
  return setmetatable(fields, class)
end

---@param value any
---@return boolean
function base.is_agent(value)
  return getmetatable(value) == "golua.Agent"
end

---For the arena: a player for a new game.
---@param seed integer for math.random
---@param move_time number 0 if there is no clock
---@return golua.Player
---@return boolean? trusted
function Agent:begin(seed, move_time)
  math.randomseed(seed)
  local player = self.new_player()
  player.move_time = move_time > 0 and move_time or nil
  return player, self.trusted
end

---Forgets the game so far: the next direct call runs the agent's file afresh.
function Agent:reset()
  errors.expect(base.is_agent(self), "self", "an agent", self)
  local player = self.player --[[@as golua.EnginePlayer?]]
  if self.trusted and player and player.leave then
    player:leave()
  end
  self.player = nil
end

---@private
---@param method "move"|"rank"
---@param pos golua.Position
---@param rng? golua.Rng
---@param move_time? number
---@return any
function Agent:ask(method, pos, rng, move_time)
  errors.expect(game.is_position(pos), "pos", "a position", pos)
  self.player = self.player or source.call(self.new_player)
  self.player.move_time = move_time
  local answer = self.player[method]
  if not answer then
    return nil
  end
  local ok, result = core.guard(self.trusted and 0 or source.INSTRUCTION_LIMIT, answer, self.player, pos:copy(), rng)
  if not ok then
    errors.fail("agent %s failed: %s\n%s", self.name, result, pos)
  end
  return result
end

---The agent's choice for the side to play: a legal move, or "resign". `pos` is left as it was.
---@param pos golua.Position
---@param rng? golua.Rng by default, a stream that the agent keeps
---@param move_time? number seconds it may take
---@return string
function Agent:move(pos, rng, move_time)
  errors.expect(base.is_agent(self), "self", "an agent", self)
  errors.expect(rng == nil or getmetatable(rng) == "golua.Rng", "rng", "a stream from golua.rng", rng)
  errors.expect(move_time == nil or type(move_time) == "number", "move_time", "a number of seconds", move_time)
  if game.is_position(pos) and pos:over() then
    errors.fail "the game is over, so there is no move to choose"
  end
  self.rng = self.rng or core.rng(0)
  local move = self:ask("move", pos, rng or self.rng, move_time)
  if type(move) == "string" and move:lower() == "resign" then
    return "resign"
  end
  local why = ("%s is not a move"):format(errors.show(move)) --[[@as string?]]
  if type(move) == "string" and not move:find "\0" then
    why = select(2, pos:copy():play(move))
  end
  if why then
    local where = debug.getinfo(self.player.move, "S")
    errors.fail("agent %s failed: %s:%d: %s\n%s", self.name, where.short_src, where.linedefined, why, pos)
  end
  return move
end

---The value the agent gives each move, higher being better; nil if it does not rank moves.
---@param pos golua.Position
---@return table<string, number>?
function Agent:rank(pos)
  errors.expect(base.is_agent(self), "self", "an agent", self)
  return self:ask("rank", pos)
end

return base
