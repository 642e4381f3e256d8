-- Memory (Zela 2013, algorithm 3): the champion's neurons are reinforced toward the moves of its best won game.
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local run_defaults = require "golua.run.monitors.defaults"

local memory = {}

---How good a won game was: its credit if the fitness function gave any, and otherwise its lead in points.
---@param view golua.View
---@param i integer
---@param j integer
---@param credit any from the fitness function, and not yet checked
---@return any
local function game_value(view, i, j, credit)
  if credit == nil then
    return view.scores[i][j] - view.opponent_scores[i][j]
  elseif type(credit) == "table" and type(credit[i]) == "table" then
    return credit[i][j] or nil
  end
  return nil
end

---The moves of a row's best won game, if it won any.
---@param view golua.View
---@param row integer
---@param credit? number[][]
---@param ctx golua.Context
---@return string[]?
function memory.best_game(view, row, credit, ctx)
  local best, best_value = nil, -math.huge
  for j, result in ipairs(view.results[row]) do
    if result == 1 then
      local value = game_value(view, row, j, credit)
      if type(value) ~= "number" or value ~= value then
        errors.fail("the credit for game [%d][%d] is %s (%s)", row, j, errors.show(value), context.describe(ctx))
      elseif value > best_value then
        best, best_value = j, value
      end
    end
  end
  return best and view.game(row, best)
end

---Calls `visit` before each of a side's moves in a game. Its k-th, counting from 0, gains memory_rate / (1 + e^k),
---which is next to nothing after the tenth.
---@param moves string[]
---@param ctx golua.Context the side's
---@param visit fun(pos: golua.Position, number: integer, gain: number) gets the move's number among the game's
local function each_own_move(moves, ctx, visit)
  local pos, k = run_defaults.game(ctx.settings):copy(), 0
  for _, move in ipairs(moves) do
    if pos:to_play() == ctx.colour then
      visit(pos, core.move_number(pos, move) --[[@as integer]], ctx.settings.memory_rate / (1 + core.exp(k)))
      k = k + 1
    end
    pos:play(move)
  end
end

---Local neurons have no connection to a point, so the gain goes to those from what surrounded the move. It has the
---sign that raises the neuron's output.
---@param population golua.Population
---@param neurons integer[]
---@param moves string[]
---@param ctx golua.Context
local function reinforce_inputs(population, neurons, moves, ctx)
  local gains = {}
  each_own_move(moves, ctx, function(pos, number, gain)
    for input, count in ipairs(number <= pos:size() ^ 2 and core.local_inputs(pos, number) or {}) do
      gains[input - 1] = (gains[input - 1] or 0) + (count > 0 and gain or 0)
    end
  end)
  for _, neuron in ipairs(neurons) do
    local output, labels, weights = 0, population:neuron(neuron)
    for k, label in ipairs(labels) do
      output = output + (label == core.local_input_count and weights[k] or 0)
    end
    local sign = output > 0 and 1 or output < 0 and -1 or 0
    for k, label in ipairs(labels) do
      weights[k] = weights[k] + sign * (gains[label] or 0)
    end
    population:set_neuron(neuron, labels, weights)
  end
end

---Makes some neurons likelier to play a side's moves in a game.
---@param population golua.Population
---@param neurons integer[]
---@param moves string[] a whole game
---@param ctx golua.Context the side's
function memory.reinforce(population, neurons, moves, ctx)
  if ctx.settings.encoding == "local" then
    return reinforce_inputs(population, neurons, moves, ctx)
  end
  local gains = {}
  for output = 1, population:shape().outputs do
    gains[output] = 0
  end
  each_own_move(moves, ctx, function(_, output, gain)
    if gains[output] then -- A pass in Go has no output.
      gains[output] = gains[output] + gain
    end
  end)
  population:reinforce(neurons, gains)
end

return memory
