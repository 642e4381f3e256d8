-- A tournament's result, or a match's, as tidy tables.
local sheets = {}

---@param rates golua.Rates
---@param name "elo"|"win_rate"
---@return number|false
---@return number|false low
---@return number|false high
local function with_interval(rates, name)
  local interval = rates[name .. "_interval"] or {}
  return rates[name] or false, interval[1] or false, interval[2] or false
end

---@param outcome golua.TournamentResult
---@return golua.Sheet
function sheets.standings(outcome)
  local sheet = { { "entrant", "name", "games", "wins", "losses", "draws", "forfeits", "cpu_seconds", "withdrawn" } }
  table.move({ "win_rate", "win_rate_low", "win_rate_high", "elo", "elo_low", "elo_high", "nash" }, 1, 7, 10, sheet[1])
  for i, s in ipairs(outcome.standings) do
    local won, lost = s.overall.wins, s.overall.losses
    sheet[i + 1] = { s.entrant, s.name, s.games, won, lost, s.draws, s.forfeits, s.cpu_seconds, s.withdrawn or false }
    table.move({ with_interval(s.overall, "win_rate") }, 1, 3, 10, sheet[i + 1])
    table.move({ with_interval(s, "elo") }, 1, 3, 13, sheet[i + 1])
    table.insert(sheet[i + 1], s.nash or false)
  end
  return sheet
end

---@param matches golua.MatchResult[]
---@return golua.Sheet
function sheets.matches(matches)
  local sheet = { { "a", "b", "counted", "games", "wins", "losses", "draws", "forfeits_by_a", "forfeits_by_b" } }
  table.move({ "win_rate", "win_rate_low", "win_rate_high", "elo", "elo_low", "elo_high" }, 1, 6, 10, sheet[1])
  for i, m in ipairs(matches) do
    local counted, won, lost = m.annulled and "no" or "yes", m.overall.wins, m.overall.losses
    sheet[i + 1] = { m.a, m.b, counted, m.games, won, lost, m.draws, m.forfeits_by[1], m.forfeits_by[2] }
    table.move({ with_interval(m.overall, "win_rate") }, 1, 3, 10, sheet[i + 1])
    table.move({ with_interval(m.overall, "elo") }, 1, 3, 13, sheet[i + 1])
  end
  return sheet
end

---@param result table of a tournament or a match
---@return golua.Sheets
function sheets.all(result)
  local standings = result.standings and sheets.standings(result)
  return { standings = standings, matches = sheets.matches(result.matches or { result }) }
end

return sheets
