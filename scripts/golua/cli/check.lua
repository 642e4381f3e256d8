-- `golua check GAME`.
local check = require "golua.play.check"
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local messages = require "golua.cli.messages"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

---@type golua.Command
return {
  usage = "GAME",
  about = "test that a game keeps the promises that searches rely on",
  operands = { 1, 1 },
  flags = options.merge(check.options, flags.json),
  run = function(chosen, operands)
    local result = check.run(operands[1], { games = chosen.games, seed = chosen.seed, depth = chosen.depth })
    if chosen.json then
      io.write(json.encode(result), "\n")
      return
    end
    local wins, counts = result.wins, {}
    for i, count in ipairs(result.sequences) do
      counts[i] = text.thousands(count)
    end
    local rows = {
      { "results", ("Black won %d, White %d, and %d were drawn"):format(wins.black, wins.white, wins.draws) },
      { "length", ("%.1f moves on average; %d cut short by max_moves"):format(result.mean_moves, result.cut_short) },
      { "branching", ("%.2f legal moves on average"):format(result.mean_branching) },
    }
    if #counts > 0 then
      rows[#rows + 1] = { "sequences", table.concat(counts, "; ") }
    end
    local positions, games = text.count(result.positions, "position"), text.count(result.games, "random game")
    messages.show(("%s passes, in %s of %s.\n"):format(result.game, positions, games) .. text.columns(rows))
  end,
}
