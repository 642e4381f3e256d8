-- `golua tournament A B C...`.
local errors = require "golua.internal.errors"
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local load_entrants = require("golua.play.entrants").load
local match = require "golua.play.match"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local results = require "golua.cli.results"
local tournament = require "golua.play.tournament"

---Gives the reasons from the first match in which each entrant forfeited. The JSON has those of every match.
---@param matches golua.MatchResult[]
local function warn_of_forfeits(matches)
  local named = {}
  for _, result in ipairs(matches) do
    local is_news = false
    for side, entrant in ipairs(assert(result.entrants)) do
      if result.forfeits_by[side] > 0 and not named[entrant] then
        named[entrant], is_news = true, true
      end
    end
    if is_news then
      results.warn(result)
    end
  end
end

---@type golua.Command
return {
  usage = "A B C...",
  about = "play every two agents against each other, and rate them",
  operands = { 2, math.huge },
  flags = options.merge(tournament.options, flags.json),
  run = function(chosen, operands)
    chosen = match.complete(chosen)
    local entrants, total = load_entrants(operands, chosen), chosen.games * #operands * (#operands - 1) // 2
    local progress, matches = new_progress(true), {}
    progress:update("game", 0, total)
    local ok, outcome, kind = errors.catch(tournament.run, entrants, chosen, function(result, finished)
      matches[finished + 1] = result
      progress:update("game", finished * chosen.games + result.games, total)
    end)
    progress:finish()

    warn_of_forfeits(matches)
    if not ok then
      if #matches > 0 then
        io.stderr:write("The games so far:\n", results.pairings(matches))
      end
      errors.raise(kind, outcome)
    elseif chosen.json then
      io.write(json.encode(outcome), "\n")
    else
      io.write(results.standings(outcome.standings), "\n", results.pairings(matches))
    end
  end,
}
