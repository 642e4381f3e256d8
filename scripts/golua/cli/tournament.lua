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
    local progress, matches = new_progress(true), {}
    progress:update("game", 0, total)
    local ok, outcome = pcall(tournament.run, entrants, chosen, function(result, finished)
      matches[finished + 1] = result
      progress:update("game", finished * chosen.games + result.games, total)
    end)
    progress:finish()

    local rows = {}
    for i, result in ipairs(matches) do
      results.warn(result)
      rows[i] = { result.a .. " against " .. result.b, results.tally(result) }
    end
    if not ok then
      io.stderr:write(rows[1] and "The games so far:\n" or "", text.columns(rows))
      error(outcome, 0)
    elseif chosen.json then
      io.write(json.encode(outcome), "\n")
    else
      io.write(results.standings(outcome.standings), "\n", text.columns(rows))
    end
  end,
}
