-- How a model that plays without a search ends a game that leaves its dead stones on the board. It learned by area,
-- where a move inside its own territory is free, so its own forecast of ownership is used to stop such moves.
local core = require "golua.internal.core"
local options = require "golua.internal.options"
local searches = require "golua.agents.searches"

local ending = {}

local NO_SEARCH = options.resolve("puct", searches.kinds.puct.options, { visits = 1, temperature = 1, reuse = false })

---@param pos golua.Position
---@return boolean
function ending.applies(pos)
  return core.game_info(pos).leaves_dead
end

---The claim of a player that has no forecast of its own. It passes with dead stones on the board, so it must name them.
---@param _ golua.Player
---@param pos golua.Position
---@return string[]
function ending.dead_stones(_, pos)
  return ending.applies(pos) and pos:dead_stones() or {}
end

---The model's move if `puct` would allow it, and otherwise the likeliest that it would.
---@param evaluator golua.Evaluator
---@param pos golua.Position
---@param move string
---@return string
local function vet(evaluator, pos, move)
  local found = core.puct(pos, core.rng(0), options.merge(NO_SEARCH, { model = evaluator }), nil, nil, true)
  if move ~= "pass" and found.move ~= "pass" and found.values[move] then
    return move
  end
  return found.move
end

---@param player golua.Player
---@param evaluator golua.Evaluator which must forecast ownership
function ending.equip(player, evaluator)
  local choose, colour = player.move, "black"

  function player.move(self, pos, rng)
    local move = choose(self, pos, rng)
    colour = pos:to_play()
    return ending.applies(pos) and vet(evaluator, pos, move) or move
  end

  function player.dead_stones(_, pos)
    return ending.applies(pos) and core.claim_dead(pos, evaluator, colour) or {}
  end
end

return ending
