-- Short matches between *teams*. For each game a team fields one of its players at random, so its score is that of a
-- typical member, and the games are independent however closely the members are related.
local core = require "golua.internal.core"
local measure = require "golua.run.measure"
local new_openings = require "golua.play.match.openings"

local bouts = {}

---The players that it has for each colour. One of the lists may be empty.
---@alias golua.Team table<golua.Colour, golua.Agent[]>

---@class golua.Bout
---@field teams golua.Team[] the two
---@field games integer about how many to play; afterwards, how many were
---@field points? number the first team's, with a draw as a half

---Games begin as those of a long match do. Its later openings are longer, so they are shuffled. They are then used in
---turn, so that two players who never vary do not repeat a game.
local OPENING_MOVES, OPENINGS = 2, 1000

---@param agent golua.Agent
---@return golua.Team
function bouts.alone(agent)
  return { black = { agent }, white = { agent } }
end

---How many choices the players have in a random game. What a game costs is roughly in proportion.
---@param start golua.Position
---@return integer
function bouts.size_of(start)
  local pos, rng, choices = start:copy(), core.rng(0), 1
  while not pos:over() and choices < 1000000 do
    local moves = pos:candidates()
    choices = choices + #moves
    pos:play(rng:choice(moves))
  end
  return choices
end

---A function that plays lists of bouts, and fills in their results. The same calls give the same results.
---@param start golua.Position
---@param threads? integer
---@param count? integer of openings, for one short match
---@return fun(list: golua.Bout[])
function bouts.referee(start, threads, count)
  local rng, openings, last = core.rng(0, "bouts"), {}, 0
  local next_opening = new_openings(start, OPENING_MOVES, rng:branch "openings")
  for _, place in ipairs(rng:sample(count or OPENINGS)) do
    openings[place] = next_opening():history() -- So many positions would take much memory.
    if place % 100 == 0 then
      collectgarbage()
    end
  end
  local function next_start()
    local pos = start:copy()
    last = last % #openings + 1
    for number = start:move_count() + 1, #openings[last] do
      pos:play(openings[last][number])
    end
    return pos
  end
  local conditions = { game = start, rng = rng, threads = threads }
  return function(list)
    collectgarbage() -- Lua does not know how large the last games' positions are.
    local meetings, owners = {}, {}
    for _, bout in ipairs(list) do
      local own, other, pairs = bout.teams[1], bout.teams[2], math.max(1, bout.games // 2)
      bout.games, bout.points = 0, 0
      for _ = 1, pairs do
        local opening = next_start()
        for _, colours in ipairs { { "black", "white" }, { "white", "black" } } do
          local players, opponents = own[colours[1]], other[colours[2]]
          if players[1] and opponents[1] then
            local meeting = { colour = colours[1], champion = rng:choice(players), start = opening }
            meeting.opponents = { rng:choice(opponents) }
            meetings[#meetings + 1], owners[#owners + 1] = meeting, bout
          end
        end
      end
    end
    for k, score in ipairs(measure.play(meetings, conditions)) do
      owners[k].games, owners[k].points = owners[k].games + 1, owners[k].points + score.rate
    end
  end
end

---Adds a bout to a matrix of points.
---@param points number[][]
---@param bout golua.Bout that has been played
---@param i integer its first team's row
---@param j integer
function bouts.score(points, bout, i, j)
  points[i][j], points[j][i] = points[i][j] + bout.points, points[j][i] + bout.games - bout.points
end

return bouts
