-- A problem is what a user gives to golua.ga, golua.es or golua.cma: how to make a genome, and how to evaluate one.
-- This module calls a problem's functions and checks their results, and joins it to an optimiser.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local inheritance = require "golua.learners.inheritance"
local limits = require "golua.internal.limits"
local notices = require "golua.learners.notices"
local options = require "golua.internal.options"
local run_settings = require "golua.run.settings"
local score_in_parallel = require "golua.learners.parallel"

local problems = {}

---Those that several optimisers give.
---@type table<string, golua.Metric>
problems.METRICS = {
  max_fitness = {
    title = "The highest fitness",
    unit = "fitness",
    caption = "Among each generation's members.",
    better = "higher",
  },
  mean_fitness = {
    title = "The mean fitness",
    unit = "fitness",
    caption = "Of each generation's members.",
    better = "higher",
  },
  min_fitness = { title = "The lowest fitness", unit = "fitness", caption = "Among each generation's members." },
}

---@alias golua.Members golua.Genome[]|golua.Cloud

---@class golua.Problem
---@field genome fun(ctx: golua.Context): golua.Genome a new, random one
---@field fitness? fun(genome: golua.Genome, ctx: golua.Context): number higher is better
---@field parallel? boolean `fitness` keeps nothing from call to call, and so may run on all cores
---@field judge? fun(members: golua.Members, ctx: golua.Context): number[], table? every fitness, and any metrics
---@field champion? fun(genome: golua.Genome, ctx: golua.Context): table? gets each champion; returns metrics
---@field inherit? fun(agent: golua.Agent, ctx: golua.Context): golua.Genome for `from`; by default the model's genes
---@field settings? table<string, any> new defaults for the optimiser's settings, and the problem's own settings
---@field summary? fun(genome: golua.Genome, ctx: golua.Context): string?
---@field check? fun(settings: table): string?
---@field headline? fun(metrics: table<string, number>): string?
---@field about? string

local OWN_FROM = "from is the agent that a run starts from, not %s; rename your own setting"

local PARTS = {
  genome = "function",
  fitness = "function",
  parallel = "boolean",
  judge = "function",
  champion = "function",
  inherit = "function",
  settings = "table",
  summary = "function",
  check = "function",
  headline = "function",
  about = "string",
}

---@param problem golua.Problem
---@param ctx golua.Context
---@return golua.Genome
function problems.new_genome(problem, ctx)
  local genome = limits.call_long(problem.genome, ctx)
  if getmetatable(genome) ~= "golua.Genome" then
    errors.fail("genome must return what golua.reals or golua.bits does, not %s", errors.show(genome))
  end
  return genome:copy()
end

---The genome that a run starts from: that of the agent in `from`, if there is one, and otherwise a new one.
---@param problem golua.Problem
---@param ctx golua.Context
---@return golua.Genome
function problems.first_genome(problem, ctx)
  local own, agent = problems.new_genome(problem, ctx), ctx.settings.from
  if agent == nil then
    return own
  elseif not (problem.inherit or base.is_agent(agent)) then
    errors.misuse(OWN_FROM, errors.show(agent))
  end
  local genome = (problem.inherit or inheritance.genes_of)(agent, ctx)
  if getmetatable(genome) ~= "golua.Genome" then
    errors.fail("inherit must return what golua.reals or golua.bits does, not %s", errors.show(genome))
  elseif #genome ~= #own or genome:kind() ~= own:kind() then
    errors.misuse("from: %s gives a %s, but this run needs a %s", agent.name, genome, own)
  end
  return genome:copy()
end

---@param part string
---@param measured any
---@return table<string, number>
local function as_metrics(part, measured)
  if measured and type(measured) ~= "table" then
    errors.fail("the metrics from %s must be a table of named numbers, not %s", part, errors.show(measured))
  end
  return measured or {}
end

---@param value any
---@param member integer
---@param ctx golua.Context
---@return number
local function as_fitness(value, member, ctx)
  if not errors.is_finite(value) then
    local where = ("member %d in generation %d"):format(member, ctx.generation)
    errors.fail("the fitness of %s is %s; it must be a finite number", where, errors.show(value))
  end
  return value + 0.0
end

