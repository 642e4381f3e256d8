-- A match between every two of several agents, and the ratings that follow.
local agents = require "golua.agent"
local errors = require "golua.internal.errors"
local match = require "golua.match"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local statistics = require "golua.match.statistics"

local tournament = {}

tournament.options = options.merge(match.options)
tournament.options.colour = nil
tournament.options.games = options.merge(match.options.games, { help = "for each pair" })

---@class golua.Standing
---@field name string
---@field games integer
---@field wins integer
---@field losses integer
---@field draws integer
---@field forfeits integer its own
---@field cpu_seconds number
---@field win_rate? number
---@field win_rate_interval? number[]
---@field elo number
---@field elo_interval number[]

---@param standing table
---@param result golua.MatchResult
---@param side 1|2
local function credit(standing, result, side)
  for name, amount in pairs {
    games = result.games,
    wins = side == 1 and result.wins or result.losses,
    losses = side == 1 and result.losses or result.wins,
    draws = result.draws,
    forfeits = result.forfeits_by[side],
    cpu_seconds = result.cpu_seconds[side],
  } do
    standing[name] = (standing[name] or 0) + amount
  end
end

---@param entrants golua.Agent[]
---@param chosen table checked options
---@param observe? fun(result: golua.MatchResult, finished: integer) with the number of matches before this one
---@return { standings: golua.Standing[], matches: golua.MatchResult[] }
function tournament.run(entrants, chosen, observe)
  chosen = options.merge(chosen, { game = chosen.game or agents.default_game(entrants) })
  local standings, matches, points = {}, {}, {}
  for i, entrant in ipairs(entrants) do
    standings[i], points[i] = { name = entrant.name }, { [i] = 0 }
    for j = 1, i - 1 do
      local result = match.run({ entrants[j], entrant }, chosen, observe and function(so_far)
        observe(so_far, #matches)
      end)
      matches[#matches + 1] = result
      -- For the ratings a forfeit is a loss, or an agent that never finishes a game would be average.
      points[j][i] = result.wins + result.draws / 2 + result.forfeits_by[2]
      points[i][j] = result.games - points[j][i]
      credit(standings[j], result, 1)
      credit(standings[i], result, 2)
    end
  end

  local ratings, margins = statistics.ratings(points)
  for i, standing in ipairs(standings) do
    local scored, games = standing.wins + standing.draws / 2, standing.wins + standing.losses + standing.draws
    standing.elo, standing.elo_interval = ratings[i], { ratings[i] - margins[i], ratings[i] + margins[i] }
    if games > 0 then
      standing.win_rate, standing.win_rate_interval = scored / games, { statistics.interval(scored, games) }
    end
  end
  repeatable.sort(standings, function(a, b)
    return a.elo > b.elo
  end)
  return { standings = standings, matches = matches }
end

---@param list golua.AgentLike[]
---@param given? table
---@return { standings: golua.Standing[], matches: golua.MatchResult[] }
function tournament.play(list, given)
  errors.expect(type(list) == "table" and list[1] and list[2], "agents", "a list of two or more", list)
  local chosen, entrants = options.resolve("tournament", tournament.options, given), {}
  for i, value in ipairs(list) do
    entrants[i] = agents.new(value)
  end
  return tournament.run(entrants, chosen)
end

return tournament
