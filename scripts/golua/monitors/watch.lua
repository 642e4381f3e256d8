-- Calling the monitors that a run's settings name.
local agents = require "golua.agents.base"
local context = require "golua.run.context"
local errors = require "golua.internal.errors"
local footprint = require "golua.internal.footprint"
local golua = require "golua"
local machine = require "golua.internal.machine"
local metrics = require "golua.run.metrics"
local monitors = require "golua.monitors"
local repeatable = require "golua.internal.repeatable"
local saved = require "golua.agents.saved"
local terms = require "golua.monitors.terms"

local watch = {}

---The shipped monitors in use, apart from any that is also the `monitor`.
---@param settings table
---@return string[]
local function names_in(settings)
  local names, seen = {}, { none = true }
  for name in settings.monitors:lower():gmatch "[^%s,]+" do
    local known = seen[name] or monitors[name] or errors.unknown("monitor", name, repeatable.keys(monitors))
    names[#names + 1], seen[name] = not seen[name] and known ~= settings.monitor and name or nil, true
  end
  return names
end

---Whether `monitors` lists this one, and monitoring is on.
---@param settings table
---@param name string
---@return boolean
function watch.uses(settings, name)
  return settings.monitor_every ~= 0 and settings.monitors:lower():find("%f[%a]" .. name .. "%f[%A]") ~= nil
end

---Why the monitors cannot watch this game, if they cannot.
---@param settings table
---@param pos golua.Position
---@return string?
function watch.problem_with(settings, pos)
  local able, why = errors.try(function()
    for _, name in ipairs(names_in(settings)) do
      if name == "judge" or name == "gnugo" then
        agents.admit(name == "gnugo" and golua.agent "gnugo" or terms.opponent(settings, "judge"), pos)
      end
    end
  end)
  local usual = { neurons = 60, links = 50, blueprints = 1, max_size = 60 }
  local players = watch.uses(settings, "generalization") and 2 * (settings.test_players or 0) or 0
  return not able and "monitors: " .. why or machine.lacks(players * footprint.population(usual), "test_players")
end

---@param settings table
---@param number integer of a generation
---@return boolean
function watch.is_due(settings, number)
  return settings.monitor_every > 0 and (number == 1 or number % settings.monitor_every == 0)
end

---Adds the monitors' numbers to `row`. They get copies of all that they could change, and streams of
---their own.
---@param populations golua.Sides
---@param row table<string, number>
---@param run_ctx golua.Context
function watch.measure(populations, row, run_ctx)
  local function add(measured)
    metrics.check(measured)
    for name, value in repeatable.pairs(measured) do
      row[name] = not row[name] and name ~= "generation" and value
        or errors.fail("the monitor returns '%s', which is already a column of metrics.csv", name)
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
    ctx.champions[side] = saved.build(saved.record(champion) --[[@as table]])
  end
  for _, colour in ipairs { "black", "white" } do
    local own = populations[colour]
    ctx.populations[colour] = getmetatable(own) == "golua.Population" and own:copy() or nil
  end
  for _, name in ipairs(names_in(ctx.settings)) do
    add(monitors[name](ctx))
  end
  if ctx.settings.monitor then
    add(ctx:call "monitor" or {})
  end
end

---The same, if this generation is one to monitor.
---@param populations golua.Sides
---@param row table<string, number>
---@param ctx golua.Context
function watch.generation(populations, row, ctx)
  if watch.is_due(ctx.settings, ctx.generation) then
    watch.measure(populations, row, ctx)
  end
end

return watch
