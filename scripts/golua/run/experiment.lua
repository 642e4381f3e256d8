-- Experiments: settings, a start state and a step. Making one runs nothing.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local settings = require "golua.run.settings"

local experiment = {}

---@class golua.Experiment
---@field settings? table<string, any> defaults, bare or as a golua.Option; each is also a flag
---@field start fun(ctx: golua.Context): any returns the state, of plain values and golua objects
---@field step fun(state: any, ctx: golua.Context): table<string, number>? one generation; returns its metrics
---@field pretrain? fun(state: any, ctx: golua.Context): table<string, number>? run `settings.pretrain` times first
---@field check? fun(settings: table): string? what is wrong with a combination of settings, if anything
---@field headline? fun(metrics: table<string, number>): string? a few words for the progress bar
---@field summary? fun(state: any, ctx: golua.Context): string? what the run found
---@field about? string

local PARTS = {
  settings = "table",
  start = "function",
  step = "function",
  pretrain = "function",
  check = "function",
  headline = "function",
  summary = "function",
  about = "string",
}

local class = { __metatable = "golua.Experiment" }

---@param definition golua.Experiment
---@return golua.Experiment
function experiment.new(definition)
  errors.expect(type(definition) == "table", "definition", "a table", definition)
  options.check_parts("an experiment", definition, PARTS, { start = true, step = true })
  local result = options.merge(definition, { settings = settings.declare(definition.settings) })
  return setmetatable(result, class)
end

---@param value any
---@return boolean
function experiment.is_experiment(value)
  return getmetatable(value) == "golua.Experiment"
end

return experiment
