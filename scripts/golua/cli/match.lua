-- `golua match A B`.
local agents = require "golua.agent"
local app = require "golua.internal.app"
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local match = require "golua.match"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local results = require "golua.cli.results"

---@type golua.Command
return {
  usage = "A B",
  about = "play two agents against each other",
  words = { 2, 2 },
  flags = options.merge(match.options, flags.json),
  run = function(chosen, words)
    local sides, progress, latest = { agents.new(words[1]), agents.new(words[2]) }, new_progress(true), nil
    progress:update("game", 0, chosen.games)
    local ok, problem = pcall(match.run, sides, chosen, function(result)
      latest = result
      progress:update("game", result.games, chosen.games, function()
        return results.tally(result)
      end)
    end)
    local interrupted = app.clear_interrupt()
    progress:finish()
    if not ok and not interrupted then
      error(problem, 0)
    elseif interrupted then
      io.stderr:write(latest and "golua: interrupted; these are the games so far\n" or "golua: interrupted\n")
    end
    if latest then
      results.warn(latest)
      io.write(chosen.json and json.encode(latest) .. "\n" or results.match(latest))
    end
    return interrupted and 130 or 0
  end,
}
