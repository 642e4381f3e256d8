-- A tournament's standings, and the ratings that fit its results. The games of an entrant that is withdrawn count for
-- nobody else, so the rest stand as if it had never entered.
local evidence = require "golua.play.match.evidence"
local nash = require "golua.internal.nash"
local repeatable = require "golua.internal.repeatable"
local statistics = require "golua.play.match.statistics"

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
---@field nash? number its share of the Nash mixture, once all have played
---@field withdrawn? string why; it then has no rating

---@param totals table
---@param result { wins: integer, losses: integer }
---@param side 1|2
local function add_wins(totals, result, side)
  totals.wins = totals.wins + (side == 1 and result.wins or result.losses)
  totals.losses = totals.losses + (side == 1 and result.losses or result.wins)
end

---An entrant's standing, but for its rating.
---@param number integer
---@param entrant golua.Entrant
---@param sides { tally: golua.Tally, side: 1|2 }[] its side of each of its matches
---@return golua.Standing
local function standing_of(number, entrant, sides)
  local standing = { entrant = number, name = entrant.agent.name, withdrawn = entrant.withdrawn }
  local overall, finished = evidence.new(2), evidence.new(1)
  for _, total in ipairs { "games", "distinct_games", "wins", "losses", "draws", "forfeits", "cpu_seconds" } do
    standing[total] = 0
  end
  standing.overall = { wins = 0, losses = 0 }
  for _, own in ipairs(sides) do
    local result, side = own.tally.result, own.side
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
  if sides[1] then
    standing.overall.win_rate, standing.overall.win_rate_interval = overall:estimate()
  end
  return standing
end

---The mixture of entrants that none of them beats. If the results allow several, each entrant that might be in one has
---a turn at coming first, and this is their mean. So entrants that play alike have equal shares.
---@param points number[][] that each has scored against each
---@return number[]
local function mixture_of(points)
  local count = #points
  local function lead(i, j)
    return i == j and 0 or (points[i][j] - points[j][i]) / (points[i][j] + points[j][i])
  end
  local function solve_from(first)
    local matrix, mixture = {}, {}
    for i = 1, count do
      matrix[i] = {}
      for j = 1, count do
        matrix[i][j] = lead((first + i - 2) % count + 1, (first + j - 2) % count + 1)
      end
    end
    for i, share in ipairs(select(2, nash(matrix))) do
      mixture[(first + i - 2) % count + 1] = share
    end
    return mixture
  end
  local one, unbeaten, is_only = solve_from(1), {}, true
  for i = 1, count do
    local against = 0
    for j = 1, count do
      against = against + lead(i, j) * one[j]
    end
    if against > -1e-9 then
      unbeaten[#unbeaten + 1], is_only = i, is_only and one[i] > 0
    end
  end
  local mean = {}
  for _, first in ipairs(is_only and {} or unbeaten) do
    for i, share in ipairs(solve_from(first)) do
      mean[i] = (mean[i] or 0) + share / #unbeaten
    end
  end
  return is_only and one or mean
end

---Rates the entrants that have played and are not withdrawn.
---@param standings golua.Standing[] by entrant
---@param matches golua.MatchResult[]
---@param anchor? integer
---@param finished? boolean
---@return boolean anchored
local function rate(standings, matches, anchor, finished)
  local rated, row_of = {}, {}
  for number, standing in ipairs(standings) do
    if standing.games > 0 and not standing.withdrawn then
      rated[#rated + 1], row_of[number] = standing, #rated + 1
    end
  end
  local points = statistics.no_points(#rated)
  for _, result in ipairs(matches) do
    local a, b = row_of[result.entrants[1]], row_of[result.entrants[2]]
    if not result.annulled then
      -- The ratings see a match as its distinct games, shared out in the proportion of all its games.
      points[a][b] = (result.overall.wins + result.draws / 2) * result.distinct_games / result.games
      points[b][a] = result.distinct_games - points[a][b]
    end
  end
  local ratings, margins = statistics.ratings(points, row_of[anchor])
  local mixture = finished and rated[1] and mixture_of(points) or {}
  for i, standing in ipairs(rated) do
    standing.nash = mixture[i]
    standing.elo, standing.elo_interval = ratings[i], { ratings[i] - margins[i], ratings[i] + margins[i] }
  end
  return row_of[anchor] ~= nil
end

---@class golua.TournamentResult
---@field standings golua.Standing[]
---@field matches golua.MatchResult[]
---@field anchor? integer the entrant whose rating is 0; without one, the mean is
---@field unfinished? true

---The standings after some or all of the matches. Until the end, they leave out the entrants that have yet to play.
---@param state golua.Tournament
---@param anchor? integer
---@param finished? boolean
---@return golua.TournamentResult
return function(state, anchor, finished)
  local entrants, sides, matches, all, standings = state.entrants, {}, {}, {}, {}
  for number in ipairs(entrants) do
    sides[number] = {}
  end
  for i, one in ipairs(state.matches) do
    local result = one.tally.result
    matches[i], result.entrants = result, one.pair
    result.annulled = (entrants[one.pair[1]].withdrawn or entrants[one.pair[2]].withdrawn) and true
    for side, number in ipairs(one.pair) do
      if entrants[number].withdrawn or not result.annulled then
        table.insert(sides[number], { tally = one.tally, side = side })
      end
    end
  end
  for number, entrant in ipairs(entrants) do
    all[number] = standing_of(number, entrant, sides[number])
    standings[#standings + 1] = (finished or entrant.withdrawn or sides[number][1]) and all[number] or nil
  end
  local anchored = rate(all, matches, anchor, finished)
  repeatable.sort(standings, function(a, b)
    if a.withdrawn or b.withdrawn then
      return not a.withdrawn
    end
    return (a.elo or -math.huge) > (b.elo or -math.huge)
  end)
  return { standings = standings, matches = matches, anchor = anchored and anchor or nil }
end
