-- Life and death: whether a group can be killed or can live, and by which move. Seki counts as life.
--
-- The framed fight is read to its end if it can be, and that finds any ko. A larger one is estimated by a Monte Carlo
-- tree search, in which the side that owns the group's point at the end wins.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local new_frame = require "golua.games.go.frame"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

local OPTIONS = options.declare { playouts = { default = 30000, type = "integer", min = 1, max = 100000000 } }

---@type golua.SearchSettings
local SEARCH = {
  kind = "mcts",
  memory = 128,
  informed = true,
  game_priors = false,
  c = 0.3,
  rave = 100,
  expand = 4,
  prior_weight = 0,
  temperature = 1,
  bias = 0,
}

---How far the two frames reach. The tight one is far quicker to read, but its wall can only help the attacker.
local TIGHT, WIDE = 5, 7

---For each playout that an estimate would make, the nodes that reading may expand in each frame.
local TIGHT_NODES, WIDE_NODES, MOST_NODES = 80, 20, 1e9

---Where several moves work, the one that this share of an estimate prefers is taken. It is seldom a mere forcing move.
local GLANCE = 0.2

local LONGEST_LINE = 9

---In a good ko the opponent must find the first threat, and in a bad ko the side itself must.
---@alias golua.LifeResult "succeeds"|"good ko"|"bad ko"|"fails"

---What one side can do if it moves first.
---@class golua.LifeAttempt
---@field result golua.LifeResult
---@field move string
---@field line string[]
---@field exact boolean it was read to the end
---@field chance number 1, 0.5 or 0 if it was, and otherwise the share of the playouts in which it succeeds

---@class golua.Life
---@field point string
---@field colour golua.Colour
---@field status "alive"|"dead"|"unsettled"|"ko"
---@field kill? string if it is unsettled or a ko, like the next
---@field live? string
---@field attack golua.LifeAttempt
---@field defence golua.LifeAttempt

local CHANCES = { succeeds = 1, ["good ko"] = 0.5, ["bad ko"] = 0.5, fails = 0 }

local OUTCOMES = {
  succeeds = "which succeeds",
  ["good ko"] = "a ko in which the opponent needs the first threat",
  ["bad ko"] = "a ko in which it needs the first threat",
  fails = "which fails",
}

---@param attempt golua.LifeAttempt
---@return string
local function outline(attempt)
  local share = ("which succeeds in %.0f%% of the playouts"):format(100 * attempt.chance)
  return ("%s, %s"):format(table.concat(attempt.line, " "), attempt.exact and OUTCOMES[attempt.result] or share)
end

local class = {
  ---@param found golua.Life
  ---@return string
  __tostring = function(found)
    local verdict = found.status
    if found.kill then
      local kill = found.attack.result == "succeeds" and "kills it" or "attacks it with a ko"
      local live = found.defence.result == "succeeds" and "makes it live" or "defends it with a ko"
      local name = found.status == "ko" and "a matter of ko" or found.status
      verdict = ("%s: %s %s, and %s %s"):format(name, found.kill, kill, found.live, live)
    end
    local lines = "%s's group at %s %s %s.\nBest attack:  %s\nBest defence: %s"
    local colour = text.capitalise(found.colour)
    local verb = found.attack.exact and found.defence.exact and "is" or "seems"
    return lines:format(colour, found.point, verb, verdict, outline(found.attack), outline(found.defence))
  end,
}

---@param frame golua.Frame
---@param line string[] on its board
---@param fields table
---@return golua.LifeAttempt
local function with_line(frame, line, fields)
  fields.line = {}
  for i = 1, math.min(#line, LONGEST_LINE) do
    fields.line[i] = frame.real(line[i])
  end
  fields.move = fields.line[1]
  return fields
end

---@param frame golua.Frame
---@param colour golua.Colour
---@param playouts number
---@return golua.LifeAttempt
local function estimate(frame, colour, playouts)
  frame.board:set_turn(colour)
  local settings = options.merge(SEARCH, { playouts = math.ceil(playouts), goal = frame.goal })
  local found = core.search(frame.board, core.rng(0), settings, nil, nil, true) --[[@as golua.SearchResult]]
  local result = found.value > 0.5 and "succeeds" or "fails"
  return with_line(frame, found.line, { result = result, exact = false, chance = found.value })
end

---@param frame golua.Frame
---@param colour golua.Colour
---@param natural string
---@param nodes integer
---@return golua.LifeAttempt? nil if the fight is too large
local function read(frame, colour, natural, nodes)
  local board, most = frame.board, math.min(nodes, MOST_NODES)
  local result, line = core.read_life(board, frame.goal, frame.points, colour, frame.framed(natural), most)
  return result and with_line(frame, line, { result = result, exact = true, chance = CHANCES[result] })
end

---@param tight golua.Frame
---@param wide golua.Frame
---@param colour golua.Colour
---@param playouts integer
---@return golua.LifeAttempt
local function attempt(tight, wide, colour, playouts)
  local liberties = assert(tight.board:chain(tight.goal)).liberties
  local is_attack = colour ~= tight.board:at(tight.goal)
  local natural = is_attack and #liberties == 1 and tight.real(liberties[1])
    or estimate(wide, colour, GLANCE * playouts).move
  local found = read(tight, colour, natural, TIGHT_NODES * playouts)
  local life = is_attack and "fails" or "succeeds"
  if not (found and found.result == life) and #wide.points > #tight.points then
    found = read(wide, colour, natural, WIDE_NODES * playouts) or found
  end
  return found or estimate(wide, colour, playouts)
end

---@class golua.Position
local Position = core.methods["golua.Position"]

---Whether the group at a point can be killed or can live, and by which move.
---@param point string
---@param given? { playouts?: integer } for each side
---@return golua.Life
function Position:life(point, given)
  Position.size(self) -- refuses any other game
  local playouts, on_board, colour = options.resolve("life", OPTIONS, given).playouts, errors.try(self.at, self, point)
  errors.expect(on_board and colour, "point", "a point with a stone on it", point)
  point = assert(self:point(self:coordinates(point)))
  local tight, wide = new_frame(self, point, TIGHT), new_frame(self, point, WIDE)
  local attack = attempt(tight, wide, colour == "black" and "white" or "black", playouts)
  local defence = attempt(tight, wide, assert(colour), playouts)
  local found = { point = point, colour = colour, attack = attack, defence = defence }
  if attack.result == "fails" or defence.result == "fails" then
    found.status = attack.chance > defence.chance and "dead" or "alive"
  else
    found.status = attack.result == "succeeds" and defence.result == "succeeds" and "unsettled" or "ko"
    found.kill, found.live = attack.move, defence.move
  end
  return setmetatable(found, class)
end
