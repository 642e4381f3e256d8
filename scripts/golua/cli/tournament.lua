-- `golua tournament A B C...`.
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local load_entrants = require("golua.play.entrants").load
local match = require "golua.play.match"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local results = require "golua.cli.results"
local stopping = require "golua.cli.stopping"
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
    local entrants = load_entrants(operands, chosen, true, true)
    local total = chosen.games * #operands * (#operands - 1) // 2
    local progress, tallies = new_progress(true), nil
    progress:update("game", 0, total)
    local interrupted, ok, problem, kind = stopping.gently(tournament.run, entrants, chosen, function(so_far)
      tallies = so_far
      progress:update("game", (#so_far - 1) * chosen.games + so_far[#so_far].result.games, total)
      stopping.check()
    end)
    progress:finish()
    if tallies then
      local outcome = ok and problem or options.merge(tournament.result(tallies), { unfinished = true })
      warn_of_forfeits(outcome.matches)
      io.write(chosen.json and json.encode(outcome) .. "\n" or results.tournament(outcome))
    end
    stopping.finish(interrupted, ok, problem, kind, tallies and "these are the games so far")
  end,
}
