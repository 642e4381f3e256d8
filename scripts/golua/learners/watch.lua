-- Watching a run that has one champion for both colours: a strength curve against a fixed rival, and the monitors.
-- They only judge, and never teach.
local base = require "golua.agents.base"
local errors = require "golua.internal.errors"
local match = require "golua.play.match"
local monitor_runner = require "golua.run.monitors.runner"
local monitor_settings = require "golua.run.monitors.settings"
local monitors = require "golua.run.monitors"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

local watch = {}

---Each learner gives the first two their defaults.
watch.settings = options.declare {
  rival = { type = "agent", help = "the strength curve's opponent" },
  rival_games = { type = "integer", min = 0, max = 100000, help = "games against it, whenever the run is monitored" },
  monitors = { default = "none", help = "more shipped monitors to use: judge, gnugo, progress, opening or none" },
  monitor = options.merge(monitor_settings.monitor, { shipped = {} }),
}
for _, name in ipairs { "judge", "gnugo", "progress", "opening" } do
  watch.settings.monitor.shipped[name] = monitors[name]
end
for name, field in pairs(monitor_settings) do
  if name:find "^monitor_" or name:find "^gnugo_" or name == "judge" then
    watch.settings[name] = field
  end
end

---@param settings table
---@return string?
function watch.problem_with(settings)
  for _, name in ipairs { "strangers", "generalization", "diversity" } do
    if monitor_runner.uses(settings, name) then
      return ("the monitor %s is for blueprints, and cannot watch this experiment"):format(name)
    end
  end
  local able, problem = errors.try(base.admit, settings.rival, settings.game)
  if not able then
    return "rival: " .. problem
  end
  return monitor_runner.problem_with(settings, settings.game)
end

---Unlike the monitor `judge`, a match has random openings, so two players that never vary still get different games.
---@param ctx golua.Context
---@param games integer
---@param rng golua.Rng
---@return golua.MatchResult
local function play_rival(ctx, games, rng)
  local settings = ctx.settings
  local chosen = options.resolve("match", match.options, {
    game = settings.game,
    games = games,
    epsilon = settings.monitor_epsilon,
    seed = rng:int(0, math.maxinteger),
    threads = settings.threads,
    instruction_limit = settings.instruction_limit,
  })
  chosen.book = settings.monitor_book
  local result = match.run({ ctx.champions.best, settings.rival }, match.complete(chosen))
  if result.forfeits > 0 then
    errors.fail("%s", result.forfeit_notes[1])
  end
  return result
end

---Adds the measures of the generation's champion to its row, if they are due.
---@param row table<string, number>
---@param ctx golua.Context
function watch.generation(row, ctx)
  if not monitor_runner.is_due(ctx.settings, ctx.generation) then
    return
  end
  if ctx.settings.rival_games > 0 then
    row.rival_rate = play_rival(ctx, ctx.settings.rival_games, ctx.rng:branch "rival").win_rate
  end
  monitor_runner.measure({}, row, ctx)
end

---@param latest table<string, number>
---@return string?
function watch.headline(latest)
  if latest.rival_rate then
    return ("vs rival: %.0f%%"):format(100 * latest.rival_rate)
  end
end

---How the last champion does against the rival, in a longer match.
---@param ctx golua.Context
---@return string?
function watch.summary(ctx)
  local settings = ctx.settings
  if not ctx.champions.best or settings.monitor_every == 0 or settings.rival_games == 0 then
    return nil
  end
  local result = play_rival(ctx, 2 * settings.rival_games, ctx.rng)
  local won = ("%d of %s"):format(result.wins, text.count(result.games, "game"))
  local drawn = result.draws > 0 and (", and draws %d"):format(result.draws) or ""
  return ("Without search, best.agent wins %s against %s%s."):format(won, settings.rival.name, drawn)
end

return watch
