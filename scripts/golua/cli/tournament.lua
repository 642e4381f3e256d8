-- `golua tournament A B C...`.
local agents = require "golua.agent"
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local results = require "golua.cli.results"
local text = require "golua.internal.text"
local tournament = require "golua.match.tournament"

---@type golua.Command
return {
  usage = "A B C...",
  about = "play every two agents against each other, and rate them",
  words = { 2, math.huge },
  flags = options.merge(tournament.options, flags.json),
  run = function(chosen, words)
    local entrants, total = {}, chosen.games * #words * (#words - 1) // 2
    for i, word in ipairs(words) do
      entrants[i] = agents.new(word)
    end
    local progress <close> = new_progress(true)
    progress:update("game", 0, total)
    local outcome = tournament.run(entrants, chosen, function(result, finished)
      progress:update("game", finished * chosen.games + result.games, total)
    end)
    progress:finish()

    local rows = {}
    for i, result in ipairs(outcome.matches) do
      results.warn(result)
      rows[i] = { result.a .. " against " .. result.b, results.tally(result) }
    end
    if chosen.json then
      io.write(json.encode(outcome), "\n")
    else
      io.write(results.standings(outcome.standings), "\n", text.columns(rows))
    end
  end,
}
