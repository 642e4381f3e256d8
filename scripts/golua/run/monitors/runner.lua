-- Calling the monitors that a run's settings name.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local blueprint_population = require "golua.models.blueprint.population"
local context = require "golua.run.context"
local counter = require "golua.play.arena.counter"
local defaults = require "golua.run.monitors.defaults"
local errors = require "golua.internal.errors"
local footprint = require "golua.internal.footprint"
local machine = require "golua.internal.machine"
local metrics = require "golua.run.metrics"
local monitors = require "golua.run.monitors"
local record = require "golua.agents.record"
local repeatable = require "golua.internal.repeatable"

local runner = {}

---@alias golua.Sides table<golua.Colour, golua.Population>

---The shipped monitors that the setting `monitors` lists, apart from any that is also the setting `monitor`.
---@param settings table
---@return string[]
local function names_in(settings)
  local names, seen = {}, { none = true }
  for name in settings.monitors:lower():gmatch "[^%s,]+" do
    if not seen[name] then
      seen[name] = true
      if not monitors[name] then
        errors.unknown("monitor", name, repeatable.keys(monitors))
      elseif monitors[name] ~= settings.monitor then
        names[#names + 1] = name
      end
    end
  end
  return names
end

---Whether monitoring is on, and the setting `monitors` lists this name.
---@param settings table
---@param name string
---@return boolean
function runner.uses(settings, name)
  return settings.monitor_every ~= 0 and settings.monitors:lower():find("%f[%a]" .. name .. "%f[%A]") ~= nil
end

---The usual shape of the population behind one test player, for estimating memory.
local TEST_PLAYER_SHAPE = { neurons = 60, links = 50, blueprints = 1, max_size = 60 }

---Why the monitors cannot measure a run of this game, if they cannot.
---@param settings table
---@param pos golua.Position
---@return string?
function runner.problem_with(settings, pos)
  local able, why = errors.try(function()
    if settings.monitor_book then
      settings.monitor_book:check(pos)
    end
    for _, name in ipairs(names_in(settings)) do
      if name == "judge" then
        base.admit(defaults.opponent(settings, "judge"), pos)
      elseif name == "gnugo" then
        base.admit(agents.new "gnugo", pos)
      end
    end
  end)
  if not able then
    return "monitors: " .. why
  end
  local players = 0
  if runner.uses(settings, "generalization") then
    players = 2 * (settings.test_players or 0)
  end
  return machine.memory_shortage(players * footprint.population(TEST_PLAYER_SHAPE), "test_players")
end

---@param settings table
---@param generation integer
---@return boolean
function runner.is_due(settings, generation)
  return settings.monitor_every > 0 and (generation == 1 or generation % settings.monitor_every == 0)
end

local DRIVERS_COLUMNS = { generation = true, games = true, moves = true }

---Adds the monitors' numbers to `row`. So that monitors cannot affect the run, they get copies of all
---that they could change, and random streams of their own. Their games are not counted.
---@param populations golua.Sides
---@param row table<string, number>
---@param run_ctx golua.Context
function runner.measure(populations, row, run_ctx)
  local function add(measured)
    metrics.check(measured)
    for name, value in repeatable.pairs(measured) do
      if row[name] or DRIVERS_COLUMNS[name] then
        errors.fail("the monitor returns '%s', which is already a column of metrics.csv", name)
      end
      row[name] = value
    end
  end
  local settings = run_ctx.settings
  local ctx = context.derive(run_ctx, {
    populations = {},
    champions = {},
    settings = setmetatable({ game = settings.game and settings.game:copy() }, {
      __index = settings,
      __pairs = function()
        return pairs(settings)
      end,
    }),
  })
  for side, champion in pairs(run_ctx.champions) do
    ctx.champions[side] = record.copy(champion)
  end
  for _, colour in ipairs { "black", "white" } do
    local population = populations[colour]
    if getmetatable(population) == "golua.Population" then
      ctx.populations[colour] = population:copy()
      blueprint_population.games[ctx.populations[colour]] = blueprint_population.games[population]
    end
  end
  for _, name in ipairs(names_in(ctx.settings)) do
    add(monitors[name](ctx))
  end
  if ctx.settings.monitor then
    add(counter.uncounted(ctx.call, ctx, "monitor") or {})
  end
end

---Calls `runner.measure` if this generation is one to monitor.
---@param populations golua.Sides
---@param row table<string, number>
---@param ctx golua.Context
function runner.generation(populations, row, ctx)
  if runner.is_due(ctx.settings, ctx.generation) then
    runner.measure(populations, row, ctx)
  end
end

return runner
