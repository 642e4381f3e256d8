-- The settings of the monitors, in a run or afterwards.
local books = require "golua.play.match.book"
local options = require "golua.internal.options"

---@param default integer
---@param min integer
---@param max integer
---@param help string
---@return golua.Option
local function count(default, min, max, help)
  return { default = default, type = "integer", min = min, max = max, help = help }
end

---A run tracks its book as it does a Lua file.
---@param given string
---@return golua.Setting
local function prepare_book(given)
  local book = books.read(given)
  return { given = given, value = book, code = { path = book.path, hash = book.hash } }
end

return options.declare {
  monitor_every = count(10, 0, 1000000000, "generations between monitorings; 0 for none"),
  monitors = {
    default = "judge,strangers,generalization,progress,opening,diversity",
    help = "the shipped monitors to use; there is also gnugo, and none",
  },
  monitor = { type = "function", shipped = require "golua.run.monitors", help = "one more, shipped or your own" },
  monitor_games = count(20, 1, 100000, "games against the judge, a side"),
  monitor_epsilon = {
    default = 0,
    min = 0,
    max = 1,
    fixed = true,
    newer = true,
    alias = "epsilon",
    placeholder = " P",
    help = "the chance that each move of the monitors' games is random",
  },
  monitor_book = {
    type = "string",
    prepare = prepare_book,
    newer = true,
    alias = "book",
    placeholder = " FILE",
    help = "openings for the monitors' games, with the moves of one on a line",
  },
  judge = { type = "agent", help = "what champions are measured against; by default novice in Go, otherwise average" },
  gnugo_level = count(10, 0, 10, "for the monitor gnugo"),
  gnugo_games = count(2, 1, 100000, "games against it, a side"),
  test_players = count(100, 1, 100000, "for generalization; the thesis has 1800"),
  test_pool = count(10, 1, 1000, "random blueprints that each is the best of; the thesis has 100"),
  test_set = { type = "string", placeholder = " FILE", help = "keeps those players, to build them only once" },
  diversity = { default = "signed", choices = { "signed", "unsigned" }, help = "how weights are compared" },
  diversity_sample = count(250, 0, 10000000, "neurons that it is estimated from; 0 for all"),
}
