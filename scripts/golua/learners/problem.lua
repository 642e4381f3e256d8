-- A problem is what a user gives to an optimiser, such as golua.ga: how to make a genome, and how to evaluate one.
-- This module calls a problem's functions and checks their results, and joins it to an optimiser.
local base = require "golua.agents.base"
local bounds = require "golua.learners.bounds"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local generation = require "golua.learners.generation"
local inheritance = require "golua.learners.inheritance"
local islands = require "golua.learners.islands"
local lend = require "golua.learners.lending"
local limits = require "golua.internal.limits"
local notices = require "golua.learners.notices"
local options = require "golua.internal.options"
local run_settings = require "golua.run.settings"
local score_in_parallel = require "golua.learners.parallel"

local problems = {}

---Those that several optimisers give.
---@type table<string, golua.Metric>
problems.METRICS = {
  evaluations = { title = "Evaluations so far", unit = "members" },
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

---@class golua.Problem
---@field genome fun(ctx: golua.Context): golua.Genome a new, random one
---@field lower? number|number[] for every gene, or for each
---@field upper? number|number[]
---@field inputs? integer for NEAT, in place of `genome`
---@field outputs? integer
---@field stop? golua.Stop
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
  fitness = "function",
  parallel = "boolean",
  judge = "function",
  champion = "function",
  stop = "function",
  settings = "table",
  summary = "function",
  check = "function",
  headline = "function",
  about = "string",
}

---The further parts of a problem whose genomes are vectors. Bounds are checked once the genes have been counted.
local VECTOR_PARTS = { genome = "function", inherit = "function", lower = "any", upper = "any" }

---@param problem golua.Problem
---@param genome golua.Genome
---@return golua.Genome copy that is within the problem's bounds
local function brought_within(problem, genome)
  local box = bounds.of(problem, genome)
  return box and core.reflect_genes(box, genome) or genome:copy()
end

---@param problem golua.Problem
---@param ctx golua.Context
---@return golua.Genome
function problems.new_genome(problem, ctx)
  local genome = limits.call_long(problem.genome, ctx)
  if getmetatable(genome) ~= "golua.Genome" then
    errors.fail("genome must return what golua.reals or golua.bits does, not %s", errors.show(genome))
  end
  return brought_within(problem, genome)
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
  return brought_within(problem, genome)
end

---Keeps a generation in an optimiser's state, fittest first.
---@param state { members: golua.Member[], fitness?: number[] }
---@param members golua.Member[]
---@param fitness number[]
function problems.keep_ranked(state, members, fitness)
  state.members, state.fitness = {}, {}
  for rank, i in ipairs(core.ranking(fitness)) do
    state.members[rank], state.fitness[rank] = members[i], fitness[i]
  end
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
    local genome = generation.member(members, i)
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
---@field start fun(problem: golua.Problem, ctx: golua.Context, neighbour?: table): table given the first island's state
---@field ask fun(state: table, ctx: golua.Context): golua.Members
---Sets `state.champion`, and returns metrics.
---@field tell fun(state: table, members: golua.Members, fitness: number[], ctx: golua.Context): table
---@field check? fun(settings: table): string?
---@field centre? fun(state: table): golua.Genome that it draws members round; otherwise its state has `members`
---@field folds? boolean under bounds, that centre is one that core.fold_genes brings within them
---@field tables? fun(state: table): golua.ReportTable[]
---@field parts? table<string, type> those that a problem must have, in place of a `genome`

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
  local own_parts = optimiser.parts
  options.check_parts(
    "a problem",
    problem,
    options.merge(PARTS, own_parts or VECTOR_PARTS),
    own_parts or { genome = true }
  )
  problem = options.merge(problem)
  local function bounds_on(genome)
    return bounds.of(problem, genome)
  end
  if (problem.fitness == nil) == (problem.judge == nil) then
    errors.misuse "a problem needs either fitness, for one genome, or judge, for a whole generation"
  elseif problem.parallel and problem.judge then
    errors.misuse "parallel is for a problem with fitness; judge is called once a generation, and cannot be shared"
  end
  return experiments.new {
    about = problem.about,
    settings = combined_settings(optimiser, problem),
    headline = problem.headline,
    stop = problem.stop,
    tables = optimiser.tables,
    populations = function(state)
      return lend(optimiser, state, problem)
    end,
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
      local own = context.derive(ctx, { bounds_on = bounds_on })
      local members = optimiser.ask(state, own)
      local fitness, measured = evaluate(problem, members, ctx)
      local row = optimiser.tell(state, members, fitness, own)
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
    return new_experiment(islands.of(optimiser), problem)
  end
end

return problems
