-- Any legal move, all equally likely. In Go it spares its own eyes, and passes only when nothing
-- else is left.
local random = { about = "a uniformly random move; in Go it spares its own eyes" }

---@param pos golua.Position
---@return string[]
local function candidates(pos)
  local moves, eyes, kept = pos:moves(), pos:eyes(), {}
  for i = 1, #moves - 1 do
    if not eyes[moves[i]] then
      kept[#kept + 1] = moves[i]
    end
  end
  return #kept > 0 and kept or { "pass" }
end

---@param pos golua.Position
---@param rng golua.Rng
---@return string
function random.move(_, pos, rng)
  return rng:choice(candidates(pos))
end

---@param pos golua.Position
---@return table<string, number>
function random.rank(_, pos)
  local values = {}
  for _, move in ipairs(candidates(pos)) do
    values[move] = 1
  end
  return values
end

return random
