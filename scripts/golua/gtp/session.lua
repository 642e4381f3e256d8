-- What a GTP server knows between commands: the game, the players and the clocks.
local agents = require "golua.agents"
local analysis = require "golua.play.analysis"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local new_clock = require "golua.gtp.clock"
local options = require "golua.internal.options"
local rulesets = require "golua.games.go.rulesets"

---@class golua.GtpSession
---@field players table<golua.Colour, golua.Agent>
---@field pos golua.Position
---@field rng golua.Rng
---@field clock golua.GtpClock
---@field handicap integer the stones that Black was given
---@field bonus string what the rules give White for those, as in golua.Ruleset
---@field charset? string of the files that it loads
---@field analyst? golua.Analyst for the present players
---@field private undone { move: string, colour: golua.Colour }[]
---@field private chosen table<golua.Colour, golua.Agent?> the players that the user asked for
local Session = {}
Session.__index = Session

---Under the standard commands the controller decides when a game is over, so its length is all but unlimited.
local UNLIMITED = { max_moves = 1000000 }

---The guess for a game that has no slot `moves_to_come`.
local MOVES_TO_COME = 15

local COLOURS = { "black", "white" }

---@return golua.GameKind
function Session:kind()
  return game.kind_of(self.pos)
end

---Raises unless both of the chosen players can play this game.
---@param pos golua.Position
function Session:admit(pos)
  for _, colour in ipairs(COLOURS) do
    base.admit(self.chosen[colour] or {}, pos)
  end
end

---Starts a new game from `pos`. A player that cannot play this game is replaced by the game's default.
---@param pos golua.Position
---@param handicap? integer stones on its board, for which the rules may compensate White
function Session:begin(pos, handicap)
  self.pos = game.kind_of(pos).standard_gtp and game.with_rules(pos, UNLIMITED) or pos:copy()
  self.undone, self.handicap, self.analyst = {}, handicap or 0, nil
  self:set_rules {}
  self.clock:reset()
  for _, colour in ipairs(COLOURS) do
    local chosen = self.chosen[colour]
    local able = chosen and errors.try(base.admit, chosen, pos)
    self.players[colour] = able and chosen or agents.new(agents.default_for(pos))
    self.players[colour]:reset()
  end
end

---Changes the rules of a game of Go, which goes on.
---@param ruleset golua.Ruleset
function Session:set_rules(ruleset)
  self.bonus = ruleset.bonus or self.bonus
  if next(ruleset) or self.handicap > 0 then
    local changes = rulesets.options(options.merge(ruleset, { bonus = self.bonus }), self.handicap)
    self.pos = game.with_rules(self.pos, changes)
  end
end

---@param colour golua.Colour
---@param agent golua.Agent
function Session:set_player(colour, agent)
  base.admit(agent, self.pos)
  self.players[colour]:reset()
  self.players[colour], self.chosen[colour], self.analyst = agent, agent, nil
end

---The starting position of the present game, with `changes` to its rules and with no handicap.
---@param changes? table
---@return golua.Position
function Session:empty_board(changes)
  local kind, rules = self:kind(), self.pos:rules()
  if kind.standard_gtp then
    rules.handicap, rules.compensation, rules.max_moves = 0, nil, nil
  elseif rules.max_moves == kind.usual_max_moves(self.pos) then
    rules.max_moves = nil
  end
  return kind.new(options.resolve(kind.name, kind.options, options.merge(rules, changes)))
end

---The position with `colour` to play. The standard commands allow that out of turn, and after two passes.
---@param colour golua.Colour
---@return golua.Position
function Session:turn_of(colour)
  local pos = self.pos:copy()
  if self:kind().standard_gtp then
    pos:set_turn(colour)
  elseif not pos:over() and pos:to_play() ~= colour then
    errors.fail("it is %s's turn", pos:to_play())
  end
  return pos
end

---The seconds that `colour` can spend on its move; nil if there is no limit.
---@param colour golua.Colour
---@return number?
function Session:allowance(colour)
  local estimate = self:kind().moves_to_come
  return self.clock:allowance(colour, estimate and estimate(self.pos) or MOVES_TO_COME)
end

---The move of `colour`'s player, as the game spells it, or "resign".
---@param colour golua.Colour
---@param spent? number seconds of its allowance that are gone
---@return string
function Session:choose(colour, spent)
  local pos, seconds = self:turn_of(colour), self:allowance(colour)
  local move = self.players[colour]:move(pos, self.rng, seconds and math.max(0, seconds - (spent or 0)))
  if move == "resign" or not pos:play(move) then
    return "resign"
  end
  return pos:history(1)[1]
end

---Plays a move for `colour`, and takes the time from its clock.
---@param colour golua.Colour
---@param choose? fun(session: golua.GtpSession, colour: golua.Colour): string by default, Session:choose
---@return string
function Session:generate(colour, choose)
  local began = core.wall_seconds()
  local move = (choose or self.choose)(self, colour)
  if move ~= "resign" then
    assert(self:play(move, colour))
  end
  self.clock:spend(colour, core.wall_seconds() - began)
  return move
end

---Analyses with the player of the side to play or, if that has no values, with the game's strongest model.
---@param pos golua.Position
---@param search table
---@return golua.Analysis
function Session:analyse(pos, search)
  local player = self.players[pos:to_play()]
  self.analyst = self.analyst or analysis.new(analysis.can_use(player) and player or nil)
  return self.analyst(pos, search)
end

---@param move string
---@param colour golua.Colour
---@return boolean played
function Session:play(move, colour)
  local pos = self.pos
  if self:kind().standard_gtp and pos:over() then
    pos = self:turn_of(colour)
  end
  if not pos:play(move, colour) then
    return false
  end
  self.pos, self.undone = pos, {}
  return true
end

---@return boolean
function Session:undo()
  local moves, colours = self.pos:history(1)
  if moves[1] then
    self.undone[#self.undone + 1] = { move = moves[1], colour = colours[1] }
  end
  return self.pos:undo() or false
end

---@return boolean
function Session:redo()
  local undone = self.undone
  local last = table.remove(undone)
  if not last then
    return false
  end
  local played = self:play(last.move, last.colour)
  self.undone = undone -- playing a move empties the list
  return played
end

---@param agent? golua.Agent
---@param start golua.Position
---@param seed integer
---@return golua.GtpSession
return function(agent, start, seed)
  local session = { players = {}, chosen = { black = agent, white = agent }, clock = new_clock(), rng = core.rng(seed) }
  session.bonus = "N" -- as Chinese rules have it
  setmetatable(session, Session)
  math.randomseed(seed)
  session:admit(start)
  session:begin(start)
  return session
end
