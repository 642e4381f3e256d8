-- The results of matches and tournaments, as text for people.
local messages = require "golua.cli.messages"
local text = require "golua.internal.text"

local results = {}

---@param elo number
---@return string
local function signed(elo)
  if math.abs(elo) == math.huge then
    return elo > 0 and "+inf" or "-inf"
  end
  return ("%+d"):format(math.floor(elo + 0.5))
end

---@param rates golua.Rates
---@return string
function results.rate(rates)
  local range = rates.win_rate_interval
  return range and ("%.1f%% (%.1f to %.1f)"):format(100 * rates.win_rate, 100 * range[1], 100 * range[2]) or "none"
end

---@param rates golua.Rates
---@return string
function results.elo(rates)
  local range = rates.elo_interval
  return range and ("%s (%s to %s)"):format(signed(rates.elo), signed(range[1]), signed(range[2])) or "none"
end

---@param forfeits integer
---@return string
local function by_forfeit(forfeits)
  return forfeits > 0 and (" (%d by forfeit)"):format(forfeits) or ""
end

---@param result golua.MatchResult
---@return string
function results.tally(result)
  local won = ("%d won%s"):format(result.overall.wins, by_forfeit(result.forfeits_by[2]))
  local lost = ("%d lost%s"):format(result.overall.losses, by_forfeit(result.forfeits_by[1]))
  local tally = ("%s, %s, %d drawn"):format(won, lost, result.draws)
  if result.distinct_games < result.games then
    return ("%s; %s"):format(tally, text.count(result.distinct_games, "distinct game"))
  end
  return tally
end

---Says on standard error why games were forfeited. The first reason is given in full, and each other in one line.
---@param result golua.MatchResult
function results.warn(result)
  for i, note in ipairs(result.forfeit_notes or {}) do
    messages.say("golua: forfeit: " .. (i == 1 and note or note:match "[^\n]*"))
  end
end

---@param sprt golua.Sprt
---@return string
local function sprt_decision(sprt)
  if sprt.accepted == "H0" then
    return ("accepts %+g Elo, not %+g"):format(sprt.low, sprt.high)
  elseif sprt.accepted == "H1" then
    return ("accepts %+g Elo, not %+g"):format(sprt.high, sprt.low)
  end
  return "undecided"
end

---@param result golua.MatchResult
---@return string
function results.match(result)
  local seconds, margin = result.cpu_seconds, ("%+.1f points"):format(result.mean_margin)
  if result.forfeits > 0 then
    margin = margin .. ", without the forfeited games"
  end
  local rows = {
    { "games", ("%s of %s, seed %d"):format(text.thousands(result.games), result.game, result.seed) },
    { "result", results.tally(result) },
    { "win rate", results.rate(result.overall) },
    { "Elo", results.elo(result.overall) },
    { "mean margin", margin },
    { "forfeits", ("%d by %s, %d by %s"):format(result.forfeits_by[1], result.a, result.forfeits_by[2], result.b) },
    { "CPU time", ("%.2f s for %s, %.2f s for %s"):format(seconds[1], result.a, seconds[2], result.b) },
  }
  local sprt = result.sprt
  if sprt then
    rows[#rows + 1] = { "SPRT", ("%s (log-likelihood ratio %.2f)"):format(sprt_decision(sprt), sprt.llr) }
  end
  if result.distinct_games < result.games then
    local repeats = text.thousands(result.games - result.distinct_games)
    rows[#rows + 1] = { "repeats", repeats .. ", which add no certainty; a longer --opening gives more variety" }
  end
  local lines = { ("%s against %s, with 95%% intervals"):format(result.a, result.b) }
  for i, row in ipairs(rows) do
    lines[i + 1] = ("  %-12s %s"):format(row[1], row[2])
  end
  return text.printable_lines(table.concat(lines, "\n")) .. "\n"
end

---A tournament's standings, and a line for each of its matches. Entrants that share a name are given their numbers.
---@param outcome golua.TournamentResult
---@return string
function results.tournament(outcome)
  local uses, labels, games, distinct = {}, {}, 0, 0
  for _, s in ipairs(outcome.standings) do
    uses[s.name], games, distinct = (uses[s.name] or 0) + 1, games + s.games, distinct + s.distinct_games
  end
  local rows, pairings = { { "", "Elo (95%)", "win rate (95%)", "won", "lost", "drawn", "forfeits", "CPU s" } }, {}
  for i, s in ipairs(outcome.standings) do
    labels[s.entrant] = uses[s.name] > 1 and ("%s #%d"):format(s.name, s.entrant) or s.name
    local rate, won, lost = results.rate(s.overall), s.overall.wins, s.overall.losses
    local seconds = ("%.2f"):format(s.cpu_seconds)
    rows[i + 1] = { labels[s.entrant], results.elo(s), rate, won, lost, s.draws, s.forfeits, seconds }
  end
  local note = ""
  if distinct < games then -- each game is in two entrants' totals
    local share = ("%s of %s"):format(text.thousands(distinct // 2), text.count(games // 2, "game"))
    note = ("The ratings and intervals rest on the distinct games: %s.\n"):format(share)
  end
  for i, result in ipairs(outcome.matches) do
    pairings[i] = { labels[result.entrants[1]] .. " against " .. labels[result.entrants[2]], results.tally(result) }
  end
  return text.columns(rows) .. note .. "\n" .. text.columns(pairings)
end

return results
