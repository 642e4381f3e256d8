-- `golua match A B`.
local entrants = require "golua.play.entrants"
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local match = require "golua.play.match"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local results = require "golua.cli.results"
local stopping = require "golua.cli.stopping"

---@type golua.Command
return {
  usage = "A B",
  about = "play two agents against each other",
  operands = { 2, 2 },
  flags = options.merge(match.options, flags.json),
  run = function(chosen, operands)
    chosen = match.complete(chosen)
    local sides = entrants.load(operands, chosen, false, true)
    local progress, latest = new_progress(true), nil
    progress:update("game", 0, chosen.games)
    local interrupted, ok, problem, kind = stopping.gently(match.run, sides, chosen, function(result)
      latest = result
      progress:update("game", result.games, chosen.games, function()
        return results.tally(result)
      end)
      stopping.check()
    end)
    progress:finish()
    if latest then
      latest.unfinished = not ok or nil
      results.warn(latest)
      io.write(chosen.json and json.encode(latest) .. "\n" or results.match(latest))
    end
    stopping.finish(interrupted, ok, problem, kind, latest and "these are the games so far")
  end,
}
