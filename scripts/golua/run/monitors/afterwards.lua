-- Monitors applied to a run's stored champions, after the run. The monitors get the random streams that
-- they would have had during the run, and so give the same numbers.
local agents = require "golua.agents"
local archive = require "golua.agents.archive"
local choice = require "golua.run.monitors.choice"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local descriptions = require "golua.run.descriptions"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local history = require "golua.run.report.history"
local measure = require "golua.run.measure"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local stores = require "golua.run.store"
local windows = require "golua.run.report.window"

local afterwards = {}

---The flags of `golua monitor`, beside the settings of the monitors themselves.
afterwards.options = options.declare {
  game = { type = "game", help = "needed only if the run's game is a file" },
  script = { type = "model", placeholder = " FILE", help = "needed only if the run's model is a file" },
  inputs = agents.inputs_setting,
  window = { type = "string", placeholder = " FIRST-LAST", help = "only these generations" },
  threads = run_settings.common.threads,
  instruction_limit = run_settings.common.instruction_limit,
}

---A plan of those of the run's settings that are plain data, overridden by the caller's.
---@param checkpoint golua.Checkpoint
---@param flags table<string, golua.Option>
---@param given table
---@return golua.Plan
---@return table<string, golua.Option>
local function plan_for(checkpoint, flags, given)
  local fields, values = options.merge(flags), {}
  for name, stored in pairs(checkpoint.settings) do
    local field = fields[name] or { type = "any" }
    local plain = not (stored.path or stored.opaque or run_settings.names_code(field, stored.given))
    local turns_monitors_off = name == "monitor_every" and stored.given == 0
    if plain and not (run_settings.free[name] or turns_monitors_off or field.names_output or name:find "^rival") then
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
  ---@diagnostic disable-next-line: missing-fields
  local plan = plans.new({ settings = fields }, options.merge(values, { game = champion.game or game.default }, given))
  local missing, option = agents.missing_file(champion)
  if missing then
    local role = option == "script" and "model is" or "inputs come from"
    errors.misuse("its %s %s; to run that file, give it as the %s (--%s)", role, missing, option, option)
  end
  local constants = {}
  for _, name in ipairs { "monitors", "judge", "game", "monitor_book" } do
    constants[name] = plan[name].value
  end
  local problem = choice.problem_with(constants, plan.game.value, flags.monitor.shipped)
  if problem then
    errors.misuse("%s", problem)
  end
  return plan, fields
end

---A function that gives a column its name in monitors.csv. The name includes each setting that differs
---from the run's own, so that two different measures never share a column.
---@param checkpoint golua.Checkpoint
---@param plan golua.Plan
---@param flags table<string, golua.Option>
---@return fun(column: string, about?: golua.Metric): string
local function column_namer(checkpoint, plan, flags)
  local stems, judge = {}, plan.judge.value
  for name, field in pairs(flags) do
    stems[name] = field.changes_columns
  end
  if judge and measure.name_of(judge) ~= judge.name then
    stems.judge = measure.name_of(judge) .. "_"
  end
  local conditions, book = "", plan.monitor_book.value
  if book and book.hash ~= (checkpoint.settings.monitor_book or {}).hash then
    conditions = ",book=" .. book.name:match "[^/]*$"
  end
  if plan.monitor_epsilon.value ~= ((checkpoint.settings.monitor_epsilon or {}).given or 0) then
    conditions = conditions .. ",epsilon=" .. plan.monitor_epsilon.value
  end
  return function(column, about)
    local name = column
    if about and about.strength then -- It comes from games.
      name = name .. conditions
    end
    for setting, stem in repeatable.pairs(stems) do
      local in_run = (checkpoint.settings[setting] or {}).given or flags[setting].default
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
    table.insert(names, 1, "generation")
    write(csv.heading(names))
    for generation in repeatable.pairs(generations) do
      local row = { generation = generation }
      for name, values in pairs(columns) do
        row[name] = values[generation]
      end
      write(csv.numbers(names, row))
    end
  end)
end

---Adds columns to the run's monitors.csv. The measures so far are written even after a failure or an interrupt.
---@param folder string
---@param flags table<string, golua.Option> the monitors' settings, and afterwards.options
---@param given table
---@param progress fun(done: integer, total: integer)
---@return string[] columns the names of those that were measured
function afterwards.run(folder, flags, given, progress)
  local store <close> = stores.open(folder)
  local checkpoint, path, columns, measured = store.checkpoint, store:path(history.MONITORS), {}, {}
  if not next(checkpoint.champions) then
    errors.fail("%s has no champions to monitor", folder)
  end
  local stored_champions <close> = archive.open(store:path(archive.FILE))
  local last, state, plan, fields = checkpoint.tables.evolve.rows, {}, plan_for(checkpoint, flags, given)
  local window = windows.read("window", given.window or ("1-" .. last))
  local name_of, game_spec = column_namer(checkpoint, plan, flags), nil
  history.read_monitors(store.folder, columns)

  ---@param generation integer
  local function measure_generation(generation)
    local champions, row, described = {}, {}, {}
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
      described = described,
      is_monitored = true,
    }
    local shown = context.shown_to_monitor(ctx)
    if not shown then
      return
    end
    for side in pairs(checkpoint.champions) do
      champions[side] = stored_champions:find(generation, side ~= "best" and side or nil)
      if champions[side] and champions[side].game then
        game_spec = champions[side].game
      end
    end
    -- The rules may have followed a schedule, so each generation's game comes from its own champions.
    if not given.game and game_spec and not game.file_in(game_spec) then
      ctx.settings.game = game.new(game_spec)
    end
    -- A run keeps only the populations of its last generation.
    ctx.afterwards = true
    for _, colour in ipairs(generation == last and { "black", "white" } or {}) do
      local kept = type(checkpoint.experiment) == "table" and checkpoint.experiment[colour]
      if getmetatable(kept) == "golua.Population" then
        shown[colour] = kept --[[@as golua.Population]]
      end
    end
    measure.monitor(choice.monitor(flags.monitor.shipped), row, assert(context.for_monitor(ctx)))
    for column, value in pairs(row) do
      local about = described[descriptions.split(column)]
      local name = name_of(column, about)
      if about then
        local title = (about.title or column) .. name:sub(#column + 1):gsub(",", ", ")
        store.described.evolve[descriptions.split(name)] = options.merge(about, { title = title })
      end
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
      measure_generation(generation)
      progress(generation, math.min(last, window.last))
    end
  end)
  if next(measured) then
    write_table(path, columns)
    store:write_json(descriptions.FILE, store.described)
  end
  errors.unwrap(ok, problem, kind)
  return repeatable.keys(measured)
end

return afterwards
