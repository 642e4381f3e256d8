-- The settings of golua.alphazero. doc/alphazero.md explains them.
local core = require "golua.internal.core"
local defaults = require "golua.learners.alphazero.defaults"
local games = require "golua.games"
local monitor_choice = require "golua.run.monitors.choice"
local options = require "golua.internal.options"
local targets = require "golua.learners.alphazero.targets"

---@param default? integer
---@param min integer
---@param max integer
---@param help string
---@return golua.Option
local function count(default, min, max, help)
  return { default = default, type = "integer", min = min, max = max, help = help }
end

---@param default? number
---@param max number
---@param help string
---@return golua.Option
local function number(default, max, help)
  return { default = default, type = "number", min = 0, max = max, help = help }
end

local fields = options.declare(options.merge(monitor_choice.with_rival, core.self_play_options, core.training_options, {
  generations = 200,
  game = { type = "game", default = games.default, help = "any game that has inputs" },
  model = { type = "string", placeholder = " MODEL", help = "the network, such as resnet:blocks=6,channels=16" },
  from = { type = "agent", help = "a network whose weights the run starts from, or which it imitates" },
  imitate = options.merge(count(0, 0, 1000000000, "first generations whose games `from` plays"), { fixed = true }),

  games = count(128, 1, 1000000, "games of self-play in a generation"),
  variety = number(0.2, 1, "the share of games with other rules; in Go, another komi, handicap or size"),

  targets = { type = "function", default = targets.lambda, shipped = targets, help = "what the value head learns" },
  lambda = number(0.9, 1, "the weight of later values in a value's target; 1 is the result alone"),
  replay = count(nil, 1, 100000000, "the most positions that are kept to learn from"),
  replay_share = number(0.25, 1, "the replay keeps at most this share of all positions so far"),

  reuse = number(4, 1000, "how many times, on average, a position is learned from"),
  contest = number(1, 1000, "games that test which network is best, for each of self-play; 0 takes the last"),
}))
for name, field in pairs(fields) do
  if defaults.has(name) then
    field.default, field.default_by = nil, defaults.by_game(name)
    field.help = field.help .. " (default: to suit the game)"
  end
end
fields.model.default_by = defaults.model

return fields
