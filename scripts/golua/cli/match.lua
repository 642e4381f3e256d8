-- `golua match A B`.
local app = require "golua.internal.app"
local entrants = require "golua.play.entrants"
local errors = require "golua.internal.errors"
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local match = require "golua.play.match"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local results = require "golua.cli.results"

---@type golua.Command
return {
  usage = "A B",
  about = "play two agents against each other",
  operands = { 2, 2 },
  flags = options.merge(match.options, flags.json),
  run = function(chosen, operands)
    chosen = match.complete(chosen)
    local sides = entrants.load(operands, chosen)
    local progress, latest = new_progress(true), nil
    progress:update("game", 0, chosen.games)
    local ok, problem, kind = errors.catch(match.run, sides, chosen, function(result)
      latest = result
      progress:update("game", result.games, chosen.games, function()
        return results.tally(result)
      end)
    end)
    local interrupted = app.clear_interrupt()
    progress:finish()
    if not ok and not interrupted then
      errors.raise(kind, problem)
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
