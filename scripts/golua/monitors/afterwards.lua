-- Monitors applied to a run's stored champions. They get the streams they would have had in the run,
-- and so give the same numbers.
local archive = require "golua.agents.archive"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.game"
local history = require "golua.report.history"
local options = require "golua.internal.options"
local plans = require "golua.run.plan"
local population = require "golua.population"
local repeatable = require "golua.internal.repeatable"
local run_settings = require "golua.run.settings"
local stores = require "golua.run.store"
local text = require "golua.internal.text"
local trial = require "golua.monitors.trial"
local watch = require "golua.monitors.watch"
local windows = require "golua.report.window"

local afterwards = {}

afterwards.options = options.merge(require "golua.monitors.settings", {
  game = { type = "game", help = "needed only if the run's game is a file" },
  window = { type = "string", placeholder = " FIRST-LAST", help = "only these generations" },
  threads = run_settings.common.threads,
  instruction_limit = run_settings.common.instruction_limit,
})

---What only the run's own settings decide.
local INHERITED = options.merge(population.shape, options.declare { spare_eyes = false, seed = 0 })

---The run's settings as far as they are plain data, and then the caller's.
---@param checkpoint golua.Checkpoint
---@param given table
---@return golua.Plan
---@return table<string, golua.Option>
local function plan_for(checkpoint, given)
  local fields, values = options.merge(INHERITED, afterwards.options), {}
  for name, stored in pairs(checkpoint.settings) do
    local field = fields[name] or { type = "any" }
    local plain = not (stored.path or stored.opaque or run_settings.names_code(field, stored.given))
    if plain and not run_settings.free[name] and not (name == "monitor_every" and stored.given == 0) then
      fields[name], values[name] = field, stored.given
    end
  end
  if not given.judge and (checkpoint.settings.judge or {}).given and not values.judge then
    errors.misuse("its judge is %s; to run that, give it as the judge", checkpoint.settings.judge.given)
  end
  local champion = checkpoint.champions.best or checkpoint.champions.black or checkpoint.champions.white
  if not given.game and game.file_in(champion.game or "go") then
    errors.misuse("its game is %s; to run that file, give it as the game", champion.game)
  end
  values.test_set = nil -- a stored path is never written to
  ---@diagnostic disable-next-line: missing-fields
  local plan = plans.new({ settings = fields }, options.merge(values, { game = champion.game or "go" }, given))
  local constants = { monitors = plan.monitors.value, judge = plan.judge.value, game = plan.game.value }
  local problem = watch.problem_with(constants, plan.game.value)
  return problem and errors.misuse("%s", problem) or plan, fields
end

---The settings that make some columns another measure.
local DEFINING =
  { test_players = "generalization", test_pool = "generalization", gnugo_level = "gnugo_", diversity = "diversity" }

---A function that gives a column its name in monitors.csv. A measure that differs from the run's own
---says how, so that two never share a column.
---@param checkpoint golua.Checkpoint
---@param plan golua.Plan
---@return fun(column: string): string
local function namer(checkpoint, plan)
  local defining, judge = options.merge(DEFINING), plan.judge.value
  defining.judge = judge and trial.name_of(judge) ~= judge.name and trial.name_of(judge) .. "_" or nil
  return function(column)
    local name = column
    for setting, stem in repeatable.pairs(defining) do
      local own = (checkpoint.settings[setting] or {}).given or afterwards.options[setting].default
      local concerned = column:find("^black_" .. stem) or column:find("^white_" .. stem)
      name = concerned and plan[setting].given ~= own and ("%s,%s=%s"):format(name, setting, plan[setting].given)
        or name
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
        cells[i + 1] = columns[name][generation] and text.number(columns[name][generation], 10) or ""
      end
      write(csv.join(cells))
    end
  end)
end

---Adds to the run's monitors.csv, and keeps what it has measured even if it fails or is interrupted.
---@param folder string
---@param given table
---@param progress fun(done: integer, total: integer)
---@return string[] columns that it measured
function afterwards.run(folder, given, progress)
  local store <close> = stores.open(folder)
  local checkpoint, path, columns, measured = store.checkpoint, store:path(history.MONITORS), {}, {}
  if not next(checkpoint.champions) then
    errors.fail("%s has no champions to monitor", folder)
  end
  local shelf <close> = archive.open(store:path(archive.FILE))
  local last, state, plan, fields = checkpoint.tables.evolve.rows, {}, plan_for(checkpoint, given)
  local window = windows.read("window", given.window or ("1-" .. last))
  local name_of, label = namer(checkpoint, plan), nil
  history.read_table(path, columns)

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
        return number < generation and shelf:find(number, colour) or nil
      end,
      calls = {},
      crowned = {},
    }
    if not watch.is_due(ctx.settings, generation) then
      return
    end
    for side in pairs(checkpoint.champions) do
      champions[side] = shelf:find(generation, side ~= "best" and side or nil)
      label = champions[side] and champions[side].game or label
    end
    if not given.game and label and not game.file_in(label) then -- the rules may have followed a schedule
      ctx.settings.game = game.new(label)
    end
    -- The only populations that a run keeps are its last.
    watch.measure(
      generation == last and type(checkpoint.experiment) == "table" and checkpoint.experiment or {},
      row,
      ctx
    )
    for column, value in pairs(row) do
      local name = name_of(column)
      columns[name], measured[name] = columns[name] or {}, true
      columns[name][generation] = errors.is_finite(value) and value or nil
    end
  end

  local ok, problem = pcall(function()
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
  return ok and repeatable.keys(measured) or error(problem, 0)
end

return afterwards
