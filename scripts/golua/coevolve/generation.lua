-- What happens to one side once its games are played (Zela 2013, chapter 5).
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local follow = require "golua.coevolve.follow"
local golua = require "golua"
local label = require("golua.game").label
local terms = require "golua.monitors.terms"

local generation = {}

---Adds to a side's ctx what its fitness function and selection scheme may read.
---@param ctx golua.Context
---@param view golua.View
---@param order? integer[] the view's row for each of the ctx's
local function add_results(ctx, view, order)
  local rows, columns = #view.results, #view.results[1]
  for _, name in ipairs { "results", "scores", "opponent_scores" } do
    ctx[name] = {}
    for i = 1, rows do
      ctx[name][i] = view[name][order and order[i] or i]
    end
  end
  ctx.not_lost, ctx.full_score = view.not_lost, core.game_facts(terms.game(ctx.settings)).full_score
  function ctx.game(i, j)
    errors.expect(math.type(i) == "integer" and i >= 1 and i <= rows, "i", "a row of the results", i)
    errors.expect(math.type(j) == "integer" and j >= 1 and j <= columns, "j", "a column of the results", j)
    return view.game(order and order[i] or i, j)
  end
end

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

---A breeder that is still as it was gets the mean of this fitness and its last (eq. 5.12).
---@param population golua.Population
---@param values number[]
---@param settings table
local function carry_over(population, values, settings)
  local last = population:fitness()
  for rank = 1, (golua.sane.hall_of_fame(population, settings)) do
    values[rank] = last[rank] and values[rank] / 2 + last[rank] / 2 or values[rank]
  end
end

---The moves of a row's best won game: the one with most credit, or else the widest.
---@param view golua.View
---@param row integer
---@param credit? number[][]
---@param ctx golua.Context
---@return string[]?
local function best_game(view, row, credit, ctx)
  local best, most = nil, -math.huge
  for j, result in ipairs(view.results[row]) do
    if result == 1 then
      local worth = view.scores[row][j] - view.opponent_scores[row][j] --[[@as number?]]
      if credit ~= nil then
        worth = type(credit) == "table" and type(credit[row]) == "table" and credit[row][j] or nil
      end
      if type(worth) ~= "number" or worth ~= worth then
        errors.fail("the credit for game [%d][%d] is %s (%s)", row, j, errors.show(worth), context.describe(ctx))
      elseif worth > most then
        best, most = j, worth
      end
    end
  end
  return best and view.game(row, best)
end

---What a side takes from its games into breeding.
---@class golua.Verdict
---@field champion golua.NetworkAgent
---@field best_game? string[]
---@field fitness number the champion's

---Sets the population's fitness and ranks it, and the ctx's results with it. The champion is copied out
---now, before breeding overwrites the neurons it shares.
---@param population golua.Population
---@param view golua.View
---@param name "fitness"|"pretrain_fitness"
---@param ctx golua.Context for this side
---@return golua.Verdict
function generation.judge(population, view, name, ctx)
  local settings = ctx.settings
  add_results(ctx, view)
  local returned, credit = ctx:call(name, ctx.results)
  local values = check_fitness(name, returned, population:shape().blueprints, ctx)
  if settings.carry_over then
    carry_over(population, values, settings)
  end
  local order = golua.ranking(values)
  population:set_fitness(values)
  population:rank()
  add_results(ctx, view, order)
  return {
    champion = population:agent(1, {
      game = label(terms.game(settings)),
      colour = ctx.colour,
      generation = ctx.generation,
      spare_eyes = settings.spare_eyes,
    }),
    best_game = settings.memory and best_game(view, order[1], credit, ctx) or nil,
    fitness = values[order[1]],
  }
end

---What memory adds to each move's output connections: most for the first move, and next to nothing
---after the tenth (algorithm 3).
---@param moves string[] a whole game
---@param colour golua.Colour
---@param settings table
---@return number[]
function generation.memory_gains(moves, colour, settings)
  local pos, gains, k = terms.game(settings):copy(), {}, 0
  for output = 1, core.game_facts(pos).outputs do
    gains[output] = 0
  end
  for _, move in ipairs(moves) do
    if pos:to_play() == colour then
      local output = core.move_number(pos, move) --[[@as integer]]
      gains[output] = gains[output] and gains[output] + settings.memory_rate / (1 + golua.exp(k)) -- Go's pass has none
      k = k + 1
    end
    pos:play(move)
  end
  return gains
end

---@param list integer[]
---@return integer[]
local function distinct(list)
  local seen, kept = {}, {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = not seen[item] and item or nil
    seen[item] = true
  end
  return kept
end

---Selection, and then memory.
---@param population golua.Population
---@param verdict golua.Verdict
---@param ctx golua.Context the one that was judged with
function generation.breed(population, verdict, ctx)
  local champion_neurons = distinct(population:blueprint(1))
  follow(population, champion_neurons)
  ctx:call("selection", population)
  follow(population, nil)
  if verdict.best_game then
    population:reinforce(champion_neurons, generation.memory_gains(verdict.best_game, ctx.colour, ctx.settings))
  end
end

return generation
