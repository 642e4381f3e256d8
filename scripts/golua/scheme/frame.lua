-- What the schemes over genomes have in common: the problem that a user states, and the experiment that
-- is made from it.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local golua = require "golua"
local options = require "golua.internal.options"
local run_settings = require "golua.run.settings"

local frame = {}

---@alias golua.Members golua.Genome[]|golua.Cloud

---@class golua.Problem
---@field genome fun(ctx: golua.Context): golua.Genome a new, random one
---@field fitness? fun(genome: golua.Genome, ctx: golua.Context): number higher is better
---@field judge? fun(members: golua.Members, ctx: golua.Context): number[], table? all at once, and any metrics
---@field champion? fun(genome: golua.Genome, ctx: golua.Context): table? is told each generation's; returns metrics
---@field settings? table<string, any> new defaults for the scheme's, and settings of its own
---@field summary? fun(genome: golua.Genome, ctx: golua.Context): string?
---@field check? fun(settings: table): string?
---@field headline? fun(metrics: table<string, number>): string?
---@field about? string

local PARTS = { settings = "table", about = "string" }
for name in ("genome fitness judge champion summary check headline"):gmatch "%S+" do
  PARTS[name] = "function"
end

---@param problem golua.Problem
---@param ctx golua.Context
---@return golua.Genome
function frame.genome(problem, ctx)
  local genome = problem.genome(ctx)
  if getmetatable(genome) ~= "golua.Genome" then
    errors.fail("genome must return what golua.reals or golua.bits does, not %s", errors.show(genome))
  end
  return genome:copy()
end

---@param part string
---@param measured any
---@return table<string, number>
local function as_metrics(part, measured)
  return type(measured or {}) == "table" and (measured or {})
    or errors.fail("the metrics from %s must be a table of named numbers, not %s", part, errors.show(measured))
end

---@param problem golua.Problem
---@param members golua.Members
---@param ctx golua.Context
---@return number[] fitness
---@return table<string, number> metrics
function frame.judge(problem, members, ctx)
  local given, measured, fitness = {}, nil, {}
  if problem.judge then
    given, measured = problem.judge(members, ctx)
    if type(given) ~= "table" or #given ~= #members then
      errors.fail("judge must return a list of %d numbers, not %s", #members, errors.show(given))
    end
  end
  for i = 1, #members do
    if problem.fitness then
      local genome = type(members) == "table" and members[i] or members:get(i)
      local ok, value = core.guard(ctx.settings.instruction_limit, problem.fitness, genome, ctx)
      given[i] = ok and value
        or not ok and errors.fail("fitness failed in generation %d: %s", ctx.generation, value)
        or nil
    end
    local value = given[i]
    if type(value) ~= "number" or not (math.abs(value + 0.0) <= 1e100) then -- luacheck: ignore 581
      local where = ("member %d in generation %d"):format(i, ctx.generation)
      errors.fail("the fitness of %s is %s; it must be a number within 1e100 of 0", where, errors.show(value))
    end
    fitness[i] = value + 0.0
  end
  return fitness, as_metrics("judge", measured)
end

---@param problem golua.Problem
---@param champion golua.Genome
---@param ctx golua.Context
---@return table<string, number>
function frame.crown(problem, champion, ctx)
  return as_metrics("champion", problem.champion and problem.champion(champion:copy(), ctx))
end

---@class golua.Scheme
---@field settings table<string, any>
---@field start fun(problem: golua.Problem, ctx: golua.Context): table
---@field step fun(problem: golua.Problem, state: table, ctx: golua.Context): table sets `state.champion`
---@field check? fun(settings: table): string?

---@param scheme golua.Scheme
---@param problem golua.Problem
---@return golua.Experiment
function frame.experiment(scheme, problem)
  errors.expect(type(problem) == "table", "problem", "a table", problem)
  options.check_parts("a problem", problem, PARTS, { genome = true })
  if (problem.fitness == nil) == (problem.judge == nil) then
    errors.misuse "a problem needs either fitness, for one genome, or judge, for a whole generation"
  end
  local fields = run_settings.declare(scheme.settings)
  for name, field in pairs(options.declare(problem.settings)) do
    local detailed = type(problem.settings[name]) == "table"
    local own = fields[name] and (detailed and problem.settings[name] or { default = field.default })
    fields[name] = own and options.merge(fields[name], own) or field
  end
  return golua.experiment {
    about = problem.about,
    settings = fields,
    headline = problem.headline,
    check = function(settings)
      return scheme.check and scheme.check(settings) or problem.check and problem.check(settings) or nil
    end,
    start = function(ctx)
      return scheme.start(problem, ctx)
    end,
    step = function(state, ctx)
      return scheme.step(problem, state, ctx)
    end,
    summary = function(state, ctx)
      return problem.summary and state.champion and problem.summary(state.champion:copy(), ctx)
    end,
  }
end

return frame
