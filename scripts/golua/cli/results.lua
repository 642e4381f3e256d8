-- Matches and tournaments in words.
local text = require "golua.internal.text"

local results = {}

---@param elo number
---@return string
local function signed(elo)
  return math.abs(elo) == math.huge and (elo > 0 and "+inf" or "-inf") or ("%+d"):format(math.floor(elo + 0.5))
end

---@param result golua.MatchResult|golua.Standing
---@return string
function results.rate(result)
  local range = result.win_rate_interval
  return range and ("%.1f%% (%.1f to %.1f)"):format(100 * result.win_rate, 100 * range[1], 100 * range[2]) or "none"
end

---@param result golua.MatchResult|golua.Standing
---@return string
function results.elo(result)
  local range = result.elo_interval
  return range and ("%s (%s to %s)"):format(signed(result.elo), signed(range[1]), signed(range[2])) or "none"
end

---@param result golua.MatchResult
---@return string
function results.tally(result)
  local forfeits = result.forfeits > 0 and (", %d forfeited"):format(result.forfeits) or ""
  return ("%d won, %d lost, %d drawn%s"):format(result.wins, result.losses, result.draws, forfeits)
end

---Says on standard error why games were forfeited: the first in full, and the others in a line.
---@param result golua.MatchResult
function results.warn(result)
  for i, note in ipairs(result.forfeit_notes or {}) do
    io.stderr:write("golua: forfeit: ", i == 1 and note or note:match "[^\n]*", "\n")
  end
end

---@param result golua.MatchResult
---@return string
function results.match(result)
  local seconds = result.cpu_seconds
  local rows = {
    { "games", ("%s of %s, seed %d"):format(text.thousands(result.games), result.game, result.seed) },
    { "result", results.tally(result) },
    { "win rate", results.rate(result) },
    { "Elo", results.elo(result) },
    { "mean margin", ("%+.1f points"):format(result.mean_margin) },
    { "forfeits", ("%d by %s, %d by %s"):format(result.forfeits_by[1], result.a, result.forfeits_by[2], result.b) },
    { "CPU time", ("%.2f s for %s, %.2f s for %s"):format(seconds[1], result.a, seconds[2], result.b) },
  }
  local sprt = result.sprt
  if sprt then
    local order = ({ H0 = { sprt.low, sprt.high }, H1 = { sprt.high, sprt.low } })[sprt.accepted]
    local verdict = order and ("accepts %+g Elo, not %+g"):format(order[1], order[2]) or "undecided"
    rows[#rows + 1] = { "SPRT", ("%s (log-likelihood ratio %.2f)"):format(verdict, sprt.llr) }
  end
  local lines = { ("%s against %s, with 95%% intervals"):format(result.a, result.b) }
  for i, row in ipairs(rows) do
    lines[i + 1] = ("  %-12s %s"):format(row[1], row[2])
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param standings golua.Standing[]
---@return string
function results.standings(standings)
  local rows = { { "", "Elo (95%)", "win rate (95%)", "won", "lost", "drawn", "forfeits", "CPU s" } }
  for i, s in ipairs(standings) do
    local seconds = ("%.2f"):format(s.cpu_seconds)
    rows[i + 1] = { s.name, results.elo(s), results.rate(s), s.wins, s.losses, s.draws, s.forfeits, seconds }
  end
  return text.columns(rows)
end

return results
