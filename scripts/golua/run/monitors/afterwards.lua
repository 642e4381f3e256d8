-- Monitors applied to a run's stored champions, after the run. The monitors get the random streams that
-- they would have had during the run, and so give the same numbers.
local archive = require "golua.agents.archive"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local history = require "golua.run.report.history"
local monitor_games = require "golua.run.monitors.games"
local monitor_runner = require "golua.run.monitors.runner"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local population = require "golua.models.blueprint.population"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local script_model = require "golua.agents.script_model"
local stores = require "golua.run.store"
local text = require "golua.internal.text"
local windows = require "golua.run.report.window"

local afterwards = {}

afterwards.options = options.merge(require "golua.run.monitors.settings", {
  game = { type = "game", help = "needed only if the run's game is a file" },
  script = { type = "model", placeholder = " FILE", help = "needed only if the run's model is a file" },
  window = { type = "string", placeholder = " FIRST-LAST", help = "only these generations" },
  threads = run_settings.common.threads,
  instruction_limit = run_settings.common.instruction_limit,
})

---The settings that come from the run alone, and that the caller cannot change.
local INHERITED = options.merge(population.shape, options.declare { spare_eyes = false, seed = 0 })

---A plan of those of the run's settings that are plain data, overridden by the caller's.
---@param checkpoint golua.Checkpoint
---@param given table
---@return golua.Plan
---@return table<string, golua.Option>
local function plan_for(checkpoint, given)
  local fields, values = options.merge(INHERITED, afterwards.options), {}
  for name, stored in pairs(checkpoint.settings) do
    local field = fields[name] or { type = "any" }
    local plain = not (stored.path or stored.opaque or run_settings.names_code(field, stored.given))
    local turns_monitors_off = name == "monitor_every" and stored.given == 0
    if plain and not run_settings.free[name] and not turns_monitors_off then
      fields[name], values[name] = field, stored.given
    end
  end
  if not given.judge and (checkpoint.settings.judge or {}).given and not values.judge then
    errors.misuse("its judge is %s; to run that, give it as the judge", checkpoint.settings.judge.given)
  end
  local champion = checkpoint.champions.best or checkpoint.champions.black or checkpoint.champions.white
  if not given.game and game.file_in(champion.game or game.default) then
    errors.misuse("its game is %s; to run that file, give it as the game", champion.game)
  end
  values.monitor_book = (checkpoint.settings.monitor_book or {}).path
  values.test_set = nil -- a path that comes from stored data must never be written to
  ---@diagnostic disable-next-line: missing-fields
  local plan = plans.new({ settings = fields }, options.merge(values, { game = champion.game or game.default }, given))
  local missing = script_model.missing_file(champion)
  if missing then
    errors.misuse("its model is %s; to run that file, give it as the script", missing)
  end
  local constants = {}
  for _, name in ipairs { "monitors", "judge", "game", "monitor_book" } do
    constants[name] = plan[name].value
  end
  local problem = monitor_runner.problem_with(constants, plan.game.value)
  if problem then
    errors.misuse("%s", problem)
  end
  return plan, fields
end

---The settings that change what a column measures, each with the start of those columns' names.
local COLUMN_STEMS =
  { test_players = "generalization", test_pool = "generalization", gnugo_level = "gnugo_", diversity = "diversity" }

---A function that gives a column its name in monitors.csv. The name includes each setting that differs
---from the run's own, so that two different measures never share a column.
---@param checkpoint golua.Checkpoint
---@param plan golua.Plan
---@return fun(column: string): string
local function column_namer(checkpoint, plan)
  local stems, judge = options.merge(COLUMN_STEMS), plan.judge.value
  if judge and monitor_games.name_of(judge) ~= judge.name then
    stems.judge = monitor_games.name_of(judge) .. "_"
  end
  local conditions, book = "", plan.monitor_book.value
  if book and book.hash ~= (checkpoint.settings.monitor_book or {}).hash then
    conditions = ",book=" .. book.name:match "[^/]*$"
  end
  if plan.monitor_epsilon.value ~= ((checkpoint.settings.monitor_epsilon or {}).given or 0) then
    conditions = conditions .. ",epsilon=" .. plan.monitor_epsilon.value
  end
  return function(column)
    local name = column
    if column:find "_wins$" or column:find "_score$" or column:find "_generalization$" then
      name = name .. conditions
    end
    for setting, stem in repeatable.pairs(stems) do
      local in_run = (checkpoint.settings[setting] or {}).given or afterwards.options[setting].default
      local affected = column:find("^black_" .. stem) or column:find("^white_" .. stem)
      if affected and plan[setting].given ~= in_run then
        name = ("%s,%s=%s"):format(name, setting, plan[setting].given)
      end
    end
    return name
  end
