-- The results of matches and tournaments, as text for people.
local text = require "golua.internal.text"

local words = {}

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
function words.rate(rates)
  local range = rates.win_rate_interval
  return range and ("%.1f%% (%.1f to %.1f)"):format(100 * rates.win_rate, 100 * range[1], 100 * range[2]) or "none"
end

---@param rates golua.Rates
---@return string
function words.elo(rates)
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
function words.tally(result)
  local won = ("%d won%s"):format(result.overall.wins, by_forfeit(result.forfeits_by[2]))
  local lost = ("%d lost%s"):format(result.overall.losses, by_forfeit(result.forfeits_by[1]))
  local tally = ("%s, %s, %d drawn"):format(won, lost, result.draws)
  if result.distinct_games < result.games then
    return ("%s; %s"):format(tally, text.count(result.distinct_games, "distinct game"))
  end
  return tally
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
---@return string[][] each figure, after its name
function words.match_rows(result)
  local seconds, margin = result.cpu_seconds, ("%+.1f points"):format(result.mean_margin)
  if result.forfeits > 0 then
    margin = margin .. ", without the forfeited games"
  end
  local rows = {
    { "games", ("%s of %s, seed %d"):format(text.thousands(result.games), result.game, result.seed) },
    { "result", words.tally(result) },
    { "win rate", words.rate(result.overall) },
    { "Elo", words.elo(result.overall) },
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
  return rows
end

---@param result golua.MatchResult
---@return string
function words.match_title(result)
  return ("%s against %s, with 95%% intervals"):format(result.a, result.b)
end

---@param result golua.MatchResult
---@return string
function words.match(result)
  local lines = { words.match_title(result) }
  for i, row in ipairs(words.match_rows(result)) do
    lines[i + 1] = ("  %-12s %s"):format(row[1], row[2])
  end
  return text.printable_lines(table.concat(lines, "\n")) .. "\n"
end

---Entrants that share a name are given their numbers.
---@param names table<integer, string> by entrant
---@return table<integer, string>
function words.tell_apart(names)
  local uses, labels = {}, {}
  for _, name in pairs(names) do
    uses[name] = (uses[name] or 0) + 1
  end
  for number, name in pairs(names) do
    labels[number] = text.printable(uses[name] > 1 and ("%s #%d"):format(name, number) or name)
  end
  return labels
end

---The table of the entrants that are not withdrawn, with its heading.
---@param outcome golua.TournamentResult
---@param labels table<integer, string>
---@return any[][]
function words.standings(outcome, labels)
  local rows = { { "", "Elo (95%)", "win rate (95%)", "won", "lost", "drawn", "forfeits", "CPU s" } }
  if outcome.standings[1] and outcome.standings[1].nash then
    table.insert(rows[1], 3, "Nash")
  end
  for _, s in ipairs(outcome.standings) do
    if not s.withdrawn then
      local elo, rate, seconds = words.elo(s), words.rate(s.overall), ("%.2f"):format(s.cpu_seconds)
      elo = s.entrant == outcome.anchor and "0 (the anchor)" or elo
      rows[#rows + 1] = { labels[s.entrant], elo, rate, s.overall.wins, s.overall.losses, s.draws, s.forfeits, seconds }
      if s.nash then
        table.insert(rows[#rows], 3, ("%.0f%%"):format(100 * s.nash))
      end
    end
  end
  return rows
end

---What the reader of that table must know.
---@param outcome golua.TournamentResult
---@return string[] sentences
function words.notes(outcome)
  local notes, games, distinct =
    { outcome.anchor and "The ratings are reckoned from the anchor." or "The ratings average 0." }, 0, 0
  for _, result in ipairs(outcome.matches) do
    if not result.annulled then
      games, distinct = games + result.games, distinct + result.distinct_games
    end
  end
  if distinct < games then
    local share = ("%s of %s"):format(text.thousands(distinct), text.count(games, "game"))
    notes[2] = ("The ratings and intervals rest on the distinct games: %s."):format(share)
  end
  if outcome.standings[1] and outcome.standings[1].nash then
    notes[#notes + 1] = "Nash is each one's share of the mixture that none of them beat; close results make it chancy."
  end
  return notes
end

---A tournament's standings, and who was withdrawn.
---@param outcome golua.TournamentResult
---@param brief? boolean without a line for each match
---@return string
function words.tournament(outcome, brief)
  local names, pairings = {}, {}
  for _, result in ipairs(outcome.matches) do
    names[result.entrants[1]], names[result.entrants[2]] = result.a, result.b
  end
  for _, s in ipairs(outcome.standings) do
    names[s.entrant] = s.name
  end
  local labels, notes = words.tell_apart(names), words.notes(outcome)
  for _, s in ipairs(outcome.standings) do
    notes[#notes + 1] = s.withdrawn
      and text.printable(("%s is withdrawn: %s"):format(labels[s.entrant], s.withdrawn:match "[^\n]*"))
  end
  for i, result in ipairs(brief and {} or outcome.matches) do
    local tally = words.tally(result) .. (result.annulled and "; not counted" or "")
    pairings[i] = { labels[result.entrants[1]] .. " against " .. labels[result.entrants[2]], tally }
  end
  local table_of_matches = pairings[1] and "\n" .. text.columns(pairings) or ""
  return text.columns(words.standings(outcome, labels)) .. table.concat(notes, "\n") .. "\n" .. table_of_matches
end

return words
