-- Memory (Zela 2013, algorithm 3): the champion's neurons are reinforced toward the moves of its best won game.
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local populations = require "golua.models.blueprint.population"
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

---What to add to the connections to each output. A side's k-th move, counting from 0, gains
---memory_rate / (1 + e^k), which is next to nothing after the tenth.
---@param moves string[] a whole game
---@param colour golua.Colour
---@param settings table
---@return number[]
function memory.gains(moves, colour, settings)
  local pos, gains, k = run_defaults.game(settings):copy(), {}, 0
  for output = 1, populations.sizes_for(pos).outputs do
    gains[output] = 0
  end
  for _, move in ipairs(moves) do
    if pos:to_play() == colour then
      local output = core.move_number(pos, move) --[[@as integer]]
      if gains[output] then -- A pass in Go has no output.
        gains[output] = gains[output] + settings.memory_rate / (1 + core.exp(k))
      end
      k = k + 1
    end
    pos:play(move)
  end
  return gains
end

return memory
