-- Estimates of memory use, in bytes. Each one errs on the low side, so that nothing is refused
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
  local sizes = core.adapt("blueprint", {}, pos)
  return 1.0 * shape.blueprints * (shape.min_size + shape.max_size) * (sizes.inputs + sizes.outputs)
end

---A batch of games: their outcomes, and two copies of their moves. A game is taken to last one move for
---each of a network's inputs.
---@param count number
---@param pos golua.Position
---@param listed? boolean the batch lists a pair of players for each game
---@return number
function footprint.games(count, pos, listed)
  local moves = math.min(core.game_info(pos).inputs, pos:rules().max_moves)
  return count * ((listed and 170.0 or 72.0) + 4 * moves)
end

---So many numbers in Lua tables.
---@param count number
---@return number
function footprint.cells(count)
  return 16.0 * count
end

return footprint
