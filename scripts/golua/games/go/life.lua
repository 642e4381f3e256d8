-- Life and death: whether a group can be killed or can live, and by which move. It is a Monte Carlo tree search of
-- the framed fight, in which the side that owns the group's point at the end wins. So seki counts as life, and a ko
-- goes to the side that takes it first.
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

local LONGEST_LINE = 9

---What one side can do if it moves first.
---@class golua.LifeAttempt
---@field move string
---@field line string[]
---@field chance number the share of the search's playouts after that move in which it succeeds

---@class golua.Life
---@field point string
---@field colour golua.Colour
---@field status "alive"|"dead"|"unsettled"
---@field kill? string if it is unsettled, like the next
---@field live? string
---@field attack golua.LifeAttempt
---@field defence golua.LifeAttempt

---@param attempt golua.LifeAttempt
---@return string
local function outline(attempt)
  return ("%s, in %.0f%% of the playouts"):format(table.concat(attempt.line, " "), 100 * attempt.chance)
end

local class = {
  ---@param found golua.Life
  ---@return string
  __tostring = function(found)
    local verdict = found.status
    if found.kill then
      verdict = ("unsettled: %s kills it, and %s makes it live"):format(found.kill, found.live)
    end
    local lines = "%s's group at %s is %s.\nBest attack:  %s\nBest defence: %s"
    local colour = text.capitalise(found.colour)
    return lines:format(colour, found.point, verdict, outline(found.attack), outline(found.defence))
  end,
}

---@param frame golua.Frame
---@param colour golua.Colour
---@param playouts integer
---@return golua.LifeAttempt
local function attempt(frame, colour, playouts)
  frame.board:set_turn(colour)
  local settings = options.merge(SEARCH, { playouts = playouts, goal = frame.goal })
  local found = core.search(frame.board, core.rng(0), settings, nil, nil, true) --[[@as golua.SearchResult]]
  local line = {}
  for i = 1, math.min(#found.line, LONGEST_LINE) do
    line[i] = frame.real(found.line[i])
  end
  return { move = line[1], line = line, chance = found.value }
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
  local found = { point = point, colour = colour, attack = attack, defence = attempt(frame, assert(colour), playouts) }
  if attack.chance > 0.5 and found.defence.chance > 0.5 then
    found.status, found.kill, found.live = "unsettled", attack.move, found.defence.move
  else
    found.status = attack.chance > found.defence.chance and "dead" or "alive"
  end
  return setmetatable(found, class)
end