end

---@param path string
---@param columns golua.Columns
local function write_table(path, columns)
  local names, generations = repeatable.keys(columns), {}
  for _, values in pairs(columns) do
    generations = options.merge(generations, values)
  end
  files.write_gradually(path, function(write)
    local cells = { "generation" }
    for i, name in ipairs(names) do
      cells[i + 1] = csv.text(name)
    end
    write(csv.join(cells))
    for generation in repeatable.pairs(generations) do
      cells[1] = tostring(generation)
      for i, name in ipairs(names) do
        local value = columns[name][generation]
        cells[i + 1] = value and text.number(value, 10) or ""
      end
      write(csv.join(cells))
    end
  end)
end

---Adds columns to the run's monitors.csv. The measures so far are written even after a failure or an interrupt.
---@param folder string
---@param given table
---@param progress fun(done: integer, total: integer)
---@return string[] columns the names of those that were measured
function afterwards.run(folder, given, progress)
  local store <close> = stores.open(folder)
  local checkpoint, path, columns, measured = store.checkpoint, store:path(history.MONITORS), {}, {}
  if not next(checkpoint.champions) then
    errors.fail("%s has no champions to monitor", folder)
  end
  local stored_champions <close> = archive.open(store:path(archive.FILE))
  local last, state, plan, fields = checkpoint.tables.evolve.rows, {}, plan_for(checkpoint, given)
  local window = windows.read("window", given.window or ("1-" .. last))
  local name_of, game_spec = column_namer(checkpoint, plan), nil
  history.read_monitors(store.folder, columns)

  ---@param generation integer
  local function measure(generation)
    local champions, row = {}, {}
    local ctx = context.new {
      plan = plan,
      fields = fields,
      phase = "evolve",
      generation = generation,
      state = state,
      champions = champions,
      find_champion = function(number, colour)
        if number < generation then
          return stored_champions:find(number, colour)
        end
      end,
      calls = {},
      crowned = {},
    }
    if not monitor_runner.is_due(ctx.settings, generation) then
      return
    end
    for side in pairs(checkpoint.champions) do
      if side == "best" then
        champions[side] = stored_champions:find(generation)
      else
        champions[side] = stored_champions:find(generation, side)
      end
      if champions[side] and champions[side].game then
        game_spec = champions[side].game
      end
    end
    -- The rules may have followed a schedule, so each generation's game comes from its own champions.
    if not given.game and game_spec and not game.file_in(game_spec) then
      ctx.settings.game = game.new(game_spec)
    end
    -- A run keeps only the populations of its last generation.
    local populations = {}
    if generation == last and type(checkpoint.experiment) == "table" then
      populations = checkpoint.experiment
    end
    monitor_runner.measure(populations, row, ctx)
    for column, value in pairs(row) do
      local name = name_of(column)
      columns[name], measured[name] = columns[name] or {}, true
      if errors.is_finite(value) then
        columns[name][generation] = value
      else
        columns[name][generation] = nil -- an earlier measure would be out of date
      end
    end
  end

  local ok, problem, kind = errors.catch(function()
    for generation = math.max(1, window.first), math.min(last, window.last) do
      if core.interrupted() then
        return
      end
      measure(generation)
      progress(generation, math.min(last, window.last))
    end
  end)
  if next(measured) then
    write_table(path, columns)
  end
  if not ok then
    errors.raise(kind, problem)
  end
  return repeatable.keys(measured)
end

return afterwards
