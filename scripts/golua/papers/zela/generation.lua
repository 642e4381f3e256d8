-- What happens to each side once a generation's games are played: evaluation, and then breeding (Zela 2013,
-- chapter 5).
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local label = require("golua.games").label
local memory = require "golua.papers.zela.memory"
local monitor_runner = require "golua.run.monitors.runner"
local run_defaults = require "golua.run.monitors.defaults"
local sane = require "golua.learners.selection.sane"

local generation = {}

---Adds to a side's ctx what its fitness function and selection scheme may read.
---@param ctx golua.Context
---@param view golua.View
---@param order? integer[] for each blueprint after ranking, its row in the view
local function add_results(ctx, view, order)
  local rows, columns = #view.results, #view.results[1]
  local function view_row(i)
    return order and order[i] or i
  end
  for _, name in ipairs { "results", "scores", "opponent_scores" } do
    ctx[name] = {}
    for i = 1, rows do
      ctx[name][i] = view[name][view_row(i)]
    end
  end
  ctx.not_lost, ctx.full_score = view.not_lost, core.game_info(run_defaults.game(ctx.settings)).full_score
  function ctx.game(i, j)
    errors.expect(math.type(i) == "integer" and i >= 1 and i <= rows, "i", "a row of the results", i)
    errors.expect(math.type(j) == "integer" and j >= 1 and j <= columns, "j", "a column of the results", j)
    return view.game(view_row(i), j)
  end
end

---Checks what a fitness function has returned.
---@param name string
---@param values any
---@param count integer
---@param ctx golua.Context
---@return number[] copy
local function check_fitness(name, values, count, ctx)
  local where, checked = context.describe(ctx), {}
  if type(values) ~= "table" or #values ~= count then
    local found = type(values) == "table" and ("%d"):format(#values) or errors.show(values)
    errors.fail("%s must return a list of %d numbers, one for each row, not %s (%s)", name, count, found, where)
  end
  for i = 1, count do
    local value = values[i]
    if not errors.is_finite(value) then
      errors.fail("%s returned %s for row %d in %s; it must be a finite number", name, errors.show(value), i, where)
    end
    checked[i] = value
  end
  return checked
end

---Each of the last generation's breeders gets the mean of its new fitness and its last, unless it has been
---changed since (eq. 5.12).
---@param population golua.Population
---@param values number[]
---@param settings table
local function carry_over(population, values, settings)
  local last = population:fitness()
  local breeders = sane.hall_of_fame(population, settings)
  for rank = 1, breeders do
    if last[rank] then
      values[rank] = values[rank] / 2 + last[rank] / 2
    end
  end
end

---A side that has been evaluated, and is ready to breed.
---@class golua.Evaluation
---@field population golua.Population ranked
---@field ctx golua.Context the side's, with its results in the order of the ranking
---@field champion golua.ModelAgent
---@field fitness number the champion's
---@field best_game? string[] the moves that memory is to reinforce

---Sets a population's fitness and ranks it. The champion is copied out here, because breeding will overwrite
---neurons that it uses.
---@param population golua.Population
---@param view golua.View
---@param name "fitness"|"pretrain_fitness" the setting with the fitness function
---@param ctx golua.Context for this side
---@return golua.Evaluation
function generation.evaluate(population, view, name, ctx)
  local settings = ctx.settings
  add_results(ctx, view)
  local returned, credit = ctx:call(name, ctx.results)
  local values = check_fitness(name, returned, population:shape().blueprints, ctx)
  if settings.carry_over then
    carry_over(population, values, settings)
  end
  local order = core.ranking(values)
  population:set_fitness(values)
  population:rank()
  add_results(ctx, view, order)
  local champion = population:agent(1, {
    game = label(run_defaults.game(settings)),
    colour = ctx.colour,
    generation = ctx.generation,
    spare_eyes = settings.spare_eyes,
  })
  local evaluation = { population = population, ctx = ctx, champion = champion, fitness = values[order[1]] }
  if settings.memory then
    evaluation.best_game = memory.best_game(view, order[1], credit, ctx)
  end
  return evaluation
end

---Records a side's champion, and adds the metrics that every generation has of a side to `row`.
---@param evaluation golua.Evaluation
---@param row table<string, number>
function generation.record(evaluation, row)
  local population, ctx = evaluation.population, evaluation.ctx
  ctx:crown(evaluation.champion)
  local count, total_size = population:shape().blueprints, 0
  for blueprint = 1, count do
    total_size = total_size + #population:blueprint(blueprint)
  end
  row[ctx.colour .. "_best_fitness"] = evaluation.fitness
  row[ctx.colour .. "_mean_size"] = total_size / count
  row[ctx.colour .. "_immigration"] = sane.immigration_rate(ctx.settings.immigration, ctx.not_lost)
end

---@param list integer[]
---@return integer[]
local function distinct(list)
  local seen, kept = {}, {}
  for _, item in ipairs(list) do
    if not seen[item] then
      seen[item] = true
      kept[#kept + 1] = item
    end
  end
  return kept
end

---Applies the selection scheme to a side, and then memory.
---@param evaluation golua.Evaluation
function generation.breed(evaluation)
  local population, ctx = evaluation.population, evaluation.ctx
  local champion_neurons = distinct(population:blueprint(1))
  -- The scheme may rank the neurons again, which renumbers them. This keeps the list up to date.
  core.follow_neurons(population, champion_neurons)
  ctx:call("selection", population)
  core.follow_neurons(population, nil)
  if evaluation.best_game then
    memory.reinforce(population, champion_neurons, evaluation.best_game, ctx)
  end
end

---Ends a generation. The monitors run first, so that they see the populations ranked but not yet bred.
---@param sides golua.Sides
---@param evaluations golua.Evaluation[]
---@param row table<string, number> gains the monitors' metrics
---@param ctx golua.Context
function generation.finish(sides, evaluations, row, ctx)
  monitor_runner.generation(sides, row, ctx)
  for _, evaluation in ipairs(evaluations) do
    generation.breed(evaluation)
  end
end

return generation
