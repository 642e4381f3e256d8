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

---Reading may expand so many nodes for each playout that an estimate would make, up to a limit.
local NODES_PER_PLAYOUT, MOST_NODES = 80, 1e9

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
    local lines = "%s's group at %s is %s.\nBest attack:  %s\nBest defence: %s"
    local colour = text.capitalise(found.colour)
    return lines:format(colour, found.point, verdict, outline(found.attack), outline(found.defence))
  end,
}

---@param frame golua.Frame
---@param playouts number
---@return golua.SearchResult
local function estimate(frame, playouts)
  local settings = options.merge(SEARCH, { playouts = math.ceil(playouts), goal = frame.goal })
  return core.search(frame.board, core.rng(0), settings, nil, nil, true) --[[@as golua.SearchResult]]
end

---@param frame golua.Frame
---@param colour golua.Colour
---@param playouts integer
---@return golua.LifeAttempt
local function attempt(frame, colour, playouts)
  frame.board:set_turn(colour)
  local natural, nodes = estimate(frame, GLANCE * playouts).move, math.min(NODES_PER_PLAYOUT * playouts, MOST_NODES)
  local result, line = core.read_life(frame.board, frame.goal, frame.points, colour, natural, nodes)
  local found = { result = result, exact = result ~= nil, chance = CHANCES[result], line = {} }
  if not result then
    local searched = estimate(frame, playouts)
    line, found.chance, found.result = searched.line, searched.value, searched.value > 0.5 and "succeeds" or "fails"
  end
  for i = 1, math.min(#line, LONGEST_LINE) do
    found.line[i] = frame.real(line[i])
  end
  found.move = found.line[1]
  return found
end

---@class golua.Position
local Position = core.methods["golua.Position"]

---Whether the group at a point can be killed or can live, and by which move.
---@param point string
---@param given? { playouts?: integer } for each side
---@return golua.Life
function Position:life(point, given)
  Position.size(self) -- refuses any other game
  local playouts, colour = options.resolve("life", OPTIONS, given).playouts, self:at(point)
  errors.expect(colour, "point", "a point with a stone on it", point)
  point = assert(self:point(self:coordinates(point)))
  local frame = new_frame(self, point)
  local attack = attempt(frame, colour == "black" and "white" or "black", playouts)
  local defence = attempt(frame, assert(colour), playouts)
  local found = { point = point, colour = colour, attack = attack, defence = defence }
  if attack.result == "fails" or defence.result == "fails" then
    found.status = attack.chance > defence.chance and "dead" or "alive"
  else
    found.status = attack.result == "succeeds" and defence.result == "succeeds" and "unsettled" or "ko"
    found.kill, found.live = attack.move, defence.move
  end
  return setmetatable(found, class)
end
