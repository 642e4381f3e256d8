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
---@field folder? string where it looks for those, if not in the present one
---@field name? string what it calls itself, if not golua, like the next
---@field version? string
---@field life? { key: string, found: golua.Life } the latest that was asked for
---@field judge? golua.Judge for the present players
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
  self.undone, self.handicap, self.judge = {}, handicap or 0, nil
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
  self.players[colour], self.chosen[colour], self.judge = agent, agent, nil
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

---Analyses with the player of the side to play or, if that has no values, with the game's strongest model. It is
---never GOLUA_JUDGE, which may name this very server.
---@param pos golua.Position
---@param search table
---@return golua.Analysis
function Session:analyse(pos, search)
  local player = self.players[pos:to_play()]
  self.judge = self.judge or analysis.judge(analysis.can_use(player) and player or self:kind().model, pos)
  return self.judge.analyse(pos, search)
end

---Whether a move of Go is off the board, on a stone, or the suicide of one stone. KataGo refuses just these.
---@param pos golua.Position
---@param move string
---@param colour golua.Colour
---@return boolean
local function is_impossible(pos, move, colour)
  if move:lower() == "pass" then
    return false
  end
  local on_board, stone = errors.try(pos.at, pos, move)
  if not on_board or stone then
    return true
  end
  for _, beside in ipairs(pos:neighbours(move)) do
    if pos:at(beside) ~= game.opponent(colour) or #assert(pos:chain(beside)).liberties == 1 then
      return false
    end
  end
  return true
end

---@private
---@param move string
---@param colour golua.Colour
---@return boolean played
function Session:put(move, colour)
  if not self:kind().standard_gtp then
    return self.pos:play(move, colour) or false
  elseif self.pos:over() then
    self.pos:set_turn(colour)
  end
  return self.pos:replay(move, colour) or false
end

---In Go a controller's move may break the rules of ko and suicide, as a record's may. If it were refused, a
---graphical board would go on to show another position than the one that is analysed.
---@param move string
---@param colour golua.Colour
---@return boolean played
function Session:play(move, colour)
  if self:kind().standard_gtp and is_impossible(self.pos, move, colour) or not self:put(move, colour) then
    return false
  end
  self.undone = {}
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
  local last = table.remove(self.undone)
  return last ~= nil and self:put(last.move, last.colour)
end

---@param agent? golua.Agent
---@param start golua.Position
---@param seed integer
---@return golua.GtpSession
return function(agent, start, seed)
  local session = { players = {}, chosen = { black = agent, white = agent }, clock = new_clock(), rng = core.rng(seed) }
  session.bonus = rulesets.DEFAULT.bonus
  setmetatable(session, Session)
  math.randomseed(seed)
  session:admit(start)
  session:begin(start)
  return session
end
