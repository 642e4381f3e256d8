-- Agent files that declare `genes`: their first values, and the methods that follow from those that they have.
local errors = require "golua.internal.errors"

local genes = {}

genes.MOST = 10000000

---Values this close to the best count as equal to it, as they do for the models in C.
local TIE = 1e-6

---Whether a value is a list of finite numbers, with at least one.
---@param value any
---@return boolean
function genes.is_list(value)
  if not errors.is_list(value) or #value == 0 then
    return false
  end
  for _, gene in ipairs(value) do
    if not errors.is_finite(gene) then
      return false
    end
  end
  return true
end

---The first values that a declaration stands for: its own, or so many zeros. Anything else gives nil.
---@param declared any
---@return number[]?
function genes.first(declared)
  local count = type(declared) == "number" and math.tointeger(declared)
  if count and count >= 1 and count <= genes.MOST then
    local zeros = {}
    for i = 1, count do
      zeros[i] = 0.0
    end
    return zeros
  end
  return genes.is_list(declared) and declared or nil
end

---@param self golua.Player
---@param pos golua.Position
---@param mover golua.Colour who has just moved, and may have the next turn too
---@return number
local function value_for(self, pos, mover)
  if pos:over() then
    local winner = pos:winner()
    if not winner then
      return 0
    end
    return winner == mover and math.huge or -math.huge
  end
  local sign, value = pos:to_play() == mover and 1 or -1, self:evaluate(pos)
  if type(value) ~= "number" or value ~= value then
    errors.fail("evaluate must return a number, not %s", errors.show(value))
  end
  return sign * value
end

---The `rank` of a player that has only `evaluate`: the value of each move's result for the mover.
---@param self golua.Player
---@param pos golua.Position
---@return table<string, number>
function genes.rank_by_value(self, pos)
  local values, mover = {}, pos:to_play()
  for _, move in ipairs(pos:candidates()) do
    pos:play(move)
    values[move] = value_for(self, pos, mover)
    pos:undo()
  end
  return values
end

---@param self golua.Player
---@param pos golua.Position
---@param rng golua.Rng
---@return string
local function move_by_rank(self, pos, rng)
  local moves, values, best, tied = pos:moves(), self:rank(pos) or {}, -math.huge, {}
  if type(values) ~= "table" then
    errors.fail("rank must return a table of moves and their values, not %s", errors.show(values))
  end
  for _, move in ipairs(moves) do
    local value = values[move] or best
    if type(value) ~= "number" or value ~= value then
      errors.fail("rank must give each move a number, but gives %s %s", move, errors.show(value))
    end
    best = math.max(best, value)
  end
  for _, move in ipairs(moves) do
    if values[move] and values[move] >= best - TIE then
      tied[#tied + 1] = move
    end
  end
  if not tied[1] and next(values) then
    errors.fail "rank gives no legal move a value; name the moves as pos:moves() does"
  end
  return rng:choice(tied[1] and tied or pos:candidates())
end

---Gives a player its own copy of some genes, a `rank` if it has `evaluate`, and a `move` if it has `rank`.
---@param player golua.Player
---@param values number[]
function genes.equip(player, values)
  player.genes = table.move(values, 1, #values, 1, {})
  if player.rank == nil and type(player.evaluate) == "function" then
    player.rank = genes.rank_by_value
  end
  if player.move == nil and type(player.rank) == "function" then
    player.move = move_by_rank
  end
end

return genes
