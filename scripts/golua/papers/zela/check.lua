-- Finds what is wrong with a combination of settings, before a run begins.
local base = require "golua.agents.base"
local blueprint_population = require "golua.models.blueprint.population"
local errors = require "golua.internal.errors"
local fields = require "golua.papers.zela.settings"
local footprint = require "golua.internal.footprint"
local games = require "golua.games"
local machine = require "golua.internal.machine"
local monitor_runner = require "golua.run.monitors.runner"
local populations = require "golua.papers.zela.populations"
local run_defaults = require "golua.run.monitors.defaults"
local samplings = require "golua.learners.sampling"

---The memory that a generation needs at once: each side with its bytes for the checkpoint, the games, and each
---side's three matrices. A user's own sampling scheme may play any number of games, so it is taken to
---play `sample` for each blueprint.
---@param settings table
---@param pos golua.Position
---@return number
local function bytes_needed(settings, pos)
  local shape, rows, sampling = populations.shape(settings), settings.blueprints + 0.0, settings.sampling
  local sides = sampling and 2 or 1 -- Evolution against a fixed opponent has no sampling, and plays one side at a time.
  local all_play_all = sampling == samplings.all
  local opponents = rows
  if not all_play_all then
    opponents = math.min(rows, settings.games or settings.sample or 0)
  end
  local side_bytes = 3 * footprint.population(shape) + footprint.networks(shape, pos)
  local game_bytes = footprint.games(rows * opponents, pos, not all_play_all)
  return sides * side_bytes + game_bytes + footprint.cells(3 * sides * rows * opponents)
end

---@param settings table
---@param opponent? string the name of the setting with the agent that the run trains against
---@return string? problem
return function(settings, opponent)
  if settings.min_size > settings.max_size then
    return ("min_size (%d) must not be above max_size (%d)"):format(settings.min_size, settings.max_size)
  elseif settings.blueprints > 30000 then
    return ("blueprints must be at most 30000, since all meet all; %d is too many"):format(settings.blueprints)
  elseif (settings.chi or 0) > 1 and not settings.alpha then
    return ("chi is %s, but must be at most 1 unless alpha is a number too"):format(settings.chi)
  elseif settings.game and (settings.size ~= fields.size.default or settings.komi ~= fields.komi.default) then
    return "size and komi are for the thesis's Go; with game, give them in its spec"
  end
  local pos = settings.game or games.new("go", { size = settings.size })
  if opponent then
    local able, why = errors.try(base.admit, run_defaults.opponent(settings, opponent), pos)
    if not able then
      return ("%s: %s"):format(opponent, why)
    end
  end
  if pos:over() then
    return pos:spec() .. " is over before it begins"
  end
  local problem = blueprint_population.problem_with(pos, settings.encoding)
    or machine.memory_shortage(bytes_needed(settings, pos), "blueprints, neurons or links")
  if not problem and settings.monitor_every ~= 0 then
    problem = monitor_runner.problem_with(settings, pos)
  end
  return problem
end
