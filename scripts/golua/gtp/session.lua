-- What a GTP server knows between commands: the game, the players and the clocks.
local agents = require "golua.agent"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.game"
local new_clock = require "golua.gtp.clock"
local options = require "golua.internal.options"

---@class golua.GtpSession
---@field players table<golua.Colour, golua.Agent>
---@field pos golua.Position
---@field rng golua.Rng
---@field clock golua.GtpClock
---@field private undone { move: string, colour: golua.Colour }[]
---@field private chosen table<golua.Colour, golua.Agent?> the players that someone asked for
local Session = {}
Session.__index = Session

---In Go the controller decides when a game is over, so there is next to no limit on its length.
local ENDLESS = { max_moves = 1000000 }

local COLOURS = { "black", "white" }

---@return boolean
function Session:in_go()
  return core.game_kind(self.pos) == "go"
end

---Raises unless both of the chosen players can play this game.
---@param pos golua.Position
function Session:admit(pos)
  for _, colour in ipairs(COLOURS) do
    base.admit(self.chosen[colour] or {}, pos)
  end
end

---Starts a new game from `pos`. A player who cannot play it gives way to the game's default.
---@param pos golua.Position
function Session:begin(pos)
  self.pos, self.undone = pos:game() == "go" and game.with_rules(pos, ENDLESS) or pos:copy(), {}
  self.clock:reset()
  for _, colour in ipairs(COLOURS) do
    local chosen = self.chosen[colour]
    local able = chosen and errors.try(base.admit, chosen, pos)
    self.players[colour] = able and chosen or agents.new(agents.default_for(pos))
    self.players[colour]:reset()
  end
end

---@param colour golua.Colour
---@param agent golua.Agent
function Session:seat(colour, agent)
  base.admit(agent, self.pos)
  self.players[colour]:reset()
  self.players[colour], self.chosen[colour] = agent, agent
end

---The start of the present game, but for `changes` to its rules, and with no handicap.
---@param changes? table
---@return golua.Position
function Session:empty_board(changes)
  local kind, rules = game.kind_of(self.pos), self.pos:rules()
  if self:in_go() then
    rules.handicap, rules.max_moves = 0, nil
  elseif rules.max_moves == kind.default_max_moves(rules) then
    rules.max_moves = nil
  end
  return kind.new(options.resolve(kind.name, kind.options, options.merge(rules, changes)))
end

---The position with `colour` to play. In Go that may be out of turn, or after two passes.
---@param colour golua.Colour
---@return golua.Position
function Session:turn_of(colour)
  local pos = self.pos:copy()
  if self:in_go() then
    pos:set_turn(colour)
  elseif not pos:over() and pos:to_play() ~= colour then
    errors.fail("it is %s's turn", pos:to_play())
  end
  return pos
end

---The move of `colour`'s player, as the game spells it, or "resign".
---@param colour golua.Colour
---@return string
function Session:choose(colour)
  local pos = self:turn_of(colour)
  local moves_to_come = self:in_go() and math.max(12, (pos:size() ^ 2 - pos:move_count()) / 2) or 15
  local move = self.players[colour]:move(pos, self.rng, self.clock:allowance(colour, moves_to_come))
  return move ~= "resign" and pos:play(move) and pos:history(1)[1] or "resign"
end

---@param move string
---@param colour golua.Colour
---@return boolean played
function Session:play(move, colour)
  local pos = self:in_go() and self.pos:over() and self:turn_of(colour) or self.pos
  if not pos:play(move, colour) then
    return false
  end
  self.pos, self.undone = pos, {}
  return true
end

---@return boolean
function Session:undo()
  local moves, colours = self.pos:history(1)
  self.undone[#self.undone + 1] = moves[1] and { move = moves[1], colour = colours[1] }
  return self.pos:undo() or false
end

---@return boolean
function Session:redo()
  local undone = self.undone
  local last = table.remove(undone)
  local played = last and self:play(last.move, last.colour) or false
  self.undone = undone
  return played
end

---@param agent? golua.Agent
---@param start golua.Position
---@param seed integer
---@return golua.GtpSession
return function(agent, start, seed)
  local session = { players = {}, chosen = { black = agent, white = agent }, clock = new_clock(), rng = core.rng(seed) }
  setmetatable(session, Session)
  session:admit(start)
  session:begin(start)
  return session
end
