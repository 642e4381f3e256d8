-- A round robin: a match between every two entrants, and the ratings that fit the results.
local agents = require "golua.agents"
local errors = require "golua.internal.errors"
local evidence = require "golua.play.match.evidence"
local load_entrants = require("golua.play.entrants").load
local match = require "golua.play.match"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local statistics = require "golua.play.match.statistics"

local tournament = {}

tournament.options = options.merge(match.options)
tournament.options.colour = nil
tournament.options.games = options.merge(match.options.games, { help = "for each pair; 100, or all of a book's" })

---An entrant's totals. As in a match, only `overall` and the rating count a forfeit as a loss.
---@class golua.Standing: golua.Rates
---@field entrant integer its place in the list that was given
---@field name string
---@field games integer
---@field distinct_games integer
---@field wins integer
---@field losses integer
---@field draws integer
---@field forfeits integer the games that this entrant forfeited
---@field cpu_seconds number
---@field overall golua.Overall
---@field elo number
---@field elo_interval number[]

---@param totals table
---@param result { wins: integer, losses: integer }
---@param side 1|2
local function add_wins(totals, result, side)
  totals.wins = totals.wins + (side == 1 and result.wins or result.losses)
  totals.losses = totals.losses + (side == 1 and result.losses or result.wins)
end

---An entrant's standing, but for its rating.
---@param number integer
---@param sides { tally: golua.Tally, side: 1|2 }[] its side of each of its matches
---@return golua.Standing
local function standing_of(number, sides)
  local standing, overall, finished = { entrant = number }, evidence.new(2), evidence.new(1)
  for _, total in ipairs { "games", "distinct_games", "wins", "losses", "draws", "forfeits", "cpu_seconds" } do
    standing[total] = 0
  end
  standing.overall = { wins = 0, losses = 0 }
  for _, own in ipairs(sides) do
    local result, side = own.tally.result, own.side
    standing.name = side == 1 and result.a or result.b
    standing.games = standing.games + result.games
    standing.distinct_games = standing.distinct_games + result.distinct_games
    standing.draws = standing.draws + result.draws
    standing.forfeits = standing.forfeits + result.forfeits_by[side]
    standing.cpu_seconds = standing.cpu_seconds + result.cpu_seconds[side]
    add_wins(standing, result, side)
    add_wins(standing.overall, result.overall, side)
    overall:pool(own.tally.overall, side)
    finished:pool(own.tally.finished, side)
  end
  standing.win_rate, standing.win_rate_interval = finished:wilson()
  standing.overall.win_rate, standing.overall.win_rate_interval = overall:estimate()
  return standing
end

---@alias golua.TournamentResult { standings: golua.Standing[], matches: golua.MatchResult[] }

---The standings after some or all of the matches, of the entrants that have played.
---@param tallies golua.Tally[] in the order of tournament.run
---@return golua.TournamentResult
function tournament.result(tallies)
  local sides, matches, points = {}, {}, {}
  local count = assert(tallies[#tallies].result.entrants)[2]
  for i = 1, count do
    sides[i], points[i] = {}, {}
    for j = 1, count do
      points[i][j] = 0
    end
  end
  for number, tally in ipairs(tallies) do
    local result = tally.result
    local j, i = table.unpack(assert(result.entrants))
    matches[number] = result
    -- The ratings see a match as its distinct games, shared out in the proportion of all its games.
    points[j][i] = (result.overall.wins + result.draws / 2) * result.distinct_games / result.games
    points[i][j] = result.distinct_games - points[j][i]
    table.insert(sides[j], { tally = tally, side = 1 })
    table.insert(sides[i], { tally = tally, side = 2 })
  end

  local standings, ratings, margins = {}, statistics.ratings(points)
  for i = 1, count do
    standings[i] = standing_of(i, sides[i])
    standings[i].elo, standings[i].elo_interval = ratings[i], { ratings[i] - margins[i], ratings[i] + margins[i] }
  end
  repeatable.sort(standings, function(a, b)
    return a.elo > b.elo
  end)
  return { standings = standings, matches = matches }
end

---@param entrants golua.Agent[]
---@param chosen table from match.complete
---@param observe? fun(tallies: golua.Tally[]) of the matches so far, the last of which may be unfinished
---@return golua.TournamentResult
function tournament.run(entrants, chosen, observe)
  chosen = options.merge(chosen, { game = chosen.game or agents.default_game(entrants) })
  local tallies = {}
  for i, entrant in ipairs(entrants) do
    for j = 1, i - 1 do
      local number = #tallies + 1
      match.run({ entrants[j], entrant }, chosen, function(result, tally)
        result.entrants, tallies[number] = { j, i }, tally
        if observe then
          observe(tallies)
        end
      end)
    end
  end
  return tournament.result(tallies)
end

---@param list golua.AgentLike[]
---@param given? table
---@return golua.TournamentResult
function tournament.play(list, given)
  errors.expect(type(list) == "table" and list[1] and list[2], "agents", "a list of two or more", list)
  local chosen = match.complete(options.resolve("tournament", tournament.options, given))
  return tournament.run(load_entrants(list, chosen, true), chosen)
end

return tournament
