-- `golua check GAME`.
local check = require "golua.check"
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

---@type golua.Command
return {
  usage = "GAME",
  about = "test that a game keeps the promises that searches rely on",
  words = { 1, 1 },
  flags = options.merge(check.options, flags.json),
  run = function(chosen, words)
    local result = check.run(words[1], { games = chosen.games, seed = chosen.seed, depth = chosen.depth })
    if chosen.json then
      result.sequences = json.list(result.sequences)
      io.write(json.encode(result), "\n")
      return
    end
    local wins, counts = result.wins, {}
    for i, count in ipairs(result.sequences) do
      counts[i] = text.thousands(count)
    end
    io.write(("%s passes, in %s of "):format(result.game, text.count(result.positions, "position")))
    io.write(text.count(result.games, "random game"), ".\n", text.columns {
      { "results", ("Black won %d, White %d, and %d were drawn"):format(wins.black, wins.white, wins.draws) },
      { "length", ("%.1f moves on average; %d cut short by max_moves"):format(result.mean_moves, result.cut_short) },
      { "branching", ("%.2f legal moves on average"):format(result.mean_branching) },
      counts[1] and { "sequences", table.concat(counts, "; ") },
    })
  end,
}
