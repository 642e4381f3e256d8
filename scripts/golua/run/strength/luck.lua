-- Whether champions know anything. Even random networks differ much in strength, so a population that only drifts may
-- truly end stronger than it began. But if selection had no effect, then each weight was as likely to get one sign as
-- the other. So the champions are compared with copies of themselves whose signs are random.
local core = require "golua.internal.core"
local record = require "golua.agents.record"
local statistics = require "golua.internal.statistics"

local FEWEST_COPIES, MOST_COPIES = 12, 32

---@param team golua.Team
---@param rng golua.Rng
---@return golua.Team? nil if its players are not of a kind that can be scrambled
local function scrambled(team, rng)
  local copy = {}
  for _, colour in ipairs { "black", "white" } do
    local player = rng:choice(team[colour][1] and team[colour] or team.black[1] and team.black or team.white)
    if colour == "white" and not player.colour then
      copy.white = copy.black
    elseif player.model and player.model.scramble then
      copy[colour] = { record.build(player.model:scramble(player.record, rng)) }
    else
      return nil
    end
  end
  return copy
end

---@param bout golua.Bout
---@return number
local function log_odds(bout)
  return core.log((bout.points + 0.5) / (bout.games - bout.points + 0.5))
end

---By how many standard deviations of those copies a team plays better than they do.
---@param team golua.Team
---@param games integer about how many to play
---@param play fun(list: golua.Bout[])
---@return number? nil if no copies can be made
return function(team, games, play)
  local rng, field, copies = core.rng(0, "luck"), { black = {}, white = {} }, {}
  for i = 1, math.max(FEWEST_COPIES, math.min(MOST_COPIES, games // 40)) do
    copies[i] = scrambled(team, rng)
    if not copies[i] then
      return nil
    end
    field.black[i], field.white[i] = copies[i].black[1], copies[i].white[1]
  end
  -- The team plays more games than a copy, so that a clean sweep can stand out.
  local each, odds = math.max(8, games // (#copies + 4)), {}
  local list = { { teams = { team, field }, games = 4 * each } }
  for i, copy in ipairs(copies) do
    local side = { black = team.black[1] and copy.black or {}, white = team.white[1] and copy.white or {} }
    list[i + 1] = { teams = { side, field }, games = each }
  end
  play(list)
  for i = 1, #copies do
    odds[i] = log_odds(list[i + 1])
  end
  local luck = statistics.estimate(odds)
  return (log_odds(list[1]) - luck.mean) / math.max(luck.deviation, 0.01)
end
