-- The Agent class, which every kind of agent shares.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.game"
local options = require "golua.internal.options"
local source = require "golua.internal.source"

---What an agent file returns, and what plays one game.
---@class golua.Player
---@field move fun(self: golua.Player, pos: golua.Position, rng: golua.Rng): string
---@field rank? fun(self: golua.Player, pos: golua.Position): table<string, number>
---@field dead_stones? fun(self: golua.Player, pos: golua.Position): string[]
---@field search? fun(self: golua.Player, pos: golua.Position, rng: golua.Rng): table
---@field commands? table<string, fun(self: golua.Player, pos: golua.Position, words: string[]): any> for GTP
---@field options? table<string, any>
---@field about? string
---@field plays? string the only game it understands
---@field instruction_limit? integer
---@field move_time? number seconds it may take, if there is a clock

---@class golua.Agent
---@field name string its spec, or a description
---@field about? string
---@field recipe? table plain data from which any state can rebuild it; its `kind` names the module
---@field new_player fun(): golua.Player
---@field trusted? boolean golua's own code, which needs no instruction limit
---@field size? integer the only board it can play on
---@field calls_users? boolean it is trusted, but has steps that are not
---@field check? fun(pos: golua.Position) raises if it cannot play that game
---@field fields? table<string, golua.Option> the options it takes
---@field options? table<string, any> and their values
---@field record? table what an .agent file would hold, unless it is a blueprint
---@field shared? golua.SharedEntry a network with shared weights, as the arena takes it
---@field compiled? golua.SharedNetwork and as a search does
---@field population? golua.Population a network's
---@field spare_eyes? boolean
---@field game? string a champion's, like the next two
---@field colour? golua.Colour
---@field generation? integer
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

---What a saved agent remembers of its training.
base.origin = options.declare {
  game = { type = "string" },
  colour = { type = "string", choices = { "black", "white" } },
  generation = { type = "integer", min = 0 },
}

---Raises unless the agent can play this game.
---@param agent golua.Agent
---@param pos golua.Position
function base.admit(agent, pos)
  if agent.check then
    agent.check(pos)
  end
end

---A `check` for an agent that understands one game.
---@param name string
---@param only string
---@return fun(pos: golua.Position)
function base.only(name, only)
  return function(pos)
    if pos:game() ~= only then
      errors.misuse("%s plays only %s, not %s", name, only, pos:game())
    end
  end
end

---@param fields table
---@return golua.Agent
function base.new(fields)
  return setmetatable(fields, class)
end

---@param recipe table an agent's
---@return golua.Agent
function base.rebuild(recipe)
  return require("golua.agents." .. recipe.kind).build(recipe)
end

---@param value any
---@return boolean
function base.is_agent(value)
  return getmetatable(value) == "golua.Agent"
end

---For the arena: a player for a new game.
---@param seed integer for math.random
---@param move_time number 0 if there is no clock
---@param instruction_limit integer
---@return golua.Player
---@return boolean? trusted
function Agent:begin(seed, move_time, instruction_limit)
  math.randomseed(seed)
  local player = self.new_player()
  player.move_time = move_time > 0 and move_time or nil
  if self.calls_users then
    player.instruction_limit = instruction_limit
  end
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

---The player that answers direct calls.
---@return golua.Player
function Agent:present_player()
  self.player = self.player or source.call(self.new_player)
  return self.player
end

---@param method "move"|"rank"|"search"|function
---@param pos golua.Position
---@param argument? any
---@param move_time? number
---@return any
function Agent:ask(method, pos, argument, move_time)
  errors.expect(game.is_position(pos), "pos", "a position", pos)
  local player = self:present_player()
  player.move_time = move_time
  local answer = type(method) == "function" and method or player[method]
  if not answer then
    return nil
  end
  local ok, result = core.guard(self.trusted and 0 or source.INSTRUCTION_LIMIT, answer, player, pos:copy(), argument)
  if not ok then
    errors.fail("agent %s failed: %s\n%s", self.name, result, pos)
  end
  return result
end

---@private
---@param method "move"|"search"
---@param pos golua.Position
---@param rng? golua.Rng
---@param move_time? number
---@return any
function Agent:decide(method, pos, rng, move_time)
  errors.expect(base.is_agent(self), "self", "an agent", self)
  errors.expect(rng == nil or getmetatable(rng) == "golua.Rng", "rng", "a stream from golua.rng", rng)
  errors.expect(move_time == nil or type(move_time) == "number", "move_time", "a number of seconds", move_time)
  if game.is_position(pos) and pos:over() then
    errors.fail "the game is over, so there is no move to choose"
  end
  self.rng = self.rng or core.rng(0)
  return self:ask(method, pos, rng or self.rng, move_time)
end

---What a search finds: its move, its value, the line it expects and its statistics. Any other agent
---gives just the move.
---@param pos golua.Position
---@param rng? golua.Rng
---@param move_time? number
---@return golua.Finding
function Agent:search(pos, rng, move_time)
  return Agent.decide(self, "search", pos, rng, move_time) or { move = self:move(pos, rng, move_time) }
end

---The agent's choice for the side to play: a legal move, or "resign". `pos` is left as it was.
---@param pos golua.Position
---@param rng? golua.Rng by default, a stream that the agent keeps
---@param move_time? number seconds it may take
---@return string
function Agent:move(pos, rng, move_time)
  local move = Agent.decide(self, "move", pos, rng, move_time)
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
