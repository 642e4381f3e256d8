-- The error rates of the SPRT and of the 95% interval, in simulated matches: `golua tests/bench/sprt.lua [TRIALS]`,
-- from the top folder. Each should be about 5% or less. The default of 1000 trials takes two minutes, and its figures
-- have a standard error of 0.7 points.
local simulated = require "tests.support.simulated_matches"
local text = require "golua.internal.text"

local TRIALS = math.tointeger(tonumber(arg[1] or "1000"))
local BOUNDS = { { 0, 50 }, { -10, 10 }, { 0, 400 }, { 400, 600 }, { -800, 800 } }
local MATCHES = { { 0, 10 }, { 0, 100 }, { 100, 1000 }, { 400, 10 }, { 400, 100 }, { 800, 100 } }

-- Prints a row for each kind of match and a column for each case.
local function print_table(title, cases, heading, cell)
  local rows = { { title } }
  for i, case in ipairs(cases) do
    rows[1][i + 1] = heading:format(table.unpack(case))
  end
  for _, kind in ipairs(simulated.kinds) do
    local row = { kind.name }
    for i, case in ipairs(cases) do
      row[i + 1] = cell(kind, table.unpack(case))
    end
    rows[#rows + 1] = row
  end
  print(text.columns(rows))
end

print_table("% wrong at LOW, at HIGH (games)", BOUNDS, "%d,%d", function(kind, low, high)
  local alpha, games_at_low = simulated.sprt_errors(kind, low, high, low, TRIALS)
  local beta, games_at_high = simulated.sprt_errors(kind, low, high, high, TRIALS)
  return ("%.1f, %.1f (%.0f)"):format(100 * alpha, 100 * beta, (games_at_low + games_at_high) / 2)
end)

print_table("% of intervals that miss", MATCHES, "%+d Elo, %d", function(kind, elo, games)
  return ("%.1f"):format(100 - 100 * simulated.coverage(kind, elo, games, TRIALS))
end)
