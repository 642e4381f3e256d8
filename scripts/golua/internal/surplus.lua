-- Lua passes on every result of a call that is the last argument. So in `agent:move(golua.sgf.position "x.sgf")`, the
-- game's record lands in the parameter after the position.
local surplus = {}

---An optional argument that follows a position; nil if it is only the record that came with that position.
---@generic T
---@param value T
---@return T?
function surplus.drop(value)
  if getmetatable(value) == "golua.Record" then
    return nil
  end
  return value
end

return surplus
