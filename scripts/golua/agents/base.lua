-- The Agent class, which every kind of agent shares.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local json = require "golua.internal.json"
local limits = require "golua.internal.limits"
local options = require "golua.internal.options"
local serial = require "golua.internal.serial"
local source = require "golua.internal.source"

---What an agent file returns, and what plays one game.
---@class golua.Player
---@field move fun(self: golua.Player, pos: golua.Position, rng: golua.Rng): string
---@field rank? fun(self: golua.Player, pos: golua.Position): table<string, number>
---@field evaluate? fun(self: golua.Player, pos: golua.Position): number for the side to play
---@field genes? integer|number[] as a file declares them; a list by the time that it plays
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
---@field hint? string a likely cause, for when it fails
---@field record? golua.AgentRecord from which any state can build it; nil for a table or function of the caller's
---@field savable? boolean a file can hold that record
---@field new_player fun(): golua.Player
---@field trusted? boolean golua's own code, which needs no instruction limit
---@field calls_users? boolean it is trusted, but has steps that are not
---@field isolated? golua.Isolation it plays in another process
---@field hosted? boolean it is a function of the host program, which no other process can call
---@field answerable? boolean it is isolated, and forfeits if it wraps an engine that never gets ready
---@field check? fun(pos: golua.Position) raises if it cannot play that game
---@field fields? table<string, golua.Option> the options it takes
---@field options? table<string, any> and their values
---@field model? golua.ModelKind if it is a model and nothing more
---@field evaluator? fun(): golua.Evaluator for a model in C
---@field players? golua.Players that model, if the arena can play it without Lua
---@field game? string a champion's, like the next two
---@field colour? golua.Colour
---@field generation? integer
---@field private player? golua.Player the one that answers direct calls
---@field private rng? golua.Rng
---@field private admitted? string the last game that a direct call was checked for. A model checks its board by itself.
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

---Gives an agent the origin in its record.
---@param agent golua.Agent
---@param record golua.AgentRecord
---@return golua.Agent
function base.with_origin(agent, record)
  for name, field in pairs(base.origin) do
    if record[name] ~= nil then
      agent[name] = options.read(name, field, record[name])
    end
  end
  return agent
end

---An agent's record as a file holds it: with its origin, and without anything attached.
---@param agent golua.Agent
---@return golua.AgentRecord
function base.stored_record(agent)
  if not agent.savable then
    errors.fail("%s cannot be saved: only networks, panels, and searches with no agent in them can", agent.name)
  end
  local stored = options.merge(agent.record)
  stored.attached = nil
  for name in pairs(base.origin) do
    stored[name] = agent[name]
  end
  return stored
end

---The contents of an agent's .agent file.
---@param agent golua.Agent
---@return string
function base.encode(agent)
  return serial.wrap("agent", serial.encode(base.stored_record(agent), "the agent"))
end

---@param value any
---@return boolean
function base.is_agent(value)
  return getmetatable(value) == "golua.Agent"
end

---@param agent golua.Agent
---@return boolean
function base.has_users_code(agent)
  return agent.calls_users or not agent.trusted
end

---For the arena: a player for a new game.
---@param colour golua.Colour
---@param seed integer for math.random
---@param move_time number 0 if there is no clock
---@param instruction_limit integer
---@return golua.Player
---@return boolean? trusted
---@return boolean? calls_users
function Agent:begin(colour, seed, move_time, instruction_limit)
  local _ <close> = source.play_as(colour)
  math.randomseed(seed)
  local player = self.new_player()
  player.move_time = nil
  if move_time > 0 then
    player.move_time = move_time
  end
  if self.calls_users then
    player.instruction_limit = instruction_limit
  end
  return player, self.trusted, self.calls_users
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
  local rules = self.check and (core.game_kind(pos) or core.game_definition(pos))
  if rules ~= self.admitted then
    base.admit(self, pos)
    self.admitted = rules
  end
  local player = self:present_player()
  player.move_time = move_time
  local answer = type(method) == "function" and method or player[method]
  if not answer then
    return nil
  end
  local limit = self.trusted and 0 or limits.instructions()
  local ok, result, kind = core.guard_agent(limit, answer, player, pos:copy(), argument)
  if not ok then
    errors.explain(kind, "agent %s failed: %s\n%s", self.name, result, pos)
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
  rng = errors.unless_record(rng)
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
---@return golua.SearchResult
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
  return json.object(self:ask("rank", pos))
end

---A network's value for the side to play, from -1 to 1, and its prior for each legal move.
---@param pos golua.Position
---@return number value
---@return table<string, number> priors
function Agent:evaluate(pos)
  errors.expect(base.is_agent(self), "self", "an agent", self)
  errors.expect(game.is_position(pos), "pos", "a position", pos)
  if not (self.evaluator and self.model.has_value) then
    errors.misuse("%s has no value to give; that takes a network with one, such as expert", self.name)
  elseif pos:over() then
    return not pos:winner() and 0 or pos:winner() == pos:to_play() and 1 or -1, json.object {}
  end
  return self.evaluator():evaluate(pos)
end

---Writes a model or a search as an .agent file.
---@param path string
function Agent:save(path)
  errors.expect(base.is_agent(self), "self", "an agent", self)
  errors.expect(type(path) == "string", "path", "a string", path)
  files.write(path, base.encode(self))
end

return base