---Every member's fitness, from the problem's `judge` or else from its `fitness`.
---@param problem golua.Problem
---@param members golua.Members
---@param ctx golua.Context
---@return number[] fitness
---@return table<string, number> metrics
local function evaluate(problem, members, ctx)
  local fitness = {}
  if problem.judge then
    local values, measured = limits.call_long(problem.judge, members, ctx)
    if type(values) ~= "table" or #values ~= #members then
      errors.fail("judge must return a list of %d numbers, not %s", #members, errors.show(values))
    end
    for i = 1, #members do
      fitness[i] = as_fitness(values[i], i, ctx)
    end
    return fitness, as_metrics("judge", measured)
  end
  local function score(i, own)
    local genome = type(members) == "table" and members[i] or members:get(i)
    local ok, value, kind = core.guard(ctx.settings.instruction_limit, problem.fitness, genome, own)
    if not ok then
      errors.explain(kind, "fitness failed in generation %d: %s", ctx.generation, value)
    end
    return as_fitness(value or nil, i, ctx)
  end
  if problem.parallel then
    return score_in_parallel(#members, score, ctx, problem.fitness), {}
  end
  for i = 1, #members do
    fitness[i] = score(i, ctx)
  end
  return fitness, {}
end

---Gives a copy of this generation's champion to the problem's `champion`, if it has one.
---@param problem golua.Problem
---@param champion golua.Genome
---@param ctx golua.Context
---@return table<string, number> metrics
local function report_champion(problem, champion, ctx)
  if not problem.champion then
    return {}
  end
  return as_metrics("champion", (limits.call_long(problem.champion, champion:copy(), ctx)))
end

---In each generation an optimiser is asked for its members, and is then told their fitness.
---@class golua.Optimiser
---@field settings table<string, any>
---@field start fun(problem: golua.Problem, ctx: golua.Context): table
---@field ask fun(state: table, ctx: golua.Context): golua.Members
---Sets `state.champion`, and returns metrics.
---@field tell fun(state: table, members: golua.Members, fitness: number[], ctx: golua.Context): table
---@field check? fun(settings: table): string?

---The optimiser's settings and the problem's. Where both have one, the problem changes only what it gives.
---@param optimiser golua.Optimiser
---@param problem golua.Problem
---@return table<string, golua.Option>
local function combined_settings(optimiser, problem)
  local fields = run_settings.declare(optimiser.settings)
  for name, field in pairs(options.declare(problem.settings)) do
    local declared = problem.settings[name]
    if not fields[name] then
      fields[name] = field
    elseif name == "from" and (type(declared) == "number" or type(declared) == "boolean") then
      errors.misuse(OWN_FROM, errors.show(declared))
    elseif type(declared) == "table" then
      fields[name] = options.merge(fields[name], declared)
    else
      fields[name] = options.merge(fields[name], { default = declared })
    end
  end
  return fields
end

---The experiment in which an optimiser works on a problem.
---@param optimiser golua.Optimiser
---@param problem golua.Problem
---@return golua.Experiment
local function new_experiment(optimiser, problem)
  errors.expect(type(problem) == "table", "problem", "a table", problem)
  options.check_parts("a problem", problem, PARTS, { genome = true })
  if (problem.fitness == nil) == (problem.judge == nil) then
    errors.misuse "a problem needs either fitness, for one genome, or judge, for a whole generation"
  elseif problem.parallel and problem.judge then
    errors.misuse "parallel is for a problem with fitness; judge is called once a generation, and cannot be shared"
  end
  return experiments.new {
    about = problem.about,
    settings = combined_settings(optimiser, problem),
    headline = problem.headline,
    check = function(settings)
      local mistake = optimiser.check and optimiser.check(settings)
      if not mistake and problem.check then
        mistake = problem.check(settings)
      end
      return mistake or nil
    end,
    start = function(ctx)
      return optimiser.start(problem, ctx)
    end,
    step = function(state, ctx)
      local members = optimiser.ask(state, ctx)
      local fitness, measured = evaluate(problem, members, ctx)
      local row = optimiser.tell(state, members, fitness, ctx)
      return options.merge(row, measured, report_champion(problem, state.champion, ctx))
    end,
    summary = function(state, ctx)
      local summary
      if problem.summary and state.champion then
        summary = limits.call_long(problem.summary, state.champion:copy(), ctx)
      end
      return notices.summarise(state, summary, ctx)
    end,
  }
end

---An optimiser as users call it, such as golua.ga.
---@param optimiser golua.Optimiser
---@return fun(problem: golua.Problem): golua.Experiment
function problems.learner(optimiser)
  return function(problem)
    return new_experiment(optimiser, problem)
  end
end

return problems
