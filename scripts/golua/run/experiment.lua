-- An experiment is its settings, a function that makes the first state, and a function that runs one
-- generation. Making an experiment runs nothing: golua.run.driver does that.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local settings = require "golua.run.settings"

local experiment = {}

---Ends a run, by returning true after a generation.
---@alias golua.Stop fun(metrics: table<string, number>, ctx: golua.Context): boolean?

---@class golua.Experiment
---@field settings? table<string, any> defaults, bare or as a golua.Option; each is also a flag
---@field start fun(ctx: golua.Context): any returns the state, of plain values and golua objects
---@field step fun(state: any, ctx: golua.Context): table<string, number>? one generation; returns its metrics
---@field pretrain? fun(state: any, ctx: golua.Context): table<string, number>? run `settings.pretrain` times first
---Ends a pre-training that `settings.pretrain` gives no count for. It may add a warning.
---@field pretrained? fun(state: any, ctx: golua.Context): boolean, string?
---@field monitor? golua.Monitor measures the champions, in generation 1 and then every `settings.monitor_every`
---@field stop? golua.Stop
---@field populations? fun(state: any, settings: table): table, fun()? for run:populations(), and what takes them back
---@field tables? fun(state: any, settings: table): golua.ReportTable[] for its report
---@field check? fun(settings: table): string? what is wrong with a combination of settings, if anything
---@field headline? fun(metrics: table<string, number>): string? a few words for the progress bar
---@field summary? fun(state: any, ctx: golua.Context): string? what the run found
---@field about? string

local PARTS = {
  settings = "table",
  start = "function",
  step = "function",
  pretrain = "function",
  pretrained = "function",
  monitor = "function",
  stop = "function",
  populations = "function",
  tables = "function",
  check = "function",
  headline = "function",
  summary = "function",
  about = "string",
}

local class = { __metatable = "golua.Experiment" }

local any_built, any_run = false, false

---@param definition golua.Experiment
---@return golua.Experiment
function experiment.new(definition)
  errors.expect(type(definition) == "table", "definition", "a table", definition)
  options.check_parts("an experiment", definition, PARTS, { start = true, step = true })
  local result = options.merge(definition, { settings = settings.declare(definition.settings) })
  if result.monitor and not result.settings.monitor_every then
    errors.misuse "an experiment with a monitor needs the setting monitor_every"
  end
  any_built = true
  return setmetatable(result, class)
end

---Lets the defaults of a shipped experiment include its `stop`.
---@param make fun(defaults?: table<string, any>): golua.Experiment
---@return fun(defaults?: table<string, any>): golua.Experiment
function experiment.stoppable(make)
  return function(defaults)
    if type(defaults) ~= "table" or defaults.stop == nil then
      return make(defaults)
    end
    errors.expect(type(defaults.stop) == "function", "stop", "a function", defaults.stop)
    local others = options.merge(defaults)
    others.stop = nil
    local made = make(others)
    made.stop = defaults.stop
    return made
  end
end

function experiment.note_run()
  any_run = true
end

---Whether this state has built an experiment, but run none.
---@return boolean
function experiment.built_in_vain()
  return any_built and not any_run
end

---@param value any
---@return boolean
function experiment.is_experiment(value)
  return getmetatable(value) == "golua.Experiment"
end

return experiment
