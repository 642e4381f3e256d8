-- About how many bytes things take. Each figure errs on the low side, so that nothing is refused
-- that would have fitted.
local core = require "golua.internal.core"

local footprint = {}

---@param shape { neurons: integer, links: integer, blueprints: integer, max_size: integer }
---@return number
function footprint.population(shape)
  return 6.0 * shape.neurons * shape.links + shape.blueprints * (12.0 + 4 * shape.max_size)
end

---A population's blueprints once they are compiled: two bytes for each neuron, input and output.
---@param shape { blueprints: integer, min_size: integer, max_size: integer }
---@param pos golua.Position
---@return number
function footprint.networks(shape, pos)
  local facts = core.game_facts(pos)
  return 1.0 * shape.blueprints * (shape.min_size + shape.max_size) * (facts.inputs + facts.outputs)
end

---A batch's outcomes, and two copies of its moves. A game lasts about a move for each input.
---@param count number
---@param pos golua.Position
---@param listed? boolean each game has a pair
---@return number
function footprint.games(count, pos, listed)
  local moves = math.min(core.game_facts(pos).inputs, pos:rules().max_moves)
  return count * ((listed and 170.0 or 72.0) + 4 * moves)
end

---Numbers in Lua's lists.
---@param count number
---@return number
function footprint.cells(count)
  return 16.0 * count
end

return footprint
